import { calls } from "../calls.ts";
import { additions, anyValue, each, newAlias, newer, switchedOn, whenNew, widened } from "../enabling.ts";
import { TYPESCRIPT_ESCAPES } from "../escapes.ts";
import { on, problems } from "../summary/rules.ts";
import type { Reader, Runner } from "../types.ts";
import { PACKAGE_MANAGER_FILES, SCRIPT_FILES } from "./javascript.ts";

export const TSC_ERROR = /^((?:\S.{0,300}?(?:\(\d+,\d+\):|:\d+:\d+ -) )?error TS\d+: .*)/;
const COMPLAINT = /^(?:(\S.{0,300}?)(?:\(\d+,\d+\):|:\d+:\d+ -) )?error (TS\d+): (.*)/;
/** In a block comment, tsc looks at the last line. */
const DIRECTIVE = /^(?:\/\/+|\/\*+|\/\*[\s\S]*\n[ \t/*]*(?=@.*$))[ \t]*(@ts-(?:ignore|nocheck|expect-error))/;

/** Into a pipe the compiler prints no total, so its lines are counted. */
export function countedLines(error: RegExp): Reader["rules"] {
  return (tally) => {
    const counts = problems(0);
    return [
      on(error, (line) => {
        if (counts.errors === 0) tally.add(counts);
        counts.errors = (counts.errors ?? 0) + 1;
        tally.nameFailure(line);
      }),
    ];
  };
}

const COMPILER_OPTIONS = {
  target: newer,
  paths: additions(newAlias),
  baseUrl: whenNew,
  ...each("lib types typeRoots", additions()),
  ...each("module moduleResolution jsx jsxImportSource jsxFactory jsxFragmentFactory", anyValue),
  ...each(
    `esModuleInterop allowSyntheticDefaultImports resolveJsonModule allowImportingTsExtensions noEmit downlevelIteration
    rewriteRelativeImportExtensions experimentalDecorators emitDecoratorMetadata`,
    switchedOn,
  ),
};

export const COMPILER_SETTINGS = Object.fromEntries(
  Object.entries(COMPILER_OPTIONS).map(([key, keep]) => [`compilerOptions.${key}`, keep]),
);

export const tsc: Runner = {
  name: "tsc",
  kind: "lint",
  isCalledBy: calls(["tsc", "tsgo", "vue-tsc"], {
    unless: ["-v", "--init", "--showConfig", "--listFilesOnly", "--clean"],
  }),
  testFiles: [],
  loads: ["**/tsconfig*.json", "**/jsconfig.json", ...PACKAGE_MANAGER_FILES],
  mixed: [],
  caches: ["*.tsbuildinfo"],
  suppression: {
    files: SCRIPT_FILES,
    marker: DIRECTIVE,
    statement: /^(declare module ["']\*["'])/,
    escapes: TYPESCRIPT_ESCAPES,
  },
  references: {
    flags: ["-p", "--project", "-b", "--build"],
    keys: ["extends"],
    candidates: (name) => [name, `${name}.json`, `${name}/tsconfig.json`],
  },
  // Its exit code says whether it wrote output. What it finds, it always prints.
  findingCodes: [],
  complaint(lines, at) {
    const [, file = ".", rule, message = ""] = COMPLAINT.exec(lines[at] ?? "") ?? [];
    return rule ? [{ file, rule, message }] : [];
  },
  enabling: {
    places: { "{ts,js}config*.json": [[]] },
    settings: { ...COMPILER_SETTINGS, ...each("include files", widened) },
  },
  reader: { cues: ["error TS"], rules: countedLines(TSC_ERROR) },
};
