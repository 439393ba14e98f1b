const DEEPEST_NESTING = 60;

export class Cursor {
  readonly #text: string;
  #position = 0;
  #depth = 0;

  constructor(text: string) {
    this.#text = text;
  }

  get isDone(): boolean {
    return this.#position >= this.#text.length;
  }

  /** Whether the sticky pattern matches here. */
  sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.#position;
    return pattern.test(this.#text);
  }

  /** Moves past the sticky pattern if it matches here, and gives its first group or else its whole text. */
  take(pattern: RegExp): string | null {
    pattern.lastIndex = this.#position;
    const match = pattern.exec(this.#text);
    if (!match) return null;
    this.#position += match[0].length;
    return match[1] ?? match[0];
  }

  next(): string {
    return this.#text.charAt(this.#position++);
  }

  /** Reads a nested construct. Nesting that no person writes ends the text, where it would overflow the stack. */
  nested<Item>(read: () => Item[]): Item[] {
    if (this.#depth >= DEEPEST_NESTING) {
      this.#position = this.#text.length;
      return [];
    }
    this.#depth++;
    const items = read();
    this.#depth--;
    return items;
  }
}
