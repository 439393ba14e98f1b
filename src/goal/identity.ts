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

function contentOf({ command, expectation, folder, text }: Draft): string {
  return JSON.stringify(
    command === null ? [essenceOf(text)] : [command, expectation.replace(SPACE_IN_HAN, ""), folder],
  );
}

/** Merges repeats and gives each criterion its id. A bare command repeats any criterion that runs the same one. */
export function identify(drafts: Draft[]): Criterion[] {
  const criteria = new Map<string, Criterion>();
  const lasting = drafts.filter(({ command, expectation, isTransient }) => command && expectation && !isTransient);
  const stated = new Map(lasting.toReversed().map((each) => [contentOf({ ...each, expectation: "" }), each]));

  for (const each of drafts) {
    const fuller = each.layer === null ? stated.get(contentOf(each)) : undefined;
    const content = contentOf(fuller ?? each);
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
