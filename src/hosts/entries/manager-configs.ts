import { gateCommand, wiringIn } from "../wiring.ts";
import { callsGate, type Entry, lineEndOf, splitLines, withFinalLineEnd } from "./entry.ts";
import { lefthookJsonEntry } from "./lefthook-json.ts";
import { appendUnder, parentOf, removeBlockAround } from "./yaml-lines.ts";

/** How the gate is written into the configuration of a hook manager. */
interface Layout {
  /** The line that opens the entry. */
  head: string;
  /** The line that holds the command. */
  call(command: string): string;
  append(text: string, call: string): string;
  /** `index` is that of the call. */
  remove(lines: string[], index: number): string;
  headOf(lines: string[], index: number): number;
}

const NAMES_OUR_HOOK = /^\s*- id: goalcheck\b/;
const HAS_REPOS = /^repos:/m;
const TOML_HEAD = "[pre-commit.commands.goalcheck]";

const lefthookYaml = toEntry({
  head: "goalcheck:",
  call: (command) => `run: ${command}`,
  append: (text, call) => appendUnder(text, ["pre-commit", "commands"], ["goalcheck:", `  ${call}`]),
  remove: (lines, index) => removeBlockAround(lines, index).join(""),
  headOf: parentOf,
});

const lefthookToml = toEntry({
  head: TOML_HEAD,
  call: (command) => `run = ${JSON.stringify(command)}`,
  append: (text, call) => withFinalLineEnd(text) + ["", TOML_HEAD, call, ""].join(lineEndOf(text)),
  remove(lines, index) {
    const start = lines[index - 2]?.trim() === "" ? index - 2 : index - 1;
    const next = lines.findIndex((line, at) => at > index && (line.trim() === "" || line.startsWith("[")));
    return lines.toSpliced(start, (next === -1 ? lines.length : next) - start).join("");
  },
  headOf: (_lines, index) => index - 1,
});

const preCommitYaml = toEntry({
  head: "- id: goalcheck",
  call: (command) => `entry: ${command}`,
  append(text, call) {
    const fields = [
      "name: goalcheck",
      call,
      "language: system",
      "pass_filenames: false",
      "always_run: true",
      "stages: [pre-commit]",
    ];
    const hook = ["    - id: goalcheck", ...fields.map((field) => `      ${field}`)];
    return appendUnder(text, ["repos"], ["- repo: local", "  hooks:", ...hook]);
  },
  remove(lines, index) {
    const rest = removeBlockAround(lines, index).join("");
    return HAS_REPOS.test(rest) ? rest : `${rest}repos: []${lineEndOf(lines.join(""))}`;
  },
  headOf: parentOf,
});

export interface ManagerConfig {
  manager: "lefthook" | "pre-commit";
  file: string;
  entry: Entry;
}

export const MANAGER_CONFIGS: ManagerConfig[] = [
  ...["lefthook", ".lefthook", ".config/lefthook"].flatMap((stem): ManagerConfig[] => [
    { manager: "lefthook", file: `${stem}.yml`, entry: lefthookYaml },
    { manager: "lefthook", file: `${stem}.yaml`, entry: lefthookYaml },
    { manager: "lefthook", file: `${stem}.toml`, entry: lefthookToml },
    { manager: "lefthook", file: `${stem}.json`, entry: lefthookJsonEntry(`${stem}.json`) },
  ]),
  { manager: "pre-commit", file: ".pre-commit-config.yaml", entry: preCommitYaml },
];

function toEntry(layout: Layout): Entry {
  function indexOfOurs(lines: string[]): number {
    return lines.findIndex(
      (line, index) =>
        callsGate(line) &&
        line.trim() === layout.call(gateCommand(wiringIn(line))) &&
        lines[layout.headOf(lines, index)]?.trim() === layout.head,
    );
  }

  function find(text: string): string | null {
    const lines = splitLines(text);
    return lines.find(callsGate) ?? lines.find((line) => NAMES_OUR_HOOK.test(line)) ?? null;
  }

  return {
    find,
    add(original, wiring) {
      const text = original ?? "";
      const call = layout.call(gateCommand(wiring));
      if (find(text) === null) return layout.append(text, call);
      const lines = splitLines(text);
      const ours = indexOfOurs(lines);
      return lines.map((line, index) => (index === ours ? line.replace(line.trim(), () => call) : line)).join("");
    },
    remove(text) {
      const lines = splitLines(text);
      const ours = indexOfOurs(lines);
      return ours === -1 ? text : layout.remove(lines, ours);
    },
  };
}
