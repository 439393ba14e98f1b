import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { summariseFolders } from "../../src/report/parts/folders.ts";
import { outputTail } from "../../src/report/parts/output.ts";
import { styleFor } from "../../src/report/style.ts";
import { cutList, formatBytes, formatDuration, plain, plural, shellQuote, shorten } from "../../src/text.ts";
import { awkwardText, seeded, times } from "./factory.ts";

afterEach(() => vi.unstubAllEnvs());

test.each([
  { isTTY: true, NO_COLOR: "", TERM: "xterm", painted: "\x1b[31mx\x1b[39m" },
  { isTTY: false, NO_COLOR: "", TERM: "xterm", painted: "x" },
  { isTTY: true, NO_COLOR: "1", TERM: "xterm", painted: "x" },
  { isTTY: true, NO_COLOR: "", TERM: "dumb", painted: "x" },
])("colour with terminal $isTTY, NO_COLOR=$NO_COLOR and TERM=$TERM", ({ isTTY, NO_COLOR, TERM, painted }) => {
  vi.stubEnv("NO_COLOR", NO_COLOR).stubEnv("TERM", TERM);
  expect(styleFor({ isTTY } as NodeJS.WriteStream).red("x")).toBe(painted);
});

test("plain spells out what would hide, and keeps what people write", () => {
  expect(plain("a\nb\x1b[2K\u202e\u3164\ud800")).toBe("a\\nb\\x1b[2K\\u{202e}\\u{3164}\\u{d800}");
  expect(plain("concluído → 完成 ⚠️ C:\\dir")).toBe("concluído → 完成 ⚠️ C:\\dir");
});

test("amounts round into the next unit", () => {
  expect([0, 84.4, 999.6, 1240, 9960, 59_600, 61_000, 3_599_900, 5_400_000].map(formatDuration).join()).toBe(
    "0ms,84ms,1s,1.2s,10s,1m,1m 1s,1h,1h 30m",
  );
  expect([512, 1536, 2 ** 31].map(formatBytes)).toEqual(["512 B", "1.5 KiB", "2 GiB"]);
  expect([plural(1, "file"), plural(1_002_003, "file")]).toEqual(["1 file", "1,002,003 files"]);
});

test("cutting never hides a single item, nor splits a character", () => {
  expect(cutList(["a", "b", "c"], 2)).toEqual(["a", "b", "c"]);
  expect(cutList(["a", "b", "c", "d"], 2)).toEqual(["a", "b", "and 2 more"]);
  expect(shorten("a😀😀", 3)).toBe("a…");
});

test("a quoted word reaches the shell whole", () => {
  const words = fc.sample(awkwardText, seeded).map((text) => Buffer.from(text.replaceAll("\0", "")).toString());
  const { stdout } = spawnSync("bash", ["-c", `printf '%s\\0' ${words.map(shellQuote).join(" ")}`]);
  expect(stdout.toString().split("\0").slice(0, -1)).toEqual(words);
});

test("many paths are told by folder", () => {
  const paths = ["a.js", ...times(3, (n) => `src/deep/${n}.js`), ...times(5, (n) => `test/${n}/x.js`), "b.js", "c.js"];
  expect(summariseFolders(paths, 2)).toEqual(["test/ (5 files)", "src/deep/ (3 files)", "3 other files"]);
  expect(summariseFolders(paths.slice(1, 4), 2)).toEqual(["src/deep/ (3 files)"]);
});

test("the end of the output is without colour and redrawn lines", () => {
  expect(outputTail("10%\r100%\r\n\n\x1b[31mError: no\x1b[0m\n", 10)).toEqual(["100%", "Error: no"]);
});

test("an error that a long summary pushed out is still shown", () => {
  const output = ["TypeError: no", ...times(20, (n) => `line ${n}`)].join("\n");
  expect(outputTail(output, 6)).toEqual(["TypeError: no", "line 0", "line 1", "…", "line 18", "line 19"]);
});

test("of a TAP report from node --test, the assertion is kept and the bookkeeping dropped", () => {
  const output = readFileSync(new URL("../fixtures/report/node-tap-fail.txt", import.meta.url), "utf8");
  expect(outputTail(output, 12)).toMatchInlineSnapshot(`
    [
      "    not ok 4 - tax adds",
      "      error: |-",
      "        Expected values to be strictly equal:",
      "        2 !== 3",
      "      expected: 3",
      "      actual: 2",
      "        TestContext.<anonymous> (/repo/test/cart.test.js:7:33)",
      "not ok 1 - cart",
      "# tests 4",
      "# pass 3",
      "# fail 1",
    ]
  `);
});
