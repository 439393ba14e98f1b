import { expect, test } from "vitest";
import { openRepository } from "../../src/repo/repository.ts";
import { openStatIndex } from "../../src/repo/scan/stat-index.ts";
import { project, scratchFolder } from "../support/project.ts";

test("a file that changes just before it is vouched for stays a suspect", async () => {
  const repo = project({ "same.txt": "one\n", "edited.txt": "one\n", "run.sh": "true\n" });
  const index = await openStatIndex(openRepository(repo.root), repo.sh("git rev-parse HEAD"), scratchFolder());
  const suspects = async () => (await index.list([], "heeded")).suspects.map(({ path, before }) => [path, before]);
  const all = await suspects();
  expect(all.map(([path]) => path)).toEqual(["edited.txt", "run.sh", "same.txt"]);

  repo.sh("echo two > edited.txt; chmod +x run.sh; touch -t 202001010000 *");
  await index.vouchFor(["edited.txt", "run.sh", "same.txt"]);
  expect(await suspects()).toEqual(all.slice(0, 2));
});
