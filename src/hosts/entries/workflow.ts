import { describeProject } from "../workflow/project.ts";
import { workflowInputs, workflowText } from "../workflow/text.ts";
import { callsGate, type Entry, isFromFirstRelease, splitLines, withUnixLineEnds } from "./entry.ts";

export const WORKFLOW_FILE = ".github/workflows/goalcheck.yml";

const OUR_CALL = `"\${program[@]}" gate `;

/** A whole file. Owners add their project's set-up to it, and from then on it is theirs. */
export const workflowEntry: Entry = {
  find: (text) => splitLines(text).find((line) => callsGate(line) || line.includes(OUR_CALL)) ?? null,
  add(text, { bin, guards, project = describeProject([], null) }) {
    const written = workflowText(bin, project, guards);
    if (text === null) return written;
    // The first release's workflow can take goalcheck from a variable, which is better than from nowhere.
    const isKept = !isUnedited(text) || (bin === null && isFromFirstRelease(text));
    return isKept || withUnixLineEnds(text) === written ? text : written;
  },
  remove: (text) => (isUnedited(text) ? null : text),
  isUnedited,
};

function isUnedited(original: string): boolean {
  const text = withUnixLineEnds(original);
  return isFromFirstRelease(text) || text === workflowText(...workflowInputs(text));
}
