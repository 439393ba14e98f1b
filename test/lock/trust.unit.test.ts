import { expect, test } from "vitest";
import { isMissed, type Whereabouts } from "../../src/lock/belonging.ts";
import { withAmendments, withApproval } from "../../src/lock/lock.ts";
import type { Lock } from "../../src/lock/schema.ts";
import { reconcile, rulingLock, supersedes, underBase } from "../../src/lock/trust.ts";
import { type Clone, isOwner, withWorktree } from "../../src/state/clone.ts";
import { FORMAT_1, opened, PROPOSAL, STAMP } from "./support.ts";

const lock = opened(FORMAT_1);
const amended = withAmendments(lock, [...lock.amendments, PROPOSAL]);
const approved = withApproval(amended, { kind: "amendments", count: 2, ...STAMP });
const closed: Lock = { ...lock, closed: { at: STAMP.at, outcome: "done" } };
const other = { ...lock, id: "0".repeat(16) };

test.each([
  ["a new amendment is a proposal", amended, amended, true],
  ["its approval counts for nothing", approved, amended, true],
  ["nor does a settled ruling", withApproval(lock, { kind: "rulings", ids: ["a"], ...STAMP }), lock, false],
  ["nor a closing", closed, lock, false],
  ["an approved amendment cannot be withdrawn", withAmendments(lock, []), null, true],
  ["what was frozen cannot change", { ...lock, allowGreen: true }, null, true],
])("against a trusted lock, %s", (_, found, judgedBy, differs) => {
  expect(reconcile(lock, found)).toEqual(judgedBy);
  expect(underBase(lock, found)).toEqual({ lock: judgedBy ?? lock, differs });
});

test("a pulled lock takes the sealed one's place unless it is behind", () => {
  expect([supersedes(approved, lock), supersedes(lock, approved), supersedes(lock, closed)]).toEqual([
    true,
    false,
    false,
  ]);
});

test.each([
  ["the tip's version of the same goal", { atTip: amended, atFork: lock, onBranch: other }, [], amended],
  ["the fork's, when the tip has another goal", { atTip: other, atFork: lock, onBranch: lock }, [], lock],
  ["none, for a goal that the base took up later", { atTip: other, atFork: null, onBranch: lock }, [], null],
  ["none that the base has closed", { atTip: closed, atFork: closed, onBranch: other }, [], null],
  ["none that the branch has closed", { atTip: lock, atFork: lock, onBranch: other }, [lock.id], null],
])("what rules over a branch is %s", (_, sides, closedIds, ruling) => {
  expect(rulingLock(sides, closedIds)).toEqual(ruling);
});

test.each<[Partial<Whereabouts>, boolean]>([
  [{}, true],
  [{ committedOn: "this-branch", isSameWorktree: false, isBranchGivenUp: true }, true],
  [{ committedOn: "reflog" }, true],
  [{ committedOn: "reflog", wasSeenDetached: true }, false],
  [{ committedOn: "other-branch" }, false],
  [{ isSameWorktree: false }, false],
  [{ isBranchGivenUp: true }, false],
])("a sealed lock that is absent, with %j, is missed: %s", (facts, missed) => {
  const usual = { committedOn: null, isSameWorktree: true, wasSeenDetached: false, isBranchGivenUp: false };
  expect(isMissed({ ...usual, ...facts })).toBe(missed);
});

const first = { path: "/a/.git", inode: "1", madeAtMs: 5 };
const bare = { ...first, madeAtMs: 0 };
test.each<[string, Clone, Clone, Clone | null, boolean]>([
  ["was renamed", { ...first, path: "/b/.git" }, first, null, true],
  ["has a new description", { ...first, madeAtMs: 9 }, first, first, true],
  ["went to another disk", { ...first, path: "/b/.git", inode: "2" }, first, null, true],
  ["came back from a backup", { ...first, inode: "2" }, first, null, true],
  ["is an exact copy", { ...first, path: "/b/.git", inode: "2" }, first, first, false],
  ["is new at the same path", { ...first, inode: "2", madeAtMs: 9 }, first, null, false],
  ["is new there, and has no description", { ...bare, inode: "2" }, bare, null, false],
  ["is elsewhere, and has no description", { ...bare, path: "/b/.git", inode: "2" }, bare, null, false],
])("whether a state folder belongs to a clone that %s", (_, clone, owner, atOldPath, owns) => {
  expect(isOwner(clone, owner, () => atOldPath)).toBe(owns);
});

test("a work tree keeps its first name, and no other gets that name", () => {
  const moved = withWorktree({ main: "/a" }, { key: "main", root: "/b" });
  expect(withWorktree(moved, { key: "next", root: "/a" })).toEqual({ main: "/a", next: "/a#next" });
});
