import { purposeOf } from "../criteria/purpose.ts";
import { isTool, likenessOf } from "../criteria/shell.ts";
import { anyOf, pattern } from "../languages/index.ts";
import { maskCode, rewriteProse, toSpan } from "../markdown/spans.ts";

const AFTER_VERB = `(?:${anyOf("checking", "and")}|\\b(?:that|with|via|using)) `;
/** Where a command without backticks may start: the sentence, or after a colon, a bracket or a verb. */
const START = pattern(`(?<=^|[:;,] |\\(|${AFTER_VERB})[\\w.]`, "g");
const QUOTED = pattern(`(?<=^|${AFTER_VERB})(['"])([^'"\\uE000]{1,200})\\1`, "g");
const PROSE_WORD =
  "to|and|or|then|in|on|for|with|from|after|before|when|if|is|are|all|both|still|the|a|an|locally|again";
const END = pattern(
  `[,;:)]? (?:${PROSE_WORD}|[—–→(-]|->)(?= |$)| \\(| (?<!run |-\\w )${anyOf("outcome")}(?![\\w./:=-])|(?<=\\w)[,;:.](?: |$)|[)\\uE000]|$`,
);
/** What may follow the words that name a check: a flag, a path or one more verb. Any other word is prose. */
const ARGUMENT = /^(?:-|\S*[./]|(?:run|check|test|lint|build|verify|typecheck)$)/;
const LONGEST_SENTENCE = 1000;

/** Puts backticks round the project's checks in a sentence that has none: "Run go test to see that all pass". */
export function markChecks(sentence: string): string {
  if (sentence.length > LONGEST_SENTENCE) return sentence;
  const text = rewriteProse(sentence, (prose) =>
    prose.replace(QUOTED, (quoted, _, words: string) => (isTypedCheck(words) ? toSpan(words) : quoted)),
  );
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

function isTypedCheck(text: string): boolean {
  const words = text.split(" ");
  const [program = ""] = words;
  if (!(isTool(program) || program.startsWith("./")) || /[^ -~]/.test(text) || !isCheck(text)) return false;
  // "coverage" names a check whatever follows, so the "output" in "coverage output" has to look like an argument.
  const named = words.findIndex((_, index) => purposeOf(words.slice(0, index + 1).join(" ")) === "check");
  return words.every((word, index) => index <= named || ARGUMENT.test(word) || words[index - 1]?.startsWith("-"));
}

function isCheck(command: string): boolean {
  return likenessOf(command) === "command" && purposeOf(command) === "check";
}
