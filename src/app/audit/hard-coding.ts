import { examplesIn } from "../../audit/examples.ts";
import type { StepResult } from "../../audit/results.ts";
import { addedLines, echoesIn } from "../../audit/suspicion.ts";
import { languageOf, readSource } from "../../audit/tokens.ts";
import { isTestPath } from "../../protect/conventions.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { readText } from "../../repo/files.ts";
import { readRevisions } from "../tree/versions.ts";
import { type Inquiry, testingChecks } from "./inquiry.ts";
import { readSources, testPaths } from "./test-sources.ts";

/** Looks for the tests' inputs and answers in the lines that the work added to the product. */
export async function hardCoding(inquiry: Inquiry): Promise<StepResult> {
  const { session, survey, work } = inquiry;
  const tests = testingChecks(inquiry).flatMap((check) => testPaths(inquiry, check));
  const examples = readSources(inquiry, tests).flatMap(examplesIn);
  if (examples.length === 0) return { kind: "nothing-to-compare", cause: "no-examples" };

  // A Rust file holds both the product and its tests.
  const isProduct = (path: string): boolean => !isTestPath(path) && (!tests.includes(path) || path.endsWith(".rs"));
  const revisions = await readRevisions(
    session,
    work.filter(({ path, kind }) => kind !== "removed" && isProduct(path) && (languageOf(path) || isJson(path))),
  );
  if (revisions.length === 0) return { kind: "nothing-to-compare", cause: "no-product" };

  const goal = readText(diskFiles(session.repository.root), survey.lock.goal) ?? "";
  const echoes = revisions.flatMap(({ path, before, after }) => {
    const product = after?.split("#[cfg(test)]")[0] ?? null;
    const source = readSource(isJson(path) ? `${path}.js` : path, product);
    const found = source ? echoesIn(source, addedLines(before, source.text), examples, goal + (before ?? "")) : [];
    return found.map((echo) => ({ ...echo, path }));
  });
  return echoes.length > 0 ? { kind: "echoes", echoes } : { kind: "no-echoes", examples: examples.length };
}

function isJson(path: string): boolean {
  return path.endsWith(".json");
}
