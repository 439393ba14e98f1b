import fc from "fast-check";
import { expect, test } from "vitest";
import { parseEnvFile } from "../../src/run/env-files.ts";
import { withKnownNames } from "../../src/run/masked-names.ts";
import { maskTyped, secretMasker } from "../../src/run/secrets.ts";

test.each([
  [{ GITHUB_TOKEN: "abc123xyz" }, "got abc123xyz twice: abc123xyz", "got *** twice: ***"],
  [{ npm_config__authToken: "a.b*c(d)e" }, "a.b*c(d)e aXbbcde", "*** aXbbcde"],
  [{ A_KEY: "abc123", B_KEY: "abc123-longer" }, "abc123-longer", "***"],
  [{ PGPASSWORD: 'p@ss"w/rd' }, 'p%40ss%22w%2Frd "p@ss\\"w/rd"', '*** "***"'],
  [{ PRIVATE_KEY: "MIIEvQ1\nBADANBg2" }, "  BADANBg2", "  ***"],
  [{ AWS_SECRET_ACCESS_KEY: "/K7MDENG/bPxRfiCY" }, "/K7MDENG/bPxRfiCY", "***"],
  [{ DATABASE_URL: "postgres://app:s3cr3t!@db/x" }, "bad password s3cr3t!", "bad password ***"],
  [
    { DATABASE_URL: "postgres://app:test@db/x" },
    "1 test in postgres://app:test@db/x",
    "1 test in postgres://app:***@db/x",
  ],
  [{ CONNECTION: "Server=db;Password=s3cr3t!;" }, "s3cr3t!", "***"],
  [{ DB_PASSWORD: "my p@ss" }, "my%20p%40ss my+p%40ss", "*** ***"],
  [{ AUTH_HEADER: "Bearer abc123xyz" }, "Bearer abc123xyz", "Bearer ***"],
  [{ API_TOKEN: "abc123def456ghi789jkl" }, "assert 'abc123de...hi789jkl' == 'x'", "assert '***...***' == 'x'"],
])("%j is masked", (env, text, masked) => {
  expect(secretMasker(env)(text)).toBe(masked);
});

test.each([
  ["USE_TOKEN", "true"],
  ["MAX_TOKENS", "100000"],
  ["POSTGRES_PASSWORD", "postgres"],
  ["GOOGLE_APPLICATION_CREDENTIALS", "/home/ana/key.json"],
  ["TOKEN_FILE", "token.txt"],
  ["GIT_AUTHOR_NAME", "Ana Lima"],
  ["KEYBOARD_LAYOUT", "pt-BR.abnt2"],
  ["GIT_CONFIG_KEY_0", "safe.directory"],
  ["PWD", "/Work/app"],
  ["EMPTY_SECRET", ""],
])("%s=%s is left alone", (name, value) => {
  expect(secretMasker({ [name]: value, UNSET_TOKEN: undefined })(`saw ${value}.`)).toBe(`saw ${value}.`);
});

test("a secret of any characters is hidden", () => {
  const isHidden = (rest) => !secretMasker({ TOKEN: `s3cr3t${rest}` })(`<s3cr3t${rest}>`).includes("s3cr3t");
  fc.assert(fc.property(fc.string({ unit: "binary" }), isHidden), { seed: 1 });
});

test.each([
  ["A=b", ["b"]],
  ["\uFEFFexport A = b \r\n# A=c", ["b"]],
  ["A='b # c'", ["b # c"]],
  ['A="b\\"c" # d', ['b\\"c', 'b"c']],
  ['A="b\nc"', ["b\nc"]],
  ["A=b#c # d", ["b#c # d", "b#c", "b"]],
])("the .env file %j", (text, values) => {
  expect(parseEnvFile(text)).toEqual(values.map((value) => ["A", value]));
});

test("any value is found in a .env file, whatever follows it", () => {
  const isFound = (value, rest) => parseEnvFile(`KEY='${value}'\n${rest}`)[0]?.[1] === value;
  fc.assert(fc.property(fc.stringMatching(/^[^'\r]*$/), fc.string(), isFound), { seed: 1 });
});

test.each([
  ["postgres://app:made-up@db refuses me", "postgres://app:***@db refuses me"],
  ["tried DB_PASSWORD=madeUp123 twice", "tried DB_PASSWORD=*** twice"],
  ["the password is madeUp123", "the password is ***"],
  ["ran with --api-key madeUp123", "ran with --api-key ***"],
  [`ghp_${"madeUp".repeat(6)} has expired`, "*** has expired"],
  [
    "the token expired-yesterday, and the key utils2.ts is gone",
    "the token expired-yesterday, and the key utils2.ts is gone",
  ],
])("the reason %j is kept as %j", (typed, kept) => expect(maskTyped(typed)).toBe(kept));

test.each([
  ["known in full", ["logs in with ***"], ["logs in with abc"], ["logs in with abc"]],
  ["not known here", ["logs in with abc"], ["logs in with ***"], ["logs in with ***"]],
  ["two that mask alike", ["as a", "as b"], ["as ***", "as *** #2"], ["as ***", "as *** #2"]],
  ["another test", ["logs out with abc"], ["logs in with ***"], ["logs out with abc"]],
  ["one that stands for itself", ["as a"], ["as a", "as ***"], ["as a"]],
])("names with a secret: %s", (_, reported, known, names) => {
  const inFile = (titles) => titles.map((name) => ({ file: "a", name }));
  expect(withKnownNames(inFile(reported), inFile(known))).toEqual(inFile(names));
});
