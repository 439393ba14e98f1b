import type { Clause } from "../clauses.ts";
import { baseline } from "./baseline.ts";
import { count } from "./count.ts";
import { exit } from "./exit.ts";
import { green } from "./green.ts";
import { json } from "./json.ts";
import type { Kind } from "./kind.ts";
import { newTests } from "./new-tests.ts";
import { nothing } from "./nothing.ts";
import { number } from "./number.ts";
import { pattern } from "./pattern.ts";
import { text } from "./text.ts";

/** A phrase goes to the first kind that understands it. */
export const KINDS: { [Name in Clause["kind"]]: Kind<Extract<Clause, { kind: Name }>> } = {
  json,
  pattern,
  nothing,
  exit,
  baseline,
  "new-tests": newTests,
  green,
  count,
  number,
  text,
};

export function kindOf(clause: Clause): Kind<Clause> {
  return KINDS[clause.kind];
}
