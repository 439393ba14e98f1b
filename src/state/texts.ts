import type { Texts } from "../lock/reading.ts";
import { readRecord, writeRecord } from "./records.ts";
import { readableFolders, type Store } from "./store.ts";

/** Keeps the files that a goal was read from. Their prose may hold logs and secrets, so the lock does not have it. */
export function keepTexts(store: Store, digest: string, texts: Texts): void {
  writeRecord(store, `texts/${digest}.json`, [...texts]);
}

/** Empty when they are not here. */
export function readTexts(store: Store, digest: string): Texts {
  const read = (folder: string) => readRecord<[string, string | null][]>(folder, `texts/${digest}.json`) ?? [];
  return new Map(readableFolders(store).flatMap(read));
}
