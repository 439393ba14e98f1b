/** All that varies in what `install` writes. */
export interface Wiring {
  /** The folder that holds the project's own goalcheck, from the repository's root; null for the one on PATH. */
  bin: string | null;
  deadlineSeconds: number;
}

const SHORTEST_TIMEOUT_SECONDS = 600;
/** Between goalcheck's deadline and the host's time-out: enough to end the checks and answer. */
const MARGIN_SECONDS = 30;
/** A verify can run a suite four times, and a red baseline is often quicker than a green run. */
const BASELINES_PER_VERIFY = 6;

/** A path of these characters needs no quoting in a shell, JSON or YAML. */
const BIN = /(?<![\w@.+-])(?:[\w.][\w@.+-]{0,99}\/){0,9}node_modules\/\.bin/;
const DEADLINE = /--hook --deadline (\d{1,7})\b/;

export function deadlineFor(baselineMs: number | null): number {
  const minutes = Math.ceil(((baselineMs ?? 0) * BASELINES_PER_VERIFY) / 60_000) + 1;
  return Math.max(SHORTEST_TIMEOUT_SECONDS, minutes * 60) - MARGIN_SECONDS;
}

export function timeoutFor(deadlineSeconds: number): number {
  return deadlineSeconds + MARGIN_SECONDS;
}

/** A host may start in any folder of the repository. */
export function stopCommand({ bin, deadlineSeconds }: Wiring): string {
  const folder = bin ? `"$(git rev-parse --show-toplevel)"/${bin}/` : "";
  return `${folder}goalcheck verify --hook --deadline ${deadlineSeconds}`;
}

/** Git starts a hook in the root. */
export function gateCommand(bin: string | null): string {
  return `${bin ? `${bin}/` : ""}goalcheck gate`;
}

/** Reads back the wiring that a command was written with. No deadline is shorter than one that `install` would set. */
export function wiringIn(command: string): Wiring {
  const deadline = Number(DEADLINE.exec(command)?.[1] ?? 0);
  return { bin: BIN.exec(command)?.[0] ?? null, deadlineSeconds: Math.max(deadlineFor(null), deadline) };
}
