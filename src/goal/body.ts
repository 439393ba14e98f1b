import { countBoxes } from "./claims.ts";
import { type Entry, readItem } from "./criteria/item.ts";
import { applyLead } from "./criteria/lead.ts";
import { idOf, isUnfilled, withoutMarks } from "./criteria/marks.ts";
import { readCriteria, readLooseCriteria } from "./criteria/section.ts";
import { exactly, isNote } from "./languages/index.ts";
import { findLeftOut } from "./left-out.ts";
import { readGitDiff, readScopeSentence } from "./lines/declarations.ts";
import { readGoalLine } from "./lines/goal-line.ts";
import { fromRoot } from "./lines/paths.ts";
import { allStatements, type Block, isStatement, type Statement } from "./markdown/blocks.ts";
import { splitLabel, tidy } from "./markdown/prose.ts";
import { findNearMisses, findSetAside } from "./near-misses.ts";
import { type Draft, draft, mergeParts, type Origin, type Part } from "./part.ts";
import { holdsCriteria, type Section } from "./sections.ts";

const FULL_TEST = exactly("fullTest");
/** What an item looks like that continues a bare goal line. A criterion has an arrow too, but no address after it. */
const CONTINUATIONS: [label: RegExp, item: RegExp][] = [
  [/^(?:frozen|only|editable)$/i, /^(?!.*(?:→|: ))/s],
  [/^serve$/i, /(?:→|-+>|=>) [`<]?(?:https?:|(?:port |[\w.]*:)?\d{2,5}\b\S*$)/],
];

/** What the Markdown of a goal says, in any dialect. */
export function readBody(allSections: Section[], origin: Origin): Part {
  const parts: Part[] = [];
  const sections = allSections
    .filter(({ role }) => role !== "ignored")
    .map((section) => ({ ...section, blocks: takeGoalLines(adoptLists(section.blocks), section, origin, parts) }));

  for (const section of sections) parts.push(readSection(section, origin));
  if (!parts.some(({ criteria }) => criteria?.some(({ command }) => command !== null))) {
    // With no criteria at all, the boxes to tick are what done means.
    const takesBoxes = !parts.some(({ criteria }) => criteria?.length);
    for (const section of sections) parts.push(readLooseSection(section, takesBoxes, origin));
  }

  const body = mergeParts(parts);
  const nearMisses = [
    ...body.nearMisses,
    ...findNearMisses(sections, body.criteria, origin.file),
    ...findSetAside(allSections, body.criteria, origin.file),
  ];
  const lines = new Set([...body.criteria, ...nearMisses].map(({ line }) => line));
  const leftOut = findLeftOut([...sections, ...allSections.filter(({ role }) => role === "ignored")], lines, origin);
  const criteria = joinById(body.criteria).sort((one, other) => one.line - other.line);
  return { ...body, criteria, nearMisses: [...nearMisses, ...leftOut] };
}

/** Gives a bare `Frozen:` line the list that follows it. */
function adoptLists(blocks: Block[]): Block[] {
  const adopted: Block[] = [];
  let parent: Statement | null = null;
  let continuation: RegExp | undefined;
  for (const block of blocks) {
    if (parent && block.kind === "item" && block.box === null && continuation?.test(block.text)) {
      parent.children.push(block);
      continue;
    }
    const labelled = block.kind === "paragraph" ? splitLabel(block.text) : null;
    continuation = CONTINUATIONS.find(([label]) => labelled?.value === "" && label.test(labelled.label))?.[1];
    parent = block.kind === "paragraph" && continuation ? { ...block, children: [] } : null;
    adopted.push(parent ?? block);
  }
  return adopted;
}

/** Moves what the goal lines say into `parts`, and returns the other blocks. */
function takeGoalLines(blocks: Block[], section: Section, origin: Origin, parts: Part[]): Block[] {
  return blocks.flatMap((block): Block[] => {
    if (!isStatement(block) || isNote(block.text)) return [block];
    const labelled = splitLabel(block.text);
    if (labelled?.value && FULL_TEST.test(labelled.label)) {
      parts.push(toPart(readItem({ ...block, text: labelled.value }), { ...section, layer: null }, origin));
      return [];
    }
    const read = readGoalLine(block, origin);
    if (read === null) return [{ ...block, children: takeGoalLines(block.children, section, origin, parts) }];
    if (read !== "unread") {
      parts.push(read);
      // An empty item keeps the line's place, so that prose appended after it is still seen to follow a list.
      return holdsCriteria(section.role) ? [{ ...block, kind: "item", text: "", box: null, children: [] }] : [];
    }
    if (labelled?.value) {
      const reason = `The words after "${labelled.label}:" are prose. Put each path or command in backticks.`;
      parts.push({ nearMisses: [{ file: origin.file, line: block.line, text: tidy(block.text), reason }] });
    }
    // As an item it still asks something of the work; a set-up step does not.
    return block.kind === "item" && !/^(?:setup|teardown)$/i.test(labelled?.label ?? "") ? [block] : [];
  });
}

function readSection(section: Section, origin: Origin): Part {
  const { role, blocks } = section;
  if (role === "criteria" || role === "manual") return toPart(readCriteria(blocks), section, origin);
  if (role !== "constraints" && role !== "humanGates") return {};

  const statements = allStatements(blocks.filter((block) => isStatement(block) && !isNote(block.text)));
  const hasItems = statements.some(({ kind }) => kind === "item");
  // Prose after the list, or after the first paragraph, may be a log that the worker appended.
  const stated = statements.filter(
    ({ kind, text }, index) => (hasItems ? kind === "item" : index === 0) && !isNote(text),
  );
  const texts = stated.filter(({ text }) => !isUnfilled(text)).map(({ text }) => withoutMarks(text));
  if (role === "humanGates") return { humanGates: texts };
  return mergeParts(
    texts.map((text) => {
      const scope = readScopeSentence(text, origin);
      return { ...scope?.part, constraints: scope?.isWhole ? [] : [text] };
    }),
  );
}

function readLooseSection(section: Section, takesBoxes: boolean, origin: Origin): Part {
  if (section.role === "other") return toPart(readLooseCriteria(section.blocks, takesBoxes), section, origin);
  const entries = section.role === "testing" ? readCriteria(section.blocks) : [];
  return (takesBoxes && countBoxes(section.blocks).all > 0) || entries.some(({ command }) => command !== null)
    ? toPart(entries, section, origin)
    : {};
}

function toPart(entries: Entry[], { role, layer }: Section, origin: Origin): Part {
  const parts = entries.map(({ folder, ...entry }): Part => {
    const scope = entry.command === null ? readScopeSentence(entry.text, origin) : null;
    const declared = entry.command === null ? null : readGitDiff(entry.command, entry.expectation, origin);
    if (declared || scope?.isWhole) return declared ?? scope?.part ?? {};

    const place = folder ? fromRoot(folder, origin.folder)?.replace(/\/$/, "") : origin.folder;
    const isManual = role === "manual" || place === undefined;
    const criterion = draft({
      file: origin.file,
      layer,
      ...entry,
      folder: place === origin.folder ? null : (place ?? null),
    });
    return { ...scope?.part, criteria: [isManual ? { ...criterion, command: null, expectation: "" } : criterion] };
  });
  return mergeParts(parts);
}

/** "C1: tests pass" and the table's row for C1 are one criterion, with the item's words and the row's command. */
function joinById(criteria: Draft[]): Draft[] {
  const firsts = new Map<string | null, Draft>();
  for (const criterion of criteria.toReversed()) firsts.set(idOf(criterion.text), criterion);
  firsts.delete(null);

  const replaced = new Set<Draft>();
  const joined = criteria.flatMap((criterion) => {
    const item = firsts.get(idOf(criterion.text));
    const isRow = criterion.text.includes(" Command: ");
    if (!item || item.line === criterion.line || item.command !== null || criterion.command === null || !isRow)
      return criterion;
    replaced.add(item);
    const row = { ...criterion, line: item.line, layer: item.layer ?? criterion.layer, text: item.text };
    const { checks, unsettled } = applyLead(item.text, [row]);
    return [...checks, ...unsettled.map((text) => ({ ...item, text }))];
  });
  return joined.filter((criterion) => !replaced.has(criterion));
}
