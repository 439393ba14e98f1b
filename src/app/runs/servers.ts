import { setTimeout } from "node:timers/promises";
import { UserError } from "../../errors.ts";
import { type Address, parseAddress } from "../../goal/lines/address.ts";
import type { Server } from "../../goal/types.ts";
import { describeEnding } from "../../policy/criterion.ts";
import { CannotJudge, type FindingOf } from "../../policy/findings.ts";
import type { Service } from "../../run/command.ts";
import { answers, isTaken } from "../../run/ports.ts";
import { inTurn, type Waiting } from "../../run/turns.ts";
import { formatDuration } from "../../text.ts";

const POLL_MS = 100;
/** For a port to close after its server has ended, or to open again after a reload. */
const SETTLING_MS = 2000;

export type ServerFailure = FindingOf<"server-failed">;

export interface Served<T> {
  result: T;
  findings: ServerFailure[];
}

export interface Hosting extends Waiting {
  start(command: string): Promise<Service>;
  /** How long each server has to answer. */
  limitMs: number;
}

type Endpoint = Server & { at: Address };

/**
 * Starts the servers one after the other, runs `work`, and ends them. The work runs even when a server has failed, so
 * that every criterion has a result; it is told of those that did not start.
 */
export function withServers<T>(
  servers: Server[],
  hosting: Hosting,
  work: (failures: ServerFailure[]) => Promise<T>,
): Promise<Served<T>> {
  const endpoints = servers.map((server) => ({ ...server, at: addressOf(server) }));
  const ports = [...new Set(endpoints.map(({ at }) => at.port))].sort();
  // Another work tree, or a copy, may want the same port. Its server must never be taken for this one.
  const holdingPorts = ports.reduce(
    (inner, port) => () => inTurn(`port ${port}`, hosting, inner),
    () => serve(endpoints, hosting, work),
  );
  return holdingPorts();
}

function addressOf({ address }: Server): Address {
  const parsed = parseAddress(address);
  if (parsed) return parsed;
  throw new UserError(`${address} is no address on this machine.`, "Give `Serve:` a port or a local URL.");
}

async function serve<T>(
  endpoints: Endpoint[],
  hosting: Hosting,
  work: (failures: ServerFailure[]) => Promise<T>,
): Promise<Served<T>> {
  hosting.signal?.throwIfAborted();
  for (const { command, at } of endpoints) {
    if (await isTaken(at)) throw new CannotJudge({ kind: "port-taken", command, port: at.port });
  }

  // One command may open several ports.
  const services = new Map<string, Service>();
  const running = new Map<Endpoint, Service>();
  const findings: ServerFailure[] = [];
  function fail({ command, address }: Endpoint, service: Service, observed: string): void {
    findings.push({
      kind: "server-failed",
      command,
      address,
      observed,
      output: service.tail(),
      log: service.logFolder,
    });
  }

  try {
    for (const endpoint of endpoints) {
      const service = services.get(endpoint.command) ?? (await hosting.start(endpoint.command));
      services.set(endpoint.command, service);
      const fault = await hosting.during(`Serve: ${endpoint.command}`, () =>
        awaitAnswer(endpoint.at, service, hosting),
      );
      if (fault) fail(endpoint, service, fault);
      else running.set(endpoint, service);
    }
    const result = await work([...findings]);
    for (const [endpoint, service] of running) {
      const fault = await findDeath(endpoint.at, service);
      if (fault) fail(endpoint, service, fault);
    }
    return { result, findings };
  } finally {
    for (const service of [...services.values()].reverse()) await service.stop();
    for (const { at } of running.keys())
      await until(async () => !(await isTaken(at)), AbortSignal.timeout(SETTLING_MS));
  }
}

/** Null once it answers, or else what happened. */
async function awaitAnswer(at: Address, service: Service, { limitMs, signal }: Hosting): Promise<string | null> {
  const patience = new AbortController();
  const giveUp = (): void => patience.abort();
  setTimeout(Math.min(limitMs, 2 ** 31 - 1), null, { signal: patience.signal }).then(giveUp, giveUp);
  signal?.addEventListener("abort", giveUp, { signal: patience.signal });
  let hasAnswered = false;
  await until(async () => {
    hasAnswered = await answers(at, patience.signal);
    return hasAnswered || signal?.aborted || (await isDead(at, service));
  }, patience.signal).finally(giveUp);

  signal?.throwIfAborted();
  if (hasAnswered) return null;
  const ending = (await isDead(at, service)) && service.ending();
  return ending
    ? `ended before it answered (${describeEnding(ending)})`
    : `did not answer within ${formatDuration(limitMs)}`;
}

/** Null when it is still there. */
async function findDeath(at: Address, service: Service): Promise<string | null> {
  const isSettled = async (): Promise<boolean> => (await isTaken(at)) || isDead(at, service);
  if (!(await until(isSettled, AbortSignal.timeout(SETTLING_MS)))) return "stopped listening while the criteria ran";
  const ending = (await isDead(at, service)) && service.ending();
  return ending ? `ended while the criteria ran (${describeEnding(ending)})` : null;
}

/** A command that exits 0 may have left its server in the background, or to a daemon. */
async function isDead(at: Address, service: Service): Promise<boolean> {
  const ending = service.ending();
  if (ending === null) return false;
  return ending.kind !== "exit" || ending.code !== 0 || !(service.hasProcesses() || (await isTaken(at)));
}

async function until(holds: () => Promise<boolean>, deadline: AbortSignal): Promise<boolean> {
  while (!(await holds())) {
    if (deadline.aborted) return false;
    await setTimeout(POLL_MS);
  }
  return true;
}
