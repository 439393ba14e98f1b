import type { LooseEnd } from "../../source/product/types.ts";
import type { Finding } from "../findings.ts";
import type { WorkFacts } from "./types.ts";

/** The new stubs, TODOs and catch-alls in the functions that a test which turned green calls, or that those call. */
export function looseEnds({ files, tests }: WorkFacts): Finding[] {
  const reachedBy = new Map<string, string>();
  for (const { label, mentions } of tests.filter(({ was }) => was !== "green").toReversed()) {
    for (const name of mentions) reachedBy.set(name, label);
  }
  for (const [name, label] of reachedBy) {
    for (const used of files.flatMap(({ now }) => [...(now.uses.get(name) ?? [])])) {
      if (!reachedBy.has(used)) reachedBy.set(used, label);
    }
  }
  const alike = (ends: LooseEnd[], { kind, owner }: LooseEnd): LooseEnd[] =>
    ends.filter((end) => end.kind === kind && end.owner === owner);
  return files.flatMap(({ path, now, before }) =>
    now.looseEnds.flatMap((end): Finding[] => {
      const test = reachedBy.get(end.owner ?? "");
      const isNew = alike(now.looseEnds, end).indexOf(end) >= alike(before?.looseEnds ?? [], end).length;
      return test && isNew ? [{ kind: "loose-end", path, line: end.line, what: end.kind, test }] : [];
    }),
  );
}
