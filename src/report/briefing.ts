import { showLines } from "../goal/lines/index.ts";
import type { Criterion } from "../goal/types.ts";
import { excerpt, shellQuote } from "../text.ts";
import { codeSpan } from "./parts/code-spans.ts";
import { bullets, section, WAYS_OUT } from "./parts/for-the-model.ts";
import type { Brief } from "./views.ts";

/** What is left of a host's 8,000 bytes, for all goals together. */
const ROOM_BYTES = 6000;

/** For a model that is about to work: the goals that it is held to, and those that it may take up. */
export function renderBriefing(own: Brief[], offered: Brief[]): string {
  if (own.length === 0) return offered.length > 0 ? offer("If one is your task", offered) : "";
  const rule = "The work is done when `goalcheck verify` says so. Do not weaken the tests, the goal or its lock.";
  return [...own.map((brief) => describe(brief, ROOM_BYTES / own.length)), `${rule}\n${WAYS_OUT}`].join("\n\n");
}

/** Asked once, of an agent that has changed something while no goal applies. */
export function renderTaskQuestion(offered: Brief[]): string {
  const otherwise = "If not, change nothing: say so in your last message and stop again. You will not be asked twice.";
  return `${offer("Is one your task? If so", offered)}\n${otherwise}`;
}

/** For the owner. */
export function renderPassedOver(goals: Brief[]): string {
  const lines = goals.map(({ path }) => `${excerpt(path)} is an unfinished goal that nobody has taken up here.`);
  return `goalcheck: ${lines.join(" ")} This work was NOT judged by it. To have it judged, run ${startCommand(goals[0]?.path)}.`;
}

export function startCommand(path: string | undefined): string {
  return codeSpan(`goalcheck start ${path === undefined ? "" : shellQuote(excerpt(path))}`.trim());
}

function offer(lead: string, goals: Brief[]): string {
  const items = goals.map((goal) => `- ${nameOf(goal)}: ${startCommand(goal.path)}`);
  const title = `goalcheck: this repository has open goals that nobody has taken up here. ${lead}, run its command, then work until \`goalcheck verify\` says done.`;
  return section(title, items, ROOM_BYTES);
}

function describe(brief: Brief, bytes: number): string {
  const { terms, last } = brief;
  const lines = showLines(terms, { withDefaults: false }).flatMap(([heading, said]) =>
    said.map((text) => `${heading}: ${text}`),
  );
  return [
    `goalcheck: your goal is ${nameOf(brief)}. Read that file.`,
    section("Criteria:", bullets(terms.criteria.map(describeCriterion)), bytes * 0.5),
    section("Terms:", bullets(lines), bytes * 0.15),
    section("Constraints:", bullets(terms.constraints), bytes * 0.15),
    section("Ask the owner first:", bullets(terms.humanGates), bytes * 0.1),
    last && `At the last check: ${excerpt(last)}`,
  ]
    .filter(Boolean)
    .join("\n");
}

function describeCriterion({ command, expectation, text }: Criterion): string {
  return command === null ? `${text} (the owner signs this off)` : `${codeSpan(command)} → ${expectation || "exit 0"}`;
}

function nameOf({ path, title }: Brief): string {
  return title ? `${excerpt(path)} (${excerpt(title, 120)})` : excerpt(path);
}
