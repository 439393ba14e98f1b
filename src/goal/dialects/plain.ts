import { readBody } from "../body.ts";
import { findGoalStatus } from "../claims.ts";
import { readFrontmatter } from "../frontmatter.ts";
import type { Part } from "../part.ts";
import type { Dialect, Source } from "./dialect.ts";

/** The frontmatter and the Markdown, which every other dialect builds on. */
export function readPlain({ document, sections, origin }: Source): Part[] {
  const body = readBody(sections, origin);
  const { criteria = [], ...settings } = readFrontmatter(document, origin, Boolean(body.criteria?.length));
  return [settings, body, { criteria, status: findGoalStatus(document.blocks, sections) }];
}

export const plain: Dialect = { name: "plain", matches: () => true, read: readPlain };
