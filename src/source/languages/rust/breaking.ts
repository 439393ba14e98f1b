import { type Breaker, insertion } from "../../breaking/types.ts";
import { ancestor, field, isComment, parts, type Syntax } from "../../core/syntax.ts";

/** Two values of a type. Either is null where the type's name alone does not tell how to write one. */
type Values = [blank: string | null, odd: string | null];

const UNKNOWN: Values = [null, null];
const OF_TESTS = /^#\[(?:cfg\((?:all\()?test\b|(?:\w+::)*\w*test\b)/;
const SIMPLE: [type: RegExp, values: Values][] = [
  [/^\(\)$/, ["()", "()"]],
  [/^bool$/, ["false", "true"]],
  [/^[iu](?:\d+|size)$/, ["0", "77"]],
  [/^f\d+$/, ["0.0", "77.0"]],
  [/^char$/, ["'\\0'", "'w'"]],
  [/^&(?:'\w+ )?str$/, ['""', '"wrong"']],
  [/^&(?:'\w+ )?\[[^;]*\]$/, ["&[]", null]],
  [/^(?:String|(?:\w+::)*(?:PathBuf|Cow<'\w+, ?str>)|Box<dyn [\w:]*Error\b.*)$/, ['"".into()', '"wrong".into()']],
  [/^(?:\w+::)*(?:(?:Hash|BTree)(?:Map|Set)<|VecDeque<|Duration$)/, ["Default::default()", null]],
];

export const breaks: Breaker = (node) => {
  const body = node.type === "function_item" ? field(node, "body") : undefined;
  if (!body || parts(body).length === 0 || isOfTests(node) || ancestor(node, isOfTests)) return undefined;
  const type = field(node, "return_type");
  const [blank, odd] = (type ? valuesOf(type) : ["", ""]).map((value) =>
    value === null ? undefined : [insertion(body.start + 1, ` if true { return ${value}; }`)],
  );
  return { blank, odd, throws: [insertion(body.start + 1, " if true { panic!(); }")] };
};

function valuesOf(type: Syntax | undefined): Values {
  if (!type) return UNKNOWN;
  const simple = SIMPLE.find(([pattern]) => pattern.test(type.text));
  if (simple) return simple[1];
  if (type.type === "tuple_type") {
    const items = parts(type).map(valuesOf);
    const tuple = (values: (string | null)[]) => (values.includes(null) ? null : `(${values.join(", ")},)`);
    return [tuple(items.map(([blank]) => blank)), tuple(items.map(([, odd]) => odd))];
  }
  // `fmt::Result` hides its arguments.
  if (type.text.endsWith("fmt::Result")) return ["Ok(())", "Ok(())"];
  const [[blank, odd] = UNKNOWN, [, error] = UNKNOWN] = parts(field(type, "type_arguments")).map(valuesOf);
  const name = type.type === "generic_type" ? field(type, "type")?.text.split("::").at(-1) : undefined;
  if (name === "Option") return ["None", odd && `Some(${odd})`];
  if (name === "Vec") return ["Vec::new()", odd && `vec![${odd}]`];
  if (name !== "Result") return UNKNOWN;
  return [blank && `Ok(${blank})`, error ? `Err(${error})` : odd && odd !== blank ? `Ok(${odd})` : null];
}

/** The grammar keeps an item's attributes beside it. */
function isOfTests(item: Syntax): boolean {
  const siblings = item.parent?.children ?? [];
  const above = siblings.slice(0, siblings.indexOf(item));
  const start = above.findLastIndex((node) => node.type !== "attribute_item" && !isComment(node));
  return above.slice(start + 1).some(({ text }) => OF_TESTS.test(text));
}
