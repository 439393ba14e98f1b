/** Where `install --vendor` puts goalcheck. No file there has an extension or a `#!` line, so no linter takes one up. */
export const VENDOR_FOLDER = ".goalcheck";
export const LAUNCHER = `${VENDOR_FOLDER}/goalcheck`;
export const ATTRIBUTES = `${VENDOR_FOLDER}/.gitattributes`;

const PART = /^\.goalcheck\/part-\d+$/;

export function partPath(index: number): string {
  return `${VENDOR_FOLDER}/part-${index + 1}`;
}

export function isVendored(path: string): boolean {
  return path === LAUNCHER || path === ATTRIBUTES || PART.test(path);
}
