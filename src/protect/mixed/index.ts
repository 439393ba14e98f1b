import { posix } from "node:path";
import { buildFormatOf } from "./build/index.ts";
import { cmake } from "./cmake.ts";
import type { Format, Section } from "./format.ts";
import { ini } from "./ini.ts";
import { makefile } from "./make/makefile.ts";
import { manifest } from "./manifest.ts";
import { python } from "./python.ts";
import { rust } from "./rust.ts";
import { json, toml } from "./tables.ts";
import { taskFormatOf } from "./task-files.ts";
import { vitest } from "./vitest.ts";

export type { Section };

const FORMATS: Format[] = [manifest, json, toml, ini, makefile, cmake, rust, vitest, python];

/**
 * The file `current` with the section as it is in `frozen`. Null stands for an absent file.
 * A file that is unreadable, or of no known format, counts as a whole. Sources with tests in them need their parser.
 */
export function restoreSection(
  path: string,
  frozen: string | null,
  current: string | null,
  section: Section,
): string | null {
  if (withUnixLines(frozen) === withUnixLines(current)) return current;
  const format = section.targets.length > 0 ? makefile : (taskFormatOf(section) ?? formatOf(path));
  if (!format) return frozen;
  // Such a file would run by being there, with its old product code. The roll call misses its tests instead.
  if (current === null && (format === python || format === vitest)) return null;
  if (format.hasTests && ![frozen ?? "", current ?? ""].some(format.hasTests)) return current;
  if (current === null) return hasSectionChanged(path, null, frozen, section) ? frozen : null;
  return format.restore(frozen ?? format.empty, current, section, path) ?? frozen;
}

export function hasSectionChanged(
  path: string,
  frozen: string | null,
  current: string | null,
  section: Section,
): boolean {
  return restoreSection(path, frozen, current, section) !== current;
}

/** The text as `restoreSection` lays it out, for the formats that it writes anew. */
export function inRestoredLayout(path: string, text: string | null): string | null {
  const codec = formatOf(path)?.codec;
  const table = text !== null && codec?.read(text);
  return codec && table ? codec.write(table) : text;
}

/** Whether a source file holds tests beside the product's code. */
export function hasInlineTests(path: string, text: string): boolean {
  return formatOf(path)?.hasTests?.(text) ?? false;
}

/** Whether a file has anything in the section. No source is parsed for this. */
export function hasSection(path: string, text: string | null, section: Section): boolean {
  return (taskFormatOf(section) ?? formatOf(path))?.hasTests
    ? hasInlineTests(path, text ?? "")
    : hasSectionChanged(path, null, text, section);
}

export function formatOf(path: string): Omit<Format, "name"> | undefined {
  const name = posix.basename(path);
  return FORMATS.find((format) => format.name.test(name)) ?? buildFormatOf(name);
}

function withUnixLines(text: string | null): string | undefined {
  return text?.replaceAll("\r\n", "\n");
}
