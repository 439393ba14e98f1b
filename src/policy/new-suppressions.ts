import { type Found, findSuppressions, type Silenceable } from "../tools/index.ts";

export interface Revision {
  path: string;
  before: string | null;
  after: string | null;
}

export interface Suppression {
  path: string;
  line?: number;
  marker: string;
  escape?: Found["escape"];
}

/** `noqa` or `eslint-disable-line`, with the tool's name where that leads, as in `type: ignore`. */
const DIRECTIVE = /^(?:(?!noqa)\w+: ?)?[^\s:=[(]+/i;
const RULE = /[^\s:=,[\]()]+/g;

/** The suppressions that the work added. One that moved, even to another file, is not new. */
export function newSuppressions(revisions: Revision[], linters?: Silenceable[]): Suppression[] {
  const removed: string[] = [];
  const candidates = revisions.flatMap(({ path, before, after }) => {
    const earlier = locate(path, before, linters);
    const unmatched = locate(path, after, linters).filter(({ source }) => {
      const index = earlier.findIndex((old) => old.source === source);
      return index < 0 || earlier.splice(index, 1).length === 0;
    });
    removed.push(...earlier.map(({ marker }) => marker));
    return unmatched.map(({ source: _, ...found }) => ({ path, ...found }));
  });
  return candidates.filter(({ marker }) => {
    const index = removed.includes(marker) ? removed.indexOf(marker) : removed.findIndex((old) => covers(old, marker));
    return index < 0 || removed.splice(index, 1).length === 0;
  });
}

/** Whether a marker silences no more than an earlier one did: it names some of its rules, or it had named none. */
function covers(earlier: string, marker: string): boolean {
  const [was, is] = [partsOf(earlier), partsOf(marker)];
  if (was.directive !== is.directive) return false;
  return was.rules.length === 0 || (is.rules.length > 0 && is.rules.every((rule) => was.rules.includes(rule)));
}

function partsOf(marker: string): { directive: string; rules: string[] } {
  const [directive = ""] = DIRECTIVE.exec(marker) ?? [];
  return { directive, rules: marker.slice(directive.length).match(RULE) ?? [] };
}

function locate(path: string, text: string | null, linters?: Silenceable[]): (Found & { source: string })[] {
  const found = text === null ? [] : findSuppressions(path, text, linters);
  const lines = found.length > 0 ? (text ?? "").split("\n") : [];
  return found.map((one) => ({ ...one, source: lines[one.line - 1]?.trim() ?? "" }));
}
