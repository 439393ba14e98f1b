import type { Clause } from "../clauses.ts";
import type { CommandTraits } from "../command.ts";
import type { Phrase } from "../phrase.ts";
import type { ClauseResult, Observation } from "../types.ts";

export type Outcome = Pick<ClauseResult, "observed" | "holds"> & { distance?: number | null };

/** All that is known of one kind of clause. */
export interface Kind<Own extends Clause> {
  /** Null unless the whole phrase is understood. */
  read(phrase: Phrase, command: CommandTraits): Clause[] | null;
  describe(clause: Own): string;
  judge(clause: Own, observation: Observation): Outcome;
}
