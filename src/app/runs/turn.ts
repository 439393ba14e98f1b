import type { Repository } from "../../repo/repository.ts";
import { inTurn } from "../../run/turns.ts";
import type { Session } from "../session.ts";

/** Each call of a command opens its own repository, and hands it on to the sessions in its copies. */
const holding = new WeakSet<Repository>();

/** Two runs in one work tree share its build folders, databases and history, so one waits for the other. */
export function inWorkTreeTurn<T>(session: Session, work: () => Promise<T>): Promise<T> {
  const { repository } = session;
  if (holding.has(repository)) return work();
  return inTurn(repository.root, session, () => {
    holding.add(repository);
    return work().finally(() => holding.delete(repository));
  });
}
