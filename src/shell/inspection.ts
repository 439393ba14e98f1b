import type { Route } from "./types.ts";

const INSPECTING_PROGRAMS = new Set([
  ..."test [ [[ true false exit echo printf : cd".split(" "),
  ..."cat head tail wc sort uniq cut tr ls find stat du grep egrep fgrep rg git jq yq awk sed".split(" "),
]);
const COMPARING_PROGRAMS = "test [ [[ grep egrep fgrep rg jq yq awk".split(" ");

/** Whether a command only looks at files or prints, and runs neither the product nor any judge. */
export function isInspection({ calls, scripts }: Route): boolean {
  return scripts.length === 0 && calls.every(({ program }) => INSPECTING_PROGRAMS.has(program));
}

/** Whether an inspection can fail on what it sees, as a placeholder such as `echo "no tests" && exit 1` cannot. */
export function comparesAnything({ calls }: Route): boolean {
  return calls.some(({ program }) => COMPARING_PROGRAMS.includes(program));
}
