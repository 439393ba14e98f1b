import { posix } from "node:path";
import { isProse, isSource } from "../protect/file-types.ts";

const NOTICE = /(?:^|\/)(?:LICEN[CS]E|COPYING|NOTICE|AUTHORS|CONTRIBUTORS|CODEOWNERS)(?:[-.][\w.]{1,20})?$/;

/** Whether a file is, by its name, written for people alone. */
export function isDocument(path: string): boolean {
  return isProse(path) || (NOTICE.test(path) && !isSource(path));
}

/** The texts by which code, and by which a setting or a command, could lead a check to these documents. */
export function cluesTo(documents: string[]): { inCode: string[]; anywhere: string[] } {
  const extensions = documents.map(posix.extname).filter(Boolean);
  const folders = documents.flatMap((path) => path.split("/").slice(0, -1));
  const quoted = (word: string): string[] => ['"', "'", "`"].map((quote) => quote + word);
  const closed = (word: string): string[] => ['"', "'", "`"].map((quote) => word + quote);
  return {
    inCode: [
      ...documents.flatMap((path) => closed(posix.basename(path))),
      ...extensions.flatMap((extension) => [...quoted(extension), ...closed(`}${extension}`), `\\${extension}`]),
      ...folders.flatMap((folder) => [...quoted(`${folder}/`), `"${folder}"`, `'${folder}'`, ...closed(`/${folder}`)]),
    ],
    anywhere: [...extensions.map((extension) => `*${extension}`), "doctest"],
  };
}
