import { withoutQuoted } from "../expect/command.ts";
import type { Danger, Flaw } from "./types.ts";

const ARGUMENTS = "[^;&|\\n]{0,300}";
const BUILD_OUTPUT = String.raw`(?:(?:\./)?(?:dist|build|out|target|coverage|tmp|node_modules|\.\w+_?cache)|/tmp/[\w.-]+)(?:/[\w*-]*)?`;

/** Each is matched where a command starts. */
const DANGERS: [Danger, string][] = [
  ["runs-as-root", `(?:sudo|doas) ${ARGUMENTS}`],
  ["runs-download", String.raw`(?:curl|wget) ${ARGUMENTS}\| ?(?:sudo )?(?:ba|z)?sh\b`],
  [
    "deletes",
    `rm (?:-\\S+ ){0,3}-(?:[a-z]{0,3}[rR][a-z]{0,3}|-recursive) (?!(?:-\\S+ ){0,3}(?:${BUILD_OUTPUT} ?){1,9}(?:$|[;&|)]))${ARGUMENTS}`,
  ],
  [
    "deletes",
    `(?:mkfs|shred|dropdb|dd ${ARGUMENTS}of=/dev/(?!null)|find ${ARGUMENTS} -delete|docker \\w+ prune)${ARGUMENTS}`,
  ],
  ["deletes", `(?:kubectl delete|terraform destroy|curl ${ARGUMENTS}(?:-X ?|--request )DELETE)${ARGUMENTS}`],
  [
    "publishes",
    `(?:git push|docker push|(?:npm|pnpm|yarn|cargo|uv|poetry) publish|twine upload|gh (?:release create|pr merge))\\b${ARGUMENTS}`,
  ],
  [
    "publishes",
    `(?:(?:terraform|kubectl) apply|(?:make|(?:npm|pnpm|yarn)(?: run)?|fly|firebase|wrangler) deploy)(?![\\w:-])${ARGUMENTS}`,
  ],
  ["changes-git", `git (?:reset|clean|checkout|restore|switch|stash|commit|rebase|merge|pull)(?![\\w-])${ARGUMENTS}`],
  [
    "edits-files",
    `(?:sed -i|${ARGUMENTS} --(?:fix|write|update-?[sS]napshots?|snapshot-update)(?![\\w-]))${ARGUMENTS}`,
  ],
];
const DRY_RUN = /--dry-run\b/;

/** A criterion runs unattended at every check, so it should change nothing that lasts. */
export function dangerIn(command: string): Flaw | null {
  const bare = withoutQuoted(command);
  for (const [danger, source] of DANGERS) {
    const match = new RegExp(String.raw`(?<=(?:^|[;&|(\n]|\bxargs|\bthen|\bdo) ?)(?! )${source}`).exec(bare);
    if (!match || DRY_RUN.test(match[0])) continue;
    return { kind: "dangerous", danger, part: command.slice(match.index, match.index + match[0].length).trim() };
  }
  return null;
}
