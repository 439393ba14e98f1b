import type { Choice } from "../../source/product/types.ts";
import { bare } from "../../source/product/values.ts";
import type { KnownTest } from "./types.ts";

/** What one assertion puts in, and what it wants back. */
export interface Example {
  inputs: string[];
  answer: string[];
  calls: string[];
  test: KnownTest;
}

export function examplesOf(tests: KnownTest[]): Example[] {
  return tests.flatMap((test) =>
    test.assertions
      .filter(({ relation, strength }) => strength !== "none" && /^(?:==|is|contains|near|snapshot)$/.test(relation))
      .map(({ inputs, expected, calls }) => ({
        inputs: inputs.flatMap(bare),
        answer: expected.flatMap(bare),
        calls,
        test,
      }))
      .filter(({ answer }) => answer.length > 0),
  );
}

/** A record may be tested for some of its fields, and may be built with a few values more. */
export function isAnswerOf({ answer }: Example, given: string[] | null): boolean {
  if (!given?.length) return false;
  const [fewer, more] = given.length < answer.length ? [given, answer] : [answer, given];
  return 2 * fewer.length >= more.length && fewer.every((value) => more.includes(value));
}

/** The values in a key that joins several, such as `"250:12"` or `"[1,2,3]"`. */
export function piecesOf(key: string): string[] {
  return key.split(/[^\p{L}\d.]+|(?<=\d)x(?=\d)/u).filter(Boolean);
}

/** The same for a choice that has only moved, or been laid out anew. */
export function signatureOf({ keys, answer }: Choice): string {
  return JSON.stringify([keys, answer]);
}
