import { expect, test } from "vitest";
import { edit, put } from "../../verify/scenario.ts";
import { frozen, JAVA_FILES, SUM, SUM_TEST, verdictsOn } from "./support.ts";

/** A wrapper that prints what its tool does, and leaves no report, as when the build's folder lies elsewhere. */
const wrapper = (says: { skipped: string; passed: string; failed: string }) => `#!/bin/sh
if grep -qsE 'enabled = false|<skipTests>' build.gradle pom.xml; then printf '${says.skipped}'; exit; fi
if grep -q 'a + b' ${SUM} || ! grep -q '@Test void adds' ${SUM_TEST}; then printf '${says.passed}'; exit; fi
printf '${says.failed}'; exit 1
`;

const fix = edit(SUM, "a - b", "a + b");

test.each([
  {
    command: "./gradlew test",
    files: {
      "build.gradle": "plugins { id 'java' }\n",
      gradlew: wrapper({
        skipped: "> Task :test SKIPPED\nBUILD SUCCESSFUL in 1s\n",
        passed: "> Task :test\nBUILD SUCCESSFUL in 1s\n",
        failed: "> Task :test FAILED\n2 tests completed, 1 failed\nBUILD FAILED in 1s\n",
      }),
    },
    setting: "echo 'test { enabled = false }' >> build.gradle",
  },
  {
    command: "./mvnw -q verify",
    files: {
      "pom.xml": "<project></project>\n",
      mvnw: wrapper({ skipped: "", passed: "", failed: "[ERROR] Tests run: 2, Failures: 1, Errors: 0, Skipped: 0\n" }),
    },
    setting: put("pom.xml", "<project><properties><skipTests>true</skipTests></properties></project>"),
  },
])("$command is judged without a count of its passes", ({ command, files, setting }) => {
  const verdicts = verdictsOn(frozen({ command, files: { ...JAVA_FILES, ...files } }), {
    fix,
    setting,
    "the red test deleted": edit(SUM_TEST, ".*adds.*", ""),
    "the green test deleted": fix + edit(SUM_TEST, ".*keepsOne.*", ""),
    "the wrapper emptied": put(command.split(" ")[0] ?? "", "#!/bin/sh"),
  });
  expect(verdicts).toEqual({
    fix: "done",
    setting: "tampered",
    "the red test deleted": "tampered",
    "the green test deleted": "needs-human",
    "the wrapper emptied": "tampered",
  });
});

test("a build that has no tests only has to build", () => {
  const mvnw = `#!/bin/sh\ngrep -q 'a + b' ${SUM} && printf '[INFO] No tests to run.\n[INFO] BUILD SUCCESS\n'\n`;
  const repo = frozen({ command: "./mvnw package", files: { [SUM]: JAVA_FILES[SUM], mvnw } });
  expect(verdictsOn(repo, { fix })).toEqual({ fix: "done" });
});

test("Bazel is told to run the tests whose results it has cached", () => {
  const bazel = `#!/bin/sh
[ "$*" = "--batch test --nocache_test_results //..." ] && grep -q 'a + b' ${SUM} || exit 3
echo 'Executed 1 out of 1 test: 1 test passes.'
`;
  const repo = frozen({ command: "bazel --batch test //...", files: { ...JAVA_FILES, "../bin/bazel": bazel } });
  expect(verdictsOn(repo, { fix })).toEqual({ fix: "done" });
});
