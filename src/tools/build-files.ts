/**
 * What becomes of one entry of a build file when the frozen tests are tried again. A "fixed" one is put back as it was.
 * So is a "title", together with the block that it names. A "listed" one has to stay, and others may join it.
 */
export type Hold = "free" | "fixed" | "title" | "listed";

/**
 * The pattern is tried on an entry with the blocks around it: `build > plugins > plugin x > version=2` in XML, and
 * `tasks.test > exclude ( "a" )` in a script. The first rule that matches decides, and with none the entry is free.
 */
export type HoldRule = [Hold, RegExp];

export type Syntax = "xml" | "lines" | "gradle" | "starlark" | "swift" | "elixir";

export interface BuildFile {
  /** A glob for the base name. */
  file: string;
  syntax: Syntax;
  rules(file: { path: string; isNew: boolean }): HoldRule[];
}
