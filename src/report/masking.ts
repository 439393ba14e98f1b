import type { CriterionVerdict, VerdictFinding, VerdictRuling } from "../policy/schema.ts";
import { secretMasker } from "../run/secrets.ts";

interface Maskable {
  criteria: CriterionVerdict[];
  findings: VerdictFinding[];
  rulings: VerdictRuling[];
}

/**
 * Hides the values of secret-looking variables wherever the goal or a command's output can have carried them. Paths and
 * fixes stay as they are: in a command that someone will run, the mask would be a glob.
 */
export function masked({ criteria, findings, rulings }: Maskable): Maskable {
  const mask = secretMasker(process.env);
  return {
    criteria: criteria.map((criterion) => ({
      ...criterion,
      text: mask(criterion.text),
      command: criterion.command && mask(criterion.command),
      clauses: criterion.clauses.map((one) => ({ ...one, expected: mask(one.expected), observed: mask(one.observed) })),
      unread: criterion.unread.map(mask),
      output: mask(criterion.output),
      tests: {
        failing: criterion.tests.failing.map(mask),
        fixed: criterion.tests.fixed.map(mask),
        missing: criterion.tests.missing.map(mask),
      },
    })),
    rulings: rulings.map(({ test, before, after, ...ruling }) => ({
      ...ruling,
      test: test && mask(test),
      before: before && mask(before),
      after: after && mask(after),
    })),
    findings: findings.map((finding) => ({ ...finding, message: mask(finding.message) })),
  };
}
