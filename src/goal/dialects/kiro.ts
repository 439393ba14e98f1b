import { hasLine, hasTasks, OPEN_BOX, readTasksAndRequirements, type SpecFormat } from "../specs/format.ts";
import { within } from "./dialect.ts";

const LOCATION = /(?:^|\/)\.kiro\/specs\/.+\/(?:tasks|requirements|bugfix)\.md$/;

export const kiro: SpecFormat = {
  name: "kiro",
  places: [".kiro/specs/*/tasks.md"],
  unfinished: OPEN_BOX,
  matches: (source) =>
    LOCATION.test(source.document.path) ||
    hasTasks(source, /\d+\. /) ||
    hasLine(source, "requirements.md", /^\d+\. .*\bSHALL\b/),
  read(source) {
    const { home, folder } = source.origin;
    const files = within(home, ["tasks.md", "requirements.md", "bugfix.md"]);
    return [
      ...readTasksAndRequirements(source, files),
      { bookkeeping: [...files, ...within(folder, [".kiro/specs/"])] },
    ];
  },
};
