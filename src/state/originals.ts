import { join } from "node:path";
import { type FileId, hashNameOf, identify, isVersion, objectIdOf, typeOf } from "../repo/identity.ts";
import { readBlobs } from "../repo/objects.ts";
import { readIfThere } from "../repo/read.ts";
import type { Repository } from "../repo/repository.ts";
import { keep } from "./records.ts";
import { readableFolders, type Store } from "./store.ts";

/** Keeps a version of a file that git may never get, such as a test that was uncommitted at the freeze. */
export function keepOriginal(store: Store, id: FileId, bytes: Uint8Array): void {
  keep(store, `originals/${objectIdOf(id)}`, bytes);
}

/** The content of each of these versions that is still to be had, from the state folder or from git. */
export async function readOriginals(store: Store, repository: Repository, ids: FileId[]): Promise<Map<FileId, Buffer>> {
  const wanted = [...new Set(ids)].filter((id) => typeOf(id) !== "repository");
  const originals = new Map<FileId, Buffer>();
  for (const folder of wanted.length > 0 ? readableFolders(store) : []) {
    for (const id of wanted) {
      const bytes = readIfThere(join(folder, "originals", objectIdOf(id)));
      if (bytes && isVersion(identify(bytes, typeOf(id), hashNameOf(objectIdOf(id))), id)) originals.set(id, bytes);
    }
  }
  const missing = wanted.filter((id) => !originals.has(id));
  const blobs = await readBlobs(repository, missing.map(objectIdOf));
  for (const id of missing) {
    const bytes = blobs.get(objectIdOf(id));
    if (bytes) originals.set(id, bytes);
  }
  return originals;
}
