import { type Dialect, within } from "./dialect.ts";
import { readPlain } from "./plain.ts";

const LOCATION = /(?:^|\/)ralph_task\.md$/i;

/** The task file of a Ralph loop: a test command in the frontmatter, and boxes to tick. */
export const loopTask: Dialect = {
  name: "loop-task",
  matches: ({ document }) => LOCATION.test(document.path) || "test_command" in document.frontmatter,
  read: (source) => [
    ...readPlain(source),
    { bookkeeping: within(source.origin.folder, [".ralph/", "RALPH_PROGRESS.md"]) },
  ],
};
