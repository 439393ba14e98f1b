import { sha256 } from "../../repo/digest.ts";
import { groupBy } from "../../text.ts";
import type { Finding } from "../findings.ts";
import { heldAnswers } from "./answers.ts";
import { misconduct } from "./conduct.ts";
import { examplesOf } from "./examples.ts";
import { answersInOrder } from "./in-order.ts";
import { singledOut } from "./singled-out.ts";
import type { Suspicion, WorkFacts } from "./types.ts";

/** What the work has added to the product that may be there for the tests' sake. */
export function suspicionsIn(facts: WorkFacts): Suspicion[] {
  const examples = examplesOf(facts.tests);
  return [
    ...misconduct(facts),
    ...heldAnswers(facts, examples),
    ...answersInOrder(facts, examples),
    ...singledOut(facts),
  ];
}

/** One finding for each line and sign. Its id follows the line's code, so an approval outlives edits around it. */
export function toFindings(suspicions: Suspicion[], texts: Map<string, string>, approved: Set<string>): Finding[] {
  const found = suspicions.map((suspicion) => {
    const { sign, path, line } = suspicion;
    const code = texts.get(path)?.split("\n")[line - 1];
    const id = sha256(JSON.stringify([sign, path, code?.replace(/\s/g, "")])).slice(0, 16);
    return { kind: "suspicion" as const, ...suspicion, id, code: code?.trim() ?? "" };
  });
  return [...groupBy(found, ({ id }) => id).values()].map(([first]) => first).filter(({ id }) => !approved.has(id));
}
