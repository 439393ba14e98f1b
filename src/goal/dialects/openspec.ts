import { escapeGlob } from "../../repo/patterns.ts";
import { hasLine, hasTasks, OPEN_BOX, readTasksAndRequirements, type SpecFormat } from "../specs/format.ts";
import { within } from "./dialect.ts";

const LOCATION = /(?:^|\/)openspec\/.+\/(?:tasks|spec)\.md$/;
const CHANGE = /^((?:.*\/)?openspec\/changes)\/([^/]+)\/tasks\.md$/;
const DATE = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]";

export const openSpec: SpecFormat = {
  name: "openspec",
  places: ["openspec/changes/*/tasks.md"],
  unfinished: OPEN_BOX,
  matches: (source) =>
    LOCATION.test(source.document.path) || hasTasks(source, /\d+\.\d/) || hasLine(source, "spec.md", /^#+ Scenario:/),
  read(source) {
    const { home, folder, files } = source.origin;
    const specs = home === folder ? [] : files.glob([`${escapeGlob(home)}/specs/**/spec.md`]);
    return [...readTasksAndRequirements(source, specs), { bookkeeping: within(folder, ["openspec/"]) }];
  },
  moves(path) {
    const [, changes, name] = CHANGE.exec(path) ?? [];
    if (!changes || !name) return null;
    const to = ["", `${DATE}-`].map((date) => `${escapeGlob(changes)}/archive/${date}${escapeGlob(name)}/tasks.md`);
    return { from: `${changes}/${name}`, to };
  },
};
