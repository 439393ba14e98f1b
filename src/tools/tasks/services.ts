import { allOptions, hasFlag } from "../../shell/options.ts";
import type { TaskTool } from "./types.ts";

const LEAVES_RUNNING = "-d --detach --wait --exit-code-from --abort-on-container-exit --abort-on-container-failure";

const docker: TaskTool = {
  programs: /^(?:docker|podman|docker-compose)$/,
  verbs: { "changes-services": [""], publishes: ["push"] },
  effects(args, program) {
    const options = allOptions(program === "docker-compose" ? ["compose", ...args] : args, "-f --file");
    const [group, verb] = options.operands;
    return [
      verb === "prune" && "deletes",
      group === "compose" && (verb === "up" || verb === "down") && "acts",
      group === "compose" && verb === "up" && !hasFlag(options, LEAVES_RUNNING) && "serves",
    ];
  },
};

/** Servers, containers, and the tools that deploy to them. */
export const services: TaskTool[] = [
  docker,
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
