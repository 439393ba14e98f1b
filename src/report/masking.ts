import { secretMasker } from "../run/secrets.ts";
import type { CriterionVerdict, VerdictFinding } from "../verdict/schema.ts";

interface Maskable {
  criteria: CriterionVerdict[];
  findings: VerdictFinding[];
}

/** Hides the values of secret-looking variables wherever a command's output can have carried them. */
export function masked({ criteria, findings }: Maskable): Maskable {
  const mask = secretMasker(process.env);
  return {
    criteria: criteria.map((criterion) => ({
      ...criterion,
      clauses: criterion.clauses.map((clause) => ({ ...clause, observed: mask(clause.observed) })),
      output: mask(criterion.output),
      tests: {
        failing: criterion.tests.failing.map(mask),
        fixed: criterion.tests.fixed.map(mask),
        missing: criterion.tests.missing.map(mask),
      },
    })),
    findings: findings.map((finding) => ({ ...finding, message: mask(finding.message) })),
  };
}
