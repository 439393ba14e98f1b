import fc from "fast-check";
import { expect, test } from "vitest";
import { findSuppressions } from "../../src/tools/index.ts";
import "../source/support.ts";

const markers = (path: string, text: string) => findSuppressions(path, text).map(({ marker }) => marker);

test.each([
  ["a.js", "f(); // eslint-disable-line no-undef, @x/y -- legacy", ["eslint-disable-line no-undef, @x/y"]],
  ["a.js", "/* eslint-disable */", ["eslint-disable"]],
  ["a.js", '/* eslint-disable "no-undef" */', ['eslint-disable "no-undef"']],
  ["a.js", "/*\n  eslint-disable\n  no-undef\n*/", ["eslint-disable no-undef"]],
  ["a.js", '/* eslint no-undef: "off" */', ['eslint no-undef: "off"']],
  ["a.js", "/* global missing */", ["global missing"]],
  ["a.tsx", "<p>it's {/* @ts-ignore */}</p>", ["@ts-ignore"]],
  ["a.ts", 'const quote = /["`]/; // @ts-expect-error why', ["@ts-expect-error"]],
  ["a.ts", "const a = `\\\\`; // @ts-nocheck", ["@ts-nocheck"]],
  ["a.ts", "const a = `\u0024{\n// @ts-ignore\nb}`;", ["@ts-ignore"]],
  ["a.ts", "/* why\n * @ts-ignore */", ["@ts-ignore"]],
  ["a.ts", "// biome-ignore lint/style/noVar: old", ["biome-ignore lint/style/noVar"]],
  [
    "a.py",
    "import os  # type: ignore[import]  # NOQA: F401, E402 needed",
    ["type: ignore[import]", "NOQA: F401, E402"],
  ],
  ["a.py", "# ruff: noqa\n# mypy: ignore-errors", ["ruff: noqa", "mypy: ignore-errors"]],
  ["a.py", "x = '#'  # pylint: disable=invalid-name", ["pylint: disable=invalid-name"]],
  ["a.py", "x  # pyright: ignore[reportAny]", ["pyright: ignore[reportAny]"]],
  ["a.py", "@typing.no_type_check\ndef f(): ...", ["@typing.no_type_check"]],
  ["a.py", 'pytestmark = pytest.mark.filterwarnings("ignore")', ['filterwarnings("ignore")']],
  ["a.toml", 'filterwarnings = ["ignore::UserWarning"]\nignore = ["E501"]', ["ignore::UserWarning"]],
  ["a.ini", "addopts = -q --disable-warnings\n; -W ignore", ["--disable-warnings"]],
  ["a.d.ts", 'declare module "*";\ndeclare module "*.svg";', ['declare module "*"']],
  ["a.rs", "#[rustfmt::skip]", ["#[rustfmt::skip]"]],
  ["a.go", "f() //nolint:errcheck // fine", ["nolint:errcheck"]],
  ["a.rs", "fn f<'a>(c: &'a str) { '\"'; }\n#[allow(dead_code,\n  clippy::all)]", ["#[allow(dead_code, clippy::all)]"]],
  ["a.vue", "<p>it's</p> <!-- eslint-disable -->", ["eslint-disable"]],
  ["a.rs", "m! { #[allow(x)] fn f() {} }", ["#[allow(x)]"]],
  ["a.rb", "x # rubocop:disable Style/For", ["rubocop:disable Style/For"]],
])("%s: %j", (path, text, expected) => {
  expect(markers(path, text)).toEqual(expected);
});

test.each([
  ["README.md", "// eslint-disable-line"],
  ["a.ts", 'const a = "// @ts-ignore";'],
  ["a.ts", "const a = `\n\u0024{b} \\`\n// @ts-ignore\n`;"],
  ["a.ts", "// Never use @ts-ignore here"],
  ["a.ts", "// eslint-disable comments are not welcome"],
  ["a.ts", "/* global state is kept here. */"],
  ["a.ts", "/* no istanbul ignore next here */"],
  ["a.py", '"""\n# noqa\n"""'],
  ["a.py", "# we avoid noqa comments"],
  ["a.py", "x  # pragma: allowlist secret"],
  ["a.vue", 'const a = "// @ts-ignore";'],
  ["a.tsx", "<p>// @ts-ignore</p>"],
  ["a.rb", "<<~X\n# rubocop:disable Style/For\nX"],
  ["a.go", "s := `\n//nolint\n`"],
  ["a.rs", '// #[allow(dead_code)]\nlet s = r#"#[allow(x)]"#;'],
])("%s: %j is only a mention", (path, text) => {
  expect(markers(path, text)).toEqual([]);
});

test("a directive is found on its line, whatever strings come before it", () => {
  const property = fc.property(fc.array(fc.string()), fc.constantFrom("\n", "\r\n"), (strings, lineEnd) => {
    const text = [...strings.map((value) => `f(${JSON.stringify(value)});`), "// @ts-ignore"].join(lineEnd);
    expect(findSuppressions("a.ts", text)).toEqual([{ line: strings.length + 1, marker: "@ts-ignore" }]);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ["a.ts", "/* istanbul ignore next */", "istanbul ignore next"],
  ["a.js", "/* v8 ignore start -- @preserve */", "v8 ignore start"],
  ["a.py", "x  # pragma: no cover", "pragma: no cover"],
  ["a.go", "//go:build ignore\n", "go:build ignore"],
])("%s: %j takes code out of a measure", (path, text, marker) => {
  expect(markers(path, text)).toEqual([marker]);
});
