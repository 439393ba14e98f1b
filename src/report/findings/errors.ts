import { shorten } from "../../text.ts";
import { code, type Wording } from "./wording.ts";

type Kinds =
  | "cannot-judge"
  | "history-missing"
  | "lock-too-new"
  | "missing-program"
  | "setup-failed"
  | "port-taken"
  | "other-checkout";

export const ERRORS: Wording<Kinds> = {
  "cannot-judge": ({ cause, remedy }) => ({ message: cause, fix: remedy }),
  "history-missing": ({ commit, isShallow }) => ({
    message: `This clone lacks commit ${commit.slice(0, 12)}, from which the work started.`,
    fix: `Fetch the history: ${code(isShallow ? "git fetch --unshallow" : `git fetch origin ${commit}`)}.`,
  }),
  "lock-too-new": ({ version }) => ({
    message: `The lock has format ${version}, from a newer version of goalcheck.`,
    fix: "Upgrade goalcheck.",
  }),
  "missing-program": ({ program }) => ({
    message: `${code(program)} is not installed, so this criterion could not be checked.`,
    fix: `Install ${code(program)}, or put it on PATH, then run goalcheck again.`,
  }),
  "setup-failed": ({ stage, command, observed, output, neverEnds }) => {
    const lastLine = output.trim().split("\n").at(-1);
    return {
      message: `${stage} ${code(command)} failed (${observed})${lastLine ? `: ${shorten(lastLine, 300)}` : "."}`,
      fix: neverEnds
        ? `If it starts a server, write ${code(`Serve: ${command} → PORT`)} instead. If it is just slow, raise \`Caps: timeout\`.`
        : `Make the ${stage} command work on this machine. It is not a fault of the work.`,
    };
  },
  "other-checkout": ({ link, checkout }) => ({
    message: `${code(link)} leads into another checkout, ${code(checkout)}, so the checks would not run this one's code.`,
    fix: "Give this work tree its own `node_modules`: remove any link of that name, and install the packages here.",
  }),
  "port-taken": ({ command, port }) => ({
    message: `Port ${port} is already taken, so the criteria would not talk to a fresh ${code(command)}.`,
    fix: `Stop the server that holds it (${code(`lsof -i :${port}`)} names it), then run goalcheck again.`,
  }),
};
