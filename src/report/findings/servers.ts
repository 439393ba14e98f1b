import { shorten } from "../../text.ts";
import { code } from "./wording.ts";

/** A crash ends in a stack or a version, and names its cause further up. */
const CAUSE = /^(?!\s+at |npm ).*(?:error|exception|panic|fatal)\b[^:]{0,30}:/i;

export function serverFault({ command, observed, output }: Record<"command" | "observed" | "output", string>): string {
  const lines = output.trim().split("\n");
  const cause = lines.findLast((line) => CAUSE.test(line)) ?? lines.at(-1);
  return `The server ${code(command)} ${observed}${cause ? `: ${shorten(cause.trim(), 300)}` : "."}`;
}
