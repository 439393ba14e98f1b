import { launches, RUN } from "./launcher.ts";
import type { TaskTool } from "./types.ts";

const follow = launches({
  verbs: RUN,
  valued: "-C --directory -P --project -p --prefix -n --name -e --env --environment --spec --python",
  folderFlags: "-C --directory",
  hasEnvironment: true,
});

/** Poetry, pip and their like. */
export const pythonEnvironments: TaskTool[] = [
  { programs: /^(?:poetry|conda)$/, follow, verbs: { installs: ["install", "add"], publishes: ["publish"] } },
  { programs: /^(?:pdm|hatch|pipenv|pipx|rye|pixi|mamba|micromamba)$/, follow },
  { programs: /^pip3?$/, verbs: { installs: ["install"] } },
  { programs: /^venv$/, verbs: { installs: [""] } },
  { programs: /^twine$/, verbs: { publishes: ["upload"] } },
];
