import { gateCommand, wiringIn } from "../wiring.ts";
import { callsGate, type Entry, splitLines } from "./entry.ts";
import { addAt, removeNode, replaceValue, withEmptyParents } from "./json-edits.ts";
import { type JsonNode, type JsonTree, nodeAt, parseJsonTree, valueIn } from "./json-tree.ts";

const KEYS = ["pre-commit", "commands", "goalcheck", "run"];

export function lefthookJsonEntry(file: string): Entry {
  function find(text: string): string | null {
    const tree = parseJsonTree(text, file);
    const run = ourCommand(tree);
    return run ? String(valueIn(tree, run)) : (splitLines(text).find(callsGate) ?? null);
  }

  return {
    find,
    add(text, wiring) {
      const tree = parseJsonTree(text ?? "{}\n", file);
      const run = ourCommand(tree);
      if (run) return replaceValue(tree, run, gateCommand(wiring));
      return find(tree.text) === null ? addAt(tree, tree.root, KEYS, gateCommand(wiring)) : tree.text;
    },
    remove(text) {
      const tree = parseJsonTree(text, file);
      const command = ourCommand(tree)?.parent;
      if (!command) return text;
      const node = withEmptyParents(tree, command, () => false);
      return node === tree.root ? "{}\n" : removeNode(tree, node);
    },
  };
}

function ourCommand(tree: JsonTree): JsonNode | undefined {
  const run = nodeAt(tree.root, ...KEYS);
  const command = String(valueIn(tree, run));
  return command === gateCommand(wiringIn(command)) ? run : undefined;
}
