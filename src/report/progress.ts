import { cutList, excerpt, formatDuration } from "../text.ts";
import { joinParagraphs, splitAtWidth } from "./parts/layout.ts";
import { isCapableTerminal, styleFor } from "./style.ts";
import type { Progress } from "./views.ts";

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;
const LOG_CHECK_MS = 1000;
const FIRST_NOTE_MS = 30_000;
const NOTE_EVERY_MS = 60_000;

interface Step {
  label: string;
  startedAt: number;
  nextNoteMs: number;
}

export interface ProgressDisplay {
  report(event: Progress): void;
  /** Erases what is on show. Call it before anything else is printed. */
  stop(): void;
}

/** Live lines on a terminal; elsewhere, a plain line now and then for a step that takes long. */
export function createProgress(stream: NodeJS.WriteStream): ProgressDisplay {
  const isLive = isCapableTerminal(stream);
  const steps = new Map<string, Step>();
  let timer: NodeJS.Timeout | undefined;
  let linesOnShow = 0;

  function draw(): void {
    const lines = liveLines([...steps.values()], stream);
    const erase = linesOnShow > 0 ? `\r\x1b[${linesOnShow}A\x1b[J` : "";
    stream.write(erase + lines.map((line) => `${line}\n`).join(""));
    linesOnShow = lines.length;
  }

  function note(): void {
    for (const step of steps.values()) {
      if (elapsed(step) < step.nextNoteMs) continue;
      step.nextNoteMs = elapsed(step) + NOTE_EVERY_MS;
      stream.write(joinParagraphs([[`Still running after ${formatDuration(elapsed(step))}: ${step.label}`]]));
    }
  }

  function afterEnd(): void {
    if (linesOnShow > 0) draw();
    if (steps.size > 0) return;
    clearInterval(timer);
    timer = undefined;
  }

  return {
    report(event: Progress): void {
      if (event.kind === "end") {
        steps.delete(event.key);
        afterEnd();
        return;
      }
      steps.set(event.key, { label: excerpt(event.label), startedAt: Date.now(), nextNoteMs: FIRST_NOTE_MS });
      // The first drawing waits for the timer, so that a quick step never flickers.
      timer ??= setInterval(isLive ? draw : note, isLive ? FRAME_MS : LOG_CHECK_MS).unref();
    },
    stop(): void {
      steps.clear();
      afterEnd();
    },
  };
}

function elapsed(step: Step): number {
  return Date.now() - step.startedAt;
}

/** A line that wrapped or scrolled away could not be erased, so all of them fit the screen. */
function liveLines(steps: readonly Step[], stream: NodeJS.WriteStream): string[] {
  const style = styleFor(stream);
  const columns = (stream.columns || 80) - 1;
  const lines = steps.map((step) => {
    const frame = SPINNER.charAt(Math.floor(elapsed(step) / FRAME_MS) % SPINNER.length);
    const time = elapsed(step) < 1000 ? "" : `  ${formatDuration(Math.floor(elapsed(step) / 1000) * 1000)}`;
    const room = columns - "  ⠋ …".length - time.length;
    if (room < 2) return frame;
    const [label, overflow] = splitAtWidth(step.label, room);
    return `  ${style.cyan(frame)} ${label}${overflow ? "…" : ""}${style.dim(time)}`;
  });
  return cutList(lines, Math.max(1, (stream.rows || 24) - 3));
}
