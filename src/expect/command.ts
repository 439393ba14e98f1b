import { parseShell } from "../shell/parse.ts";
import {
  allCommands,
  allLists,
  allPipelines,
  argvOf,
  type Command,
  type Pipeline,
  partsOf,
  stepsOf,
} from "../shell/syntax.ts";
import * as utility from "../shell/utilities.ts";
import { effectsOf, shellTextsOf } from "../tools/tasks/effects.ts";
import { kindsOfToolsIn } from "../tools/tasks/mentions.ts";

/** What the wording of a command says about how its expectation is meant. */
export interface CommandTraits {
  text: string;
  /** Each program with its arguments, in the order they are written. */
  calls: string[][];
  /** A step runs only if the one before it has passed. */
  isChain: boolean;
  /** The exit codes by which the command's search says that it found nothing; empty when it ends in no search. */
  noMatchCodes: number[];
  /** The search is the last stage, so exit 0 means a match even when nothing is printed. */
  exitsByMatch: boolean;
  /** It turns a failed search into a success, as `! grep` does. */
  negatesSearch: boolean;
  /** It prints a count, as `grep -c` and `wc -l` do. */
  tallies: boolean;
  echoesExitCode: boolean;
  /** It prints a value, and exits 0 whatever that is. */
  printsValue: boolean;
  /** It lists what is amiss, and exits 0 whatever it lists. */
  listsChanges: boolean;
  /** It answers by its exit code alone, as `test` and `grep -q` do. */
  isSilent: boolean;
  /** A runner, linter or build tool, whose exit code is its verdict. */
  isTool: boolean;
  namesTestRunner: boolean;
  /** The rules that the release which froze the command did not have. */
  unknownRules?: string[];
}

const XARGS_FAILURE = 123;
/** At the end of a pipe, these only shorten what another program says, and its exit code stands. */
const PASSES_ON = ["cat", "head", "tail"];

export function traitsOf(command: string): CommandTraits {
  const { pipelines } = parseShell(command);
  const calls = allCommands(pipelines).map(argvOf);
  const terminators = allPipelines(pipelines).map(({ terminator }) => terminator);
  const final = stepsOf(pipelines).findLast(({ stages }) => !stages.every(utility.isTrue));
  const stages = final?.stages.flatMap(finalStagesOf) ?? [];
  const lastStage = stages.findLast((stage) => !isTrimmer(argvOf(stage)));
  const last = argvOf(lastStage);
  const piped = final?.isNegated ? [] : stages.map(argvOf);
  const searches = piped.some(utility.isSearch);
  const endsInSearch = utility.isSearch(last);
  const tallies =
    utility.programOf(last) === "wc" ||
    (runsSearch(last) && utility.hasLetterFlag(last, "c", "--count", "--count-matches"));
  const tools = calls.flatMap(kindsOfToolsIn);
  const isTool = tools.length > 0;
  const onlyPrints = stages.every((stage) => utility.isPrinter(argvOf(stage)));
  return {
    text: command,
    calls,
    isChain: terminators.includes("&&"),
    noMatchCodes: piped.some(utility.isSearchByProxy) ? [1, XARGS_FAILURE] : searches ? [1] : [],
    exitsByMatch:
      searches &&
      endsInSearch &&
      !tallies &&
      !utility.hasLetterFlag(last, "L", "--files-without-match") &&
      !terminators.includes("||"),
    negatesSearch: [pipelines, ...calls.flatMap(shellTextsOf).map((text) => parseShell(text).pipelines)].some(
      negatesSearch,
    ),
    tallies,
    echoesExitCode: echoesExitCode(pipelines),
    printsValue: !isTool && utility.isPrinter(last) && (onlyPrints || !PASSES_ON.includes(utility.programOf(last))),
    listsChanges: calls.some((argv) => effectsOf(argv).includes("lists-changes")),
    isSilent: lastStage !== undefined && utility.isSilent(lastStage),
    isTool,
    namesTestRunner: tools.includes("tests"),
  };
}

export function isSearch(command: CommandTraits): boolean {
  return command.noMatchCodes.length > 0;
}

function isTrimmer(argv: string[]): boolean {
  return argv[0] === "tr" || argv.join(" ") === "xargs";
}

function runsSearch(argv: string[]): boolean {
  return utility.isSearch(argv) || utility.isSearchByProxy(argv);
}

/** A stage in brackets ends as its last pipeline does. */
function finalStagesOf(stage: Command): Command[] {
  const isBracketed = stage.kind === "subshell" || stage.kind === "group";
  return isBracketed ? (stage.body.at(-1)?.stages.flatMap(finalStagesOf) ?? []) : [stage];
}

/** A search whose failure is not the command's: it is negated, a condition, substituted, or has an `||` after it. */
function negatesSearch(pipelines: Pipeline[]): boolean {
  const commands = allCommands(pipelines);
  const hidden = [
    ...allPipelines(pipelines).filter(({ isNegated }) => isNegated),
    ...commands.flatMap(({ kind, body }) => (kind === "if" ? body.slice(0, 1) : [])),
    ...commands.flatMap(partsOf).flatMap((part) => (part.kind === "substitution" ? part.body : [])),
    ...allLists(pipelines).flatMap((list) =>
      list.slice(0, list.findLastIndex(({ terminator }) => terminator === "||") + 1),
    ),
  ];
  return allCommands(hidden).map(argvOf).some(runsSearch);
}

/** As in `./app; echo $?`. */
function echoesExitCode(pipelines: Pipeline[]): boolean {
  const [echo, ...others] = pipelines.at(-1)?.stages ?? [];
  const [program = "", ...args] = argvOf(echo);
  const isOwnStep = [";", "\n"].includes(pipelines.at(-2)?.terminator ?? "");
  return isOwnStep && others.length === 0 && ["echo", "printf"].includes(program) && /\$\? *$/.test(args.at(-1) ?? "");
}
