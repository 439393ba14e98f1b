import { expect, test } from "vitest";
import { goal, project } from "../support/project.ts";

test("a secret is masked in the output of the very command that writes it to a .env file", () => {
  const repo = project({
    ".gitignore": ".env\n",
    "show.sh": "",
    "GOAL.md": goal("`echo first` → `first`", "`sh show.sh` → `ready`"),
  }).freeze();
  repo.write({ "show.sh": "printf 'API_TOKEN=%s-%s\\n' k3y 9f8e7d6c > .env; cut -d= -f2 .env\n" });
  expect(repo.verify().criteria[1].output).toBe("***");
});

test("a secret that a server writes is masked in the output of a command that only reads", () => {
  const port = 20_000 + (process.pid % 10_000);
  const server = `const fs = require("node:fs");
fs.writeFileSync(".env", ["API_TOKEN=k3y", process.pid, "9f8e"].join("-"));
require("node:net").createServer((socket) => socket.on("error", () => {}).end()).listen(${port}, "127.0.0.1");`;
  const repo = project({
    ".gitignore": ".env\n",
    "server.js": server,
    "GOAL.md": `${goal("`cut -d= -f2 .env` → `ready`")}\nServe: \`node server.js\` → port ${port}\n`,
  }).freeze();
  repo.sh("rm .env");
  expect(repo.verify().criteria[0].output).toBe("***");
});
