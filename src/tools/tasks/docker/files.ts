import { parseJson } from "../../../text.ts";
import { listAt, only, parseYamlTable, tableAt, tableFile, textAt, textsAt } from "../files/tables.ts";
import { type Entry, joinTexts, sharedEntry, type TaskFile } from "../files/types.ts";

/** How to reach a database or another service that the work has come to need. */
const ADDRESS = /^\w*(?:URL|URI|DSN|HOST|PORT|USER|PASSWORD|DB|DATABASE)=/;
const INSTRUCTION = /^\s*(CMD|ENTRYPOINT)\s+(.*)/is;

/** What a service runs, on which files and with which variables. Its image and the services beside it are free. */
export const composeFile: TaskFile = tableFile({
  id: "compose",
  parse: parseYamlTable,
  containers: ["services"],
  shared: (rest) => only(rest, ["include"]),
  task: (name, service) => ({
    names: [name],
    needs: [...textsAt(service, "depends_on"), ...Object.keys(tableAt(service, "depends_on"))],
    lines: [
      ...textsAt(service, "environment"),
      ...Object.entries(tableAt(service, "environment")).map(([variable, value]) => `${variable}=${value}`),
    ],
    frame: only(service, ["command", "entrypoint", "working_dir", "volumes", "env_file", "extends", "configs"]),
  }),
  admits: (line, frozen = line) => ADDRESS.test(line) && ADDRESS.exec(line)?.[0] === ADDRESS.exec(frozen)?.[0],
  admitsAnyNeed: true,
});

/** All of a Dockerfile is how the product is built, but for what the container starts. */
export const dockerfile: TaskFile = {
  id: "Dockerfile",
  read(source): Entry[] {
    return [sharedEntry(JSON.stringify(startOf(source)), source)];
  },
  write: joinTexts,
};

/** The words of the last CMD and ENTRYPOINT. */
export function startOf(source: string): { command: string[]; entrypoint: string[] } {
  const instructions = source
    .replace(/\\\r?\n/g, " ")
    .split(/\r?\n/)
    .map((line) => INSTRUCTION.exec(line));
  function wordsOf(name: string): string[] {
    const value = instructions.findLast((match) => match?.[1]?.toUpperCase() === name)?.[2]?.trim();
    if (value === undefined) return [];
    return value.startsWith("[") ? textsAt(parseJson(value)) : ["sh", "-c", value];
  }
  return { command: wordsOf("CMD"), entrypoint: wordsOf("ENTRYPOINT") };
}

/** The folders that a service mounts: where they lie, and where the container sees them. */
export function mountsOf(service: unknown): { source: string; target: string }[] {
  return listAt(service, "volumes").flatMap((volume) => {
    const [source, target] = textAt(volume)?.split(":") ?? [textAt(volume, "source"), textAt(volume, "target")];
    return source?.startsWith(".") && target ? { source, target } : [];
  });
}
