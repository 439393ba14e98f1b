import type { Terms } from "../../goal/types.ts";
import { describeEnding } from "../../policy/criterion.ts";
import { exitCodeOf } from "../../policy/evidence.ts";
import type { Finding } from "../../policy/findings.ts";
import { bareCheck, type Executor, type RunOptions } from "./executor.ts";

/** Runs `work` between the goal's `Setup:` and `Teardown:` lines. After a failed set-up there is no result. */
export async function withSetup<T>(
  executor: Executor,
  terms: Terms,
  work: () => Promise<T>,
  timeoutOf: (setup: string) => number | undefined = () => undefined,
): Promise<{ result: T | null; findings: Finding[] }> {
  const findings: Finding[] = [];
  async function succeeds(stage: "Setup" | "Teardown", command: string, options: RunOptions): Promise<boolean> {
    const evidence = await executor.run(bareCheck(command, terms.folder), {
      ...options,
      label: `${stage}: ${command}`,
    });
    if (exitCodeOf(evidence) === 0) return true;
    findings.push({
      kind: "setup-failed",
      stage,
      command,
      observed: describeEnding(evidence.ending),
      output: evidence.tail,
      neverEnds: stage === "Setup" && evidence.ending.kind === "timeout",
    });
    return false;
  }

  // A server that the set-up leaves in the background is there for the criteria.
  const services = new AbortController();
  try {
    for (const command of terms.setup) {
      if (!(await succeeds("Setup", command, { keepUntil: services.signal, timeoutMs: timeoutOf(command) })))
        return { result: null, findings };
    }
    return { result: await work(), findings };
  } finally {
    try {
      for (const command of terms.teardown) await succeeds("Teardown", command, { outlastsAbort: true });
    } finally {
      if (terms.setup.length > 0) services.abort();
    }
  }
}
