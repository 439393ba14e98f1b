import { expect, test } from "vitest";
import { layOut } from "../../src/lock/layout.ts";
import {
  approvedRulings,
  currentContract,
  digestOfText,
  lockDigest,
  withAmendments,
  withApproval,
} from "../../src/lock/lock.ts";
import { parseLock } from "../../src/lock/parse.ts";
import { pendingChanges } from "../../src/lock/pending.ts";
import { expectationOf } from "../../src/policy/criterion.ts";
import { canonicalJson, sha256 } from "../../src/repo/digest.ts";
import { editorSettings } from "../../src/tools/editorconfig.ts";
import { FORMAT_1, opened, PROPOSAL, STAMP } from "./support.ts";

const old = opened(FORMAT_1);
const amendedBy = (fields) => withAmendments(old, [...old.amendments, { ...PROPOSAL, delta: { fields } }]);

test("a lock of format 1 keeps its digest, and its contract reads as a present one", () => {
  const { pins, protection } = JSON.parse(FORMAT_1).amendments[0].contract;
  expect(currentContract(old)).toMatchObject({ startFiles: pins, protection: { profiles: protection.guards } });
  expect(lockDigest(old)).toBe(sha256(FORMAT_1));
});

test("it is of format 2 only while it holds what the first release cannot read", () => {
  const settled = opened(canonicalJson(withApproval(old, { kind: "rulings", ids: ["a"], ...STAMP })));
  const locks = [withApproval(old, { kind: "budget", ...STAMP }), settled, amendedBy({})];
  expect(locks.map(({ lockVersion }) => lockVersion)).toEqual([1, 2, 2]);
  expect(approvedRulings(settled)).toEqual(new Set(["a"]));
  expect(lockDigest(withAmendments(amendedBy({}), old.amendments))).toBe(lockDigest(old));
});

test("what the first release left to the owner stays the owner's", () => {
  const lock = JSON.parse(FORMAT_1);
  lock.amendments[0].contract.terms.criteria[0].expectation = "no new failures";
  const [criterion] = currentContract(opened(JSON.stringify(lock))).terms.criteria;
  expect(criterion && expectationOf(criterion).unread).toEqual(["no new failures"]);
});

test("a pending amendment names both versions of each file", () => {
  const lock = amendedBy({ startFiles: { fields: { "a.js": { value: { base: "aa", frozen: "bb", also: [] } } } } });
  expect([old, lock].map(pendingChanges)).toEqual([[], [{ path: "a.js", approved: "aa", proposed: "bb" }]]);
});

const [criterion] = currentContract(old).terms.criteria;
const readAs = (clause) => ({ ...criterion, readAs: { clauses: [clause], unread: [] } });
test.each([
  ["takes the terms away", { terms: null }],
  ["leads outside", { terms: { fields: { folder: { value: ".." } } } }],
  ["has a clause of no kind", { terms: { fields: { criteria: { value: [readAs({ kind: "luck" })] } } } }],
  ["has half a clause", { terms: { fields: { criteria: { value: [readAs({ kind: "count" })] } } } }],
])("a delta that %s is damage", (_, fields) => {
  const cause = "its field amendments.1 is not valid";
  expect(parseLock(canonicalJson(amendedBy(fields)))).toEqual({ kind: "damaged", cause });
});

test.each([
  [{}, '{\n  "'],
  [{ ".editorconfig": "[*]\nindent_style = tab" }, '{\n\t"'],
  [{ ".editorconfig": "[*]\nindent_size = 3\n[*.{json,yml}]\nindent_size=4\n[*.py]\nindent_size=8" }, '{\n    "'],
  [{ ".editorconfig": "[goals/**]\r\nend_of_line = CRLF\r\n" }, '{\r\n  "'],
  [{ ".editorconfig": "[*]\nindent_style = tab", "goals/.editorconfig": "root = true" }, '{\n  "'],
])("under %j a lock opens with %j, and has the same digest", (texts: Record<string, string>, opening) => {
  const files = { read: (path: string) => Buffer.from(texts[path] ?? ""), kind: () => null, glob: () => [] };
  const text = layOut(old, editorSettings(files, "goals/a/GOAL.lock.json"));
  expect([text.slice(0, opening.length), digestOfText(text)]).toEqual([opening, lockDigest(old)]);
});
