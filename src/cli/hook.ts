import { Command, CommanderError } from "commander";
import { answerStop } from "../app/hook.ts";
import type { Answer } from "../app/judging/judge-stop.ts";
import { UserError } from "../errors.ts";
import { readStop, type Stop } from "../hosts/stop.ts";
import { CannotJudge } from "../policy/findings.ts";
import type { Verdict } from "../policy/schema.ts";
import { causeOf } from "./options.ts";
import { interruptibly } from "./output.ts";
import { type VerifyFlags, withVerifyArguments } from "./verify.ts";

/** A hook that was wired by hand tells nothing of its time-out; this is the one that guides suggest. */
const USUAL_TIMEOUT_MS = 300_000;
const SHARE_OF_TIMEOUT = 0.8;
/** How long the checks have to wind down after the deadline, before the answer is given without them. */
const LAST_CALL_MS = 5500;
/** A timer that is set for much longer fires at once. */
const LONGEST_DEADLINE_MS = 2 ** 30;

/** `verify --hook`. Whatever happens, it prints one answer in the host's protocol and exits 0. */
export async function runHook(args: string[], payload: string): Promise<void> {
  const stop = readStop(payload);
  const answer = await answerCall(stop, args).catch(async (error: unknown): Promise<Answer> => {
    return { reason: null, message: await (await import("./failure.ts")).describeForOwner(error) };
  });
  process.stdout.write(answer.reason === null ? stop.allow(answer.message) : stop.block(answer.reason), () =>
    process.exit(0),
  );
}

async function answerCall(stop: Stop, args: string[]): Promise<Answer> {
  const { junit, ...flags } = readFlags(args);
  const verdicts: Verdict[] = [];
  const answer = await answerInTime(stop, flags, (verdict) => verdicts.push(verdict));
  const verdict = verdicts.at(-1);
  if (junit === undefined || verdict === undefined) return answer;
  try {
    await (await import("./show-verdict.ts")).writeJunit(verdict, junit);
    return answer;
  } catch (error) {
    // A report that cannot be written neither frees the worker nor holds it.
    const complaint = error instanceof Error ? error.message : String(error);
    if (answer.reason !== null) return { reason: `${answer.reason}\n${complaint}` };
    return { reason: null, message: [answer.message, complaint].filter(Boolean).join("\n") };
  }
}

async function answerInTime(
  stop: Stop,
  { deadline, ...options }: VerifyFlags,
  onVerdict: (verdict: Verdict) => void,
): Promise<Answer> {
  const usualMs = Math.min(stop.defaultTimeoutMs, USUAL_TIMEOUT_MS) * SHARE_OF_TIMEOUT;
  const deadlineMs = deadline === undefined ? usualMs : Math.min(deadline * 1000, LONGEST_DEADLINE_MS);
  const outOfTime = new CannotJudge({ kind: "out-of-time", seconds: deadlineMs / 1000 });
  const controller = new AbortController();
  const overdue = new Promise<never>((_, reject) => {
    setTimeout(() => controller.abort(outOfTime), deadlineMs);
    setTimeout(
      reject,
      deadlineMs + LAST_CALL_MS,
      new UserError("The hook ran out of time.", "Run `goalcheck verify`."),
    );
  });
  return interruptibly((interrupt) => {
    interrupt.addEventListener("abort", () => controller.abort(interrupt.reason));
    return Promise.race([answerStop(stop, { ...options, onVerdict, signal: controller.signal }), overdue]);
  });
}

function readFlags(args: string[]): VerifyFlags {
  const command = withVerifyArguments(new Command("verify"))
    .configureOutput({ outputError: () => {} })
    .exitOverride();
  try {
    command.parse(args, { from: "user" });
    return { ...command.opts<VerifyFlags>(), goal: command.args[0] };
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    throw new UserError(causeOf(error), "Correct the hook's command, or run `goalcheck install` again.");
  }
}
