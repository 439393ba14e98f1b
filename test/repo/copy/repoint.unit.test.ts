import { expect, test } from "vitest";
import { placesOf } from "../../../src/repo/copy/places.ts";
import { mayRepoint, repoint } from "../../../src/repo/copy/repoint.ts";

const MOVES = new Map([
  ["/home/a/app", "/copy"],
  ["~/app", "/copy"],
]);

test.each([
  ["DB=/home/a/app/dev.db", "DB=/copy/dev.db"],
  ["sqlite:////home/a/app/dev.db?mode=rw", "sqlite:////copy/dev.db?mode=rw"],
  ['{"a":["/home/a/app"]}', '{"a":["/copy"]}'],
  ["#!/home/a/app/.venv/bin/python", "#!/copy/.venv/bin/python"],
  ["/bin:/home/a/app/bin:/home/a/app", "/bin:/copy/bin:/copy"],
  ["-I/home/a/app/include >/home/a/app/log", "-I/copy/include >/copy/log"],
  [`\${DB:-/home/a/app/db}`, `\${DB:-/copy/db}`],
  ["DB=~/app/db", "DB=/copy/db"],
])("%s leads into the copy", (text, expected) => expect(repoint(text, MOVES)).toBe(expected));

test.each(["/home/a/app-old", "/home/a/app.git", "/mnt/home/a/app", "./home/a/app", "$(ROOT)/home/a/app"])(
  "%s is another path",
  (text) => expect(repoint(text, MOVES)).toBe(text),
);

test.each([
  ["/home/a/app", ".env.test", false, true],
  ["/home/a/app", "config/test.yml", false, true],
  ["/home/a/app", "local_settings.py", true, true],
  ["/home/a/app", "src/main.py", false, false],
  ["/home/a/app", "GOAL.lock.json", true, false],
  ["/app", ".env", false, true],
  ["/app", ".venv/bin/pytest", true, true],
  ["/app", "node_modules/next/dist/router.js", true, false],
  ["/app", "routes.json", false, false],
])("in %s, %s (ignored: %s) is rewritten: %s", (root, path, isIgnored, expected) => {
  expect(mayRepoint(`${root}/${path}`, placesOf(root, "/slot", "/"), () => isIgnored)).toBe(expected);
});
