import { posix } from "node:path";
import { parseJsonTable, type Table } from "../../../json.ts";
import type { Files } from "../../../repo/files.ts";
import { escapeGlob } from "../../../repo/patterns.ts";
import { taskText } from "../files/steps.ts";
import { listAt, only, tableAt, tableFile, textAt, textsAt, without } from "../files/tables.ts";
import type { TaskFile } from "../files/types.ts";
import { matches, nearestPackage, type Package, workspacePackages } from "../packages/scripts.ts";

const ONLY_CACHES = ["cache", "inputs", "outputs", "metadata", "parallelism"];

export const projectJson: TaskFile = targetsFile("nx", "targets", ["name", "tags", "root"]);
export const nxJson: TaskFile = targetsFile("nx.json", "targetDefaults", ["plugins", "extends", "defaultProject"]);

export interface Project {
  folder: string;
  name: string;
  tags: string[];
  /** Its project.json, and the same settings in its package.json. */
  settings: Table[];
  /** Null when the folder is no package. */
  owner: Package | null;
}

function targetsFile(id: string, container: string, sharedKeys: string[]): TaskFile {
  return tableFile({
    id,
    parse: parseJsonTable,
    containers: [container],
    shared: (rest) => only(rest, sharedKeys),
    task: (name, target) => ({
      names: [name],
      needs: listAt(target, "dependsOn").map((need) => textAt(need) ?? JSON.stringify(need)),
      lines: [],
      frame: without(target, [...ONLY_CACHES, "dependsOn"]),
    }),
    admitsAnyNeed: true,
  });
}

export function projectsIn(root: string, files: Files): Project[] {
  const described = files.glob([posix.join(escapeGlob(root), "**/project.json")]).map(posix.dirname);
  const members = workspacePackages(root, [], files).map(({ folder }) => folder);
  const isRootOne = "nx" in nearestPackage(root, files).manifest;
  return [...new Set([...members, ...described, ...(isRootOne ? [root] : [])])].map((folder) => {
    const nearest = nearestPackage(folder, files);
    const owner = nearest.folder === folder ? nearest : null;
    const settings = [
      parseJsonTable(taskText(files, posix.join(folder, "project.json"))) ?? {},
      tableAt(owner?.manifest, "nx"),
    ];
    const name = [...settings, owner?.manifest].map((one) => textAt(one, "name")).find(Boolean);
    const tags = settings.flatMap((one) => textsAt(one, "tags"));
    return { folder, name: name ?? posix.basename(folder), tags, settings, owner };
  });
}

export function isChosen({ name, folder, tags }: Project, pattern: string): boolean {
  const names = [name, posix.basename(name), folder, ...tags.map((tag) => `tag:${tag}`)];
  return names.some((one) => matches(one, pattern));
}
