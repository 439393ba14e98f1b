import type { Wiring } from "../wiring.ts";

/** goalcheck's entry in one kind of file, as pure edits of its text. Null stands for no file. */
export interface Entry {
  /** The text of the entry, or of a call of goalcheck that a person wrote in its place. */
  find(text: string): string | null;
  /** Adds or updates the entry. A person's own call of goalcheck is left as it is. */
  add(text: string | null, wiring: Wiring): string;
  remove(text: string): string | null;
}

const CALLS_GATE = /goalcheck[\w.@"']{0,20} gate\b/;

/** Whether a line of shell, YAML or TOML runs the gate. */
export function callsGate(line: string): boolean {
  return !line.trimStart().startsWith("#") && CALLS_GATE.test(line);
}

export function lineEndOf(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

export function withUnixLineEnds(text: string): string {
  return text.replaceAll("\r\n", "\n");
}

export function withFinalLineEnd(text: string): string {
  return text === "" || text.endsWith("\n") ? text : text + lineEndOf(text);
}

/** Each line keeps its end, so joining them gives the text back. */
export function splitLines(text: string): string[] {
  return text === "" ? [] : text.split(/(?<=\n)/);
}
