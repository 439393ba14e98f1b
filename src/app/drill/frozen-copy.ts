import { join } from "node:path";
import { UserError } from "../../errors.ts";
import { withCopy } from "../../repo/copy/index.ts";
import { withScratch } from "../../repo/scratch.ts";
import type { Environment } from "../../run/types.ts";
import { freeze } from "../freeze.ts";
import { type CommonOptions, openSession, type Session } from "../steps/session.ts";

/** Freezes a goal in a throwaway copy with a throwaway state folder, and lends a session that is at home there. */
export function withFrozenCopy<T>(
  { repository, signal }: Session,
  options: CommonOptions & { goal: string },
  use: (session: Session) => Promise<T>,
): Promise<T> {
  return withCopy(repository, { ignored: "all", signal }, (copy) =>
    withScratch((scratch) =>
      withEnvironment({ ...copy.adapt(process.env), XDG_STATE_HOME: join(scratch, "state") }, async () => {
        const inside = { ...options, signal, cwd: copy.root };
        const { frozen, findings } = await freeze({ ...inside, allowMissing: true });
        if (frozen) return use(openSession(inside));
        const refusal = findings.find(({ severity }) => severity === "error");
        const cause = `${options.goal} cannot be frozen, so there is nothing to drill. ${refusal?.message ?? ""}`;
        throw new UserError(cause, refusal?.fix ?? "Run `goalcheck freeze` to see why.", { path: options.goal });
      }),
    ),
  );
}

/** `freeze` takes its state folder, and the environment of its commands, from the process. */
async function withEnvironment<T>(env: Environment, work: () => Promise<T>): Promise<T> {
  const own = process.env;
  process.env = env;
  try {
    return await work();
  } finally {
    process.env = own;
  }
}
