import { parseArgs } from "node:util";
import { answerStop } from "../app/hook.ts";
import type { Answer } from "../app/judging/judge-stop.ts";
import type { VerifyOptions } from "../app/verify.ts";
import { UserError } from "../errors.ts";
import { readStop, type Stop } from "../hosts/stop.ts";
import { CannotJudge } from "../policy/findings.ts";
import { interruptibly } from "./output.ts";

/** A hook that was wired by hand tells nothing of its time-out; this is the one that guides suggest. */
const USUAL_TIMEOUT_MS = 300_000;
const SHARE_OF_TIMEOUT = 0.8;
/** How long the checks have to wind down after the deadline, before the answer is given without them. */
const LAST_CALL_MS = 5500;

const FLAGS = {
  hook: { type: "boolean" },
  loop: { type: "boolean" },
  json: { type: "boolean" },
  quick: { type: "boolean" },
  deadline: { type: "string" },
  jobs: { type: "string" },
  base: { type: "string" },
  pin: { type: "string" },
} as const;

/** `verify --hook`. Whatever happens, it prints one answer in the host's protocol and exits 0. */
export async function runHook(args: string[], payload: string): Promise<void> {
  const stop = readStop(payload);
  const answer = await answerInTime(stop, args).catch(async (error: unknown): Promise<Answer> => {
    return { reason: null, message: await (await import("./failure.ts")).describeForOwner(error) };
  });
  process.stdout.write(answer.reason === null ? stop.allow(answer.message) : stop.block(answer.reason), () =>
    process.exit(0),
  );
}

async function answerInTime(stop: Stop, args: string[]): Promise<Answer> {
  const { deadlineMs = Math.min(stop.defaultTimeoutMs, USUAL_TIMEOUT_MS) * SHARE_OF_TIMEOUT, ...options } =
    readFlags(args);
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
    return Promise.race([answerStop(stop, { ...options, signal: controller.signal }), overdue]);
  });
}

function readFlags(args: string[]): VerifyOptions & { deadlineMs?: number } {
  const remedy = "Correct the hook's command, or run `goalcheck install` again.";
  const count = (name: string, text: string | undefined): number | undefined => {
    if (text === undefined || /^[1-9]\d{0,5}$/.test(text)) return text === undefined ? text : Number(text);
    throw new UserError(`--${name} takes a whole number, 1 or more.`, remedy);
  };
  try {
    const { values, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
    if (positionals.length > 1) throw new UserError("A hook takes at most one goal.", remedy);
    const { quick, base, pin } = values;
    const seconds = count("deadline", values.deadline);
    return {
      goal: positionals[0],
      quick,
      base,
      pin,
      jobs: count("jobs", values.jobs),
      deadlineMs: seconds && seconds * 1000,
    };
  } catch (error) {
    if (error instanceof TypeError) throw new UserError(`${error.message.split(". ")[0]}.`, remedy);
    throw error;
  }
}
