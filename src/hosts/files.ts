import { isUtf8 } from "node:buffer";
import { accessSync, constants, lstatSync, readFileSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { errorCode, UserError } from "../errors.ts";

/** Null when there is no such file. */
export function readSettings(root: string, file: string): string | null {
  const bytes = readBytes(root, file);
  if (bytes === null || isUtf8(bytes)) return bytes?.toString() ?? null;
  throw new UserError(`${file} is not UTF-8 text.`, "Save it as UTF-8, then try again.", { path: file });
}

export function readBytes(root: string, file: string): Buffer | null {
  const path = resolve(root, file);
  try {
    if (statSync(path).isFile()) return readFileSync(path);
  } catch (error) {
    const code = errorCode(error);
    if (code === "ENOENT" || code === "ENOTDIR") return null;
    throw new UserError(`${file} cannot be read (${code}).`, "Check its permissions and links.", { path: file });
  }
  throw new UserError(`${file} is not a regular file.`, "Move it out of the way, then try again.", { path: file });
}

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Where a write to the path ends up. Unlike realpath, it also follows links to what does not exist yet. */
export function followLinks(path: string): string {
  try {
    return realpathSync(path);
  } catch (error) {
    // Any other fault is reported by the read or write that meets it.
    if (errorCode(error) !== "ENOENT") return path;
    const folder = followLinks(dirname(path));
    const file = join(folder, basename(path));
    const isLink = lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink();
    return isLink ? followLinks(resolve(folder, readlinkSync(file))) : file;
  }
}

/** From the root when the path lies under it, and otherwise absolute. */
export function nameOf(root: string, path: string): string {
  const name = relative(root, path).replaceAll(sep, "/");
  return name.startsWith("../") ? path : name;
}
