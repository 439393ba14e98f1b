import { posix } from "node:path";
import { isDoneWord } from "../claims.ts";
import { isUnfilled } from "../criteria/marks.ts";
import { readConfiguredCheck } from "../frontmatter.ts";
import { HOUR } from "../lines/caps.ts";
import { allFromRoot } from "../lines/paths.ts";
import { allStatements, type Block } from "../markdown/blocks.ts";
import { tidy } from "../markdown/prose.ts";
import { asAmount, asFields, asText, asTexts, parseYaml } from "../markdown/yaml.ts";
import type { Origin, Part } from "../part.ts";
import type { Section } from "../sections.ts";
import { type Dialect, readDocumentsIn, readLines, within } from "./dialect.ts";
import { readPlain } from "./plain.ts";

interface Step {
  name: string;
  isFinished: boolean;
}

const CONFIG = ".cursor/goal.config.yml";
const LOCATION = /(?:^|\/)goals\/[^/]+\/goal\.md$/i;
const PLAN_HEADING = /^(?:master )?plan$/i;
const PHASE_NUMBER = /(\d+)\D*$/;

export const goalMode: Dialect = {
  name: "goal-mode",
  matches({ document: { path, frontmatter }, origin }) {
    if (!LOCATION.test(path)) return "goal_id" in frontmatter && "active_step" in frontmatter;
    return "goal_id" in frontmatter || origin.files.kind(posix.join(origin.folder, CONFIG)) === "file";
  },
  read(source) {
    const { origin, sections } = source;
    const bookkeeping = [
      ...within(origin.home, ["phases/", "time-log.json", "SESSION_TIME_REPORT.md"]),
      // `active_goal` moves; what else the config says is among the terms.
      ...within(origin.folder, ["memory/", CONFIG]),
    ];
    const steps = readSteps(sections.filter(isPlan), origin);
    const openItems = steps.filter(({ isFinished }) => !isFinished).map(({ name }) => name);
    return [
      ...readPlain({ ...source, sections: sections.filter((section) => !isPlan(section)) }),
      readConfig({ ...origin, file: posix.join(origin.folder, CONFIG) }),
      { bookkeeping, openItems, ticks: steps.length - openItems.length },
    ];
  },
};

function isPlan({ headings }: Section): boolean {
  return headings.some((name) => PLAN_HEADING.test(name));
}

function readConfig(origin: Origin): Part {
  const lines = readLines(origin, origin.file);
  const { verify, drift, budget } = parseYaml(lines.join("\n"), origin.file);
  const { max_iterations, max_hours } = asFields(budget);
  return {
    criteria: Object.values(asFields(verify)).flatMap((check) => readConfiguredCheck(check, lines, origin)),
    only: allFromRoot(asTexts(asFields(drift).allowed_paths), origin.folder),
    caps: { iterations: asAmount(max_iterations), timeMs: asAmount(max_hours, HOUR) },
  };
}

/** A phase that has a file of its own is judged by that, and any other by its row in the master plan. */
function readSteps(plan: Section[], origin: Origin): Step[] {
  const blocks = plan.flatMap((section) => section.blocks);
  const phases = readDocumentsIn(origin, posix.join(origin.home, "phases"));
  const numbers = new Set(phases.map(({ path }) => Number(PHASE_NUMBER.exec(path)?.[1])));
  const fromFiles = phases.flatMap(({ path, frontmatter, blocks }) => {
    const phase = posix.basename(path, ".md");
    const status = asText(frontmatter.status);
    const steps = readBoxes(blocks).map((step) => ({ ...step, name: `${phase}: ${step.name}` }));
    if (/^(?:skipped|cancell?ed)/i.test(status ?? "")) return [];
    return steps.length > 0 || status === null ? steps : { name: phase, isFinished: isDoneWord(status) };
  });
  return [...readRows(blocks, numbers), ...readBoxes(blocks), ...fromFiles];
}

function readBoxes(blocks: Block[]): Step[] {
  const boxes = allStatements(blocks).filter(({ box, text }) => box !== null && !isUnfilled(text));
  return boxes.map(({ text, box }) => ({ name: tidy(text), isFinished: box === "ticked" }));
}

function readRows(blocks: Block[], numbersWithFile: Set<number>): Step[] {
  return blocks.flatMap((block) => {
    const column = block.kind === "table" ? block.header.findIndex((name) => /status/i.test(name)) : -1;
    if (block.kind !== "table" || column < 0) return [];
    return block.rows.flatMap(({ cells }) => {
      const [phase = "", name = ""] = cells;
      const status = cells[column] ?? "";
      if (isUnfilled(name) || numbersWithFile.has(Number.parseInt(phase.replace(/^\D+/, ""), 10))) return [];
      return { name: tidy(`Phase ${phase}: ${name}`), isFinished: isDoneWord(status) || /✅|skipped/i.test(status) };
    });
  });
}
