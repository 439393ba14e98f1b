import { childOfType, type Syntax } from "../../core/syntax.ts";
import { readFragment } from "./fragments.ts";

/** Fenced code in documentation, which rustdoc compiles. */
export interface Example {
  /** The words after the fence, such as `should_panic`. */
  tags: string[];
  body: Syntax;
}

const PREFIX = /^[ \t]*(?:\/\/[/!]|\/\*[*!]|\*(?!\/))?[ \t]*(?:#(?= |\r?$))?/;
const FENCE = /^(?:```+|~~~+)(.*)/;
const RUST_TAG = /^(?:rust|should_panic|no_run|compile_fail|ignore[\w-]*|edition\d+|E\d+|test_harness)$/;

const found = new WeakMap<Syntax, Map<Syntax, Example[]>>();

export function isDocumentation(node: Syntax): boolean {
  return childOfType(node, "outer_doc_comment_marker", "inner_doc_comment_marker") !== undefined;
}

/** Whether rustdoc tests the block that opens with these words. */
export function isRunFence(info: string): boolean {
  return (info.match(/[^\s,]+/g) ?? []).every((tag) => RUST_TAG.test(tag) && tag !== "ignore");
}

/** The examples whose fence opens in this comment. */
export function examplesAt(comment: Syntax): Example[] {
  const { parent } = comment;
  if (!parent || !/```|~~~/.test(comment.text)) return [];
  const examples = found.get(parent) ?? readExamples(parent);
  found.set(parent, examples);
  return examples.get(comment) ?? [];
}

function readExamples(parent: Syntax): Map<Syntax, Example[]> {
  const examples = new Map<Syntax, Example[]>();
  let open: { comment: Syntax; place: Syntax; tags: string[] } | null = null;
  for (const comment of parent.children) {
    if (comment.type.endsWith("_item") && comment.type !== "attribute_item") open = null;
    if (!isDocumentation(comment)) continue;
    let start = comment.start;
    for (const [index, line] of comment.text.split("\n").entries()) {
      const info = FENCE.exec(line.replace(PREFIX, ""))?.[1];
      if (info !== undefined && !open) {
        const place = { ...comment, start: start + line.length, line: comment.line + index };
        open = { comment, place, tags: info.split(/[\s,]+/).filter(Boolean) };
      } else if (info !== undefined && open) {
        const { place, tags } = open;
        const code = parent.text.slice(place.start - parent.start, start - parent.start);
        const blanked = code.replace(new RegExp(PREFIX, "gm"), (prefix) => " ".repeat(prefix.length));
        const body = tags.every((tag) => RUST_TAG.test(tag)) ? readFragment(place, blanked)?.body : undefined;
        const example = body ? [{ tags: tags.filter((tag) => tag !== "rust"), body }] : [];
        examples.set(open.comment, [...(examples.get(open.comment) ?? []), ...example]);
        open = null;
      }
      start += line.length + 1;
    }
  }
  return examples;
}
