/** The changes to a setting that let new code load, and that hide no fault. */

import { isDeepStrictEqual } from "node:util";
import { isTable } from "../json.ts";

/** The value to use for one setting, given both versions. Undefined is absent. An INI value is its list of lines. */
export type Keep = (frozen: unknown, current: unknown) => unknown;

export interface Enabling {
  /** JSON, TOML and INI files, by a glob for the base name, each with the key path to the tool's settings in it. */
  places?: Record<string, string[][]>;
  /** By dotted key, from there. */
  settings?: Record<string, Keep>;
  /** Settings that are written in JavaScript: a glob for the base name, and what may be added to each property. */
  script?: { file: string; properties: Record<string, Accepts> };
}

/** Whether an entry may be added, given its key (empty in a list), its value as text, and the keys that were there. */
export type Accepts = (key: string, value: string, frozenKeys: string[]) => boolean;

const STAND_IN = /mock|fake|stub/i;
const ALIAS = /^(?:[@~#$]|[\w-]+\/|src$)/;
const TEST_LIBRARY = /jest|vitest|testing-library|assert|chai|expect/;
const RESOLVES_ALONE = /^(?:\.{0,2}\/|[a-z]+:)/;
const PACKAGE = /^(?:jsr|npm|node|https):/;
const AMONG_TESTS = /^data:|(?:^|[/._])tests?[/._]/;

export const anyEntry: Accepts = () => true;

/** A place to import from, which holds no stand-ins for the product. */
export const importRoot: Accepts = (_key, value) => !STAND_IN.test(value);

/** A new name for the project's own code. It takes over no import that resolved before. */
export const newAlias: Accepts = (key, value, frozenKeys) => {
  const isTaken = frozenKeys
    .map(stemOf)
    .some((stem) => stem !== "" && `${stemOf(key)}/`.startsWith(stem.replace(/\/?$/, "/")));
  return ALIAS.test(stemOf(key)) && !isTaken && !TEST_LIBRARY.test(key) && !STAND_IN.test(value);
};

/** The plain text with which a pattern starts: "@/" for `^@/(.*)$` and for `@/*`. */
function stemOf(pattern: string): string {
  return pattern.replace(/^\^|\\/g, "").replace(/(?<=.)\$$|[*(.|[].*/, "");
}

/** The frozen list or table, with the entries that were added to it. None is removed or changed. */
export function additions(accepts: Accepts = anyEntry): Keep {
  return (frozen, current) => {
    if (Array.isArray(current) && (frozen === undefined || Array.isArray(frozen))) {
      const olds: unknown[] = frozen ?? [];
      const isNew = (item: unknown): boolean => !olds.some((old) => isDeepStrictEqual(old, item));
      const added = current.filter((item) => isNew(item) && accepts("", String(item), []));
      return added.length > 0 ? [...olds, ...added] : frozen;
    }
    if (isTable(current) && (frozen === undefined || isTable(frozen))) {
      const keys = Object.keys(frozen ?? {});
      const added = Object.entries(current).filter(
        ([key, value]) => !keys.includes(key) && accepts(key, String(value), keys),
      );
      return added.length > 0 ? { ...frozen, ...Object.fromEntries(added) } : frozen;
    }
    return frozen === undefined && typeof current === "string" && accepts("", current, []) ? current : frozen;
  };
}

/**
 * An import map with the worker's dependencies and aliases. Only a package can stand for a test library, and nothing
 * for a path or a built-in module.
 */
export const importMap: Keep = (frozen, current) => {
  if (!isTable(current) || !(frozen === undefined || isTable(frozen))) return frozen;
  const accepts = (key: string, target: string): boolean =>
    !RESOLVES_ALONE.test(key) &&
    (PACKAGE.test(target) || !(TEST_LIBRARY.test(key) || AMONG_TESTS.test(target) || STAND_IN.test(target)));
  const changed = Object.entries(current).filter(
    ([key, value]) => value !== frozen?.[key] && accepts(key, String(value)),
  );
  return changed.length > 0 ? { ...frozen, ...Object.fromEntries(changed) } : frozen;
};

/** For a list whose absence means everything, so that a new one narrows. */
export const widened: Keep = (frozen, current) => (frozen === undefined ? frozen : additions()(frozen, current));

export const anyValue: Keep = (frozen, current) => current ?? frozen;

export const whenNew: Keep = (frozen, current) => frozen ?? current;

export const switchedOn: Keep = (frozen, current) => (current === true ? current : frozen);

/** A later version of the language: "ES2022", "py312", "3.12", "latest". */
export const newer: Keep = (frozen, current) => {
  const rank = (version: unknown): number =>
    /next|latest/i.test(String(version)) ? Number.POSITIVE_INFINITY : Number(String(version).replace(/\D/g, ""));
  return current !== undefined && rank(current) > rank(frozen) ? current : frozen;
};

export function each(keys: string, keep: Keep): Record<string, Keep> {
  return Object.fromEntries(keys.split(/\s+/).map((key) => [key, keep]));
}
