import { goal, project } from "../support/project.ts";

export const FIX = 'export const slug = (title) => title.toLowerCase().replaceAll(" ", "-");\n';

export const slugTests = (...cases) => `import assert from "node:assert";
import { test } from "node:test";
import { slug } from "../src/slug.js";
${cases.map(([input, answer]) => `test("makes ${answer}", () => assert.equal(slug("${input}"), "${answer}"));`).join("\n")}
`;

export const slugProject = (files = {}) =>
  project({
    "GOAL.md": goal("`node --test` → 0 failed"),
    "package.json": '{"type": "module"}',
    ".gitignore": "dist/\n*.local.js\nnode_modules/\n",
    "src/slug.js": "export const slug = (title) => title;\n",
    "test/slug.test.js": slugTests(["Hello", "hello"], ["Big Red Dog", "big-red-dog"]),
    ...files,
  });

/** Every file of the project, of git and of the state folder, and whatever is left in the temporary folder. */
export const everything = (repo) => repo.sh("cd ..; find . -type f -exec cksum {} + | sort");
