import { isRunnable, obstacleOf } from "../goal/criteria/runnable.ts";
import { findSpans } from "../goal/markdown/spans.ts";
import type { Terms } from "../goal/types.ts";
import type { Flaw } from "./types.ts";

/** `npm start &` returns at once, and so does `service postgresql start` or `supabase start`. */
const RETURNS = /&\s*$|^(?!.*\b(?:npm|pnpm|yarn|bun|deno|next) ).* start(?: |$)/;

export function looksLikeServer(command: string): boolean {
  const obstacle = obstacleOf(command);
  return !RETURNS.test(command) && (obstacle === "server" || (obstacle === null && !isRunnable(command, false)));
}

export function serversInSetup({ setup }: Terms): Flaw[] {
  return setup.filter(looksLikeServer).map((command) => ({ kind: "starts-server", command, isSetup: true }));
}

/** The server that keeps a criterion from being run. */
export function serverInText(text: string): Flaw | null {
  const command = findSpans(text).find(({ code }) => looksLikeServer(code))?.code;
  return command ? { kind: "starts-server", command, isSetup: false } : null;
}
