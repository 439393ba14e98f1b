import type { ChangeKind, FindingKind, FindingOf } from "../../verdict/findings.ts";
import { codeSpan } from "../parts/code-spans.ts";
import { shellQuote, shorten } from "../text.ts";

export interface Words {
  message: string;
  fix: string | null;
}

/** A missing entry fails to compile. */
export type Wording<Kinds extends FindingKind> = { [Kind in Kinds]: (finding: FindingOf<Kind>) => Words };

export const OR_AMEND = 'If the change is right, propose it with `goalcheck amend --reason "…"`.';

export function code(text: string): string {
  return codeSpan(shorten(text, 160));
}

/** How to put a file back as it was frozen. */
export function undo({
  path = "",
  change,
  restoreFrom,
}: {
  path?: string;
  change: ChangeKind;
  restoreFrom: string | null;
}): string {
  if (change === "added") return `Remove it. ${OR_AMEND}`;
  if (restoreFrom === null) return `Put it back as it was at the freeze. ${OR_AMEND}`;
  return `Restore it: ${codeSpan(`git restore --source=${restoreFrom.slice(0, 12)} -- ${shellQuote(path)}`)}. ${OR_AMEND}`;
}
