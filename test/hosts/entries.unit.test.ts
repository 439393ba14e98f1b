import fc from "fast-check";
import { parse as parseToml } from "smol-toml";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { AGENT_HOSTS } from "../../src/hosts/agents/all.ts";
import { gemini } from "../../src/hosts/agents/gemini.ts";
import { parseJsonTree } from "../../src/hosts/entries/json-tree.ts";
import { MANAGER_CONFIGS } from "../../src/hosts/entries/manager-configs.ts";
import { shellHookEntry } from "../../src/hosts/entries/shell-hook.ts";
import { stopHookEntry } from "../../src/hosts/entries/stop-hook.ts";
import { isInstallPath, isOnlyInstallChange } from "../../src/hosts/installed.ts";
import { deadlineFor, gateCommand, stopCommand, wiringIn } from "../../src/hosts/wiring.ts";

const ON_PATH = { bin: null, deadlineSeconds: 570 };
const LOCAL = { bin: "web/node_modules/.bin", deadlineSeconds: 1170 };
const nest = (keys, value) => keys.reduceRight((inner, key) => ({ [key]: inner }), value);
const configEntry = (name) => MANAGER_CONFIGS.find(({ file }) => file === name).entry;

test.each([
  [null, 570],
  [5000, 570],
  [600_000, 3630],
])("a baseline of %s ms gets a deadline of %i s", (ms, seconds) => {
  expect(deadlineFor(ms)).toBe(seconds);
});

test.each([null, "node_modules/.bin", "web/node_modules/.bin", ".goalcheck"])(
  "%s is read back from a command",
  (bin) => {
    for (const isDirect of [false, true]) {
      const wiring = { bin, isDirect, deadlineSeconds: 1170 };
      expect(wiringIn(stopCommand(wiring))).toEqual(wiring);
      expect(wiringIn(gateCommand(wiring))).toMatchObject({ bin, isDirect });
    }
  },
);

test.each([
  ["lefthook.yml", "", "pre-commit:\n  commands:\n    goalcheck:\n      run: node_modules/.bin/goalcheck gate\n"],
  [".husky/pre-commit", "a\n", "goalcheck gate || exit $? # added by goalcheck install\na\n"],
])("the first release's entry in %s is still install's own, and is brought up to date", (file, before, after) => {
  const entry = file === "lefthook.yml" ? configEntry(file) : shellHookEntry;
  expect(isOnlyInstallChange(file, before, after)).toBe(true);
  expect(entry.add(after, LOCAL)).toBe(entry.add(before, LOCAL));
});

describe("JSON settings", () => {
  const entry = stopHookEntry(gemini.settings);

  test.each(AGENT_HOSTS)("$name: any layout survives adding, updating and removing", ({ settings }) => {
    const { add, remove } = stopHookEntry(settings);
    const others = fc.dictionary(
      fc.string().map((key) => `x${key}`),
      fc.jsonValue({ maxDepth: 2 }),
      { minKeys: 1 },
    );
    const hooks = fc.constantFrom({}, nest(settings.keys, [{ command: "lint" }]), {
      [settings.keys[0]]: { Start: [] },
    });
    const layout = fc.tuple(fc.constantFrom(0, 2, 4, "\t"), fc.constantFrom("\n", "\r\n"), fc.constantFrom("", "\n"));
    const check = (values, present, [indent, lineEnd, end]) => {
      const print = (value) => (JSON.stringify(value, null, indent) + end).replaceAll("\n", lineEnd);
      const before = print({ ...settings.required, ...present, ...values });
      const after = add(before, ON_PATH);
      const updated = add(after, LOCAL);
      expect(after).toBe(print(JSON.parse(after)));
      expect(add(after, ON_PATH)).toBe(after);
      expect(updated).toBe(add(before, LOCAL));
      expect(remove(updated)).toBe(before);
      expect(isOnlyInstallChange(settings.file, before, updated)).toBe(true);
    };
    fc.assert(fc.property(others, hooks, layout, check), { seed: 1, numRuns: 60 });
  });

  test("a comment at any place is kept", () => {
    const tokens = '{ "a" : "//" , "hooks" : { "AfterAgent" : [ { "hooks" : [ ] } ] } }'.split(" ");
    const gaps = fc.tuple(...tokens.map(() => fc.constantFrom("", " ", "\n", '/* ", */', " // ],\n")));
    const check = (between) => {
      const before = tokens.map((token, index) => token + between[index]).join("");
      const after = entry.add(before, ON_PATH);
      expect(entry.find(after)).toBe(`${stopCommand(ON_PATH)} || exit 1`);
      expect(parseJsonTree(after, "").comments).toEqual(parseJsonTree(before, "").comments);
      expect(entry.remove(after)).toBe(before);
    };
    fc.assert(fc.property(gaps, check), { seed: 1, numRuns: 300 });
  });

  test("a hook that was added after ours stays", () => {
    const settings = JSON.parse(entry.add(null, ON_PATH));
    settings.hooks.AfterAgent[0].hooks.push({ command: "lint" });
    const rest = { hooks: { AfterAgent: [{ hooks: [{ command: "lint" }] }] } };
    expect(entry.remove(JSON.stringify(settings, null, 2))).toBe(JSON.stringify(rest, null, 2));
  });

  test("a longer deadline is never shortened", () => {
    expect(entry.find(entry.add(entry.add(null, LOCAL), ON_PATH))).toContain("--deadline 1170");
  });

  test("a call that a person wrote is neither doubled nor removed", () => {
    const text = JSON.stringify(
      nest(gemini.settings.keys, [{ hooks: [{ command: "pnpm exec goalcheck verify --hook" }] }]),
    );
    expect([entry.add(text, ON_PATH), entry.remove(text)]).toEqual([text, text]);
  });
});

describe("hook managers", () => {
  test.each([
    "# nothing yet\n",
    "pre-push:\n  commands:\n    test:\n      run: npm test\n",
    "pre-commit:\r\n    parallel: true\r\n    commands:\r\n        lint:\r\n            run: lint\r\n\r\n# next\r\npre-push: {}\r\n",
    "pre-commit: # checks\n  jobs:\n  - run: |\n      lint\n      # the end\n",
  ])("lefthook.yml %j", (before) => {
    const entry = configEntry("lefthook.yml");
    const after = entry.add(entry.add(before, ON_PATH), LOCAL);
    expect(parse(after)).toMatchObject(parse(before) ?? {});
    expect(parse(after)["pre-commit"].commands.goalcheck).toEqual({ run: gateCommand(LOCAL) });
    expect(entry.remove(after)).toBe(before);
    expect(isOnlyInstallChange("lefthook.yml", before, after)).toBe(true);
  });

  test.each([
    "repos: []\n",
    "repos:\n- repo: local\n  hooks:\n  - id: lint\nci:\n  skip: []\n",
    "---\nrepos:\n  -   repo: meta\n      hooks:\n      -   id: identity\n\n# the end\n",
  ])(".pre-commit-config.yaml %j", (before) => {
    const entry = configEntry(".pre-commit-config.yaml");
    const after = entry.add(before, ON_PATH);
    const ours = { repo: "local", hooks: [expect.objectContaining({ entry: gateCommand(ON_PATH), always_run: true })] };
    expect(parse(after).repos).toEqual([...parse(before).repos, ours]);
    expect(entry.add(after, ON_PATH)).toBe(after);
    expect(entry.remove(after)).toBe(before);
  });

  test("lefthook.toml", () => {
    const entry = configEntry("lefthook.toml");
    const before = '[pre-commit.commands.lint]\nrun = "lint"\n';
    const after = entry.add(before, ON_PATH);
    expect(parseToml(after)["pre-commit"]).toEqual({
      commands: { lint: { run: "lint" }, goalcheck: { run: gateCommand(ON_PATH) } },
    });
    expect(entry.remove(after)).toBe(before);
  });
});

describe("what counts as install's change", () => {
  const { file } = gemini.settings;
  const before = '{\n  // ours\n  "model": "a"\n}\n';
  const after = stopHookEntry(gemini.settings).add(before, ON_PATH);

  test("the entry, however the file is laid out afterwards", () => {
    expect(isOnlyInstallChange(file, before, after.replaceAll("  ", "\t"))).toBe(true);
  });

  test.each([
    ["another setting", after.replace('"a"', '"b"')],
    ["a comment", after.replace("ours", "mine")],
    ["more in the command", after.replace("|| exit 1", "> /dev/null || exit 1")],
    ["a short time-out", after.replace("600000", "1")],
    ["a short deadline", after.replace("570", "1").replace("600000", "31000")],
    ["another key in the entry", after.replace('"type"', '"async": true, "type"')],
    ["broken JSON", after.slice(0, -3)],
    ["no file", null],
  ])("not %s", (_name, edited) => {
    expect(isOnlyInstallChange(file, before, edited)).toBe(false);
  });

  test("not the entry's removal", () => {
    expect(isOnlyInstallChange(file, after, before)).toBe(false);
  });

  test.each([ON_PATH, LOCAL])("the line in a hook, and nothing else: %j", (wiring) => {
    const hook = shellHookEntry.add("npm test\n", wiring);
    expect(isOnlyInstallChange(".husky/pre-commit", "npm test\n", hook)).toBe(true);
    expect(isOnlyInstallChange(".husky/pre-commit", "npm test\n", hook.replace("npm test", "true"))).toBe(false);
    expect(isOnlyInstallChange(".husky/pre-commit", "npm test\n", `exit 0; ${hook}`)).toBe(false);
  });

  test("no other path", () => {
    expect(["src/a.ts", "web/.claude/settings.json", ".husky/pre-push"].filter(isInstallPath)).toEqual([]);
  });
});
