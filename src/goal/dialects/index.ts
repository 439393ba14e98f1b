import type { Dialect, Source } from "./dialect.ts";
import { plain } from "./plain.ts";

/** The first that matches reads the goal. */
const DIALECTS: Dialect[] = [];

export function dialectOf(source: Source): Dialect {
  return DIALECTS.find((dialect) => dialect.matches(source)) ?? plain;
}
