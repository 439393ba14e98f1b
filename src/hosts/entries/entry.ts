import { sha256 } from "../../repo/digest.ts";
import type { Wiring } from "../wiring.ts";

/** goalcheck's entry in one kind of file, as pure edits of its text. Null stands for no file. */
export interface Entry {
  /** The text of the entry, or of a call of goalcheck that a person wrote in its place. */
  find(text: string): string | null;
  /** Adds or updates the entry. A person's own call of goalcheck is left as it is. */
  add(text: string | null, wiring: Wiring): string;
  remove(text: string): string | null;
  /** For a file that is goalcheck's as a whole: whether it is as `install` wrote it. */
  isUnedited?(text: string): boolean;
}

/** The digests of the two workflows and the skill that the first release wrote. */
const FIRST_RELEASE = [
  "8bcbe8ca53729cc91aa3f2304b15199f",
  "86bc1bad409367d4f338506ed3a894e5",
  "3c219b224e64d826326e7dd14dc9dd1a",
];

export function isFromFirstRelease(text: string): boolean {
  return FIRST_RELEASE.includes(sha256(withUnixLineEnds(text)).slice(0, 32));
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
