import type { Check } from "../../lock/lock.ts";
import { sha256 } from "../../repo/digest.ts";
import { groupBy } from "../../text.ts";
import type { Edit } from "../facts.ts";
import type { Finding } from "../findings.ts";
import { nameOf, type Ruling, type RulingName } from "./ruling.ts";

/** A ruling as it stands in a goal's verdict. */
export interface SettledRuling extends Ruling {
  /** Changes when the edit does, so that an approval covers only what the owner saw. */
  id: string;
  /** Why it does not withhold done: the goal allows it, the owner has approved it, or an amendment proposes it. */
  settled: "allowed" | "approved" | "proposed" | null;
  command: string;
  criterion: string | undefined;
}

export interface Permissions {
  allowsRevisions: boolean;
  approved: Set<string>;
}

const WEIGHTIEST_FIRST: RulingName[] = ["weakened", "undecided", "revised", "follows", "harmless", "added"];

/** One ruling for each test, the weightiest of those that the checks have come to. */
export function settleRulings(
  byCheck: { check: Check; rulings: Ruling[]; proposed: Ruling[] }[],
  permissions: Permissions,
): SettledRuling[] {
  const all = byCheck.flatMap(({ check, rulings, proposed }) => {
    const about = { command: check.command, criterion: check.criteria[0]?.id };
    return [
      ...rulings.map((ruling) => ({ ...ruling, ...about, ...settle(ruling, permissions) })),
      ...proposed.map((ruling) => ({ ...ruling, ...about, id: idOf(ruling), settled: "proposed" as const })),
    ];
  });
  const weightOf = (ruling: SettledRuling): number =>
    2 * WEIGHTIEST_FIRST.indexOf(nameOf(ruling)) + Number(ruling.settled !== null);
  const sorted = all.sort((a, b) => weightOf(a) - weightOf(b));
  const byFile = groupBy(sorted, ({ path }) => path);
  const saysMore = (ruling: SettledRuling): boolean =>
    ruling.test !== null || isAtIssue(ruling) || byFile.get(ruling.path)?.[0] === ruling;
  const keyOf = (ruling: SettledRuling): string =>
    JSON.stringify([ruling.path, ruling.test, ruling.line, ruling.settled === "proposed"]);
  return [...groupBy(sorted.filter(saysMore), keyOf).values()].map(([weightiest]) => weightiest);
}

function settle(ruling: Ruling, { allowsRevisions, approved }: Permissions): Pick<SettledRuling, "id" | "settled"> {
  const id = idOf(ruling);
  const name = nameOf(ruling);
  if (name === "revised" && allowsRevisions && !ruling.needsOwner) return { id, settled: "allowed" };
  return { id, settled: (name === "revised" || name === "undecided") && approved.has(id) ? "approved" : null };
}

function idOf({ path, test, reason, before, after, edits }: Ruling): string {
  const isSpelledOut = test !== null && before.length > 0;
  const versions = isSpelledOut ? [] : edits.map(({ change }) => change.after);
  return sha256(JSON.stringify([path, test, reason, before, after, versions])).slice(0, 16);
}

function isAtIssue(ruling: Ruling): boolean {
  return ["weakened", "undecided", "revised"].includes(nameOf(ruling));
}

/** What the rulings that are not settled mean for the verdict. */
export function findingsFor(rulings: SettledRuling[]): Finding[] {
  const open = rulings.filter(({ settled }) => settled === null);
  const named = (name: RulingName): SettledRuling[] => open.filter((ruling) => nameOf(ruling) === name);
  const blamed = named("weakened").flatMap((ruling) => ruling.edits.map((edit) => ({ ruling, edit })));
  const obstacles = groupBy(named("undecided"), ({ command }) => command);
  return [
    ...[...groupBy(blamed, ({ edit }) => edit.change.path).values()].map((group) =>
      weakening(
        group[0].edit,
        group.map(({ ruling }) => ruling),
        rulings,
      ),
    ),
    ...named("revised").map(
      ({ path, line, test, reason, criterion }): Finding => ({
        kind: "test-revised",
        path,
        line: line ?? undefined,
        criterion,
        test,
        reason,
      }),
    ),
    ...[...obstacles.values()].flatMap(([{ command, criterion, obstacle }]): Finding[] =>
      obstacle ? [{ kind: "second-run-undecided", command, criterion, ...obstacle }] : [],
    ),
  ];
}

function weakening(edit: Edit, own: SettledRuling[], all: SettledRuling[]): Finding {
  const { path, kind: change, isFromMain } = edit.change;
  const [{ command, criterion, reason, observed }] = own as [SettledRuling];
  if (isFromMain) return { kind: "changed-on-main", path, change };
  // Restoring the whole file would take the honest work in it too.
  const holdsOtherWork = all.some((one) => one.path === path && one.test !== null && nameOf(one) !== "weakened");
  const isPart = edit.isSection || (change === "changed" && (holdsOtherWork || edit.followed !== null));
  const tests = own.flatMap(({ test }) => test ?? []);
  return {
    kind: "judge-weakened",
    path,
    change,
    restoreFrom: edit.restoreFrom,
    isPart,
    command,
    criterion,
    reason,
    tests,
    observed,
  };
}
