import { shellQuote } from "../../../text.ts";
import type { BuildFile, HoldRule } from "../../build-files.ts";
import { calls } from "../../calls.ts";
import { on, problems, type Rule } from "../../summary/rules.ts";
import type { Tally } from "../../summary/tally.ts";
import type { Runner } from "../../types.ts";
import { linter } from "../linter.ts";
import { callsDotnetTest, rules } from "./summary.ts";
import { listenForTrx } from "./trx.ts";

const PROJECTS = "*.{csproj,fsproj,vbproj}";
const OF_TESTS = /(?:^|[/._-])(?:tests?|specs?)\b|(?:Tests?|Specs?)\b/;

const WARNINGS: HoldRule[] = [
  ["fixed", /> (?:NoWarn|\w*Warnings(?:Not)?AsErrors|WarningLevel|Analysis\w+|\w+Analyzers\w*|EnforceCodeStyle\w+)\b/],
];
const TESTING: HoldRule[] = [
  ["fixed", /> (?:IsTest\w+|VSTest\w+|RunSettings\w+|Test(?:ingPlatform|Tfms)\w+|ExcludeFromBuild)\b/],
  ["fixed", /^Target [^>]*=[^>]*(?:VSTest|InvokeTestingPlatform)|> Compile [^>]*(?:Remove|Exclude)=[^>]*(?:Test|Spec)/],
  ["listed", /> PackageReference [^>]*Include=(?:Microsoft\.NET\.Test\.Sdk|xunit\.runner|\S*TestAdapter)[^>]*$/i],
];
/** In a project of the product, the sources are the worker's to choose. */
const EXCLUSIONS: HoldRule = [
  "fixed",
  /> Compile [^>]*(?:Remove|Exclude)=|> (?:EnableDefault\w*Items|Default\w*Excludes\w*)\b/,
];
const SOURCES: HoldRule = ["fixed", /> Compile /];
const SOLUTION: HoldRule[] = [
  ["listed", /^Project\(.*(?:test|spec).*proj"|\.Build\.0=|Project Path=[^>]*(?:test|spec)[^>]*$/i],
  ["fixed", /> Build /],
];

function projectRules({ path }: { path: string }): HoldRule[] {
  if (OF_TESTS.test(path)) return [...WARNINGS, ...TESTING, EXCLUSIONS, SOURCES];
  return [...WARNINGS, ...TESTING, ...(path.endsWith("proj") ? [] : [EXCLUSIONS])];
}

const BUILD_FILES: BuildFile[] = [
  { file: PROJECTS, syntax: "xml", rules: projectRules },
  { file: "*.{props,targets}", syntax: "xml", rules: projectRules },
  { file: "*.slnx", syntax: "xml", rules: () => SOLUTION },
  { file: "*.sln", syntax: "lines", rules: () => SOLUTION },
];

const SHARED = {
  buildFiles: BUILD_FILES,
  caches: [
    ...["Debug/", "Release/"].flatMap((name) => [`**/bin/${name}`, `**/obj/${name}`]),
    ...["project.assets.json", "project.nuget.cache", "*.nuget.*"].map((name) => `**/obj/${name}`),
    "**/TestResults/*.trx",
    "**/TestResults/*-*-*-*-*/",
  ],
  suppression: {
    files: ["**/*.cs", "**/*.fs", "**/*.vb"],
    statement:
      /^(#(?:pragma warning disable|nullable disable|nowarn|Disable Warning)\b[^/]*|\[(?:assembly: )?[\w.]*SuppressMessage\(.*\)\]$)/,
  },
};

export const dotnet: Runner = {
  ...SHARED,
  name: "dotnet",
  kind: "tests",
  isCalledBy: callsDotnetTest,
  detect(folder) {
    const files = folder.glob("*.{sln,slnx}", PROJECTS);
    const solutions = files.filter((file) => file.includes(".sln"));
    if (files.length === 0 || !folder.glob(`**/${PROJECTS}`).some((file) => OF_TESTS.test(file))) return [];
    return files.length === 1
      ? ["dotnet test"]
      : solutions.slice(0, 1).map((file) => `dotnet test ${shellQuote(file)}`);
  },
  testFiles: ["**/*{Test,Tests}.{cs,fs,vb}", "**/{test,tests,*Tests,*.Test}/**/*.{cs,fs,vb}"],
  loads: ["**/*.{runsettings,slnf}", "**/*proj.user", "**/{xunit.runner,testconfig}.json", "**/Directory.Build.rsp"],
  mixed: [{ file: "global.json", keys: [["test"]] }],
  references: { flags: ["-s", "--settings"] },
  names: { listen: listenForTrx },
  reader: { cues: ["Test run for ", " - Failed: ", "Test run summary: ", "Test summary: ", "proj]", "proj::"], rules },
  environment: () => ({
    DOTNET_CLI_UI_LANGUAGE: "en",
    MSBUILDTERMINALLOGGER: "off",
    // A build server of the user's would work outside the command's caps, and outlive it in the copy.
    MSBUILDDISABLENODEREUSE: "1",
    UseSharedCompilation: "false",
    VSTestTestCaseFilter: undefined,
    VSTestSetting: undefined,
    RunSettingsFilePath: undefined,
    TESTINGPLATFORM_EXITCODE_IGNORE: undefined,
  }),
};

function buildRules(tally: Tally): Rule[] {
  let warnings = 0;
  return [
    on(/^ +(\d+) Warning\(s\)$/, (count) => {
      warnings = Number(count);
    }),
    on(/^ +(\d+) Error\(s\)$/, (count) => tally.add(problems(Number(count), warnings))),
  ];
}

const callsBuild = calls(["dotnet"], { subcommands: ["build"] });

export const dotnetBuild = linter("dotnet build", {
  ...SHARED,
  isCalledBy: callsBuild,
  loads: ["**/.editorconfig", "**/*.{globalconfig,ruleset}", "**/Directory.Build.rsp"],
  reader: { cues: [" Error(s)"], rules: buildRules },
  // A project that is up to date repeats none of its warnings. This names an output of the compiler that is never there.
  environment: (_base, _scratch, route) => (route.calls.some(callsBuild) ? { NonExistentFile: "never/written" } : {}),
});
