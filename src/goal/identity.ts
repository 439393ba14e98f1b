import { createHash } from "node:crypto";
import type { Draft } from "./part.ts";
import type { Criterion } from "./types.ts";

/** Prose, less what rewrapping or a change of style alters. */
export function essenceOf(prose: string): string {
  return prose
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s`*_]+|[.;,]$/g, "");
}

/** A wrapped line gains a space in a script that is written without any. */
const SPACE_IN_HAN = /(?<=[\u3400-\u9FFF]) | (?=[\u3400-\u9FFF])/g;

function contentOf({ command, expectation, folder, text, section }: Draft): string {
  if (command === null) return JSON.stringify([essenceOf(text)]);
  const check = [command, expectation.replace(SPACE_IN_HAN, ""), folder];
  return JSON.stringify(section === undefined ? check : [...check, essenceOf(text)]);
}

/**
 * Merges repeats and gives each criterion its id. A bare command repeats any criterion that runs the same one. In a
 * spec nothing is merged: each story has its own "Typecheck passes".
 */
export function identify(drafts: Draft[]): (Draft & Criterion)[] {
  const criteria = new Map<string, Draft & Criterion>();
  const lasting = drafts.filter(({ command, expectation, isTransient }) => command && expectation && !isTransient);
  const stated = new Map(lasting.toReversed().map((each) => [contentOf({ ...each, expectation: "" }), each]));

  const repeats = new Map<string, number>();

  for (const each of drafts) {
    const fuller = each.layer === null && each.section === undefined ? stated.get(contentOf(each)) : undefined;
    const own = contentOf(fuller ?? each);
    const key = `${each.isTransient} ${own}`;
    repeats.set(key, (repeats.get(key) ?? 0) + 1);
    const content = each.section === undefined ? own : `${key} ${repeats.get(key)}`;
    const first = criteria.get(content) ?? {
      id: createHash("sha256").update(content).digest("hex").slice(0, 10),
      ...(fuller ?? each),
    };
    criteria.set(content, {
      ...first,
      layer: first.layer ?? each.layer,
      timeoutMs: first.timeoutMs ?? each.timeoutMs,
      isTransient: first.isTransient && each.isTransient,
    });
  }
  return [...criteria.values()];
}
