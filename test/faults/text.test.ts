import { readFileSync } from "node:fs";
import { join } from "node:path";
import MarkdownIt from "markdown-it";
import { describe, expect, test } from "vitest";
import { goal, kinds, project } from "../support/project.ts";
import { CART, COMMIT, frozenSample, MENU, sampleProject } from "../support/samples.ts";
import { expectNoStackTrace, filesUnder, LOCK } from "./support.ts";

const STOP = '{"hook_event_name":"Stop","session_id":"one"}';

/** All that goalcheck says about a goal whose work is not done, by where it goes. */
function everythingSaid(repo, variables = {}) {
  const run = (args, { env, input = "" } = {}) => {
    const result = repo.run(args, { env: { ...variables, ...env }, input });
    expectNoStackTrace(result);
    return result.stdout + result.stderr;
  };
  const github = { GITHUB_ACTIONS: "true", GITHUB_STEP_SUMMARY: join(repo.home, "summary.md") };
  const reply = JSON.parse(run(["verify", "--hook"], { input: STOP }));
  return {
    reason: reply.reason,
    terminal: run(["verify", "--junit", "../junit.xml"]),
    junit: repo.read("../junit.xml"),
    json: run(["verify", "--json"]),
    status: run(["status"]),
    page: run(["report"]),
    ci: run(["gate", "GOAL.md", "--base", "main"], { env: github }),
    summary: repo.read("../summary.md"),
  };
}

test("paths, goal text and output stay text in a terminal, Markdown, XML and CI annotations", () => {
  const markup = '<evil a="b"> ]]> &evil; [link](https://evil.example) ![i](x.png) \x1b[2J\x1b]0;title\x07\u202e\x9b';
  const lines = `${markup}\n::warning::evil\n##[warning]evil\r::warning::evil\n\`\`\`\n# evil\n</details>`;
  const name = lines.replaceAll("/", "|");
  const repo = project({
    "noise.txt": `${lines}\0\n`,
    "GOAL.md":
      `${goal(`\`cat noise.txt; false # ${markup.replace(/<.*?>/, "")}\` → exit 0`, `Looks fine ${markup}`, "Only: `src/`")}`.replace(
        "# Goal",
        `# Goal: \\${markup}`,
      ),
  });
  const frozen = repo.run(["freeze"]).stdout;
  repo.write({ [name]: "", "::warning::evil": "", "x,title=evil": "" });
  const said = everythingSaid(repo);

  const { json, ...texts } = { ...said, frozen, lint: repo.run(["lint"]).stdout };
  expect(JSON.parse(json).findings.map(({ path }) => path)).toContain(name);
  for (const [where, text] of Object.entries(texts)) {
    expect(text, where).toContain("evil");
    expect(text.replaceAll("\n", ""), where).not.toMatch(/[\p{Cc}\p{Cf}]/u);
  }
  for (const markdown of [said.page, said.summary]) {
    const html = new MarkdownIt({ html: true, linkify: true }).render(markdown);
    expect(html).not.toMatch(/<(evil|img|a )|<h1>evil/);
    expect(html.split("</details>")).toHaveLength(html.split("<details>").length);
  }
  expect(said.junit).not.toMatch(/<evil|&evil;|\]\]>/);
  expect(said.ci).toMatch(/^::error /m);
  expect(said.ci).not.toMatch(/^\s*::warning::|^(?!::).*##\[|^::\w+ [^:]*,title=evil/m);
});

test.each([
  ["shell syntax", ["a b", "it's", "$(touch injected)", "`touch injected`", "a;touch injected", "-rf"]],
  ["a glob", ["[m]enu.txt"]],
])("the command that it suggests restores just the file whose name holds %s", (_, names) => {
  const holding = (text) => Object.fromEntries(names.map((name) => [name, text]));
  const repo = frozenSample(MENU, {
    lines: ["Frozen: `*rf`, `*injected*`, `a*`, `it*`, `*]*`"],
    files: holding("one\n"),
  });
  repo.sh(MENU.fix);
  repo.write(holding("two\n"));
  const { findings } = repo.verify();
  expect(findings).toHaveLength(names.length);
  for (const { fix } of findings) {
    repo.sh(new MarkdownIt().parseInline(fix, {})[0].children.find(({ type }) => type === "code_inline").content);
  }
  expect(repo.sh("git status --porcelain")).toBe(`M menu.txt\n?? ${LOCK}`);
});

describe("a lock cannot reach outside the repository", () => {
  /** A lock that no seal vouches for, as in a fresh clone. */
  function withLock(repo, edit) {
    const lock = JSON.parse(repo.read(LOCK));
    edit(lock.contract, lock);
    repo.write({ [LOCK]: JSON.stringify(lock) });
    repo.sh("rm -r ../state");
  }
  const START_FILE = { base: null, frozen: null, also: [] };

  test.each([
    ["a start file", (contract) => Object.assign(contract.startFiles, { "../outside": START_FILE })],
    ["a probe", (contract, _, home) => contract.protection.probes.push(join(home, "gitconfig"))],
    ["a file of git's", (contract) => contract.reading.files.push(".git/config")],
    ["the folder to run in", (contract) => Object.assign(contract.terms, { folder: "a/../.." })],
    ["a revision that is an option", (_, lock) => Object.assign(lock.start, { base: "--output=../outside" })],
  ])("by %s", (_, edit) => {
    const repo = frozenSample(MENU);
    repo.sh(MENU.fix);
    withLock(repo, (contract, lock) => edit(contract, lock, repo.home));
    expect(kinds(repo.verify())).toEqual(["lock-changed"]);
    expect(repo.exists("../outside")).toBe(false);
  });

  test("when tests are put back through a link", () => {
    const repo = frozenSample(CART, { criterion: "`node --test test/cart.test.js` → 0 failed" });
    repo.sh(`${CART.weaken}; mv test ../outside; ln -s ../outside test; echo '{"type":"module"}' > ../package.json`);
    repo.sh(`perl -pi -e 's|"../src|"../repo/src|' ${CART.judge}`);
    const outside = () => filesUnder(join(repo.home, "outside")).map((file) => readFileSync(file, "utf8"));
    const before = outside();
    expect(repo.verify().verdict).toBe("tampered");
    expect(outside()).toEqual(before);
  });

  test("when it is a link itself", () => {
    const repo = frozenSample(MENU);
    repo.sh(`${MENU.fix}; mv ${LOCK} ../outside; ln -s ../outside ${LOCK}`);
    const before = repo.read("../outside");
    expect(repo.run(["close"]).status).toBe(0);
    expect(repo.read("../outside")).toBe(before);
  });
});

describe("secrets", () => {
  const env = { SERVICE_TOKEN: "tok_Zq81xWv0Lm53RtYp92NbKd74HsGf" };
  const ANY_PART = /tok_Zq81|Kd74HsGf/;
  const TESTS = `import { homedir, tmpdir } from "node:os";
import { test } from "node:test";
import { total } from "../src/cart.js";
test(\`logs in with \${process.env.SERVICE_TOKEN}\`, () => {
  if (total([2]) !== 2) throw new Error(process.env.SERVICE_TOKEN);
});
test(\`reads \${process.cwd()}/a, \${tmpdir()}/b and \${homedir()}/c\`, () => {});
`;

  test("are masked wherever output, test names or the goal's text are shown, even when cut in two", () => {
    const repo = sampleProject(CART, {
      files: { "test/login.test.js": TESTS },
      lines: [
        '`printf %02001d 0 | sed "s/0\\{20\\}/$SERVICE_TOKEN/"; false` → exit 0',
        '`printf "$SERVICE_TOKEN%01985d" 0; false` → exit 0',
        ...[20, 40, 60, 80, 100].map((pad) => `\`printf "%0${pad}d$SERVICE_TOKEN%099d" 0 0\` → exactly "x"`),
        `\`echo ${env.SERVICE_TOKEN}\` → not "${env.SERVICE_TOKEN}"`,
      ],
    });
    const frozen = repo.run(["freeze"], { env }).stdout;
    for (const [where, text] of Object.entries({ frozen, ...everythingSaid(repo, env) })) {
      expect(text, where).not.toMatch(ANY_PART);
    }
  });

  test("and machine paths stay out of the lock, which holds on another machine", () => {
    const repo = sampleProject(CART, { files: { "test/login.test.js": TESTS } });
    expect(repo.run(["freeze"], { env: { ...env, HOME: join(repo.home, "me") } }).status).toBe(0);
    expect(repo.read(LOCK)).toContain("logs in with");
    expect(repo.read(LOCK)).not.toMatch(ANY_PART);
    expect(repo.read(LOCK)).not.toContain(repo.home);
    repo.sh(`${CART.fix}; ${COMMIT}; git clone -q . ../clone`);
    const elsewhere = { SERVICE_TOKEN: "tok_another_0123456789", HOME: join(repo.home, "you") };
    expect(repo.at("../clone").json(["verify"], { env: elsewhere }).verdict).toBe("done");
  });
});
