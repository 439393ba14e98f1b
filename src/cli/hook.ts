import { Command, CommanderError } from "commander";
import { answerStart, answerStop, type HookOptions } from "../app/hook.ts";
import { type Answer, leave } from "../app/judging/answer.ts";
import { UserError } from "../errors.ts";
import { readStop, type Stop, usualDeadlineMs } from "../hosts/stop.ts";
import { CannotJudge } from "../policy/findings.ts";
import type { Verdict } from "../policy/schema.ts";
import { withGuardArguments } from "./guard.ts";
import { causeOf } from "./options.ts";
import { interruptibly } from "./output.ts";
import { type VerifyFlags, withVerifyArguments } from "./verify.ts";

type HookFlags = VerifyFlags & Pick<HookOptions, "guard" | "commands">;

/** How long the checks have to wind down after the deadline, before the answer is given without them. */
const LAST_CALL_MS = 5500;
/** A timer that is set for much longer fires at once. */
const LONGEST_DEADLINE_MS = 2 ** 30;

/** `verify --hook` and `guard --hook`. Whatever happens, it prints one answer in the host's protocol and exits 0. */
export async function runHook(args: string[], payload: string): Promise<void> {
  const stop = readStop(payload);
  const reply = await replyTo(stop, args).catch(async (error: unknown) =>
    stop.allow(await (await import("./failure.ts")).describeForOwner(error, args[0] === "guard")),
  );
  process.stdout.write(reply, () => process.exit(0));
}

async function replyTo(stop: Stop, args: string[]): Promise<string> {
  if (stop.occasion === "start") {
    const text = await answerStart(stop, readFlags(args));
    return text === "" ? stop.allow(null) : stop.brief(text);
  }
  const answer = await answerCall(stop, args);
  return answer.reason === null ? stop.allow(answer.message) : stop.block(answer.reason);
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
    return leave(answer.message, complaint);
  }
}

async function answerInTime(
  stop: Stop,
  { deadline, ...options }: HookFlags,
  onVerdict: (verdict: Verdict) => void,
): Promise<Answer> {
  const deadlineMs = deadline === undefined ? usualDeadlineMs(stop) : Math.min(deadline * 1000, LONGEST_DEADLINE_MS);
  const outOfTime = new CannotJudge({ kind: "out-of-time", seconds: deadlineMs / 1000 });
  const controller = new AbortController();
  const overdue = new Promise<never>((_, reject) => {
    setTimeout(() => controller.abort(outOfTime), deadlineMs);
    setTimeout(
      reject,
      deadlineMs + LAST_CALL_MS,
      new UserError(
        "The hook ran out of time.",
        `Run \`goalcheck ${options.guard === "always" ? "guard" : "verify"}\`.`,
      ),
    );
  });
  return interruptibly((interrupt) => {
    interrupt.addEventListener("abort", () => controller.abort(interrupt.reason));
    return Promise.race([answerStop(stop, { ...options, onVerdict, signal: controller.signal }), overdue]);
  });
}

function readFlags([name, ...args]: string[]): HookFlags {
  const command = (name === "guard" ? withGuardArguments : withVerifyArguments)(new Command(name))
    .configureOutput({ outputError: () => {} })
    .exitOverride();
  try {
    command.parse(args, { from: "user" });
    const flags = command.opts<HookFlags>();
    return name === "guard"
      ? { ...flags, guard: "always", commands: command.args }
      : { ...flags, goal: command.args[0] };
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    throw new UserError(causeOf(error), "Correct the hook's command, or run `goalcheck install` again.");
  }
}
