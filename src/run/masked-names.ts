import { MASK } from "./secrets.ts";

interface Named {
  file: string;
  name: string;
}

/** Tells apart names that are equal, as masking can make them. */
const REPEAT = / #\d+$/;

/**
 * Gives each test the name that it has in the lock, where the two differ only by a secret. That secret may be another
 * in this clone, or unknown here, or in plain sight in a lock that an earlier release wrote.
 */
export function withKnownNames<Test extends Named>(tests: Test[], known: readonly Named[]): Test[] {
  if (!tests.some(isMasked) && !known.some(isMasked)) return tests;
  const [present, expected] = [new Set(tests.map(keyOf)), new Set(known.map(keyOf))];
  const absent = known.filter((test) => !present.has(keyOf(test)));
  return tests.map((test) => {
    const index = expected.has(keyOf(test)) ? -1 : absent.findIndex((other) => isSameTest(test, other));
    const [match] = index < 0 ? [] : absent.splice(index, 1);
    return match ? { ...test, name: match.name } : test;
  });
}

function keyOf({ file, name }: Named): string {
  return `${file}\0${name}`;
}

function isMasked({ name }: Named): boolean {
  return name.includes(MASK);
}

function isSameTest(one: Named, other: Named): boolean {
  return one.file === other.file && (covers(one, other) || covers(other, one));
}

/** Whether the second name is the first with its masks filled in. */
function covers(masked: Named, { name }: Named): boolean {
  const [head = "", ...rest] = masked.name.replace(REPEAT, "").split(MASK);
  const tail = rest.pop();
  const whole = name.replace(REPEAT, "");
  if (tail === undefined || !whole.startsWith(head)) return false;
  let position = head.length;
  for (const piece of rest) {
    const start = whole.indexOf(piece, position);
    if (start < 0) return false;
    position = start + piece.length;
  }
  return whole.slice(position).endsWith(tail);
}
