import type { Counts } from "../results.ts";
import type { Backing } from "./progress.ts";

/** One summary, or one start without a summary. `from` and `to` count the lines that some rule has matched. */
export interface Run {
  /** Null when the run never summed up. */
  counts: Counts | null;
  backing: Backing;
  from: number;
  to: number;
}

/** A run whose header has been read. */
export interface OpenRun {
  from: number;
  /** How many tests it announced. */
  expected: number | null;
  /** What its progress lines have shown so far. */
  seen: number;
  skipped: number;
  /** Its progress lines have reached their end. */
  isThrough: boolean;
  /** The last summary that could be its own. */
  held: Run | null;
}

/** Whether a summary belongs to an open run. */
export type Fit = "yes" | "maybe" | "no";

const MAX_RUNS = 5000;
const MAX_DEPTH = 20;
const MAX_NAMES = 20;
const MAX_NAME_LENGTH = 200;

/** What one runner's rules have found in one command's output. */
export class Tally {
  readonly runs: Run[] = [];
  readonly failures = new Set<string>();
  filesChecked: number | null = null;
  isConflicting = false;
  failedSubtests = 0;
  /** For rules that have something left to say when the output ends. */
  onEnd: (() => void) | undefined;
  private open: OpenRun[] = [];
  private readonly clock: { line: number };

  constructor(clock: { line: number }) {
    this.clock = clock;
  }

  get line(): number {
    return this.clock.line;
  }

  /** The innermost open run. */
  get current(): OpenRun | undefined {
    return this.open.at(-1);
  }

  get isNested(): boolean {
    return this.open.length > 1;
  }

  /** A header. Inside a run that has no summary yet, it starts something that one of the tests ran. */
  begin(expected: number | null = null): OpenRun {
    this.settle();
    const run = { from: this.line, expected, seen: 0, skipped: 0, isThrough: false, held: null };
    if (this.open.length < MAX_DEPTH) this.open.push(run);
    return run;
  }

  /** A summary from a runner that prints a header. It closes the innermost run that it is sure to belong to. */
  offer(counts: Counts, fit: (run: OpenRun) => Fit): void {
    const owner = this.open.findLast((run) => fit(run) === "yes");
    const run = owner ?? this.current;
    if (!run) {
      this.add(counts, "unbacked");
      return;
    }
    if (owner) this.open.length = this.open.indexOf(owner) + 1;
    if (fit(run) === "no") return;
    run.held = { counts, backing: "backed", from: run.from, to: this.line };
    if (owner || this.isNested) this.settle();
  }

  /** Takes the held summary for the real one. Only outermost runs are kept. */
  settle(): void {
    const held = this.current?.held;
    if (!held) return;
    this.open.pop();
    if (this.open.length === 0) this.keep(held);
  }

  /** A whole run at once; null for one that never summed up. */
  add(counts: Counts | null, backing: Backing = "backed", from = this.line): void {
    this.keep({ counts, backing, from, to: this.line });
  }

  /** Drops the open runs: what looked like a header was none. */
  forget(): void {
    this.open = [];
  }

  nameFailure(name: string): void {
    if (this.failures.size >= MAX_NAMES || this.isNested) return;
    // A plain slice would keep the whole piece of output alive.
    this.failures.add(Buffer.from(name.trim().slice(0, MAX_NAME_LENGTH)).toString());
  }

  end(): void {
    this.onEnd?.();
    this.settle();
    const [outermost] = this.open;
    if (outermost) this.keep({ counts: null, backing: "backed", from: outermost.from, to: outermost.from });
  }

  private keep(run: Run): void {
    if (this.runs.length < MAX_RUNS) this.runs.push(run);
    else this.isConflicting = true;
  }
}
