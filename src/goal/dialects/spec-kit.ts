import { escapeGlob } from "../../repo/patterns.ts";
import { hasLine, hasTasks, OPEN_BOX, readTasksAndRequirements, type SpecFormat } from "../specs/format.ts";
import { within } from "./dialect.ts";

const LOCATION = /(?:^|\/)specs\/(?:[^/]+\/tasks|\d{3}[^/]*\/spec)\.md$/;
const SPEC = /^# Feature Specification|^\*\*Acceptance Scenarios/;
/** The files in which the tool keeps an agent's context up to date. */
const AGENT_CONTEXT = [".specify/", "CLAUDE.md", "AGENTS.md", "GEMINI.md", ".github/copilot-instructions.md"];

export const specKit: SpecFormat = {
  name: "spec-kit",
  places: ["specs/*/tasks.md"],
  unfinished: OPEN_BOX,
  matches: (source) =>
    LOCATION.test(source.document.path) || hasTasks(source, /T\d{2}/) || hasLine(source, "spec.md", SPEC),
  read(source) {
    const { home, folder } = source.origin;
    const files = within(home, ["tasks.md", "spec.md"]);
    const notes = home === folder ? files : [`${escapeGlob(home)}/**/*.md`];
    return [...readTasksAndRequirements(source, files), { bookkeeping: [...notes, ...within(folder, AGENT_CONTEXT)] }];
  },
};
