import { launches, RUN } from "./launcher.ts";
import type { TaskTool } from "./types.ts";

const OPTIONS = {
  valued: `--with --with-editable --with-requirements -w --from -p --python --extra --group --only-group --no-group
    --package --project --directory --env-file --index --index-url --config-file --cache-dir --resolution`,
  folderFlags: "--directory",
  moduleFlags: "-m --module",
  hasEnvironment: true,
} as const;

export const uv: TaskTool[] = [
  {
    programs: /^uv$/,
    follow: launches({ verbs: RUN, ...OPTIONS }, { verbs: [/^tool$/, ...RUN], ...OPTIONS }),
    verbs: { installs: ["sync", "venv", "pip install"], publishes: ["publish"] },
  },
  { programs: /^uvx$/, follow: launches(OPTIONS) },
];
