import * as z from "zod/mini";
import { parseJson } from "../../text.ts";
import { pathsIn, textOf } from "./files.ts";
import type { RawRun, RawTest } from "./types.ts";

const eventSchema = () =>
  z.discriminatedUnion("event", [
    z.object({
      event: z.literal("test"),
      /** A later result with the same id replaces this one. */
      id: z.optional(z.string()),
      scope: z.optional(z.number()),
      file: z.string(),
      titles: z.array(z.string()),
      status: z.enum(["passed", "failed", "skipped"]),
    }),
    z.object({ event: z.literal("unloaded"), file: z.string() }),
    z.object({ event: z.literal("end") }),
  ]);

/** The Python and Node hooks write a file for each run, with a JSON event on each line. */
export function readEvents(folder: string): RawRun[] {
  return pathsIn(folder).map((path) => parseEvents(textOf(path)));
}

function parseEvents(log: string): RawRun {
  const schema = eventSchema();
  const tests = new Map<string | number, RawTest>();
  const unloaded: string[] = [];
  let isComplete = false;
  for (const [index, line] of log.split("\n").entries()) {
    // A process that was killed may have left half a line.
    const { data } = schema.safeParse(parseJson(line));
    if (data?.event === "test") tests.set(data.id ?? index, data);
    if (data?.event === "unloaded") unloaded.push(data.file);
    if (data?.event === "end") isComplete = true;
  }
  return { tests: [...tests.values()], unloaded, isComplete };
}
