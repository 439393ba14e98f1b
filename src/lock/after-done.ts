import { currentContract } from "./lock.ts";
import type { Contract, Lock } from "./schema.ts";

/**
 * What a finished goal still asks of other work: its criteria hold, and no test is weakened. So there is no scope, and
 * of the frozen files only the check scripts stay frozen. The others are guarded.
 */
export function afterDone(lock: Lock, scripts: string[]): Lock {
  const contract = currentContract(lock);
  const { terms, protection } = contract;
  const files = Object.entries(protection.frozen);
  const isCheckScript = (path: string): boolean => scripts.includes(path);
  const relaxed: Contract = {
    ...contract,
    terms: { ...terms, only: [], frozen: [] },
    protection: {
      ...protection,
      frozen: Object.fromEntries(files.filter(([path]) => isCheckScript(path))),
      guarded: { ...protection.guarded, ...Object.fromEntries(files.filter(([path]) => !isCheckScript(path))) },
    },
  };
  return { ...lock, contract: relaxed, amendments: [] };
}
