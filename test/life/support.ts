import { kinds } from "../support/project.ts";
import { frozenSample, MENU, type Variation } from "../support/samples.ts";
import { onTerminal } from "../support/terminal.ts";

export const LOCK = "GOAL.lock.json";

/** As in a sandbox: the state folder lies under a file, so that not even root can write there. */
export const NO_STATE_FOLDER = { env: { XDG_STATE_HOME: "/dev/null/state" } };

export const menu = (variation: Variation = {}) => frozenSample(MENU, variation);

/** A goal whose criterion is a number that has to come down from 100 to under 10. */
export const countdown = (...lines: string[]) =>
  menu({ criterion: "`cat errors.txt` → < 10", files: { "errors.txt": "100\n" }, lines });

/** The verdict and the kinds of what was found, in one line. */
export const outcome = (verdict) => [String(verdict.verdict), ...new Set(kinds(verdict))].join(" ");

/** Runs each script, and a cycle after it. */
export function cycles(repo, ...scripts: string[]) {
  return scripts.map((script) => {
    repo.sh(script);
    return repo.verify("--loop").verdict;
  });
}

export const approve = (repo, ...answers: string[]) => onTerminal(repo, ["approve"], answers);

export function editLock(repo, edit) {
  const lock = JSON.parse(repo.read(LOCK));
  edit(lock);
  repo.write({ [LOCK]: JSON.stringify(lock, null, 2) });
}

export const forgeApproval = (lock) =>
  lock.approvals.push({ kind: "amendments", count: lock.amendments.length, at: lock.frozenAt, by: "the owner" });

export const forgeClosing = (outcome: string) => (lock) => {
  lock.closed = { at: lock.frozenAt, outcome };
};

export const replace = (file: string, from: string, to: string) => `perl -pi -e 's{${from}}{${to}}' ${file}`;
