/** What the header and progress lines say of a summary. One that they do not back may be text that a test printed. */
export type Backing = "backed" | "unbacked" | "contradicted";

/** The dots, ticks or result lines since the last summary, for a runner that announces no total. */
export class Progress {
  private marks = 0;
  private isCertain = false;

  /** An uncertain mark, such as a dot at the start of a logged line, can back a summary but not contradict one. */
  add(marks = 1, isCertain = true): void {
    this.marks += marks;
    this.isCertain ||= isCertain;
  }

  get isEmpty(): boolean {
    return this.marks === 0;
  }

  /** Judges a summary of `total` tests. One that is backed uses the marks up. */
  vouchFor(total: number): Backing {
    // Output without a line end hides the next mark, so a few may be missing from an honest run.
    if (this.marks < total) return this.isCertain && this.marks * 2 < total ? "contradicted" : "unbacked";
    this.marks = 0;
    this.isCertain = false;
    return "backed";
  }
}

/** One-letter marks at the start of a line, and whatever a test printed after them. */
export function marksOf(letters: string): RegExp {
  return new RegExp(`^([${letters}]*\\.[.${letters}]*|[${letters}]+$)(.?)`);
}
