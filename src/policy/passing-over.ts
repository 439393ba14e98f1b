/** What the hook remembers of one session, about the goals that do not apply. */
export interface Meeting {
  /** A digest of the tree as the session's start found it, where the host has a start hook. */
  treeAtStart: string | null;
  /** Lock ids: the goals that the agent was asked about, and those that the owner was told of. */
  asked: string[];
  told: string[];
  /** The stop that was answered with the question, while a second call for it may still come. */
  askedAtStop: string | null;
}

export const NEW_MEETING: Meeting = { treeAtStart: null, asked: [], told: [], askedAtStop: null };

/** Work that was on the branch before the session began is not the agent's. */
export function hasAgentWorked({ treeAtStart }: Meeting, tree: { digest: string; isChanged: boolean }): boolean {
  return treeAtStart === null ? tree.isChanged : treeAtStart !== tree.digest;
}

export interface Encounter {
  /** The ids of the unfinished goals that do not apply. */
  goals: string[];
  /** An agent that works on another goal has said what its task is. */
  hasOwnGoal: boolean;
  stopId: string | null;
}

/** The agent is asked about each goal once. If it stops again without taking one up, the owner is told once. */
export function meet(
  before: Meeting,
  { goals, hasOwnGoal, stopId }: Encounter,
): { meeting: Meeting; ask: string[]; tell: string[] } {
  const meeting = { ...before, askedAtStop: null };
  if (stopId !== null && stopId === before.askedAtStop) return { meeting, ask: [], tell: [] };
  const untold = goals.filter((id) => !before.told.includes(id));
  const ask = hasOwnGoal ? [] : untold.filter((id) => !before.asked.includes(id));
  if (ask.length > 0)
    return { meeting: { ...before, asked: [...before.asked, ...ask], askedAtStop: stopId }, ask, tell: [] };
  return { meeting: { ...meeting, told: [...before.told, ...untold] }, ask, tell: untold };
}
