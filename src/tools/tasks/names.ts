import type { Effect } from "./types.ts";

/** What the names of tasks and verbs mean in any tool. Only whole words count. */

const BUILD_WORDS = ["build", "compile", "bundle", "generate", "codegen"];
const SERVER_TASK = /^(?:dev|start|serve|preview|watch|storybook)(?::(?!test|check).+)?$/;
const SERVER_VERBS = ["serve", "dev", "start", "runserver", "phx.server"];
const RELEASE_VERBS = ["deploy", "upload", "publish", "release"];
const CHORE = /^(?:\w+-)?(?:up|down|install|setup|clean)$/;
const EDITING_FLAG = /^--(?:fix|write|update-?[sS]napshots?|snapshot-update)(?:=|$)/;
/** What may stand before a verb, as in `manage.py runserver`. After `-k` or `test` comes a test's name. */
const BEFORE_VERB = /^(?!test|-[mk]$)[\w./-]+$/;

export function effectsOfTask(name: string): (Effect | false)[] {
  return [
    SERVER_TASK.test(name) && "serves",
    name === "deploy" && "publishes",
    name === "tsc" && "builds",
    ...effectsOfWords(name.split(":")),
  ];
}

/** Targets of a makefile or its like that only set things up or tidy them. */
export function choresOf([first = ""]: string[]): (Effect | false)[] {
  return [CHORE.test(first) && "acts"];
}

/** The arguments of a program that takes verbs. */
export function effectsOfArguments(args: string[]): (Effect | false)[] {
  const [first = "", second = ""] = args[0] === "run" || args[0] === "exec" ? args.slice(1) : args;
  const serves = SERVER_VERBS.includes(first) || (SERVER_VERBS.includes(second) && BEFORE_VERB.test(first));
  const watches = args.includes("--watch") || args.includes("--watchAll");
  return [
    (serves || watches) && "serves",
    args[0] !== "exec" && RELEASE_VERBS.includes(first === "-t" ? second : first) && "acts",
    args.some((arg) => EDITING_FLAG.test(arg)) && "edits-files",
    args.includes("--build") && "builds",
  ];
}

export function effectsOfWords(words: string[]): (Effect | false)[] {
  return [
    words.some((word) => BUILD_WORDS.includes(word)) && "builds",
    words.includes("install") && "installs",
    words.includes("migrate") && "changes-services",
  ];
}
