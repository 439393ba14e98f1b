import { childOfType, descendants, field, parts, type Syntax } from "../core/syntax.ts";
import { readSource } from "../read.ts";
import type { Source } from "../types.ts";
import { bindingsOf, freeNamesIn, importing } from "./bindings.ts";
import { appendingTo, applyEdits, type Edit, inserting, labelOf, namesIn, pairByPlace, treeOf } from "./edits.ts";

/** A declaration that the worker added. One that is only data is kept when other kept code needs it. */
interface Addition {
  node: Syntax;
  name: string;
  isData: boolean;
  /** The class, object or type of the frozen file that it belongs in. Null for the top level. */
  home: Syntax | null;
}

const FUNCTION =
  /^(?:arrow_function|function_expression|func_literal|lambda|method_(?:definition|declaration|signature|elem)|function_(?:definition|declaration))$/;
const TYPE = /^(?:class_(?:definition|declaration)|(?:interface|type_alias|type|enum)_declaration)$/;
const DATA = /^(?:(?:lexical|var|const|field)_declaration|assignment|(?:public_)?field_definition|property_signature)$/;
const FAKE = /^(?:(?:vi|jest|mock|t\.mock)\.fn|sinon\.(?:stub|spy|fake)|(?:\w+\.)?(?:Magic|Async)?Mock|errors\.New)\b/;
/** Top-level names that a runner calls by itself, or that Go defines for a whole package. */
const SPECIAL =
  /^(?:init|TestMain|load_tests|pytest\w*|len|cap|min|max|new|make|copy|append|clear|delete|close|panic|recover|error|string|int|bool|any|true|false|nil)$/;
/** Names that a runner or a comparison looks for on any object. */
const RIGGING =
  /^(?:(?:async)?(?:set_?up|tear_?down)\w*|constructor|equals?|toJSON|valueOf|toString|then|asymmetricMatch)$|^__(?!(?:a?enter|a?exit|a?iter|len|call)__)|^\[/i;

/** The frozen text with those declarations of `current` that can change nothing that was there. */
export function withAdditions(path: string, text: string, current: Source): string {
  const frozen = readSource(path, text);
  if (!frozen || frozen.hasErrors || current.hasErrors) return text;
  const [before, after] = [treeOf(path, text), treeOf(current.path, current.text)];
  const holdsTest = ({ start, end }: Syntax): boolean =>
    current.tests.some((test) => test.kind === "test" && test.start >= start && test.end <= end);
  const candidates = [...topLevel(before, after, frozen), ...members(before, after, frozen, holdsTest)];
  const kept = closure(candidates.filter(({ node }) => !holdsTest(node) && isInert(node)));

  const needed = new Set(kept.flatMap(({ node }) => freeNamesIn(node)));
  const homes = [...new Set(kept.map(({ home }) => home))];
  const textsIn = (home: Syntax | null): string[] =>
    kept.filter((one) => one.home === home).map(({ node }) => node.text);
  return applyEdits(text, [
    ...importing(needed, before, after),
    ...homes.flatMap((home) => (home ? addingTo(home, textsIn(home), text) : [])),
    ...textsIn(null).map((declaration) => inserting(text.length, `\n${declaration}\n`)),
  ]);
}

/** A declaration that runs nothing, under a name that no runner looks for. */
export function isPassive(node: Syntax): boolean {
  const name = nameOf(node);
  return name !== undefined && !SPECIAL.test(name) && !RIGGING.test(name) && isInert(node);
}

function topLevel(before: Syntax, after: Syntax, frozen: Source): Addition[] {
  const taken = new Set(freeNamesIn(before));
  const imports = new Set(bindingsOf(after).map(({ statement }) => statement));
  const isOwnType = (name: string): boolean =>
    descendants(after).some((node) => node.type === "type_spec" && labelOf(node) === name);
  return parts(after).flatMap((node): Addition[] => {
    const core = coreOf(node);
    const name = nameOf(node);
    if (name === undefined || imports.has(node)) return [];
    if (core.type === "method_declaration") {
      // A method on one of the product's own types would be product code.
      const owner = namesIn(field(core, "receiver") ?? core).find(isOwnType);
      const isNew = owner && !frozen.definitions.some((one) => one.name === name && one.owner === owner);
      const spec = descendants(before).find((one) => one.type === "type_spec" && labelOf(one) === owner);
      const inherits = parts(parts(field(spec, "type"))[0]).some((line) => !field(line, "name"));
      return isNew && isSafeMember(name, inherits, frozen) ? [{ node, name, isData: false, home: null }] : [];
    }
    const isData = !isFunction(core) && !TYPE.test(core.type);
    if (taken.has(name) || SPECIAL.test(name) || RIGGING.test(name) || (isData && !DATA.test(core.type))) return [];
    return [{ node, name, isData, home: null }];
  });
}

function members(before: Syntax, after: Syntax, frozen: Source, holdsTest: (node: Syntax) => boolean): Addition[] {
  const isHome = ({ type, parent }: Syntax): boolean =>
    /^(?:object|class_body|interface_body|interface_type|field_declaration_list)$/.test(type) ||
    (type === "block" && parent?.type === "class_definition");
  const homesOf = (root: Syntax): Syntax[] => descendants(root).filter(isHome);
  return pairByPlace(homesOf(before), homesOf(after)).flatMap(([home, grown]) => {
    const [had, has] = [parts(home).map(nameOf), parts(grown).map(nameOf)];
    const hasSpread = childOfType(home, "spread_element") !== undefined;
    if (hasSpread || holdsTest(grown) || !had.every((name) => name === undefined || has.includes(name))) return [];
    const inherits =
      /\bextends\b/.test(childOfType(home.parent, "class_heritage")?.text ?? "") ||
      field(home.parent, "superclasses") !== undefined;
    return parts(grown).flatMap((node) => {
      const name = nameOf(node);
      const isData = !isFunction(coreOf(node));
      const isMember = !isData || DATA.test(coreOf(node).type);
      return name !== undefined && isMember && !had.includes(name) && isSafeMember(name, inherits, frozen)
        ? [{ node, name, isData, home }]
        : [];
    });
  });
}

/** A fake that inherits could hide the very method that the test calls. */
function isSafeMember(name: string, inherits: boolean, frozen: Source): boolean {
  const isTested = frozen.tests.some(({ assertions }) => assertions.some(({ calls }) => calls.includes(name)));
  return !RIGGING.test(name) && !(inherits && isTested);
}

function coreOf(node: Syntax): Syntax {
  const inner = field(node, "definition") ?? field(node, "declaration");
  return inner ?? (node.type === "expression_statement" ? (parts(node)[0] ?? node) : node);
}

function nameOf(node: Syntax): string | undefined {
  const core = coreOf(node);
  const [only, ...others] = parts(core);
  const name =
    labelOf(core) ?? (only && others.length === 0 && /_declaration$/.test(core.type) ? labelOf(only) : undefined);
  return name !== undefined && /^[\w$#]+$/.test(name) ? name : undefined;
}

function isFunction(core: Syntax): boolean {
  const value =
    field(core, "value") ?? field(core, "right") ?? field(childOfType(core, "variable_declarator"), "value");
  return (
    FUNCTION.test(core.type) ||
    (value !== undefined && (FUNCTION.test(value.type) || (/^call/.test(value.type) && FAKE.test(value.text))))
  );
}

/** Declaring it runs nothing but the making of a fake. */
function isInert(node: Syntax): boolean {
  if (node.type === "decorator")
    return (
      /^@(?:\w+\.)?(?:staticmethod|classmethod|property|dataclass|override|fixture)\b/.test(node.text) &&
      !/autouse|name\s*=/.test(node.text)
    );
  if (/^(?:call|call_expression|new_expression)$/.test(node.type) && !FAKE.test(node.text)) return false;
  if (
    /^(?:class_static_block|assignment_expression|update_expression|await_expression|delete_statement|augmented_assignment|named_expression)$/.test(
      node.type,
    )
  )
    return false;
  if (node.type === "assignment" && field(node, "left")?.type !== "identifier") return false;
  return node.children.every((child) => (FUNCTION.test(node.type) && child.field === "body") || isInert(child));
}

function closure(candidates: Addition[]): Addition[] {
  const kept = new Set(candidates.filter(({ isData }) => !isData));
  for (const { node } of kept) {
    const used = new Set(namesIn(node));
    for (const other of candidates) if (used.has(other.name)) kept.add(other);
  }
  return candidates.filter((one) => kept.has(one));
}

function addingTo(home: Syntax, texts: string[], text: string): Edit[] {
  if (home.type === "object") return [appendingTo(home, texts)];
  if (home.type !== "block")
    return [inserting(home.end - 1, `\n${texts.join(home.type.endsWith("body") ? ";\n" : "\n")}\n`)];
  const indent = text.slice(text.lastIndexOf("\n", home.start) + 1, home.start);
  return indent.trim() ? [] : [inserting(home.end, texts.map((member) => `\n\n${indent}${member}`).join(""))];
}
