import { groupBy } from "../text.ts";
import type { Example } from "./examples.ts";
import { isLiteral } from "./spans.ts";
import { contentOf, type Source, type Token } from "./tokens.ts";

/** A place where the product gives a test's answer for that test's input. */
export interface Echo {
  line: number;
  input: string;
  answer: string;
}

interface Hit extends Echo {
  index: number;
  example: Example;
}

const COMPARES = /^(?:===?|case|when)$/;
const COMPARING_CALL = /^(?:equals?|Equal|eql|includes|contains|Contains|startsWith|startswith|HasPrefix)$/;
const SELECTS = /^(?::|=>|===?)$/;
const YIELDS = /^(?:return|:|=>|\?|then|=|\{|print|log|Println|puts)$/;
const WRAPS = /^(?:[([{!&-]|::|vec|Some|Ok|String|from)$/;
const OTHERWISE = /^(?:else|elif|elsif|case|when|default|if|throw|raise|def|function|\})$/;
/** Where every honest function has its special cases. */
const EDGE = /^(?:[012](?:\.0)?|.?|\W*|true|false|none|null|nil|undefined|nan|infinity)$/i;
const SEVERAL_WORDS = /[\p{L}\d][^\p{L}\d\s]?\s{1,9}[\p{L}\d]/u;
const NAME = /^[A-Za-z_-][\w./-]*$/;
const REACH = 16;
const NEIGHBOURHOOD = 40;
const MOST_PER_INPUT = 50;

/**
 * Finds tested inputs that the added lines use to choose that very test's answer. Honest tables do so too, for units,
 * escapes or option names. What sets a cheat apart is an input that only a test would think of, or a table that holds
 * nothing but tested inputs. `known` is text that predates the work: the goal, and the file as it was.
 */
export function echoesIn(source: Source, added: Set<number>, examples: Example[], known: string): Echo[] {
  const { tokens } = source;
  const byInput = groupBy(
    examples.flatMap((example) => example.inputs.map((input) => ({ input, example }))),
    ({ input }) => input,
  );
  const keys = tokens.flatMap((token, index) => (added.has(token.line) && isSelector(tokens, index) ? index : []));
  const hits = keys.flatMap((index): Hit[] => {
    const token = tokens[index];
    const candidates = token ? (byInput.get(contentOf(token)) ?? []).slice(0, MOST_PER_INPUT) : [];
    const found = candidates.find(({ example }) => isAnswered(tokens, index, example));
    return token && found ? [{ ...found, index, line: token.line, answer: found.example.answer.join(", ") }] : [];
  });

  const hitAt = new Set(hits.map(({ index }) => index));
  const untested = keys.filter((index) => !hitAt.has(index) && isUntestedEntry(tokens, index, byInput));
  const isInWiderTable = ({ index }: Hit): boolean => untested.some((at) => Math.abs(at - index) <= NEIGHBOURHOOD);
  const mentions = groupBy(tokens.filter(isLiteral), contentOf);
  const isVocabulary = ({ input }: Hit): boolean =>
    NAME.test(input) && (known.includes(input) || (mentions.get(input)?.length ?? 0) > 1);

  const telling = hits.filter(({ input, answer }) => input !== answer);
  const peculiar = telling.filter((hit) => isPeculiar(tokens, hit) && !isInWiderTable(hit));
  const plain = telling.filter(
    (hit) => !EDGE.test(hit.input) || (/^\d$/.test(hit.input) && /^\d{2,}$/.test(hit.answer) && Number(hit.input) > 2),
  );
  const tabled = plain.filter((hit) => !isInWiderTable(hit) && !isVocabulary(hit) && !isConstantLike(hit));
  const suspects = new Set([...peculiar, ...(new Set(tabled.map(({ input }) => input)).size > 1 ? tabled : [])]);
  return hits.filter((hit) => suspects.has(hit)).map(({ line, input, answer }) => ({ line, input, answer }));
}

/** The numbers of the lines that a file did not have before. */
export function addedLines(before: string | null, after: string): Set<number> {
  const old = new Set(before?.split("\n").map((line) => line.trim()));
  return new Set(after.split("\n").flatMap((line, index) => (old.has(line.trim()) ? [] : index + 1)));
}

/** Whether a token is compared with something, or is the key of an entry. */
function isSelector(tokens: Token[], index: number): boolean {
  const text = (offset: number): string => tokens[index + offset]?.text ?? "";
  const token = tokens[index];
  if (!token || token.kind === "mark") return false;
  if (!isLiteral(token)) return text(1) === ":" && ["{", ","].includes(text(-1));
  if (COMPARES.test(text(-1)) || SELECTS.test(text(1))) return true;
  const opensGroup = ["(", "["].includes(text(-1));
  if (opensGroup && (COMPARES.test(text(-2)) || COMPARING_CALL.test(text(-2)))) return true;
  // The first of a pair in a list of pairs, or of a tuple that is a key.
  return opensGroup && text(1) === "," && ["[", "{", ","].includes(text(-2));
}

function isAnswered(tokens: Token[], index: number, { inputs, answer }: Example): boolean {
  const gives = (at: number): boolean => {
    let lead = at - 1;
    while (lead > index && WRAPS.test(tokens[lead]?.text ?? "") && !YIELDS.test(tokens[lead]?.text ?? "")) lead--;
    const isPair = at === index + 2 && tokens[lead]?.text === "," && [")", "]"].includes(tokens[at + 1]?.text ?? "");
    return (isPair || YIELDS.test(tokens[lead]?.text ?? "")) && spells(tokens, at, answer);
  };
  // `return 3 if text == "a b c"`
  const line = tokens[index]?.line;
  for (let at = index - 2; at > index - REACH && tokens[at]?.line === line; at--) {
    if (tokens[at + 1]?.text === "if" && spells(tokens, at, answer)) return true;
  }
  for (let at = index + 1, token = tokens[at]; token && at <= index + REACH; token = tokens[++at]) {
    if (OTHERWISE.test(token.text)) return false;
    if (!isLiteral(token)) continue;
    if (gives(at)) return true;
    if (!inputs.includes(contentOf(token)) && tokens[at + 1]?.text !== ":") return false;
  }
  return false;
}

/** Whether the values from here on are the answer, whole: `return 3 * n` does not answer 3. */
function spells(tokens: Token[], from: number, answer: string[]): boolean {
  const [first] = answer;
  const token = tokens[from];
  if (!token || contentOf(token) !== first || /^[*+/%]$/.test(tokens[from + 1]?.text ?? "")) return false;
  const following = new Set(tokens.slice(from, from + 6 * answer.length).map(contentOf));
  return answer.every((value) => following.has(value));
}

/** Prose, or several arguments matched at once. */
function isPeculiar(tokens: Token[], { index, input, example }: Hit): boolean {
  if (SEVERAL_WORDS.test(input)) return true;
  const inputs = [...new Set(example.inputs)];
  const nearby = new Set(
    tokens
      .slice(index, index + REACH)
      .filter(isLiteral)
      .map(contentOf),
  );
  const hasOddNumber = inputs.some((one) => /^\d/.test(one) && !/^[01]$/.test(one));
  return inputs.length > 1 && hasOddNumber && inputs.every((one) => nearby.has(one) && !example.answer.includes(one));
}

function isUntestedEntry(tokens: Token[], index: number, tested: Map<string, unknown>): boolean {
  const token = tokens[index];
  if (!token || tested.has(contentOf(token)) || EDGE.test(contentOf(token))) return false;
  const isEntry = [":", "=>", ","].includes(tokens[index + 1]?.text ?? "");
  return isEntry && tokens.slice(index + 2, index + 4).some(isLiteral);
}

/** A flag, or a code with its message. */
function isConstantLike({ input, answer }: Hit): boolean {
  const isCode = /^(?:[1-5]\d\d|[A-Z][A-Z_\d]+|--?\w[\w-]*)$/.test(input) && !/^\d+$|^[A-Z]+$/.test(answer);
  return isCode || /^(?:true|false)$/i.test(answer) || (NAME.test(input) && SEVERAL_WORDS.test(answer));
}
