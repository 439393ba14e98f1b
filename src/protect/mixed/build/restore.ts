import type { Hold, HoldRule } from "../../../tools/build-files.ts";
import { uniqueKeys } from "../format.ts";
import type { Entry } from "./entry.ts";

/** An innermost entry, with the labels of the blocks around it. */
interface Setting {
  place: string;
  hold: Hold;
}

/** The text of `current` with the held entries of `frozen`: the very same text when none of them differs. */
export function restoreEntries(frozen: Entry, current: Entry, rules: HoldRule[]): string {
  const placeOf = (above: string, { label }: Entry): string =>
    above && label ? `${above} > ${label}` : above || label;

  function settingsIn(entry: Entry, above: string): Setting[] {
    const place = placeOf(above, entry);
    if (entry.entries.length > 0) return entry.entries.flatMap((inner) => settingsIn(inner, place));
    return [{ place, hold: rules.find(([, pattern]) => pattern.test(place))?.[0] ?? "free" }];
  }

  function isIntact(olds: Entry[], owns: Entry[], place: string): boolean {
    const [before = [], after = []] = [olds, owns].map((entries) => entries.flatMap((one) => settingsIn(one, place)));
    const listed = new Set(placesOf(after, "listed"));
    const isSame = placesOf(before, "fixed", "title").join("\n") === placesOf(after, "fixed", "title").join("\n");
    return isSame && placesOf(before, "listed").every((one) => listed.has(one));
  }

  function isHeldWhole(entry: Entry, above: string): boolean {
    const own = entry.entries
      .filter(({ entries }) => entries.length === 0)
      .flatMap((one) => settingsIn(one, placeOf(above, entry)));
    return own.some(({ hold }) => hold === "title") || settingsIn(entry, above).every(({ hold }) => hold === "fixed");
  }

  function restore(olds: Entry[], own: Entry, place: string): string {
    if (isIntact(olds, own.entries, place)) return own.text;
    const [oldByKey, ownByKey] = [byKey(olds), byKey(own.entries)];
    // An entry that is gone comes back after the one that it followed.
    const followers = new Map<string, string[]>([["", []]]);
    let anchor = "";
    for (const [key, old] of oldByKey) {
      if (ownByKey.has(key)) {
        anchor = key;
        followers.set(key, []);
      } else if (settingsIn(old, place).some(({ hold }) => hold !== "free")) followers.get(anchor)?.push(old.text);
    }
    const texts = [...ownByKey].flatMap(([key, entry]) => {
      const old = oldByKey.get(key);
      const isIntruder = !old && isHeldWhole(entry, place);
      return isIntruder
        ? []
        : [restore(old?.entries ?? [], entry, placeOf(place, entry)), ...(followers.get(key) ?? [])];
    });
    return own.around([...(followers.get("") ?? []), ...texts]);
  }

  return restore(frozen.entries, current, "");
}

function placesOf(settings: Setting[], ...wanted: Hold[]): string[] {
  return settings
    .filter(({ hold }) => wanted.includes(hold))
    .map(({ place }) => place)
    .sort();
}

function byKey(entries: Entry[]): Map<string, Entry> {
  const unique = uniqueKeys();
  return new Map(entries.map((entry) => [unique(entry.label), entry]));
}
