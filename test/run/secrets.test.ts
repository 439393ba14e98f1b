import fc from "fast-check";
import { expect, test } from "vitest";
import { secretMasker } from "../../src/run/secrets.ts";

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
