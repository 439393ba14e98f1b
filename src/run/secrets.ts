import { unescape as unescapeUrl } from "node:querystring";
import { readEnvFiles, type Variable } from "./env-files.ts";
import { anyOf } from "./pattern.ts";
import type { Environment } from "./types.ts";

export const MASK = "***";
/** Ours, and that of a runner which shortens a value in the middle. */
const ELLIPSIS = /(…|\.{3})/;
const SHORTEST_SECRET = 6;
/** A word or a number shorter than this turns up in honest output, as the password "postgres" does. */
const SHORTEST_PLAIN_SECRET = 12;

const SECRET_NAME =
  /TOKEN(?!IZ)|SECRET|PASSW(?:OR)?D|PASSPHRASE|CREDENTIAL|(?:API|ACCESS|PRIVATE)KEY|WEBHOOK|(?:^|_)(?:KEYS?|PASS|PW|PAT|AUTH|AUTHORIZATION|COOKIE|JWT|SALT)(?:_|$)|_PWD$/;
/** Names that tell of a secret and hold none. */
const ABOUT_A_SECRET =
  /_(?:FILE|PATH|DIR|SOCK|NAME|USER|USERNAME|TYPE|MODE|METHOD|PROVIDER|HOST|DOMAIN|ENDPOINT|HEADER|PREFIX|ENABLED|TTL)$|^GIT_CONFIG_KEY_|PUBLIC_KEY$/;
const PLAIN = /^(?:[a-z]+|[A-Z]+|[\d.]+)$/;
/** A key in base64 may begin with a slash too, but is long and has no folder that reads as a word. */
const PATH = /^(?:~|\.{1,2})\/|^\/[a-z]{2,12}(?:\/|$)|^\/Users\/|^[A-Za-z]:[\\/]/;
const URL_CREDENTIALS = /:\/\/([^\s:/@]{0,256})(?::([^\s/]{1,512}))?@/g;
const SECRET_PARAMETER = /(?:password|pwd|token|secret|key|sig)=([^\s&;]{1,512})/gi;
const AUTHORIZATION = /(?:^|: ?)(?:Bearer|Basic) ([\w.~+/=-]+)$/;
/** A user name this long, with no password, is a token. */
const SHORTEST_URL_TOKEN = 20;

/** Keys that show what they are, and the words after which a person types a secret. */
const WELL_KNOWN_KEY =
  /\b(?:gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{20,}|npm_[A-Za-z\d]{30,}|[sr]k[_-](?:live|test|ant|proj)[_-][\w-]{10,}|sk-[A-Za-z\d]{20,}|xox[a-z]-[\w-]{10,}|A[KS]IA[A-Z\d]{16}|AIza[\w-]{30,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)|(?<=\bBearer )[\w.~+/=-]{16,}/g;
const TYPED_SETTING = /\b([\w-]{1,80})(=|:? (?:is )?)["'`]?(?=([^\s"'`,;]{1,512}))/g;

/** The folders whose `.env` files are yet to be read, and what the others held. A secret is never forgotten. */
const unread = new Set<string>();
const fromFiles = new Map<string, Variable>();
let latest: { key: string; mask: (text: string) => string } | undefined;

/** From now on, every masker also knows the secrets in the `.env` files under this folder. */
export function learnSecretsOf(folder: string): void {
  unread.add(folder);
}

/** The first masker would do this. A caller that has to wait anyway may do it sooner. */
export function readSecrets(): void {
  for (const folder of unread) for (const variable of readEnvFiles(folder)) fromFiles.set(variable.join("="), variable);
  unread.clear();
}

/** Returns a function that hides the values of secret-looking variables, and of those in `.env` files, in a text. */
export function secretMasker(env: Environment): (text: string) => string {
  readSecrets();
  const variables = [...Object.entries(env), ...fromFiles.values()];
  const key = JSON.stringify(variables);
  if (latest?.key !== key) latest = { key, mask: maskerOf(variables) };
  return latest.mask;
}

/** For what a person or an agent has typed, which may also hold a secret that no variable does. */
export function maskTyped(text: string): string {
  const typed = [...text.matchAll(TYPED_SETTING)].flatMap(([, name = "", sign, value = ""]): Variable[] =>
    // In prose, "the token expired-yesterday" names none. A secret has letters and digits, and is no file.
    sign === "=" || (/\d/.test(value) && /[a-z]/i.test(value) && !/\/|\.[a-z]{1,4}\b/.test(value))
      ? [[name.replaceAll("-", "_"), value.replace(/[.)]+$/, "")]]
      : [],
  );
  return maskerOf([...typed, ["", text]])(secretMasker(process.env)(text)).replace(WELL_KNOWN_KEY, MASK);
}

function maskerOf(variables: [name: string, value: string | undefined][]): (text: string) => string {
  const masks = new Map<string, string>();
  for (const [name, value = ""] of variables) {
    for (const [, , password] of credentialsIn(value)) {
      // Within its URL, even the most common password can be told from honest output.
      if (password) masks.set(`:${password}@`, `:${MASK}@`);
    }
    for (const secret of secretsOf(name, value).filter(isDistinctive).flatMap(spellings)) masks.set(secret, MASK);
  }
  if (masks.size === 0) return (text) => text;

  const pattern = new RegExp(anyOf([...masks.keys()]), "g");
  return (text) => {
    const pieces = text.replace(pattern, (secret) => masks.get(secret) ?? MASK).split(ELLIPSIS);
    const withEnd = (piece: string, index: number): string =>
      index < pieces.length - 1 ? maskCutEnd(piece, masks.keys()) : piece;
    return pieces.map((piece, index) => withEnd(index > 0 ? maskCutStart(piece, masks.keys()) : piece, index)).join("");
  };
}

/** An excerpt may stop in the middle of a secret. */
function maskCutEnd(excerpt: string, secrets: Iterable<string>): string {
  for (const secret of secrets) {
    const start = excerpt.indexOf(secret.slice(0, SHORTEST_SECRET), excerpt.length - secret.length);
    if (start !== -1 && secret.startsWith(excerpt.slice(start))) return excerpt.slice(0, start) + MASK;
  }
  return excerpt;
}

function maskCutStart(excerpt: string, secrets: Iterable<string>): string {
  for (const secret of excerpt.length < SHORTEST_SECRET ? [] : secrets) {
    const start = secret.lastIndexOf(excerpt.slice(0, SHORTEST_SECRET));
    if (start !== -1 && excerpt.startsWith(secret.slice(start))) return MASK + excerpt.slice(secret.length - start);
  }
  return excerpt;
}

function secretsOf(name: string, value: string): string[] {
  const inUrls = credentialsIn(value).map(
    ([, user = "", password]) => password ?? (user.length >= SHORTEST_URL_TOKEN ? user : ""),
  );
  const inParameters = value.includes("=") ? [...value.matchAll(SECRET_PARAMETER)].map(([, one = ""]) => one) : [];
  const capitals = name.toUpperCase();
  const isSecret = SECRET_NAME.test(capitals) && !ABOUT_A_SECRET.test(capitals);
  // A key of several lines may be shown in part, or indented.
  const lines = isSecret ? [value, ...value.split("\n")].map((line) => line.trim()) : [];
  return [
    ...inUrls,
    ...inUrls.map((secret) => unescapeUrl(secret)),
    ...inParameters,
    ...((value.includes(" ") && AUTHORIZATION.exec(value)?.slice(1)) || []),
    ...lines,
  ];
}

function credentialsIn(value: string): RegExpMatchArray[] {
  return value.includes("@") ? [...value.matchAll(URL_CREDENTIALS)] : [];
}

function isDistinctive(value: string): boolean {
  return value.length >= (PLAIN.test(value) ? SHORTEST_PLAIN_SECRET : SHORTEST_SECRET) && !PATH.test(value);
}

/** As it is, inside a JSON string, and inside a URL. */
function spellings(secret: string): string[] {
  const inUrl = new URLSearchParams({ "": secret }).toString().slice(1);
  return [secret, JSON.stringify(secret).slice(1, -1), inUrl, inUrl.replaceAll("+", "%20")];
}
