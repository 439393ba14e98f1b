import { anyOf, pattern } from "../languages/index.ts";
import { toSpan } from "../markdown/spans.ts";
import { isTool, likenessOf, unquoted } from "./shell.ts";

export const ARROW = /→|⇒|➔|➜|⟶|(?<![-<])-{1,2}>|(?<![=<])={1,2}>|[–—]>/;

const QUOTED = /'[^']{0,999}'|"[^"]{0,999}"/g;
const END = pattern(`${ARROW.source}| [—–] | # |[（，]| \\(| (?<!run |-\\w )${anyOf("outcome")}(?![\\w./:=-])`);
const PROSE =
  /\s(?:the|a|an|is|are|to|of|in|on|at|and|or|that|sure|it|for|with|was|has|can|will|no|not|de|do|da|em|e|que)\s|[^\s -~]|, |[a-z][.:]$/i;
const SHELL_SIGN = /\s--?[a-z]|[\w.]\/|\w\.[a-z]|[|&=$]|''/i;
const SUBCOMMAND = /^\S+(?: (?:run \S+|test|tests|build|check|lint|vet|clippy|fmt|typecheck|verify|ci|analyze))?$/;

/** Puts backticks round a command that its author wrote without any, so that it reads like the others. */
export function markBareCommand(text: string, isAnnounced = false): string {
  const head = text.slice(0, 2000).replace(QUOTED, (quoted) => "_".repeat(quoted.length));
  const end = head.search(END);
  const command = (end < 0 ? text.replace(/(?<=\w)\.$/, "") : text.slice(0, end)).trim();
  return isTypedCommand(command, isAnnounced || ARROW.test(head.slice(end, end + 4)))
    ? toSpan(command) + text.slice(command.length)
    : text;
}

/** Stricter than for a code span: "make sure it works" and "test coverage" start like commands. */
export function isTypedCommand(text: string, isAnnounced = false): boolean {
  const bare = unquoted(text);
  const likeness = bare.includes("`") || PROSE.test(bare) ? "other" : likenessOf(text);
  if (likeness !== "command") return likeness === "possible" && isAnnounced && /\s--?[a-z]/.test(bare);
  const [program = ""] = bare.split(" ");
  return SHELL_SIGN.test(bare) || (isTool(program) && (isAnnounced || SUBCOMMAND.test(bare)));
}
