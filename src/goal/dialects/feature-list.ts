import { OPEN_FLAG, type SpecFormat } from "../specs/format.ts";
import { readJsonTasks } from "../specs/json-tasks.ts";
import { within } from "./dialect.ts";

const PROGRESS_FILES = ["{claude-,}progress.{txt,md}", "session-handoff.md"];

/** Features with a `passes` flag. Any other JSON goal is read in the same way. */
export const featureList: SpecFormat = {
  name: "feature-list",
  places: ["feature_list.json"],
  unfinished: OPEN_FLAG,
  matches: ({ document }) => /\.json$/i.test(document.path),
  read: ({ document, origin }) => [
    readJsonTasks(document, origin),
    { bookkeeping: within(origin.home, PROGRESS_FILES) },
  ],
};
