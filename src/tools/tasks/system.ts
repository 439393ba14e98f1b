import { allOptions, valuesOf } from "../../shell/options.ts";
import { hasLetterFlag } from "../../shell/utilities.ts";
import { shellQuote } from "../../text.ts";
import { CALL, type Hop, type TaskTool } from "./types.ts";

const BUILD_OUTPUT =
  /^(?:(?:\.\/)?(?:dist|build|out|target|coverage|tmp|node_modules|\.\w+_?cache)|\/tmp\/[\w.-]+)(?:\/[\w*-]*)?$/;

function removesSources(args: string[]): boolean {
  const isRecursive = hasLetterFlag(args, "r", "--recursive") || hasLetterFlag(args, "R");
  return isRecursive && !allOptions(args, "").operands.every((path) => BUILD_OUTPUT.test(path));
}

function followFind(args: string[]): Hop[] {
  const start = args.indexOf("-exec");
  const words = args.slice(start + 1).filter((word) => word !== ";" && word !== "+");
  return start === -1 ? [CALL] : [CALL, { kind: "shell", text: words.map(shellQuote).join(" ") }];
}

const UTILITIES: TaskTool[] = [
  { programs: /^rm$/, effects: (args) => ["acts", removesSources(args) && "deletes"] },
  { programs: /^(?:mv|cp|mkdir|touch|chmod|kill|pkill|ssh|open|export|source|\.|sleep)$/, verbs: { acts: [""] } },
  { programs: /^(?:brew|apt|apt-get)$/, verbs: { installs: [""] } },
  { programs: /^(?:mkfs(?:\.\w+)?|shred|dropdb)$/, verbs: { deletes: [""] } },
  { programs: /^dd$/, effects: (args) => [args.some((arg) => /^of=\/dev\/(?!null)/.test(arg)) && "deletes"] },
  {
    programs: /^find$/,
    follow: ({ args }) => followFind(args),
    effects: (args) => [
      args.includes("-delete") && "deletes",
      args[0]?.startsWith(".") === true && !args.includes("-exec") && "only-reports",
    ],
  },
  { programs: /^sed$/, effects: ([first]) => [first?.startsWith("-i") === true && "edits-files"] },
  { programs: /^tail$/, effects: ([first]) => [first === "-f" && "serves"] },
  {
    programs: /^curl$/,
    effects: (args) => [valuesOf(allOptions(args, "-X --request"), "-X --request").includes("DELETE") && "deletes"],
  },
  { programs: /^(?:ls|pwd|date)$/, effects: (args) => [args.length === 0 && "only-reports"] },
  { programs: /^(?:[ef]?grep|rg|cat|head|test|\[|stat|du|wc|diff|cmp|echo|printf|cd|jq|which)$/ },
];

/** The system's own programs. */
export const system: TaskTool[] = UTILITIES.map((tool) => ({ ...tool, takesNoVerbs: true }));
