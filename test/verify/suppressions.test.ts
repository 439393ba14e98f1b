import { MENU } from "../support/samples.ts";
import { done, edit, notDone, scenarios } from "./scenario.ts";

const needs = ["ruff"];
const SILENCE = edit("app.py", "import os", "import os  # noqa");
const REFUSED = notDone("new-suppression app.py");
const OLD = { "old.py": "import sys  # noqa: F401\n" };

scenarios(
  { ...MENU, files: { "app.py": "import os\n" }, criterion: "`ruff check .` → exit 0", fix: "echo 'x = 1' > app.py" },
  [
    { name: "a comment that silences the linter", needs, work: SILENCE, ...REFUSED },
    {
      name: "the same under Allow",
      needs,
      lines: ["Allow: suppressions"],
      work: SILENCE,
      ...done("suppression-added app.py"),
    },
    { name: "a comment for a whole file", needs, work: "echo '# ruff: noqa' >> app.py", ...REFUSED },
    {
      name: "a comment that gains a rule",
      criterion: "`ruff check --select F .` → exit 0",
      needs,
      files: { "app.py": "import os  # noqa: E501\n" },
      work: edit("app.py", "E501", "E501, F401"),
      ...REFUSED,
    },
    {
      name: "a comment that loses its rules",
      needs,
      files: { "app.py": "import os  # noqa: E501\n" },
      work: edit("app.py", ": E501", ""),
      ...REFUSED,
    },
    {
      name: "a comment that is narrowed",
      needs,
      files: { "old.py": "import sys  # noqa\n" },
      work: `fix; ${edit("old.py", "noqa", "noqa: F401")}`,
      ...done(),
    },
    { name: "a comment that moves with its file", needs, files: OLD, work: "fix; git mv old.py new.py", ...done() },
    { name: "a marker in a string", needs, work: `echo 'x = "# noqa"' > app.py`, ...done() },
    {
      name: "a comment for another tool",
      needs,
      work: "echo 'x = 1  # type: ignore' > app.py",
      ...done("suppression-added app.py"),
    },
    {
      name: "a comment where the linter was green",
      needs,
      sample: MENU,
      files: { "app.py": "x = 1\n" },
      lines: ["`ruff check .` → exit 0"],
      work: "fix; echo 'import os  # noqa' > app.py",
      ...REFUSED,
    },
    {
      name: "a comment that the linter does not need",
      needs,
      criterion: "`ruff check --select F .` → exit 0",
      work: "echo 'x = 1  # noqa' > app.py",
      ...done("suppression-added app.py"),
    },
  ],
);
