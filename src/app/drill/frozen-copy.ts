import { join } from "node:path";
import { UserError } from "../../errors.ts";
import { withCopy } from "../../repo/copy/index.ts";
import { withScratch } from "../../repo/scratch.ts";
import { openStore } from "../../state/store.ts";
import { freezeIn } from "../freeze.ts";
import { type CommonOptions, openSession, type Session } from "../session.ts";

/** Freezes a goal in a throwaway copy with a throwaway state folder, and lends a session that is at home there. */
export function withFrozenCopy<T>(
  { repository, signal }: Session,
  options: CommonOptions & { goal: string },
  use: (session: Session) => Promise<T>,
): Promise<T> {
  return withCopy(repository, { ignored: "all", signal }, (copy) =>
    withScratch(async (scratch) => {
      const opened = openSession({ ...options, signal, cwd: copy.root });
      const store = openStore(opened.repository, join(scratch, "state"));
      const session = { ...opened, store, site: { ...opened.site, adapt: copy.adapt, repoint: copy.repoint } };
      const { frozen, findings } = await freezeIn(session, { goal: options.goal, allowMissing: true });
      if (frozen) return use(session);
      const refusal = findings.find(({ severity }) => severity === "error");
      const cause = `${options.goal} cannot be frozen, so there is nothing to drill. ${refusal?.message ?? ""}`;
      throw new UserError(cause, refusal?.fix ?? "Run `goalcheck freeze` to see why.", { path: options.goal });
    }),
  );
}
