import { posix } from "node:path";
import { escapeGlob } from "../../repo/patterns.ts";
import { OPEN_FLAG, type SpecFormat } from "../specs/format.ts";
import { readJsonTasks } from "../specs/json-tasks.ts";
import { within } from "./dialect.ts";

const LOCATION = /(?:^|\/)prd[\w.-]*\.json$/i;

export const ralph: SpecFormat = {
  name: "ralph",
  places: ["prd.json", "scripts/ralph/prd.json", "ralph/prd.json", ".ralph/prd.json"],
  unfinished: OPEN_FLAG,
  matches: ({ document: { path, lines } }) =>
    LOCATION.test(path) || (path.endsWith(".json") && lines.some((line) => line.includes('"userStories"'))),
  read: ({ document, origin }) => [
    readJsonTasks(document, origin),
    {
      bookkeeping: [
        ...within(origin.home, ["progress.txt", ".last-branch", "archive/*/{prd.json,progress.txt}"]),
        // The loop's prompt has the agent note what it learns in these.
        ...within(origin.folder, ["progress.txt", "**/AGENTS.md", "**/CLAUDE.md"]),
      ],
    },
  ],
  moves: (path) =>
    LOCATION.test(path)
      ? { from: path, to: [posix.join(escapeGlob(posix.dirname(path)), "archive/*/prd.json")] }
      : null,
};
