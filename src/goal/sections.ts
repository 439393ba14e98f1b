import { markBareCommand } from "./criteria/bare.ts";
import { withoutMarks } from "./criteria/marks.ts";
import { readSentence } from "./criteria/sentence.ts";
import { anyOf, exactly, isNote, pattern, words } from "./languages/index.ts";
import { allStatements, type Block, type Heading, isStatement, type Statement } from "./markdown/blocks.ts";
import { endsWithColon, isInCapitals, splitLabel, toName } from "./markdown/prose.ts";
import { findSpans } from "./markdown/spans.ts";
import type { Layer } from "./types.ts";

export type Role =
  | "criteria"
  /** Criteria that a person checks, whatever commands they name. */
  | "manual"
  /** Criteria, if the goal has no other command. */
  | "testing"
  | "constraints"
  | "humanGates"
  /** Logs, examples and non-goals: nothing in or under them counts. */
  | "ignored"
  /** The objective, set-up steps and the like: commands there are only mentioned. */
  | "background"
  | "other";

export interface Section {
  role: Role;
  layer: Layer | null;
  /** The names of the headings above it, the nearest last. */
  headings: string[];
  /** One of those headings holds criteria. */
  isAmongCriteria?: boolean;
  blocks: Block[];
}

interface Scope extends Pick<Section, "role" | "layer"> {
  level: number;
  name: string;
}

/** A bold line or a `Label:` opens a section below every heading. */
const LABEL_LEVEL = 7;
const ROOT: Scope = { role: "other", layer: null, level: 0, name: "" };
const LAYERS = (["function", "regression", "limit"] as const).map((layer) => ({
  layer,
  name: pattern(`^${anyOf(layer)}(?: (?:criteria|checks?|layer))?(?: ?[:—–-] .*)?$`),
}));
const STEP_PREFIX = /^(?:phase|step|part|section|fase) \w{1,3}\s?[:.—–-] ?/i;
const NEVER_A_TOPIC = /log|progress|note|evid|result|summary|complet|scope|goal|\d|[^ -~]/i;
/** Its heading names a piece of the work, in any words. */
const NUMBERED_TASK = /^task \d/i;
const NAMED_GOAL = /^(?:goal|task|plan|feature|objective|meta)\b/i;

function madeOf(entry: "verification" | "testing"): RegExp {
  const word = anyOf("headingFiller", "verification", "testing");
  return pattern(`^(?=.*${anyOf(entry)})(?:${word}[ &/,+-]{0,3}){1,6}(?:(?::| [—–-]) .*)?$`);
}

/** The first that matches decides. */
const ROLES: [Role, RegExp][] = [
  ["ignored", pattern(`^(?:${anyOf("log")}(?:$|:| [—–&/-] | and | \\d)|\\d{4}-\\d\\d-\\d\\d)|${anyOf("excluded")}`)],
  ["manual", pattern(`^${anyOf("manual")}`)],
  ["humanGates", pattern(anyOf("humanGates"))],
  ["criteria", pattern(anyOf("criteria"))],
  ["criteria", madeOf("verification")],
  ["testing", madeOf("testing")],
  ["constraints", pattern(anyOf("constraints"))],
  ["background", pattern(`^${anyOf("background")}`)],
];
const ONLY_CONSTRAINTS = exactly("constraints");
const TOPIC = exactly("topic");
/** How many blocks may introduce a topic's first item. */
const LONGEST_INTRO = 2;
const ONLY_BACKGROUND = exactly("background");

export function holdsCriteria(role: Role): boolean {
  return role === "criteria" || role === "manual" || role === "testing";
}

export function roleOf(name: string): Role | null {
  if (NUMBERED_TASK.test(name)) return null;
  const topic = name.replace(STEP_PREFIX, "");
  return ROLES.find(([, names]) => names.test(topic))?.[0] ?? null;
}

export function layerOf(name: string): Layer | null {
  return LAYERS.find((entry) => entry.name.test(name))?.layer ?? null;
}

export function splitSections(blocks: Block[]): Section[] {
  const title = blocks.find((block) => block.kind === "heading");
  const sections: Section[] = [{ role: "other", layer: null, headings: [], blocks: [] }];
  let scopes: Scope[] = [];
  /** The code in the criteria so far. */
  const named = new Set<string>();

  function open(level: number, name: string, first: Block[], toScope = nestedScope): void {
    const previous = scopes.at(-1);
    const isLayerOfLabel = level === LABEL_LEVEL && layerOf(name) !== null && previous?.role === "criteria";
    scopes = scopes.filter((scope) => scope.level < level);
    const parent = (isLayerOfLabel ? previous : scopes.at(-1)) ?? ROOT;
    const scope = { level, name, ...toScope(name, parent) };
    scopes.push(scope);
    const headings = scopes.map(({ name }) => name);
    const isAmongCriteria = scopes.some(({ role }) => role === "criteria");
    sections.push({ role: scope.role, layer: scope.layer, headings, isAmongCriteria, blocks: first });
  }

  /** "Status" and "Logs" name a feature when they open with a check of their own; a log repeats the ones above. */
  function topicScope(index: number, otherwise: typeof nestedScope): typeof nestedScope {
    return (name, parent) => {
      if (!holdsCriteria(parent.role) || !TOPIC.test(name)) return otherwise(name, parent);
      const first = blocks.slice(index + 1, index + 2 + LONGEST_INTRO).find(({ kind }) => kind !== "paragraph");
      const checks = first?.kind === "item" && !isNote(first.text) ? readSentence(withoutMarks(first.text)) : [];
      const isNew = checks.some(({ command, expectation }) => command && expectation && !named.has(command));
      return isNew ? { role: parent.role, layer: parent.layer } : otherwise(name, parent);
    };
  }

  function headingScope(): Scope {
    return scopes.findLast(({ level }) => level < LABEL_LEVEL) ?? ROOT;
  }

  for (const [index, block] of blocks.entries()) {
    const current = sections.at(-1);
    if (block.kind === "heading") {
      const next = blocks[index + 1];
      const toScope = next?.kind === "item" && next.box !== null ? checklistScope : nestedScope;
      open(
        block.level,
        toName(block.text),
        headingContent(block),
        block === title && block.level === 1 ? titleScope : topicScope(index, toScope),
      );
      continue;
    }
    // A label's own section ends at the next label. Under a criteria heading, a layer goes on through its prose.
    const isUnderLabel =
      scopes.at(-1)?.level === LABEL_LEVEL &&
      current?.blocks.length !== 0 &&
      !(current?.layer && holdsCriteria(headingScope().role));
    const label =
      block.kind === "paragraph" && headingScope().role !== "ignored" ? sectionLabel(block, isUnderLabel) : null;
    if (label && !(label.content[0] === block && holdsCriteria(headingScope().role))) {
      open(LABEL_LEVEL, label.name, label.content, topicScope(index, nestedScope));
      continue;
    }
    if (isUnderLabel && current && isComplete(current, block)) open(LABEL_LEVEL, "", []);
    sections.at(-1)?.blocks.push(block);
    if (current && holdsCriteria(current.role))
      for (const { code } of allStatements([block]).flatMap(({ text }) => findSpans(text))) named.add(code);
  }
  return sections;
}

/** `Verification: npm test` says all on its line; the code that follows is the task's, not a check. */
function isComplete({ role, blocks: [first], headings }: Section, next: Block): boolean {
  const labelled = role === "criteria" && first?.kind === "item" ? splitLabel(first.text) : null;
  if (!labelled || labelled.label !== headings.at(-1) || endsWithColon(labelled.value)) return false;
  return !(isStatement(next) && words.expectedLabel.test(splitLabel(next.text)?.label ?? ""));
}

/** A title names the work, and may use any word to do so. */
function titleScope(name: string): Pick<Section, "role" | "layer"> {
  return { role: !NAMED_GOAL.test(name) && roleOf(name) === "criteria" ? "criteria" : "other", layer: null };
}

/** Under a criteria heading, boxes below "Setup" or "History" are criteria about those topics. */
function checklistScope(name: string, parent: Scope): Pick<Section, "role" | "layer"> {
  const scope = nestedScope(name, parent);
  const isTopic =
    holdsCriteria(parent.role) && /^(?:ignored|background)$/.test(scope.role) && !NEVER_A_TOPIC.test(name);
  return isTopic ? { ...scope, role: parent.role } : scope;
}

function nestedScope(name: string, parent: Scope): Pick<Section, "role" | "layer"> {
  if (parent.role === "ignored") return { role: "ignored", layer: null };
  const layer = layerOf(name);
  if (layer && (holdsCriteria(parent.role) || !/ /.test(name))) {
    const isSurelyLayer = holdsCriteria(parent.role) || !/s$|al$|ity$|功能|限制/i.test(name);
    if (isSurelyLayer) return { role: parent.role === "manual" ? "manual" : "criteria", layer };
  }
  const role = roleOf(name) ?? parent.role;
  if (!holdsCriteria(parent.role)) return { role, layer: null };
  // Under a criteria heading, a subheading is a topic of the work unless it plainly is something else.
  const isTopic =
    role === "testing" ||
    (role === "background" && !ONLY_BACKGROUND.test(name)) ||
    (role === "constraints" && !ONLY_CONSTRAINTS.test(name));
  return { role: isTopic ? parent.role : role, layer: parent.layer };
}

/** `## Max iterations: 5` and ``## Verify: `make test` `` say more than a name. */
function headingContent({ text, line }: Heading): Block[] {
  const labelled = splitLabel(text);
  if (!labelled?.value) return [];
  const isCheck = words.commandLabel.test(labelled.label) && labelled.value.startsWith("`");
  return isCheck || words.goalLineLabel.test(labelled.label)
    ? [{ kind: "item", line, text, box: null, children: [] }]
    : [];
}

function sectionLabel(paragraph: Statement, isUnderLabel: boolean): { name: string; content: Block[] } | null {
  const labelled = splitLabel(paragraph.text) ?? {
    label: toName(paragraph.text),
    value: "",
    isBold: false,
    hasColon: false,
  };
  const { label: name, value, isBold, hasColon } = labelled;
  const role = name.split(" ").length <= 8 ? roleOf(name) : null;
  if (layerOf(name) && (hasColon ? value === "" : /^(?:[—–-] |$)/.test(value))) return { name, content: [] };
  if (!hasColon && (!isBold || value !== "")) return null;
  if (words.expectedLabel.test(name)) return null;
  if (words.goalLineLabel.test(name)) return /^setup$/i.test(name) && !value ? { name, content: [paragraph] } : null;

  if (value === "")
    return role || isBold || (isUnderLabel && !words.commandLabel.test(name)) ? { name, content: [] } : null;
  if (isNote(paragraph.text) && !isInCapitals(name)) return null;
  const opens = (role !== null && role !== "ignored" && role !== "background") || isInCapitals(name);
  const isCheck = role === "criteria" && markBareCommand(value, true).includes("`");
  if (opens) return { name, content: [{ ...paragraph, kind: "item", text: isCheck ? `${name}: ${value}` : value }] };
  return isUnderLabel && isBold && !words.commandLabel.test(name) ? { name, content: [paragraph] } : null;
}
