import { purposeOf } from "../criteria/purpose.ts";
import { isTool } from "../criteria/shell.ts";
import { anyOf, pattern } from "../languages/index.ts";
import { maskCode, toSpan } from "../markdown/spans.ts";

/** Where a command without backticks may start: the sentence, or after a colon, a bracket or a verb. */
const START = pattern(`(?<=^|[:;,] |\\(|(?:${anyOf("checking", "and")}|\\b(?:that|with|via|using)) )[\\w.]`, "g");
const PROSE_WORD =
  "to|and|or|then|in|on|for|with|from|after|before|when|if|is|are|all|both|still|the|a|an|locally|again";
const END = pattern(
  `[,;:)]? (?:${PROSE_WORD}|[—–→(-]|->)(?= |$)| \\(| (?<!run |-\\w )${anyOf("outcome")}(?![\\w./:=-])|(?<=\\w)[,;:.](?: |$)|[)\\uE000]|$`,
);
/** A verb or script, then at most a name, flags and paths. Other words after a command are prose. */
const ARGUMENTS = /^\S+(?: (?:run|exec|-m))?(?: \S+){0,2}?(?: (?:-\S*(?: [^\s-]\S*)?|\S*[./]\S*))*$/;
const LONGEST_SENTENCE = 1000;

/** Puts backticks round the project's checks in a sentence that has none: "Run go test to see that all pass". */
export function markChecks(text: string): string {
  if (text.length > LONGEST_SENTENCE) return text;
  const masked = maskCode(text);
  let marked = "";
  let done = 0;
  for (const { index } of masked.matchAll(START)) {
    if (index < done) continue;
    const end = index + masked.slice(index).search(END);
    const command = text.slice(index, end);
    if (!isTypedCheck(command)) continue;
    marked += text.slice(done, index) + toSpan(command);
    done = end;
  }
  return marked + text.slice(done);
}

function isTypedCheck(words: string): boolean {
  const [program = "", ...args] = words.split(" ");
  if (!(isTool(program) || program.startsWith("./")) || !ARGUMENTS.test(words) || /[^ -~]/.test(words)) return false;
  // "npm test" and "npx tsc" are whole; in "jest snapshots" and "npm test output" the last word is prose.
  const isProse = /^[a-z]+$/i.test(args.at(-1) ?? "-") && !args.at(-2)?.startsWith("-");
  const shorter = [program, ...args.slice(0, -1)].join(" ");
  return purposeOf(words) === "check" && !(isProse && program !== "make" && purposeOf(shorter) === "check");
}
