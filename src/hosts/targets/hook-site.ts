import { isUtf8 } from "node:buffer";
import { existsSync } from "node:fs";
import { posix, resolve } from "node:path";
import { UserError } from "../../errors.ts";
import { DISPLACED_HOOK, DISPLACED_HOOK_CALLER, isShellScript, shellHookEntry } from "../entries/shell-hook.ts";
import { isExecutable, readBytes } from "../files.ts";
import { type Change, fileSite, type Site } from "./target.ts";

/** The script that git itself runs. One that cannot take a line of shell moves aside, and runs after the gate. */
export function hookSite(root: string, file: string): Site {
  const displaced = posix.join(posix.dirname(file), DISPLACED_HOOK);
  const isEnabled = (): boolean => isExecutable(resolve(root, file));
  const site = fileSite(root, file, shellHookEntry, () => (isEnabled() ? null : "the hook is not executable"));

  function isForeign(): boolean {
    const bytes = readBytes(root, file);
    return bytes !== null && !(isUtf8(bytes) && isShellScript(bytes.toString()));
  }

  function find(): string | null {
    return isForeign() ? null : site.find();
  }

  return {
    ...site,
    find,
    install(wiring) {
      // Making a disabled hook executable would switch its other commands back on.
      const isDisabled = existsSync(resolve(root, file)) && !isEnabled() && find() === null;
      if (!isForeign() && !isDisabled) return site.install(wiring).map((edit) => ({ ...edit, makesExecutable: true }));
      if (existsSync(resolve(root, displaced))) {
        throw new UserError(`${file} has to move to ${displaced}, which exists.`, "Remove one of the two.", {
          path: file,
        });
      }
      const after = shellHookEntry.add(DISPLACED_HOOK_CALLER, wiring);
      return [
        { kind: "move", file, to: displaced },
        { kind: "edit", file, before: null, after, makesExecutable: true },
      ];
    },
    remove(): Change[] {
      const changes = isForeign() ? [] : site.remove();
      const isOnlyCaller = changes.some((change) => change.kind === "edit" && change.after === DISPLACED_HOOK_CALLER);
      return isOnlyCaller && existsSync(resolve(root, displaced))
        ? [{ kind: "move", file: displaced, to: file }]
        : changes;
    },
  };
}
