import type { TaskTool } from "./types.ts";

/** Servers, and the tools that deploy to them. */
export const services: TaskTool[] = [
  { programs: /^(?:uvicorn|gunicorn|nodemon|http-server|http\.server|serve|tmux)$/, verbs: { serves: [""] } },
  { programs: /^(?:flask|streamlit)$/, verbs: { serves: ["run"] } },
  { programs: /^jupyter$/, verbs: { serves: ["lab", "notebook"] } },
  { programs: /^(?:pio|platformio)$/, verbs: { serves: ["device monitor"] } },
  { programs: /^vite$/, effects: (args) => [args.length === 0 && "serves"] },
  {
    programs: /^(?:terraform|kubectl)$/,
    verbs: { publishes: ["apply"], deletes: ["destroy", "delete"], acts: ["destroy", "delete"] },
  },
  { programs: /^(?:fly|firebase|wrangler)$/, verbs: { publishes: ["deploy"] } },
];
