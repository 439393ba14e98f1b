import type { Profile } from "../lock/schema.ts";
import { escapeGlob } from "../repo/patterns.ts";
import { isExpectedOutput, isNamedAsTest, isSnapshotPath } from "./conventions.ts";
import { isOfTests, roleFinder } from "./roles.ts";

/**
 * A test, a setting or an expected output that is a symbolic link passes its role on to the files that it leads to.
 * Any other link among the tests may well lead to the product.
 */
export function withLinkTargets(profile: Profile, links: string[], linkTargets: (link: string) => string[]): Profile {
  const findRole = roleFinder(profile);
  const wholes = links.map((link) => ({ link, ...findRole(link) })).filter(({ section }) => section === null);
  const tests = wholes
    .filter(isOfTests)
    .filter(({ link }) => isNamedAsTest(link) || isSnapshotPath(link) || isExpectedOutput(link));
  const settings = wholes.filter(({ role }) => role === "setting");
  return {
    ...profile,
    testFiles: [...new Set([...profile.testFiles, ...tests.flatMap(({ link }) => linkTargets(link)).map(escapeGlob)])],
    files: [...new Set([...profile.files, ...settings.flatMap(({ link }) => linkTargets(link))])].sort(),
  };
}
