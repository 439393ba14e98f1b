import type { Change } from "../../lock/changes.ts";
import { isWork } from "../../policy/breaches.ts";
import type { Judgement } from "../../policy/judgement.ts";
import type { Session } from "../session.ts";
import type { Survey } from "../tree/survey.ts";

/** Doubts the work itself. Nothing is read or loaded unless every command has passed and some file has changed. */
export async function withSuspicions(
  session: Session,
  survey: Survey,
  changes: Change[],
  judged: Judgement,
): Promise<Judgement> {
  const work = changes.filter((change) => isWork(change, survey.rules));
  if (work.length === 0 || judged.criteria.some(({ result }) => result === "fail" || result === "not-run"))
    return judged;
  const { doubtWork } = await import("../tree/doubts.ts");
  return { ...judged, findings: [...judged.findings, ...(await doubtWork(session, survey, work))] };
}
