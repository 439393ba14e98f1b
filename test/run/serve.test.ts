import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { isTaken } from "../../src/run/ports.ts";
import { goal, kinds, project } from "../support/project.ts";

async function listening() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  return { server, port: (server.address() as { port: number }).port };
}

async function freePort() {
  const { server, port } = await listening();
  await once(server.close(), "close");
  return port;
}

const isOpen = (port) => isTaken({ host: null, port, url: null });
const server = (port, answer, more = "") =>
  `const s = require("http").createServer((q, r) => { r.end(${answer}); ${more} });
   setTimeout(() => s.listen(${port}, "localhost"), 300);`;
const ask = (port) => `node -e 'fetch("http://localhost:${port}/n").then((r) => r.text()).then(console.log)'`;

test("a server behind npm start is awaited and ended, and each way to fail is told", async () => {
  const port = await freePort();
  const repo = project({
    "package.json": JSON.stringify({ scripts: { start: "node server.js" } }),
    "GOAL.md": goal(`\`${ask(port)}\` → \`42\``, `Serve: \`npm start\` → localhost:${port}/health`),
  });
  expect(repo.json(["freeze"])).toMatchObject({
    frozen: true,
    findings: expect.arrayContaining([expect.objectContaining({ kind: "server-not-ready" })]),
  });

  const verify = (source) => {
    repo.write({ "server.js": source });
    const { verdict, findings } = repo.verify();
    return [verdict, ...findings.filter(({ severity }) => severity === "error").map(({ message }) => message)];
  };
  expect(verify("function (")).toEqual(["not-done", expect.stringContaining("SyntaxError")]);
  expect(verify("")).toEqual(["not-done", expect.stringContaining("ended before it answered (exit 0)")]);
  const dies = server(port, '"42"', 'if (q.url === "/n") r.on("finish", () => process.exit(3));');
  expect(verify(dies)).toEqual(["not-done", expect.stringContaining("while the criteria ran")]);
  expect(verify(server(port, '"42"'))).toEqual(["done"]);
  expect(await isOpen(port)).toBe(false);
});

test("a server that never answers is given up on", async () => {
  const serve = `Serve: \`sleep 600\` → ${await freePort()}`;
  const repo = project({ "GOAL.md": goal("`test -f GOAL.md`", serve, "Caps: timeout 2 s") }).freeze();
  expect(repo.verify()).toMatchObject({ verdict: "not-done", findings: [{ kind: "server-failed" }] });
});

test("a port that is taken is an error", async () => {
  const { server: stale, port } = await listening();
  onTestFinished(() => void stale.close());
  const result = project({ "GOAL.md": goal("`test -f out`", `Serve: \`sleep 600\` → ${port}`) }).json(["freeze"]);
  expect([result.exit, kinds(result)]).toEqual([2, ["port-taken"]]);
});

test("a copy is judged by its own servers", async () => {
  const [api, web] = [await freePort(), await freePort()];
  const repo = project({
    "api.js": server(api, '"0"'),
    "web.js": server(web, '"up"'),
    "GOAL.md": goal(`\`${ask(api)}\` → \`42\``, `Serve: \`node api.js\` → ${api}`, `Serve: \`node web.js &\` → ${web}`),
  }).freeze();
  repo.write({ "api.js": server(api, "String(6 * 7)") });
  const audit = repo.json(["audit"]);
  expect([audit.verdict, kinds(audit)]).toEqual(["done", ["shared-services"]]);
  expect([await isOpen(api), await isOpen(web)]).toEqual([false, false]);
});

test("lint points a server in a set-up or a criterion to Serve:", () => {
  const lines = ["`npm run dev` shows the page", "Setup: `npm start`, `npm run api &`, `service mysql start`"];
  const { findings } = project({ "GOAL.md": goal(...lines) }).json(["lint"]);
  expect(findings.filter(({ kind }) => kind === "starts-server").map(({ goalLine }) => goalLine)).toEqual([
    "Serve: `npm run dev` → http://localhost:3000",
    "Serve: `npm start` → http://localhost:3000",
  ]);
});
