import { isDeepStrictEqual } from "node:util";
import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";
import { UserError } from "../../errors.ts";
import type { Entry } from "../entries/entry.ts";
import type { ManagerConfig } from "../entries/manager-configs.ts";
import { gateCommand } from "../wiring.ts";
import { fileSite, type Site } from "./target.ts";

/** The configuration of lefthook or pre-commit. It is edited by the line, so a real parser checks each edit. */
export function managerSite(root: string, { manager, file, entry }: ManagerConfig, isActive: boolean): Site {
  const checked: Entry = {
    ...entry,
    add(before, wiring) {
      const old = parse(file, before ?? "");
      if (old instanceof Error) {
        throw new UserError(
          `${file} cannot be parsed: ${old.message.split("\n")[0]}`,
          "Put it right, then try again.",
          { path: file },
        );
      }
      const after = entry.add(before, wiring);
      const edited = parse(file, after);
      const isNew = entry.find(before ?? "") === null;
      if (!(edited instanceof Error) && (!isNew || keeps(edited, old))) return after;
      const remedy = `Add a pre-commit command to it yourself that runs \`${gateCommand(wiring)}\`.`;
      throw new UserError(`${file} is laid out in a way that goalcheck cannot add to.`, remedy, { path: file });
    },
  };
  return fileSite(root, file, checked, () =>
    isActive ? null : `${manager} is not set up in this clone; run \`${manager} install\``,
  );
}

function parse(file: string, text: string): unknown {
  try {
    return file.endsWith(".toml") ? parseToml(text) : parseYaml(text, { merge: true, logLevel: "error" });
  } catch (error) {
    return error;
  }
}

/** Whether all that `old` holds is still in its place. */
function keeps(edited: unknown, old: unknown): boolean {
  if (old === null || isDeepStrictEqual(edited, old)) return true;
  return typeof old === "object" && Object.entries(old).every(([key, value]) => keeps(Object(edited)[key], value));
}
