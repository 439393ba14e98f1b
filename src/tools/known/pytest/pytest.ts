import { bytecodeFolder } from "../../bytecode.ts";
import { calls } from "../../calls.ts";
import { additions, importRoot, whenNew } from "../../enabling.ts";
import { pythonHook } from "../../names/python.ts";
import type { Runner } from "../../types.ts";
import {
  asTestModule,
  emptyTestCase,
  moduleCandidates,
  namesPytest,
  pythonLoads,
  pythonTestsIn,
  usesOnlyUnittest,
} from "../python.ts";
import { pytestRules } from "./summary.ts";

const TAKES_A_PATH = /^--(?:ignore|ignore-glob|deselect|cov|rootdir|confcutdir|basetemp)$/;

export const pytest: Runner = {
  name: "pytest",
  kind: "tests",
  isCalledBy: calls(["pytest", "py.test", "pytest-3"], {
    unless: ["-V", "--collect-only", "--co", "--fixtures", "--markers"],
  }),
  testFiles: ["**/test_*.py", "**/*_test.py"],
  loads: [
    "**/conftest.py",
    "**/{pytest,.pytest}.{ini,toml}",
    "**/.coveragerc",
    "**/*.dist-info/entry_points.txt",
    "**/_pytest/__init__.py",
    "**/pluggy.py",
    ...pythonLoads("pytest", "**/"),
  ],
  mixed: [
    {
      file: "pyproject.toml",
      keys: [
        ["tool", "pytest"],
        ["tool", "coverage"],
        ["project", "entry-points", "pytest11"],
      ],
    },
    { file: "setup.cfg", keys: [["tool:pytest"], ["coverage:run"], ["coverage:report"]] },
    { file: "tox.ini", keys: [["pytest"], ["coverage:run"], ["coverage:report"]] },
  ],
  caches: ["__pycache__/", ".pytest_cache/", ".benchmarks/", ".hypothesis/", ".testmondata*"],
  names: { hook: pythonHook },
  references: {
    flags: ["-c", "-p"],
    keys: ["pytest_plugins", "plugins"],
    hasOptionsInFiles: true,
    candidates: moduleCandidates,
  },
  inlineTests: { sources: "**/*.py", mark: /^\s*>>> /m, enabledBy: /--doctest-modules|^doctest$/ },
  searches: ({ args }) =>
    args
      .filter((arg, index) => !arg.startsWith("-") && !TAKES_A_PATH.test(args[index - 1] ?? ""))
      .map((arg) => arg.replace(/::.*/s, "")),
  coverageFloor: /^--cov-fail-under/,
  emptyTests: emptyTestCase,
  keepsGoing: "--continue-on-collection-errors",
  detect(folder) {
    const isUsed = namesPytest(folder) || (pythonTestsIn(folder).length > 0 && !usesOnlyUnittest(folder));
    return isUsed ? [asTestModule(folder, "pytest -q")] : [];
  },
  enabling: {
    places: {
      "{pytest.ini,.pytest.ini,pytest.toml,.pytest.toml,tox.ini}": [["pytest"]],
      "setup.cfg": [["tool:pytest"]],
      "pyproject.toml": [
        ["tool", "pytest"],
        ["tool", "pytest", "ini_options"],
      ],
    },
    settings: {
      pythonpath: additions(importRoot),
      markers: additions(),
      // In strict mode an unmarked coroutine is not run at all, so only "auto" enables.
      asyncio_mode: (frozen, current) => (String(current) === "auto" ? current : frozen),
      asyncio_default_fixture_loop_scope: whenNew,
    },
  },
  reader: {
    cues: [
      "test session starts",
      "%]",
      "passed",
      "failed",
      "skipped",
      "deselected",
      "no tests ran",
      "collected",
      "error in ",
      "errors in ",
    ],
    rules: pytestRules,
  },
  environment: (_base, scratch) => ({
    PYTEST_ADDOPTS: undefined,
    PYTEST_PLUGINS: undefined,
    PYTEST_CURRENT_TEST: undefined,
    PYTHONOPTIMIZE: undefined,
    PYTHONINSPECT: undefined,
    PYTHONPYCACHEPREFIX: bytecodeFolder(scratch),
    // It would make every command compile the standard library again.
    PYTHONDONTWRITEBYTECODE: undefined,
  }),
};
