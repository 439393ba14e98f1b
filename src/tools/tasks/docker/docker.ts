import { allOptions, hasFlag } from "../../../shell/options.ts";
import { parseYamlTable, tableAt } from "../files/tables.ts";
import type { TaskTool } from "../types.ts";
import { COMPOSE_NAMES, composeOptions, followCompose } from "./compose.ts";
import { composeFile, dockerfile } from "./files.ts";

const LEAVES_RUNNING = "-d --detach --wait --exit-code-from --abort-on-container-exit --abort-on-container-failure";

export const docker: TaskTool = {
  programs: /^(?:docker|podman)(?:-compose)?$/,
  formats: [composeFile, dockerfile],
  follow: followCompose,
  verbs: { "changes-services": [""], publishes: ["push"] },
  effects(args, program) {
    const options = allOptions(program.endsWith("-compose") ? ["compose", ...args] : args, "-f --file");
    const [group, verb] = options.operands;
    return [
      verb === "prune" && "deletes",
      group === "compose" && (verb === "up" || verb === "down") && "acts",
      group === "compose" && verb === "up" && !hasFlag(options, LEAVES_RUNNING) && "serves",
    ];
  },
  detect(folder) {
    const services = tableAt(parseYamlTable(COMPOSE_NAMES.map(folder.text).find(Boolean) ?? ""), "services");
    return { tests: ["test", "tests"].find((name) => name in services)?.replace(/^/, "docker compose run --rm ") };
  },
  missesTheCopy: ({ program, args }) => (composeOptions(program, args)?.operands ?? args)[0] === "exec",
};
