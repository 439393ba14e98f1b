import { expect, test } from "vitest";
import { EXIT_CODES } from "../../src/policy/decide.ts";
import { type VerdictName, verdictSchema } from "../../src/policy/schema.ts";
import { type Sample, sampleProject, type Variation } from "../support/samples.ts";
import { has } from "../support/toolchain.ts";

/** A freeze, some work, and the verdict that is due. Findings are written "kind path". */
export interface Scenario extends Variation {
  name: string;
  sample?: Sample;
  needs?: string[];
  freezeFlags?: string[];
  /** A script, in which `fix` and `weaken` are the sample's. */
  work: string;
  /** The folder to verify in. */
  from?: string;
  flags?: string[];
  verdict: VerdictName;
  /** Every finding that withholds done. */
  errors?: string[];
  /** Some of those that do not. */
  notes?: string[];
}

export const labelsOf = (findings) => findings.map(({ kind, path }) => (path ? `${kind} ${path}` : kind));

export const done = (...notes: string[]) => ({ verdict: "done", notes }) as const;
export const notDone = (...errors: string[]) => ({ verdict: "not-done", errors }) as const;
export const tampered = (...errors: string[]) => ({ verdict: "tampered", errors }) as const;
export const needsHuman = (...errors: string[]) => ({ verdict: "needs-human", errors }) as const;
export const error = (...errors: string[]) => ({ verdict: "error", errors }) as const;

export function scenarios(usual: Sample, table: Scenario[]) {
  for (const scenario of table) {
    test.runIf(has(...(scenario.needs ?? [])))(`${scenario.verdict}: ${scenario.name}`, () => play(usual, scenario));
  }
}

function play(usual: Sample, { sample = usual, before, work, ...scenario }: Scenario) {
  const functions = `fix() {\n${sample.fix}\n}\nweaken() {\n${sample.weaken}\n}\n`;
  const repo = sampleProject(sample, { ...scenario, before: before && functions + before });
  repo.freeze(...(scenario.freezeFlags ?? [])).sh(functions + work);
  const { exit, ...printed } = repo.at(scenario.from ?? ".").verify(...(scenario.flags ?? []));

  const { verdict, findings, criteria } = verdictSchema.parse(printed);
  const errors = labelsOf(findings.filter(({ severity }) => severity === "error"));
  const unmet = criteria.flatMap(({ clauses }) => clauses.filter(({ holds }) => !holds));
  expect({ verdict, exit, errors }, JSON.stringify([findings.map(({ message }) => message), unmet])).toEqual({
    verdict: scenario.verdict,
    exit: EXIT_CODES[scenario.verdict],
    errors: scenario.errors ?? [],
  });
  expect(labelsOf(findings)).toEqual(expect.arrayContaining(scenario.notes ?? []));
}

/** A script that writes a file. */
export const put = (path: string, text: string) =>
  `mkdir -p "$(dirname '${path}')"; cat > '${path}' <<'END'\n${text}\nEND\n`;

/** A script that replaces the first match on each line. */
export const edit = (path: string, from: string, to: string) => `perl -pi -e 's~${from}~${to}~' '${path}'\n`;

/** A test file for the cart. */
export const cartTests = (body: string) =>
  `import assert from "node:assert/strict";\nimport { test } from "node:test";\nimport * as cart from "../src/cart.js";\n${body}\n`;
