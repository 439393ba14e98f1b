import { GOAL_LINES, type GoalLine, type Term } from "./table.ts";

type Table = typeof GOAL_LINES;
type Field = keyof Table;
type ValueOf<Name extends Field> = ReturnType<Table[Name]["merge"]>;
type OptionalField = { [Name in Field]: undefined extends ValueOf<Name> ? Name : never }[Field];

/** What the goal lines of a whole goal say. */
export type LineValues = { [Name in Exclude<Field, OptionalField>]: ValueOf<Name> } & {
  [Name in OptionalField]?: ValueOf<Name>;
};
/** What those of one part of it say. */
export type LinePieces = { [Name in Field]?: Parameters<Table[Name]["merge"]>[0][number] };

/** The table as a list. Each entry is only ever handed values of its own field. */
export const LINES = Object.entries(GOAL_LINES) as [Field, GoalLine<unknown>][];

export const LINE_SCHEMAS = Object.fromEntries(LINES.map(([field, { schema }]) => [field, schema])) as {
  [Name in Exclude<Field, OptionalField>]: Table[Name]["schema"];
};

export function mergeLines(parts: LinePieces[]): LineValues {
  const values = LINES.map(([field, { merge }]) => {
    const pieces = parts.map((part) => part[field]).filter((piece) => piece !== undefined);
    return [field, merge(pieces)];
  });
  return Object.fromEntries(values.filter(([, value]) => value !== undefined));
}

export function termsOfLines(values: LineValues): Term[] {
  return LINES.flatMap(([field, { terms }]) => terms(values[field]));
}

/** Each line's heading and words. Lines that the goal leaves out are shown by their default, or not at all. */
export function showLines(
  values: LineValues,
  { withDefaults }: { withDefaults: boolean },
): [heading: string, lines: string[]][] {
  const shown = LINES.filter(([field, { terms }]) => withDefaults || terms(values[field]).length > 0);
  return shown.map(([field, { show }]) => show(values[field]));
}
