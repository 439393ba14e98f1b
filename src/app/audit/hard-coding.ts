import type { StepResult } from "../../audit/results.ts";
import { type Inquiry, testingChecks } from "./inquiry.ts";

/** Reports the tested inputs and answers that the verification has found in the product. */
export async function hardCoding(inquiry: Inquiry): Promise<StepResult> {
  const echoes = inquiry.verified.findings.flatMap((finding) => {
    if (finding.kind !== "suspicion" || finding.answer === null) return [];
    const { path, line, what, answer } = finding;
    return [{ path, line, input: what, answer }];
  });
  if (echoes.length > 0) return { kind: "echoes", echoes };
  return { kind: testingChecks(inquiry).length > 0 ? "no-echoes" : "nothing-to-compare" };
}
