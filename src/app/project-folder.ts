import { findRepository } from "../repo/repository.ts";
import { pathFrom, realPath } from "../repo/spelling.ts";

/** A folder as a path from its repository's root. Outside any repository, it is a root itself. */
export function placeOf(folder: string): { root: string; folder: string } {
  const real = realPath(folder);
  const root = findRepository(real)?.root ?? real;
  return { root, folder: pathFrom(root, real) };
}
