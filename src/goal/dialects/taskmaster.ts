import { OPEN_FLAG, type SpecFormat } from "../specs/format.ts";
import { readJsonTasks } from "../specs/json-tasks.ts";
import { within } from "./dialect.ts";

export const taskmaster: SpecFormat = {
  name: "taskmaster",
  places: [".taskmaster/tasks/tasks.json", "tasks/tasks.json"],
  mark: /"(?:testStrategy|subtasks|status)"/,
  unfinished: OPEN_FLAG,
  matches: ({ document }) => /(?:^|\/)tasks\.json$/.test(document.path),
  read: ({ document, origin }) => [
    readJsonTasks(document, origin),
    { bookkeeping: [...within(origin.folder, [".taskmaster/"]), ...within(origin.home, ["task_*.{txt,md}"])] },
  ],
};
