import { expect, test } from "vitest";
import { AGENT_HOSTS } from "../../src/hosts/agents/all.ts";
import { isOnlyInstallChange } from "../../src/hosts/installed.ts";
import { project } from "../support/project.ts";
import { bareToolsPath, install, problems, snapshot } from "./support.ts";

const ALL = [...AGENT_HOSTS.map(({ name }) => name), "git", "github"];
const CLAUDE = ".claude/settings.json";
const SKILL = ".agents/skills/goalcheck/SKILL.md";
const commandIn = (repo) => JSON.parse(repo.read(CLAUDE)).hooks.Stop[0].hooks[0].command;

test("everything is installed once, counts as install's own change, and is removed without a trace", async () => {
  const repo = project({ "a.txt": "" });
  const before = snapshot(repo);
  expect(install(repo, ...ALL, "--dry-run")).toMatch(/\+ .* goalcheck gate/);
  expect(snapshot(repo)).toBe(before);

  install(repo, ...ALL);
  const installed = snapshot(repo);
  const written = repo.sh("git ls-files --others").split("\n");
  expect(written).toHaveLength(12);
  expect(written.filter((path) => !isOnlyInstallChange(path, null, repo.read(path)))).toEqual([]);
  expect(await problems(repo)).toEqual(
    ALL.map((name) => (name === "github" ? expect.stringContaining("--vendor") : null)),
  );
  expect(install(repo, ...ALL)).not.toMatch(/created|updated/);
  expect(snapshot(repo)).toBe(installed);

  install(repo, "--remove");
  expect(snapshot(repo)).toBe(before);
  expect(install(repo, "--remove")).toContain("nothing to remove");
});

test.each(AGENT_HOSTS)("$name keeps its other entries", ({ name, settings: { file, keys, isGrouped } }) => {
  const other = isGrouped ? { hooks: [{ type: "command", command: "lint" }] } : { command: "lint" };
  const settings = { z: [1], [keys[0]]: { [keys[1]]: [other], Start: [] }, a: true };
  const repo = project({ [file]: JSON.stringify(settings, null, 4) });
  const before = snapshot(repo);
  install(repo, name);
  const after = JSON.parse(repo.read(file));
  expect(JSON.stringify(after[keys[0]][keys[1]].pop())).toContain("goalcheck verify --hook --deadline 570");
  expect(after).toMatchObject(settings);
  install(repo, name, "--remove");
  expect(snapshot(repo)).toBe(before);
});

test.each(["", "{}", '{ "hooks": {} }\n', '\uFEFF{\r\n\t"hooks": {\r\n\t\t"Stop": []\r\n\t}\r\n}'])(
  "%j comes back as it was",
  (text) => {
    const repo = project({ [CLAUDE]: text });
    install(repo, "claude");
    expect(repo.read(CLAUDE)).toContain("goalcheck verify");
    install(repo, "--remove");
    expect(repo.read(CLAUDE)).toBe(text);
    expect(repo.exists(".git/goalcheck-install.json")).toBe(false);
  },
);

test("links, modes and empty folders are kept", () => {
  const repo = project({ "shared/claude.json": '{"a":1}' });
  repo.sh(`mkdir -p .claude .codex .agents/skills; chmod 660 shared/claude.json
    ln -s ../shared/claude.json ${CLAUDE}; ln -s ../.agents/skills .claude/skills`);
  const before = snapshot(repo);
  install(repo, "claude", "codex");
  expect(repo.read("shared/claude.json")).toContain("goalcheck verify");
  expect(repo.sh("ls -l shared/claude.json")).toMatch(/^-rw-rw----/);
  install(repo, "claude", "--remove");
  expect(repo.exists(SKILL)).toBe(true);
  install(repo, "claude");
  install(repo, "--remove");
  expect(snapshot(repo)).toBe(before);
});

test.each([
  ['{\n  "a": 1,\n}', "is not valid JSON"],
  ["[]", "is not a JSON object"],
  ['{"hooks":{"Stop":{}}}', '"hooks.Stop" in .claude/settings.json is not a JSON list'],
  ["{} // note", "holds a comment"],
  [Buffer.from("\uFEFF{}", "utf16le"), "is not UTF-8"],
])("bad settings %# are refused, and nothing at all is written", (text, cause) => {
  const repo = project({ [CLAUDE]: text });
  const before = snapshot(repo);
  const { status, stderr } = repo.run(["install", "codex", "git", "claude"]);
  expect(stderr).toContain(cause);
  expect(snapshot(repo)).toBe(before);
  expect(status).toBe(2);
});

test("an unknown target is refused with the list", () => {
  const { status, stderr } = project({}).run(["install", "vim"]);
  expect(stderr).toContain("codex, copilot");
  expect(status).toBe(2);
});

test("with no target it wires what the project uses", () => {
  const repo = project({ "CLAUDE.md": "", ".cursor/rules/a.mdc": "" });
  expect(install(repo).match(/^\w+$/gm)).toEqual(["claude", "cursor", "git"]);
});

test("the project's own goalcheck is found from a subfolder, and missed when it is gone", async () => {
  const repo = project({ "node_modules/.bin/goalcheck": '#!/bin/sh\necho local "$@"\n', "src/a": "" });
  install(repo.at("src"), "claude");
  expect(repo.at("src").sh(commandIn(repo))).toBe("local verify --hook --deadline 570");
  repo.sh("git rm -rq --cached node_modules; git commit -qm untrack; git worktree add -q ../tree");
  expect(repo.at("../tree/src").sh(commandIn(repo))).toBe("local verify --hook --deadline 570");
  repo.sh("rm -r node_modules");
  repo.env.PATH = bareToolsPath(repo);
  expect(repo.try(commandIn(repo))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Install the packages"),
  });
  expect(await problems(repo)).toEqual([expect.stringContaining("node_modules/.bin/goalcheck is missing")]);
});

test("a goalcheck that only npx put on PATH does not count", () => {
  const repo = project({ "npx/node_modules/.bin/goalcheck": "#!/bin/sh\n" });
  repo.sh('mkdir only-git; ln -s "$(command -v git)" only-git');
  const env = { PATH: `${repo.root}/npx/node_modules/.bin:${repo.root}/only-git` };
  expect(repo.run(["install", "claude", "git"], { env }).stdout.match(/goalcheck is not on PATH/g)).toHaveLength(2);
});

test("a skill stays while another host needs it, and an owner's own is never touched", () => {
  const repo = project({ ".claude/skills/goalcheck/SKILL.md": "mine" });
  install(repo, "claude", "codex", "gemini");
  install(repo, "codex", "claude", "--remove");
  expect([repo.exists(SKILL), repo.read(".claude/skills/goalcheck/SKILL.md")]).toEqual([true, "mine"]);
  install(repo, "gemini", "--remove");
  expect(repo.exists(".agents")).toBe(false);
});

test("an edited workflow is the owner's", () => {
  const repo = project({});
  const file = ".github/workflows/goalcheck.yml";
  install(repo, "github");
  const edited = repo.read(file).replace("ubuntu-latest", "macos-latest");
  repo.write({ [file]: edited });
  install(repo, "github");
  expect(install(repo, "github", "--remove")).toContain("edited by hand");
  expect(repo.read(file)).toBe(edited);
});

test.each([
  ["claude", ".claude/settings.local.json", '{"disableAllHooks":true}'],
  ["codex", ".codex/config.toml", "[features]\nhooks = false\n"],
  ["gemini", ".gemini/settings.json", '{"hooksConfig":{"enabled":false}}'],
  ["copilot", CLAUDE, '{"disableAllHooks":true}'],
  ["antigravity", ".agents/hooks.json", '{"goalcheck":{"enabled":false}}'],
])("%s: hooks that %s turns off are reported", (host, file, text) => {
  expect(install(project({ [file]: text }), host)).toContain(`in ${file} turns it off`);
});

test("settings that were broken after the install are reported", async () => {
  const repo = project({ ".codex/hooks.json": "{" });
  install(repo, "claude");
  repo.sh(`echo , >> ${CLAUDE}`);
  expect(await problems(repo)).toEqual([`${CLAUDE} is not valid JSON.`]);
});
