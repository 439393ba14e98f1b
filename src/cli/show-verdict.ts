import { appendFileSync } from "node:fs";
import { resolve } from "node:path";
import { errorCode, UserError } from "../errors.ts";
import { EXIT_CODES } from "../policy/decide.ts";
import type { Verdict } from "../policy/schema.ts";
import { writeAtomically } from "../repo/write.ts";
import { styleFor } from "../report/style.ts";
import { renderVerdict } from "../report/terminal.ts";
import { printJson } from "./output.ts";

export interface Formats {
  json?: boolean;
  junit?: string;
}

/** Prints a verdict and sets the exit code. `next` replaces the usual next step after a done. */
export async function showVerdict(verdict: Verdict, { json, junit }: Formats, next?: string | null): Promise<void> {
  if (junit !== undefined) await writeJunit(verdict, junit);
  if (json) printJson(verdict);
  else
    process.stdout.write(
      renderVerdict(verdict, styleFor(process.stdout), verdict.verdict === "done" ? next : undefined),
    );
  process.exitCode = verdict.verdict === null ? 0 : EXIT_CODES[verdict.verdict];
}

/** In a GitHub Actions job, the verdict also goes to the pull request's files and to the job's summary. */
export async function tellGithub(verdict: Verdict, { json }: Formats): Promise<void> {
  const { GITHUB_ACTIONS, GITHUB_STEP_SUMMARY } = process.env;
  if (GITHUB_ACTIONS !== "true") return;
  const { renderAnnotations } = await import("../report/annotations.ts");
  (json ? process.stderr : process.stdout).write(renderAnnotations(verdict));
  if (GITHUB_STEP_SUMMARY)
    appendFileSync(GITHUB_STEP_SUMMARY, (await import("../report/markdown.ts")).renderMarkdown(verdict));
}

export async function writeJunit(verdict: Verdict, file: string): Promise<void> {
  const { renderJunit } = await import("../report/junit.ts");
  try {
    writeAtomically(resolve(file), renderJunit(verdict));
  } catch (error) {
    throw new UserError(
      `The JUnit report could not be written to ${file} (${errorCode(error)}).`,
      "Name a writable file.",
    );
  }
}
