import type { StepResult } from "../../audit/results.ts";
import { profileOf } from "../../lock/lock.ts";
import type { Copy } from "../../repo/copy/index.ts";
import { type Breakable, type ChangedCode, isWhollyBreakable, withBroken } from "../../source/breaking/index.ts";
import { productReversals } from "../tree/reversals.ts";
import { readChangedCode } from "../tree/wrong-work.ts";
import { type Inquiry, inFreshCopy, rewrite, runIn, testingChecks } from "./inquiry.ts";
import { until } from "./rehearsal.ts";

/** The step stops this early, so that it can still tell what it has found. */
const TIME_TO_WRAP_UP_MS = 3000;

/** Breaks each function that the work added or changed, and names those that no test misses. */
export async function untested(inquiry: Inquiry): Promise<StepResult> {
  const { session, survey, work, deadlineMs } = inquiry;
  const [check] = testingChecks(inquiry);
  if (!check) return { kind: "nothing-to-break", cause: "no-tests" };
  const code = await readChangedCode(session, await productReversals(session, profileOf(survey, check), work));
  const all = code.flatMap((file) => file.functions.map((one) => ({ file, one })));
  const targets = all.filter(({ one }) => isWhollyBreakable(one));
  if (targets.length === 0) return { kind: "nothing-to-break", cause: "no-functions" };

  const functions: { path: string; line: number; name: string | null }[] = [];
  let tried = 0;
  await until(session, deadlineMs - TIME_TO_WRAP_UP_MS, (timed) =>
    inFreshCopy({ ...inquiry, session: timed }, async (copy) => {
      for (const { file, one } of targets) {
        const label = `Breaking ${one.name ?? file.path} (${tried + 1} of ${targets.length})`;
        if (!(await session.during(label, () => isMissed({ ...inquiry, session: timed }, copy, file, one)))) {
          functions.push({ path: file.path, line: one.line, name: one.name });
        }
        tried++;
      }
    }),
  );
  return {
    kind: "functions-broken",
    functions,
    tried,
    left: targets.length - tried,
    passedOver: all.length - targets.length,
  };
}

async function isMissed(inquiry: Inquiry, copy: Copy, { path, text }: ChangedCode, one: Breakable): Promise<boolean> {
  try {
    for (const version of new Set([withBroken(text, [one], "blank"), withBroken(text, [one], "odd")])) {
      rewrite(copy, path, version);
      const runs = await runIn(inquiry, copy, testingChecks(inquiry), `with ${one.name ?? path} broken`);
      if (!runs?.every(({ works }) => works) || copy.leaks([path]).length > 0) return true;
    }
    return false;
  } finally {
    copy.reset(path);
  }
}
