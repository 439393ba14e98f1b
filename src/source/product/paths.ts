import { childrenOf, lastName, stringOf, type Term } from "../core/terms.ts";
import { type Outline, placeOf } from "./spots.ts";
import type { NamedPath } from "./types.ts";

const READS =
  /^(?:open|read\w*|load\w*|\w*glob\w*|list_?dir|iterdir|walk\w*|scandir|include_(?:str|bytes)|require\w*|import\w*|foreach|getresource\w*|lines|enumeratefiles|getfiles)$/;
const JOINS = /^(?:join|joinpath|resolve|Join|Combine|Path|of|get|File|expand_path)$/;

/** The strings that could be paths, with their pieces joined, in a file that reads files. */
export function pathsIn({ spots }: Outline): NamedPath[] {
  const reads = spots.some(
    ({ term }) => term.kind === "call" && READS.test(lastName(term).toLowerCase().replace("!", "")),
  );
  if (!reads) return [];
  return spots.flatMap((spot) => {
    const { term, parent } = spot;
    if (parent && isJoin(parent.term)) return [];
    const isUsed = parent?.term.kind === "call" || parent?.term.kind === "bind" || parent?.term.kind === "operation";
    const pieces = isJoin(term) || (isUsed && term.kind === "literal") ? piecesOf(term) : [];
    // A lone word is a path only where it is joined to one.
    const path = pieces.join("/") + (isJoin(term) && !/\.\w+$/.test(pieces.at(-1) ?? "") ? "/" : "");
    return pieces.length > 0 && /^\S*[./]\S*$/.test(path) ? [{ ...placeOf(spot), path }] : [];
  });
}

function isJoin(term: Term): boolean {
  if (term.kind === "operation") return term.operator === "/";
  const isGetter = lastName(term) === "get" && !term.at.text.startsWith("Paths");
  return term.kind === "call" && JOINS.test(lastName(term)) && !isGetter;
}

function piecesOf(term: Term): string[] {
  const text = stringOf(term);
  if (text !== undefined) return [text];
  return isJoin(term) || term.kind === "member" ? childrenOf(term).flatMap(piecesOf) : [];
}
