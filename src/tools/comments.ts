/** A comment, or a Rust attribute, and where it starts. */
export interface Comment {
  text: string;
  index: number;
}

const DOUBLE_QUOTED = String.raw`(?<!\\)"(?:\\.|[^"\\\n]){0,2000}"`;
const SINGLE_QUOTED = String.raw`(?<!\\)'(?:\\.|[^'\\\n]){0,2000}'`;
const CHARACTER = String.raw`'(?:\\.|[^'\\\n])'`;
const SLASH_COMMENT = String.raw`//.*|/\*[^]*?(?:\*/|$)`;
const UNESCAPED = String.raw`(?<=[^\\](?:\\\\){0,20})`;
const REGEX_LITERAL = String.raw`/(?<=(?:[(,=:!&|?[]|=>|return) ?/)(?:\\.|\[(?:\\.|[^\]\\\n]){0,100}\]|[^/\\\n[]){1,300}/`;

/** Each matches a language's comments (captured) and its strings, so that neither is mistaken for the other. */
const SCRIPT = `(${SLASH_COMMENT}|<!--[^]*?(?:-->|$))|${DOUBLE_QUOTED}|${SINGLE_QUOTED}|${REGEX_LITERAL}|[\`{}]`;
const HASH = `(#.*)|"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|${DOUBLE_QUOTED}|${SINGLE_QUOTED}`;
const GO = `(${SLASH_COMMENT})|${DOUBLE_QUOTED}|${CHARACTER}|\`[^\`]*\``;
const RUST = String.raw`(${SLASH_COMMENT}|#!?\[[^[\]]{0,1000}\])|\bb?r(#{0,9})"[^]*?(?:"\2|$)|${CHARACTER}|"[^]*?(?:${UNESCAPED}"|$)`;

const SYNTAX: Record<string, string> = {
  ".py": HASH,
  ".pyi": HASH,
  ".rb": HASH,
  ".rake": HASH,
  ".go": GO,
  ".rs": RUST,
};

/** Python tools read every `#` of a comment as a new start, as in `# type: ignore  # noqa`. */
const NEXT_HASH = /(?=#)/;
const MAX_COMMENT_LENGTH = 2000;

/** The comments of a source file. An extension that is not listed is read as JavaScript. */
export function* commentsIn(source: string, extension: string): Generator<Comment> {
  const syntax = SYNTAX[extension] ?? SCRIPT;
  const token = new RegExp(syntax, "g");
  const templateEnd = /\\[\s\S]|(`|\$\{)/g;
  /** For each open brace, whether it is the `${` of a template. */
  const braces: boolean[] = [];

  function skipTemplateText(): void {
    templateEnd.lastIndex = token.lastIndex;
    let match = templateEnd.exec(source);
    while (match && !match[1]) match = templateEnd.exec(source);
    // A backtick with no partner is text, as in JSX.
    if (!match) return;
    if (match[1] !== "`") braces.push(true);
    token.lastIndex = templateEnd.lastIndex;
  }

  for (let match = token.exec(source); match; match = token.exec(source)) {
    const { 0: whole, 1: comment, index } = match;
    if (whole === "{") braces.push(false);
    else if (whole === "`" || (whole === "}" && braces.pop())) skipTemplateText();
    else if (comment !== undefined) {
      const head = comment.slice(0, MAX_COMMENT_LENGTH);
      for (const text of syntax === HASH ? head.split(NEXT_HASH) : [head]) yield { text, index };
    }
  }
}
