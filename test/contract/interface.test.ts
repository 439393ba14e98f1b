import { join } from "node:path";
import { expect, test } from "vitest";
import { EXIT_CODES } from "../../src/policy/decide.ts";
import { goal, project, ROOT } from "../support/project.ts";

// What scripts rely on. Add to these lists, and take nothing out.
const FLAGS = {
  guard: ["--base", "--allow-review", "--hook", "--deadline", "--fresh", "--jobs", "--json", "--junit"],
  init: [],
  lint: ["--json", "--strict"],
  freeze: ["--allow-green", "--allow-missing", "--jobs", "--json"],
  verify: ["--quick", "--loop", "--hook", "--deadline", "--base", "--pin", "--jobs", "--json", "--junit"],
  amend: ["--reason", "--goal", "--drop"],
  approve: [],
  block: ["--reason"],
  close: ["--abandon", "--jobs", "--json"],
  drill: ["--time-limit", "--jobs", "--json"],
  audit: ["--holdout", "--time-limit", "--jobs", "--json", "--junit"],
  install: ["--guard", "--no-guard", "--vendor", "--dry-run", "--remove"],
  gate: ["--base", "--pin", "--allow-manual", "--allow-review", "--jobs", "--json", "--junit"],
  start: [],
  status: ["--all", "--json"],
  report: [],
};

const FIELDS = {
  lint: `schemaVersion goal level findings criteria.0.id criteria.0.line criteria.0.layer criteria.0.command
    criteria.0.level criteria.0.clauses criteria.0.unread criteria.0.cheat`,
  freeze: `schemaVersion frozen goal lock lockDigest terms.criteria criteria frozenFiles guardedFiles scripts findings`,
  verify: `schemaVersion verdict next summary goals.0.path goals.0.title goals.0.verdict goals.0.lockDigest
    goals.0.treeDigest goals.0.trust goals.0.constraints goals.0.humanGates goals.0.budget findings.0.kind
    findings.0.severity findings.0.verdict findings.0.goal findings.0.criterion findings.0.path findings.0.line
    findings.0.message findings.0.fix criteria.0.id criteria.0.goal criteria.0.file criteria.0.line criteria.0.layer
    criteria.0.text criteria.0.command criteria.0.result criteria.0.clauses.0.kind criteria.0.clauses.0.expected
    criteria.0.clauses.0.observed criteria.0.clauses.0.holds criteria.0.unread criteria.0.signedOff criteria.0.exitCode
    criteria.0.durationMs criteria.0.output criteria.0.log criteria.0.counts.passed criteria.0.counts.failed
    criteria.0.counts.skipped criteria.0.counts.errors criteria.0.counts.warnings criteria.0.tests.failing
    criteria.0.tests.fixed criteria.0.tests.missing`,
  status: `schemaVersion hooks goals.0.path goals.0.state goals.0.applies goals.0.frozenAt goals.0.last.isStale
    goals.0.last.verdict goals.0.budget.iterations.used goals.0.cycles goals.0.blocked goals.0.amendments
    goals.0.approvals`,
};

const answer = () => project({ "GOAL.md": goal("`cat answer` → `42`", "Only: `answer`") });

test.each(Object.entries(FLAGS))("%s keeps its flags, and its help has an example", (command, flags) => {
  const { status, stdout } = project({}).run([command, "--help"]);
  expect(status).toBe(0);
  expect([...stdout.matchAll(/^ {2}(--[a-z-]+)/gm)].map(([, flag]) => flag)).toEqual(expect.arrayContaining(flags));
  expect(stdout).toMatch(new RegExp(`Examples?:\\n +goalcheck ${command}`));
});

test("each verdict keeps its exit code", () => {
  expect(EXIT_CODES).toEqual({ done: 0, "not-done": 1, error: 2, tampered: 3, "needs-human": 4, exhausted: 5 });
});

test("--json keeps its fields", () => {
  const repo = answer();
  for (const [command, fields] of Object.entries(FIELDS)) {
    if (command === "verify") repo.write({ stray: "" });
    const printed = repo.json([command]);
    for (const field of fields.split(/\s+/)) expect(printed, command).toHaveProperty(field);
  }
});

test("a program can import parseGoal, freeze and verify", () => {
  const script = `
    import { writeFileSync } from "node:fs";
    import { freeze, parseGoal, UserError, verify } from ${JSON.stringify(join(ROOT, "dist/index.js"))};
    const { terms } = parseGoal("## Acceptance criteria\\n- \`npm test\` → 0 failed");
    const early = await verify().catch((error) => error instanceof UserError && error.remedy);
    const { frozen } = await freeze({ cwd: "." });
    const before = await verify();
    writeFileSync("answer", "42");
    console.log(JSON.stringify([terms.criteria[0].command, early, frozen, before.verdict, (await verify()).verdict]));`;
  const repo = answer();
  repo.write({ "../use.mjs": script });
  expect(JSON.parse(repo.sh("node ../use.mjs"))).toEqual([
    "npm test",
    "Run `goalcheck freeze` before the work starts.",
    true,
    "not-done",
    "done",
  ]);
});
