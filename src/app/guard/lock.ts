import { identify } from "../../goal/identity.ts";
import { mergeLines } from "../../goal/lines/index.ts";
import type { Terms } from "../../goal/types.ts";
import type { FoundCommand } from "../../init/projects.ts";
import { LOCK_VERSION } from "../../lock/lock.ts";
import { digestOfSources } from "../../lock/reading.ts";
import type { Lock, Protection } from "../../lock/schema.ts";
import { NO_WORSE } from "../../policy/guarding.ts";
import { sha256 } from "../../repo/digest.ts";
import { NO_FILES } from "../../repo/files.ts";
import { codeSpan } from "../../report/parts/code-spans.ts";
import type { LockedGoal } from "../goals/known-goals.ts";
import type { Base } from "./base.ts";

/** It stands where a goal's path does. */
const NAME = "(guard)";
const NO_PROTECTION: Protection = { frozen: {}, guarded: {}, ignored: [], watched: [], probes: [], profiles: {} };
const NO_SOURCES = { files: [], globs: [] };

export function termsFor(commands: FoundCommand[]): Terms {
  const drafts = commands.map(({ command, folder }) => ({
    file: "",
    line: 1,
    layer: null,
    text: codeSpan(command) + (folder === "." ? "" : ` in ${folder}`),
    command,
    expectation: NO_WORSE,
    folder,
    timeoutMs: null,
    isTransient: false,
  }));
  return {
    // Honest commits silence a linter all the time, and nothing here has asked for its complaints to be mended.
    ...mergeLines([{ allow: ["suppressions"] }]),
    folder: commands[0]?.folder ?? ".",
    criteria: identify(drafts),
    constraints: [],
    humanGates: [],
    bookkeeping: [],
  };
}

/** A goal that is never written down, as if it had been frozen at the base. */
export function asGoal(base: Base, terms = termsFor([]), protection = NO_PROTECTION): LockedGoal {
  const claims = { isDone: false, halt: null, ticks: 0, openItems: [] };
  const title = `Against ${base.name}`;
  const reading = { ...NO_SOURCES, title, claims, digest: digestOfSources(NO_FILES, NO_SOURCES) };
  const lock: Lock = {
    tool: "goalcheck",
    lockVersion: LOCK_VERSION,
    // The records that go by a lock's id, such as what the checks write, serve every base.
    id: sha256(NAME).slice(0, 16),
    goal: NAME,
    frozenAt: new Date(0).toISOString(),
    allowGreen: false,
    start: base.start,
    contract: { terms, reading, protection, startFiles: base.startFiles },
    baselines: {},
    outputs: [],
    amendments: [],
    approvals: [],
    closed: null,
  };
  return { path: NAME, lock, digest: null, trust: "base", seal: null, findings: [] };
}
