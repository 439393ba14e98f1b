import { calls, callsWith } from "../calls.ts";
import { countsIn, on, problems, type Rule } from "../summary/rules.ts";
import type { Tally } from "../summary/tally.ts";
import type { Reader, Runner } from "../types.ts";
import { CARGO_LOADS, CARGO_VALUED } from "./cargo/cargo.ts";
import { ONLY_REPORTS } from "./formatters.ts";
import { PYTHON_FILES, pythonLoads, RUST_ALLOW, SCRIPT_FILES } from "./languages.ts";

const UNFORMATTED_PYTHON = { files: PYTHON_FILES, marker: /^#\s*(fmt:\s*(?:off|skip))\s*$/ };

function checker(name: string, known: Partial<Runner>): Runner {
  return { name, kind: "lint", isCalledBy: calls([name]), testFiles: [], loads: [], mixed: [], caches: [], ...known };
}

function countedBy(cue: string, summary: RegExp): Reader {
  const rules = (tally: Tally): Rule[] => [
    on(summary, (text) => {
      const count = countsIn(text.replace(" and ", ", "));
      tally.add(problems(count("error", "errors"), count("warning", "warnings")));
    }),
  ];
  return { cues: [cue], rules };
}

function inPyproject(tool: string): Runner["mixed"] {
  return [{ file: "pyproject.toml", keys: [["tool", tool]] }];
}

/** Checkers known mainly for the configuration that has to be guarded. A quiet exit 0 is no errors. */
export const CHECKERS: Runner[] = [
  checker("pyright", {
    isCalledBy: calls(["pyright", "basedpyright"]),
    reader: countedBy("warning", /^(\d+ errors?, \d+ warnings?), \d+ (?:information|note)s? ?$/),
    loads: ["**/pyrightconfig.json", "**/*.pyi"],
    mixed: [
      {
        file: "pyproject.toml",
        keys: [
          ["tool", "pyright"],
          ["tool", "basedpyright"],
        ],
      },
    ],
    suppression: {
      files: PYTHON_FILES,
      marker: /^#\s*(pyright:\s*(?:ignore(?:\[[^\]]*\])?|basic\b|report\w+\s*=\s*(?:false|none).*))/,
    },
  }),
  checker("flake8", {
    loads: ["**/.flake8", ...pythonLoads("flake8")],
    mixed: [
      ...inPyproject("flake8"),
      { file: "setup.cfg", keys: [["flake8"]] },
      { file: "tox.ini", keys: [["flake8"]] },
    ],
  }),
  checker("pylint", {
    loads: ["**/{pylintrc,.pylintrc,pylintrc.toml,.pylintrc.toml}", ...pythonLoads("pylint")],
    mixed: inPyproject("pylint"),
    suppression: {
      files: PYTHON_FILES,
      marker: /^#\s*(pylint:\s*(?:disable(?:-next)?\s*=\s*[\w-]+(?:\s*,\s*[\w-]+)*|skip-file))/,
    },
  }),
  checker("black", {
    loads: pythonLoads("black"),
    mixed: inPyproject("black"),
    rewrites: calls(["black"], { unless: ONLY_REPORTS }),
    suppression: UNFORMATTED_PYTHON,
  }),
  checker("ruff format", {
    isCalledBy: calls(["ruff"], { subcommands: ["format"] }),
    rewrites: calls(["ruff"], { subcommands: ["format"], unless: ONLY_REPORTS }),
    suppression: UNFORMATTED_PYTHON,
  }),
  checker("prettier", {
    heedsGitignore: true,
    rewrites: callsWith(["prettier"], ["-w", "--write"]),
    loads: ["**/.prettierrc", "**/.prettierrc.*", "**/prettier.config.*", "**/.prettierignore", "**/.editorconfig"],
    mixed: [{ file: "package.json", keys: [["prettier"]] }],
    suppression: { files: SCRIPT_FILES, marker: /^\/[/*]\s*(prettier-ignore)\s*(?:\*\/)?$/ },
  }),
  checker("oxlint", {
    heedsGitignore: true,
    rewrites: callsWith(["oxlint"], ["--fix"]),
    reader: countedBy("Found ", /^Found (\d+ warnings? and \d+ errors?)\.$/),
    loads: ["**/.oxlintrc.{json,jsonc}", "**/oxlint.config.*", "**/.eslintignore"],
  }),
  checker("standard", {
    rewrites: callsWith(["standard"], ["--fix"]),
    mixed: [{ file: "package.json", keys: [["standard"]] }],
  }),
  checker("xo", {
    rewrites: callsWith(["xo"], ["--fix"]),
    loads: ["**/xo.config.*", "**/.xo-config", "**/.xo-config.*"],
    mixed: [{ file: "package.json", keys: [["xo"]] }],
  }),
  checker("clippy", {
    rewrites: callsWith(["cargo"], ["--fix"]),
    isCalledBy: calls(["cargo"], { subcommands: ["clippy"], valued: CARGO_VALUED }),
    loads: ["**/{clippy,.clippy}.toml", ...CARGO_LOADS],
    mixed: [
      {
        file: "Cargo.toml",
        keys: [["lints"], ["workspace", "lints"], ["workspace", "default-members"], ["workspace", "exclude"]],
      },
    ],
    suppression: { files: ["**/*.rs"], marker: RUST_ALLOW },
  }),
  checker("rustfmt", {
    rewrites: calls(["rustfmt"], { unless: ONLY_REPORTS }),
    isCalledBy: (call) =>
      calls(["rustfmt"])(call) || calls(["cargo"], { subcommands: ["fmt"], valued: CARGO_VALUED })(call),
    loads: ["**/{rustfmt,.rustfmt}.toml", ...CARGO_LOADS],
    suppression: { files: ["**/*.rs"], marker: /^(#!?\[[^\]]*\brustfmt(?:::|_)skip[^\]]*\])/ },
  }),
  checker("go vet", { isCalledBy: calls(["go"], { subcommands: ["vet"], valued: ["-C"] }) }),
  checker("golangci-lint", {
    rewrites: (call) =>
      callsWith(["golangci-lint"], ["--fix"])(call) || calls(["golangci-lint"], { subcommands: ["fmt"] })(call),
    isCalledBy: calls(["golangci-lint"], { subcommands: ["run"] }),
    loads: ["**/.golangci.{yml,yaml,toml,json}"],
    suppression: {
      files: ["**/*.go"],
      marker: /^\/\/ ?(nolint(?::[\w-]+(?:, ?[\w-]+)*|(?=\s*(?:\/\/|$)))|lint:(?:file-)?ignore \S+)/,
    },
  }),
  checker("rubocop", {
    rewrites: callsWith(["rubocop"], ["-a", "-A", "-x", "--autocorrect", "--autocorrect-all", "--auto-correct"]),
    loads: ["**/.rubocop", "**/.rubocop*.yml"],
    suppression: {
      files: ["**/*.rb", "**/*.rake"],
      marker: /^#\s*(rubocop\s*:\s*(?:disable|todo) +[\w/]+(?:\s*,\s*[\w/]+)*)/,
    },
  }),
];
