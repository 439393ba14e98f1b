import { type LineValues, showLines } from "../../goal/lines/index.ts";
import { cutList, excerpt } from "../../text.ts";
import type { Field } from "./layout.ts";

const SHOWN_LINES = 6;

/** How the goal lines were read. */
export function lineFields(values: LineValues, options: { withDefaults: boolean }): Field[] {
  return showLines(values, options).map(([heading, lines]) => [
    heading,
    cutList(lines, SHOWN_LINES).map((line) => excerpt(line, 600)),
  ]);
}
