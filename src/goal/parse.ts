import { posix } from "node:path";
import { UserError } from "../errors.ts";
import { type Files, NO_FILES } from "../repo/files.ts";
import { toClaims } from "./claims.ts";
import { dialectOf, specFormatOf } from "./dialects/index.ts";
import { identify } from "./identity.ts";
import { workingFolder } from "./location.ts";
import type { Block } from "./markdown/blocks.ts";
import { type Document, readDocument } from "./markdown/document.ts";
import { tidy } from "./markdown/prose.ts";
import { asText } from "./markdown/yaml.ts";
import { mergeParts } from "./part.ts";
import { holdsCriteria, splitSections } from "./sections.ts";
import { setWithdrawnAside } from "./specs/withdrawn.ts";
import type { Criterion, Goal } from "./types.ts";

const MOST_CRITERIA = 1000;
/** Far beyond what that many criteria take, so the refusal need not wait for them to be read. */
const MOST_LINES_OF_CRITERIA = 20 * MOST_CRITERIA;
const TITLE_PREFIX = /^\/?(?:goal|task)(?::| [—–-]) /i;

interface ParseOptions {
  path?: string;
  files?: Files;
  /** For a goal that was not frozen as a spec, such as by an earlier release: it is not read as one now. */
  ignoresSpecs?: boolean;
  /** The criteria in the goal's lock, which stay due if their task is cancelled. */
  due?: Criterion[];
}

/** Reads a goal in any dialect. `path` is from the repository's root; a dialect's other files come from `files`. */
export function parseGoal(source: string | Uint8Array, options: ParseOptions = {}): Goal {
  const { path = "GOAL.md", files = NO_FILES, ignoresSpecs = false, due = [] } = options;
  const document = readDocument(source, path);
  const sections = splitSections(document.blocks);
  const listed = sections.filter(({ role }) => holdsCriteria(role)).flatMap(({ blocks }) => blocks.flatMap(linesOf));
  if (listed.length > MOST_LINES_OF_CRITERIA) throw tooManyCriteria(path, listed[MOST_CRITERIA] ?? 1);

  const origin = { file: path, home: posix.dirname(path), folder: workingFolder(path, files), files };
  const format = ignoresSpecs ? undefined : specFormatOf({ document, sections, origin });
  const dialect = format ?? dialectOf({ document, sections, origin });
  const whole = mergeParts(dialect.read({ document, sections, origin }));

  const { title, wording, nearMisses, status, ticks, openItems, ...terms } = whole;
  const { criteria, ...aside } = setWithdrawnAside(identify(terms.criteria), due);
  const excess = criteria[MOST_CRITERIA];
  if (excess) throw tooManyCriteria(excess.file, excess.line);
  return {
    path,
    title: title ?? titleOf(document),
    dialect: dialect.name,
    // The goal's own file is ticked during honest work; its terms are what is frozen.
    terms: {
      folder: origin.folder,
      ...terms,
      criteria,
      frozen: terms.frozen.filter((frozen) => frozen !== path),
      ...(format && { wording: [...wording, ...aside.wording].filter(Boolean) }),
    },
    claims: toClaims(sections, whole),
    nearMisses: [...nearMisses, ...aside.nearMisses].sort((one, other) => one.line - other.line),
  };
}

function tooManyCriteria(path: string, line: number): UserError {
  const remedy = "Split it, or let one command check many things.";
  return new UserError("The goal has more than 1,000 criteria.", remedy, { path, line });
}

function linesOf(block: Block): number[] {
  if (block.kind === "code") return block.lines.map(({ number }) => number);
  if (block.kind === "table") return block.rows.map(({ line }) => line);
  return block.kind === "heading" ? [] : [block.line, ...block.children.flatMap(linesOf)];
}

function titleOf({ frontmatter, blocks }: Document): string | null {
  const heading = blocks.find((block) => block.kind === "heading");
  const written = heading?.level === 1 ? tidy(heading.text).replace(TITLE_PREFIX, "") : null;
  return asText(frontmatter.title) ?? (written || asText(frontmatter.task));
}
