const ARGUMENTS = String.raw`(?:\((?:[^()]|\([^()]{0,200}\)){0,400}\))`;

/** Each mark that switches a test off. Taking it out leaves a test that runs. */
const SKIP_MARK = new RegExp(
  [
    String.raw`^[ \t]*@(?:pytest\.mark\.|unittest\.)?(?:skip|skipif|skipIf|skipUnless|xfail|expectedFailure)\b${ARGUMENTS}?[ \t]*\r?\n`,
    String.raw`^[ \t]*(?:t\.Skip(?:f|Now)?|pytest\.skip|self\.skipTest|this\.skip)${ARGUMENTS};?[ \t]*\r?\n`,
    String.raw`^[ \t]*#\[ignore[^\]\n]{0,200}\][ \t]*\r?\n`,
    String.raw`\.(?:skip|todo|fails|failing)(?=[.(])`,
    String.raw`\bx(?=(?:it|test|describe)[ (])`,
    String.raw`\{\s{0,9}(?:skip|todo):[^{}\n]{0,200}\},\s?`,
  ].join("|"),
  "gm",
);
const CONTEXT = 120;

/**
 * A frozen test file with the skips that the worker has lifted taken out, and nothing else changed. Switching a test
 * on raises the bar, so it should be the frozen body of that test that has to pass.
 */
export function withSkipsLifted(frozen: string, current: string): string {
  const present = squeeze(current);
  return frozen.replace(SKIP_MARK, (mark: string, offset: number) => {
    const before = squeeze(frozen.slice(frozen.lastIndexOf("\n", offset) + 1, offset)).slice(-CONTEXT);
    const end = offset + mark.length;
    const [line = ""] = frozen
      .slice(end, end + CONTEXT)
      .trimStart()
      .split(/\n|=>/);
    const after = squeeze(line);
    return !present.includes(before + squeeze(mark) + after) && present.includes(before + after) ? "" : mark;
  });
}

/** A formatter may have changed the spacing and the quotes. */
function squeeze(text: string): string {
  return text.replace(/\s+/g, "").replaceAll("'", '"');
}
