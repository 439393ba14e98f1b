import { applyEdits, type Edit } from "../../text.ts";
import { type Format, insertion, type Span, uniqueKeys } from "./format.ts";

interface Command extends Span {
  name: string;
  args: string[];
}

/** A command about tests, inside the blocks (`if`, `foreach`, …) whose heads are listed outermost first. */
interface TestCommand extends Command {
  blocks: Command[][];
}

const TOKEN = /#?\[(=*)\[[\s\S]*?(?:\]\1\]|$)|#.*|"[^"\\]*(?:\\[\s\S][^"\\]*)*"?|[()]|[^\s()#"]+/g;
const PLAIN_QUOTED = /^"([\w./-]+)"$/;
const TEST_COMMAND =
  /^(?:add_test|enable_testing|set_tests_properties|\w+_discover_tests|gtest_add_tests|set_property TEST|include CTest)\b/;
const BLOCK_START = /^(?:if|foreach|while|function|macro|block)$/;
const BLOCK_END = /^end(?:if|foreach|while|function|macro|block)$/;
const DEEPEST_BLOCK = 50;

export const cmake: Format = {
  name: /^CMakeLists\.txt$|\.cmake$/,
  empty: "",
  hasTests: (text) => /test/i.test(text) && testCommands(text).size > 0,
  restore(frozenText, currentText): string {
    const current = testCommands(currentText);
    const edits: Edit[] = [];
    let isBehind = false;
    for (const [key, old] of testCommands(frozenText)) {
      const text = frozenText.slice(old.start, old.end);
      const own = current.get(key);
      // Properties can only be set after their test, so all that follows a command put back at the end goes there too.
      isBehind ||= !own;
      if (own && !isBehind) {
        current.delete(key);
        if (meaningOf(own) !== meaningOf(old)) edits.push({ ...own, text });
      } else {
        const heads = old.blocks.flat().map(({ start, end }) => frozenText.slice(start, end));
        const ends = old.blocks.map(([head]) => `end${head?.name}()`).reverse();
        edits.push(insertion(currentText.length, `\n${[...heads, text, ...ends].join("\n")}\n`));
      }
    }
    return applyEdits(currentText, [...edits, ...[...current.values()].map((added) => ({ ...added, text: "" }))]);
  },
};

function meaningOf({ name, args }: Command): string {
  return [name, ...args].join(" ");
}

function testCommands(text: string): Map<string, TestCommand> {
  const found = new Map<string, TestCommand>();
  const unique = uniqueKeys();
  let blocks: Command[][] = [];
  for (const command of readCommands(text)) {
    const { name, args } = command;
    if (BLOCK_START.test(name)) blocks = [...blocks, [command]].slice(0, DEEPEST_BLOCK);
    else if (BLOCK_END.test(name)) blocks = blocks.slice(0, -1);
    else if (name.startsWith("else")) blocks = [...blocks.slice(0, -1), [...(blocks.at(-1) ?? []), command]];
    else if (TEST_COMMAND.test(meaningOf(command))) {
      const subject = args.find((arg) => arg !== "NAME" && arg !== "TEST");
      // A loop's list is left out: it grows with each new test, and a dropped test is missed by its name.
      const place = blocks.flat().map((head) => (head.name === "foreach" ? head.name : meaningOf(head)));
      found.set(unique([...place, name, subject].join("\n")), { ...command, blocks });
    }
  }
  return found;
}

function readCommands(text: string): Command[] {
  const commands: Command[] = [];
  let command: Command = { name: "", args: [], start: 0, end: 0 };
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token.startsWith("#")) continue;
    if (depth === 0) {
      if (token === "(") depth = 1;
      else command = { name: token.toLowerCase(), args: [], start: index, end: index };
      continue;
    }
    depth += Number(token === "(") - Number(token === ")");
    if (depth === 0) commands.push({ ...command, end: index + 1 });
    else command.args.push(token.replace(PLAIN_QUOTED, "$1"));
  }
  return commands;
}
