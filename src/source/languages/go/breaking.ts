import { sha256 } from "../../../repo/digest.ts";
import type { Edit } from "../../../text.ts";
import { type Breaker, insertion } from "../../breaking/types.ts";
import { ancestor, childOfType, field, fields, parts, type Syntax } from "../../core/syntax.ts";

const IMPORTS = '; import (goalcheckErrors "errors"; goalcheckReflect "reflect")';
/** Sets a result of any type to something other than its zero. */
const SPOIL = `
func SPOIL(result interface{}, depth int) {
	value := goalcheckReflect.ValueOf(result).Elem()
	another := func(of goalcheckReflect.Type) goalcheckReflect.Value {
		made := goalcheckReflect.New(of)
		if depth < 3 { SPOIL(made.Interface(), depth+1) }
		return made
	}
	switch kind := value.Kind(); {
	case kind == goalcheckReflect.Bool: value.SetBool(true)
	case kind == goalcheckReflect.String: value.SetString("wrong")
	case kind <= goalcheckReflect.Float64: value.Set(goalcheckReflect.ValueOf(77).Convert(value.Type()))
	case kind == goalcheckReflect.Ptr: value.Set(another(value.Type().Elem()).Convert(value.Type()))
	case kind == goalcheckReflect.Slice: value.Set(goalcheckReflect.Append(value, another(value.Type().Elem()).Elem()))
	case kind == goalcheckReflect.Map:
		value.Set(goalcheckReflect.MakeMap(value.Type()))
		value.SetMapIndex(another(value.Type().Key()).Elem(), another(value.Type().Elem()).Elem())
	case kind == goalcheckReflect.Struct:
		for index := 0; index < value.NumField(); index++ {
			if one := value.Field(index); one.CanSet() { one.Set(another(one.Type()).Elem()) }
		}
	case kind == goalcheckReflect.Interface:
		if wrong := goalcheckReflect.ValueOf(goalcheckErrors.New("wrong")); wrong.Type().AssignableTo(value.Type()) { value.Set(wrong) }
	}
}
`;

/** The results are given names, so that a bare `return` yields the zero of each, whatever its type. */
export const breaks: Breaker = (node, path) => {
  const body = /^(?:function_declaration|method_declaration|func_literal)$/.test(node.type) && field(node, "body");
  if (!body || parts(body).length === 0) return undefined;
  const { names, edits } = namedResults(field(node, "result"));
  const blank = [...edits, insertion(body.start + 1, " if true { return }; ")];
  const throws = [insertion(body.start + 1, ' if true { panic("wrong") }; ')];
  const file = ancestor(node, ({ parent }) => parent === null);
  const clause = childOfType(file, "package_clause");
  if (names.length === 0 || !file || !clause) return { blank, odd: blank, throws };

  // The files of a package share their names.
  const spoil = `goalcheckSpoil${sha256(path).slice(0, 8)}`;
  const calls = names.map((name) => `${spoil}(&${name}, 0); `).join("");
  const helper = [insertion(clause.end, IMPORTS), insertion(file.end, SPOIL.replaceAll("SPOIL", spoil))];
  return { blank, throws, odd: [...edits, ...helper, insertion(body.start + 1, ` if true { ${calls}return }; `)] };
};

function namedResults(result: Syntax | undefined): { names: string[]; edits: Edit[] } {
  const [names, edits]: [string[], Edit[]] = [[], []];
  const fresh = (): string => `goalcheckResult${names.length}`;
  if (result && result.type !== "parameter_list") {
    return { names: [fresh()], edits: [insertion(result.start, `(${fresh()} `), insertion(result.end, ")")] };
  }
  for (const declaration of parts(result)) {
    const written = fields(declaration, "name");
    if (written.length === 0) {
      edits.push(insertion(declaration.start, `${fresh()} `));
      names.push(fresh());
    }
    for (const { text, start, end } of written) {
      if (text === "_") edits.push({ start, end, text: fresh() });
      names.push(text === "_" ? fresh() : text);
    }
  }
  return { names, edits };
}
