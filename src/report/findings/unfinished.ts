import { formatDuration, joinList, plural } from "../../text.ts";
import { serverFault } from "./servers.ts";
import { code, type Wording } from "./wording.ts";

type Kinds =
  | "out-of-scope"
  | "new-suppression"
  | "out-of-reach"
  | "open-item"
  | "no-change"
  | "program-needed"
  | "server-failed"
  | "out-of-time"
  | "cap-spent";

export const UNFINISHED: Wording<Kinds> = {
  "out-of-scope": ({ change, scope }) => ({
    message: `A file outside the scope was ${change}.`,
    fix: `Undo the changes outside the scope: the work stays inside ${joinList(scope.map(code), 6)}. If it is needed, run \`goalcheck amend PATH --reason "…"\`.`,
  }),
  "new-suppression": ({ marker, command }) => ({
    message: `A new ${code(marker)} silences ${code(command)}, which is red without it.`,
    fix: "Remove it, and fix what it hides. The owner can permit such things with `Allow: suppressions`.",
  }),
  "out-of-reach": ({ from, command }) => ({
    message: `Code with errors has moved here from ${code(from)}, and ${code(command)} does not check it here.`,
    fix: "Move it back and fix the errors, or delete it if nothing uses it.",
  }),
  "open-item": ({ item }) => ({
    message: `The plan has an open item: ${item}`,
    fix: "Finish it, and mark it as finished in the plan.",
  }),
  "no-change": () => ({
    message: "Nothing has changed since the freeze, when the criteria were allowed to pass already.",
    fix: "Do the work that the goal describes.",
  }),
  "program-needed": ({ program }) => ({
    message: `This criterion now calls ${code(program)}, which is not installed.`,
    fix: `Install ${code(program)} or do without it. If neither can be done, run \`goalcheck block --reason "…"\`.`,
  }),
  "server-failed": (failure) => ({
    message: serverFault(failure),
    fix: `Make it answer at ${code(failure.address)} and keep running. Its whole output is in ${failure.log}. A slow start needs a longer \`Caps: timeout\`.`,
  }),
  "out-of-time": ({ seconds }) => ({
    message: `The checks did not finish within the ${formatDuration(seconds * 1000)} that the hook has, so nothing is proven.`,
    fix: "Run `goalcheck verify` and fix whatever hangs. If the checks are just that slow, the owner runs `goalcheck install` again.",
  }),
  "cap-spent": ({ cap, limit }) => ({
    message: {
      iterations: `The cap of ${plural(limit, "iteration")} is spent.`,
      time: `The time cap of ${formatDuration(limit)} is spent.`,
      stall: `${plural(limit, "cycle")} in a row brought no progress.`,
    }[cap],
    fix: "The owner reads `goalcheck report`, and may renew the budget with `goalcheck approve`.",
  }),
};
