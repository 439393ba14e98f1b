type Dimension = "time" | "bytes" | "percent";

const SCALES: [Dimension, number, string][] = [
  ["time", 1e-6, "ns"],
  ["time", 1e-3, "us µs μs 微秒"],
  ["time", 1, "ms msec millis millisecond milliseconds milissegundos 毫秒"],
  ["time", 1e3, "s sec secs second seconds seg segundo segundos 秒 秒钟"],
  ["time", 6e4, "min mins minute minutes minuto minutos 分钟"],
  ["time", 3.6e6, "h hr hour hours hora horas 小时"],
  ["bytes", 1, "b byte bytes 字节"],
  ["bytes", 1e3, "kb kbytes"],
  ["bytes", 1e6, "mb"],
  ["bytes", 1e9, "gb"],
  ["bytes", 2 ** 10, "kib"],
  ["bytes", 2 ** 20, "mib"],
  ["bytes", 2 ** 30, "gib"],
  ["percent", 1, "% percent pct"],
];

/** Single letters, as `du -h` and `time` print them, mean something only beside a unit of their dimension. */
const SHORT_FORMS: Record<string, string> = { "bytes k": "kib", "bytes m": "mib", "bytes g": "gib", "time m": "min" };

/** Digits with a decimal point or comma, or with separators between thousands. */
export const NUMERAL = String.raw`\d{1,18}(?:[.,]\d{1,18}){0,5}(?:e[-+]?\d{1,3})?`;

const COMMA_THOUSANDS = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;
const DOT_THOUSANDS = /^-?[1-9]\d{0,2}(\.\d{3})+,\d+$/;

const MULTIPLIERS = new Map([
  ...["k", "K", "thousand", "mil", "千"].map((word) => [word, 1e3] as const),
  ...["M", "million", "milhão", "milhões"].map((word) => [word, 1e6] as const),
  ["万", 1e4],
  ["亿", 1e8],
]);
const POINT_BEFORE_THREE = /^-?[1-9]\d{0,2}\.\d{3}$/;
const COMMA_BEFORE_THREE = /^-?[1-9]\d{0,2},\d{3}$/;

/** What the "k" of "10k" stands for; 1 for any other word. */
export function multiplierOf(word: string): number {
  return MULTIPLIERS.get(word) ?? 1;
}

/** 1.000 is one to some and a thousand to others, and so is 1,000 to those who write the first for a thousand. */
export function isAmbiguous(numeral: string, groupsByPoint = false): boolean {
  return POINT_BEFORE_THREE.test(numeral) || (groupsByPoint && COMMA_BEFORE_THREE.test(numeral));
}

/** NaN for what only looks like a number, such as a version. */
export function toNumber(numeral: string): number {
  if (COMMA_THOUSANDS.test(numeral)) return Number(numeral.replaceAll(",", ""));
  return Number((DOT_THOUSANDS.test(numeral) ? numeral.replaceAll(".", "") : numeral).replace(",", "."));
}

function scaleOf(unit: string): [Dimension, number, string] | undefined {
  return SCALES.find(([, , names]) => names.split(" ").includes(unit.toLowerCase()));
}

export function dimensionOf(unit: string): Dimension | null {
  return scaleOf(unit)?.[0] ?? null;
}

/** A value with no known unit is taken to be in the wanted one. Null when the two measure different things. */
export function convert(value: number, unit: string, wanted: string): number | null {
  const to = scaleOf(wanted);
  const from = to && scaleOf(SHORT_FORMS[`${to[0]} ${unit.toLowerCase()}`] ?? unit);
  if (!from) return value;
  return from[0] === to[0] ? rounded((value * from[1]) / to[1]) : null;
}

/** Removes the binary noise that would put 0.07 × 100 above 7. */
export function rounded(value: number): number {
  return Number(value.toPrecision(12));
}

export function unitSuffix(unit: string): string {
  return unit === "" || unit === "%" ? unit : ` ${unit}`;
}
