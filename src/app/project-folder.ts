import { realpathSync } from "node:fs";
import { relative, sep } from "node:path";
import { findRepository } from "../repo/repository.ts";

/** A folder as a path from its repository's root. Outside any repository, it is a root itself. */
export function placeOf(folder: string): { root: string; folder: string } {
  const real = realpathSync(folder);
  const root = findRepository(real)?.root ?? real;
  return { root, folder: relative(root, real).split(sep).join("/") || "." };
}
