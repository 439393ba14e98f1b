import { escapeGlob } from "../../repo/patterns.ts";
import { hasTasks, OPEN_BOX, readTasksAndRequirements, type SpecFormat } from "../specs/format.ts";
import { within } from "./dialect.ts";

const LOCATION = /(?:^|\/)specs\/\d{3}[^/]*\/(?:tasks|spec)\.md$/;
const SPEC = /^# Feature Specification|^\*\*Acceptance Scenarios/;
/** The files in which the tool keeps an agent's context up to date. */
const AGENT_CONTEXT = [".specify/", "CLAUDE.md", "AGENTS.md", "GEMINI.md", ".github/copilot-instructions.md"];

export const specKit: SpecFormat = {
  name: "spec-kit",
  places: ["specs/*/tasks.md"],
  unfinished: OPEN_BOX,
  matches(source) {
    const { path, lines } = source.document;
    const isSpec = /(?:^|\/)spec\.md$/.test(path) && lines.some((line) => SPEC.test(line));
    return (
      LOCATION.test(path) || /(?:^|\/)specs\/[^/]+\/tasks\.md$/.test(path) || isSpec || hasTasks(source, /^T\d{2}/)
    );
  },
  read(source) {
    const { home, folder } = source.origin;
    const files = within(home, ["tasks.md", "spec.md"]);
    const notes = home === folder ? files : [`${escapeGlob(home)}/**/*.md`];
    return [...readTasksAndRequirements(source, files), { bookkeeping: [...notes, ...within(folder, AGENT_CONTEXT)] }];
  },
};
