import { renderBriefing } from "../report/briefing.ts";
import { briefOf } from "./goals/brief.ts";
import { unfinishedIn } from "./goals/finished.ts";
import { withLocks } from "./goals/known-goals.ts";
import type { HookGoals } from "./hook.ts";
import { releaseOf } from "./judging/after-done.ts";
import { noteStart } from "./judging/pass-over.ts";
import type { Session } from "./session.ts";

/** What an agent is told as its session starts, and again once its context has been compacted. It runs nothing. */
export async function briefing(session: Session, { applying, others }: HookGoals, id: string | null): Promise<string> {
  await noteStart(session, others, id);
  const own = withLocks(applying).filter((goal) => !releaseOf(session, goal));
  const offered = await unfinishedIn(session, others, "HEAD", { runsNothing: true });
  return renderBriefing(
    own.map((goal) => briefOf(session, goal)),
    offered.map((goal) => briefOf(session, goal)),
  );
}
