import { UserError } from "../errors.ts";
import type { Repository } from "../repo/repository.ts";
import type { HookStatus } from "../report/views.ts";
import { readBytes } from "./files.ts";
import { TARGETS } from "./targets/all.ts";
import type { Site } from "./targets/target.ts";
import { wiringIn } from "./wiring.ts";

/** Each entry that is written down, and whether it would really run. */
export async function hookStatuses(repository: Repository): Promise<HookStatus[]> {
  const statuses = TARGETS.map(async ({ name, sites }) =>
    (await sites(repository)).flatMap((site) => statusOf(repository.root, name, site)),
  );
  return (await Promise.all(statuses)).flat();
}

function statusOf(root: string, target: string, { file, find, problem }: Site): HookStatus[] {
  try {
    const command = find();
    if (command === null) return [];
    return [{ target, file, problem: problem(command), ...(wiringIn(command).guards && { guards: true }) }];
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return mayHoldEntry(root, file) ? [{ target, file, problem: error.message }] : [];
  }
}

function mayHoldEntry(root: string, file: string): boolean {
  try {
    return readBytes(root, file)?.includes("goalcheck") ?? false;
  } catch {
    return false;
  }
}
