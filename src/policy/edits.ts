import { posix } from "node:path";
import { isNamedAsTest } from "../protect/conventions.ts";
import { withEnablingSettings } from "../protect/enabling.ts";
import { importsOf } from "../protect/imports.ts";
import { inRestoredLayout } from "../protect/mixed/index.ts";
import { isOfTests, type RoleFinder } from "../protect/roles.ts";
import type { Files } from "../repo/files.ts";
import { isWithin, type Matcher } from "../repo/patterns.ts";
import {
  followProduct,
  hasOnlyGrown,
  type Renames,
  type Revision,
  readSource,
  renamesIn,
  seesOnlyImports,
  withSkipsLifted,
} from "../source/index.ts";
import type { Source } from "../source/types.ts";
import { groupBy } from "../text.ts";
import { type Edit, type UndoneEdit, withText } from "./facts.ts";
import { linesThatDiffer } from "./line-diff.ts";

/** A number or a letter turns up in any test, and ties it to nothing. */
const NAME_OR_TEXT = /\p{L}[\p{L}\d_]{2}/u;

export interface Project {
  /** The work tree as it stands. */
  files: Files;
  findRole: RoleFinder;
  /** What was frozen or guarded at the freeze. */
  protectedPaths: string[];
  /** The files that the runner takes up by their names. */
  loaded: string[];
  /** Tells those that it loads for the sake of others, such as `conftest.py`. */
  isSetUp: Matcher;
  /** Both sides of the product's changed sources. */
  product: Revision[];
}

type Reader = (path: string, text: string | null) => Source | null;

/** Reads both versions of each edited file, and works out the frozen version that follows the product. */
export function describeEdits(undone: UndoneEdit[], project: Project): Omit<Edit, "restoreFrom">[] {
  const renames = renamesIn(project.product);
  const tests = undone.filter(({ role }) => role === "test").map(({ change }) => change.path);
  const frozenTexts = new Map(undone.map(({ change, content }) => [change.path, asText(content?.bytes)]));
  const currentText = (path: string): string | null => asText(project.files.read(path));
  const frozenText = (path: string): string | null =>
    frozenTexts.has(path) ? (frozenTexts.get(path) ?? null) : currentText(path);
  const [readFrozen, readCurrent] = [readerOf(project, tests, frozenText), readerOf(project, tests, currentText)];

  return undone.map((edit) => {
    const { role, content } = edit;
    const { path } = edit.change;
    const [frozen, current] = [frozenText(path), currentText(path)];
    const shown = (text: string | null): string | null => (edit.isSection ? inRestoredLayout(path, text) : text);
    const unparsed = {
      ...edit,
      lines: linesThatDiffer(shown(frozen), shown(current)),
      before: null,
      after: null,
      followed: null,
      hasOnlyGrown: false,
    };
    if (role === "setting" && content !== undefined && current !== null) {
      const enabled = withEnablingSettings(path, frozen, current, {
        paths: project.protectedPaths,
        textOf: frozenText,
      });
      return enabled === null || enabled === frozen
        ? unparsed
        : { ...unparsed, followed: { path, content: withText(content, enabled) } };
    }
    const [before, after] = role === "test" ? [readFrozen(path, frozen), readCurrent(path, current)] : [null, null];
    // Half a syntax tree would show tests as gone that are only unread.
    if (before?.hasErrors || after?.hasErrors) return unparsed;
    if (!before) return { ...unparsed, after };

    const lifted = (after && reread(before, withSkipsLifted(before, after), readFrozen)) ?? before;
    const home = after ? path : (homeAfterMove(path, renames, tests) ?? path);
    const successor = after ?? readCurrent(home, currentText(home));
    const followed = followProduct(lifted, edit.isSection ? null : successor, renames);
    const isFollowed = followed !== lifted.text || home !== path;
    return {
      ...unparsed,
      content: lifted === before ? content : withText(content, lifted.text),
      before: reread(lifted, followProduct(lifted, null, renames), readFrozen),
      after,
      hasOnlyGrown: after?.effects != null && hasOnlyGrown(before, after),
      followed: isFollowed ? { path: home, content: withText(content, followed) } : null,
    };
  });
}

/** Names and literals that the changed sources had, and have no longer. */
export function removedWords(product: Revision[]): Set<string> {
  const present = new Set(product.flatMap(({ after }) => after?.mentions ?? []));
  return new Set(
    product
      .flatMap(({ before }) => before?.mentions ?? [])
      .filter((word) => !present.has(word) && NAME_OR_TEXT.test(word)),
  );
}

/** A test that lay beside the product's files goes where they went, if the worker has put it there. */
function homeAfterMove(path: string, { files }: Renames, changed: string[]): string | undefined {
  const folders = [...files]
    .filter(([from]) => posix.dirname(from) === posix.dirname(path))
    .map(([, to]) => posix.dirname(to));
  return folders
    .map((folder) => posix.join(folder, posix.basename(path)))
    .find((home) => home !== path && changed.includes(home));
}

function reread(source: Source, text: string, read: Reader): Source {
  return text === source.text ? source : (read(source.path, text) ?? source);
}

/** Reads a test file with the helpers that it can call: those that it or the runner loads, and changed ones beside it. */
function readerOf(
  { files, findRole, loaded, isSetUp }: Project,
  changed: string[],
  textOf: (path: string) => string | null,
): Reader {
  const byFolder = groupBy(changed, posix.dirname);
  const helpers = new Map<string, Source[]>();
  function helpersIn(path: string): Source[] {
    if (!helpers.has(path)) {
      const text = textOf(path);
      const source = text === null ? null : readSource(path, text);
      helpers.set(
        path,
        source && (source.inert.length > 0 || source.tests.some(({ kind }) => kind === "helper")) ? [source] : [],
      );
    }
    return helpers.get(path) ?? [];
  }
  return (path, text) => {
    if (text === null) return null;
    // A folder may hold hundreds of test files. An import that cannot be resolved still names the one that it means.
    const isInSight = (other: string): boolean =>
      !seesOnlyImports(path) || !isNamedAsTest(other) || isSetUp(other) || text.includes(posix.parse(other).name);
    const above = loaded.filter((other) => isWithin(path, posix.dirname(other)) && isInSight(other));
    const others = [
      ...new Set([...importsOf(path, text, files), ...above, ...(byFolder.get(posix.dirname(path)) ?? [])]),
    ];
    const isHelper = (other: string): boolean =>
      other !== path && posix.extname(other) === posix.extname(path) && isOfTests(findRole(other));
    return readSource(path, text, others.filter(isHelper).flatMap(helpersIn));
  };
}

function asText(bytes: Uint8Array | null | undefined): string | null {
  return bytes && !bytes.subarray(0, 8000).includes(0) ? Buffer.from(bytes).toString() : null;
}
