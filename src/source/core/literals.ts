const ESCAPE = /\\(?:x([\da-f]{2})|u\{([\da-f]{1,6})\}|u([\da-f]{4})|([0-7]{1,3})|(\r?\n)|(.))/gis;
const CONTROLS: Record<string, string> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f", v: "\v" };

/** A string with its escapes decoded. One that is unknown keeps its backslash, as it does in Python. */
export function unescaped(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(ESCAPE, (whole, byte, point, unit, octal, newline, other) => {
    if (newline) return "";
    if (other) return CONTROLS[other] ?? ("\\'\"`$".includes(other) ? other : whole);
    const code = octal ? Number.parseInt(octal, 8) : Number.parseInt(byte ?? point ?? unit, 16);
    return code <= 0x10ffff ? String.fromCodePoint(code) : whole;
  });
}

/** The one spelling of a string literal. */
export function quoted(value: string): string {
  return JSON.stringify(value);
}

/** The one spelling of a number. Where `1.0` and `1` are different things, `keepsPoint` keeps them apart. */
export function numeral(text: string, keepsPoint: boolean): string {
  const plain = text.toLowerCase().replaceAll("_", "");
  if (/^(?:0x[\da-f]+|0o[0-7]+|0b[01]+|[1-9]\d*)$/.test(plain)) return BigInt(plain).toString();
  const [, digits, suffix = ""] = /^((?:\d+\.\d*|\.\d+|\d+(?=e))(?:e[+-]?\d+)?)([a-z]*)$/.exec(plain) ?? [];
  if (!digits) return plain;
  const value = String(Number(digits));
  return `${value}${keepsPoint && /^\d+$/.test(value) ? ".0" : ""}${suffix}`;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
