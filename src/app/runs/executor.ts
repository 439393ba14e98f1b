import { AsyncLocalStorage } from "node:async_hooks";
import { existsSync, mkdirSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import type { Terms } from "../../goal/types.ts";
import { type Check, checkKey } from "../../lock/lock.ts";
import type { Baseline } from "../../lock/schema.ts";
import type { Evidence } from "../../policy/evidence.ts";
import { isCheckCall } from "../../protect/check-calls.ts";
import type { Copy } from "../../repo/copy/index.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { runCommand, type Service, startService, trimLogs } from "../../run/command.ts";
import { learnSecretsOf } from "../../run/secrets.ts";
import { isSelfContained } from "../../run/shell/self-contained.ts";
import type { Environment } from "../../run/types.ts";
import { isInspection } from "../../shell/inspection.ts";
import type { Route } from "../../shell/types.ts";
import { newLogFolder } from "../../state/logs.ts";
import { shellQuote } from "../../text.ts";
import { cleanEnvironment, reuseInstalledBytecode, runnersOn } from "../../tools/index.ts";
import { openNameChannel } from "../../tools/names/index.ts";
import { traceRoute } from "../../tools/tasks/trace.ts";
import type { Session } from "../session.ts";
import { surroundingsOf } from "./environment.ts";
import { readRun } from "./read-run.ts";
import type { Served, ServerFailure } from "./servers.ts";

const DEFAULT_TIMEOUT_MS = 30 * 60_000;
const SERVER_START_MS = 2 * 60_000;
const LAST_MOMENT_MS = 5000;

export interface RunOptions {
  /** A throwaway copy to run in, in place of the session's site. */
  copy?: Copy;
  /** Runners to ask for names, besides those that reading the command shows. */
  runners?: string[];
  label?: string;
  /** In place of the default, where the goal sets no time-out. */
  timeoutMs?: number;
  /** What the command leaves in the background lives until then. */
  keepUntil?: AbortSignal;
  /** It still gets a moment to run when the session has been interrupted. */
  outlastsAbort?: boolean;
}

/** Runs the commands of one goal, each under the goal's caps and with its own log. */
export interface Executor {
  run(check: Check, options?: RunOptions): Promise<Evidence>;
  /**
   * Runs `work` while the goal's servers run, started from the copy if one is given, and ends them. A criterion's check
   * that is run outside such a call gets servers of its own, from the place where it runs.
   */
  withServers<T>(place: Pick<RunOptions, "copy">, work: () => Promise<T>): Promise<Served<T>>;
}

/** The output of a run can be read for as long as `use` lasts. After that, long logs are cut. */
export async function withExecutor<T>(
  session: Session,
  { terms, baselines }: { terms: Terms; baselines: Record<string, Baseline> },
  scratch: string,
  use: (executor: Executor) => Promise<T>,
): Promise<T> {
  // A run whose time is over before it starts must not tear down what another has set up.
  session.signal?.throwIfAborted();
  const logFolders: string[] = [];
  const { caps, folder: workingFolder, serve: servers = [] } = terms;
  const surroundings = surroundingsOf(session, workingFolder, scratch);
  const warmed = new Set<string>();
  let logs: string | null | undefined;
  // Set for what runs inside `withServers` alone: a run beside it has to wait for servers of its own.
  const served = new AsyncLocalStorage<{ root: string; failures: ServerFailure[] }>();
  const rootOf = (copy: Copy | undefined): string => copy?.root ?? session.site.repository.root;

  /** A command may name the work tree by its absolute path. */
  function repointed(check: Check, copy: Copy | undefined): Check {
    const command = session.site.repoint(check.command);
    return { ...check, command: copy ? copy.repoint(command) : command };
  }

  function nextLogFolder(): string {
    logs ??= newLogFolder(session.store);
    const folder = join(logs ?? scratch, `log-${logFolders.length + 1}`);
    mkdirSync(folder, { recursive: true });
    logFolders.push(folder);
    return folder;
  }

  /** Where a check runs: its route, its environment, and a temporary folder of its own. */
  async function prepare(
    check: Check,
    { copy, runners = [] }: RunOptions,
  ): Promise<{ route: Route; env: Environment; own: string }> {
    const root = rootOf(copy);
    const route = traceRoute(check.command, check.folder, diskFiles(root));
    const own = isInspection(route) && runners.length === 0 ? scratch : mkdtempSync(join(scratch, "run-"));
    // A copy's files are rewritten between runs, perhaps within one second, so it shares no cache with any other run.
    const cache = copy ? own : scratch;
    const inherited = await surroundings.environmentFor(route, check.folder, root);
    const cleaned = session.site.adapt(cleanEnvironment(inherited, { route, scratch: cache }));
    if (!isInspection(route) && !warmed.has(cache)) {
      warmed.add(cache);
      reuseInstalledBytecode(cleaned, { root, scratch: cache });
    }
    return { route, env: copy ? copy.adapt(cleaned) : cleaned, own };
  }

  async function run(check: Check, options: RunOptions): Promise<Evidence> {
    const { runners = [], timeoutMs = DEFAULT_TIMEOUT_MS, keepUntil, outlastsAbort } = options;
    const root = rootOf(options.copy);
    const { route, env, own } = await prepare(check, options);
    const names = openNameChannel({
      route,
      runners: [...new Set([...runners, ...runnersOn(route).map(({ name }) => name)])],
      text: check.criteria.map(({ text }) => text).join("\n"),
      env,
      root,
      cwd: join(root, check.folder),
      scratch: own,
    });

    const limits = check.criteria.flatMap(({ timeoutMs }) => timeoutMs ?? []);
    const logFolder = nextLogFolder();
    // The command may write a `.env` file, which is then read before its output is shown.
    if (!isSelfContained(check.command)) learnSecretsOf(session.repository.root);
    const execution = await runCommand({
      ...placed(repointed(check, options.copy), root),
      isCheck: isCheckCall,
      env: names.env,
      logFolder,
      timeoutMs: limits.length > 0 ? Math.min(...limits) : (caps.timeoutMs ?? timeoutMs),
      memoryBytes: caps.memoryBytes,
      signal: outlastsAbort && session.signal?.aborted ? AbortSignal.timeout(LAST_MOMENT_MS) : session.signal,
      keepUntil,
    });
    if (execution.ending.kind === "aborted") session.signal?.throwIfAborted();

    // A set-up may write a `.env` file, and a goal's folder may lie deeper than the search from the root goes.
    if (check.criteria.length === 0 || check.folder !== ".") learnSecretsOf(join(root, check.folder));
    return readRun(execution, {
      root,
      route,
      reported: names.read(execution.output),
      baseline: baselines[check.key],
      remarks: [...surroundings.explain(execution), ...(served.getStore()?.failures ?? []).map(serverOutput)],
      log: logs ? logFolder : null,
    });
  }

  async function withServers<R>({ copy }: RunOptions, work: () => Promise<R>): Promise<Served<R>> {
    const serving = served.getStore();
    if (servers.length === 0 || serving?.root === rootOf(copy)) return { result: await work(), findings: [] };
    if (serving) throw new Error(`the servers of ${serving.root} still run, and a check elsewhere would talk to them`);
    async function start(command: string): Promise<Service> {
      const check = bareCheck(command, workingFolder);
      const { env } = await prepare(check, { copy });
      // A server may write a `.env` file too.
      learnSecretsOf(session.repository.root);
      return startService({
        ...placed(repointed(check, copy), rootOf(copy)),
        isCheck: isCheckCall,
        env,
        logFolder: nextLogFolder(),
        memoryBytes: caps.memoryBytes,
      });
    }
    const hosting = { ...session, start, limitMs: caps.timeoutMs ?? SERVER_START_MS };
    return (await import("./servers.ts")).withServers(servers, hosting, (failures) =>
      served.run({ root: rootOf(copy), failures }, work),
    );
  }

  try {
    return await use({
      withServers,
      async run(check: Check, options: RunOptions = {}): Promise<Evidence> {
        const shown = (): Promise<Evidence> =>
          session.during(options.label ?? check.command, () => run(check, options));
        return check.criteria.length === 0 ? shown() : (await withServers(options, shown)).result;
      },
    });
  } finally {
    for (const folder of logFolders) trimLogs(folder);
  }
}

/** A folder that the work has yet to make fails its criterion, in the shell's own words. */
function placed({ command, folder }: Check, root: string): { command: string; cwd: string } {
  const cwd = join(root, folder);
  return existsSync(cwd) ? { command, cwd } : { command: `cd -- ${shellQuote(folder)}`, cwd: root };
}

function serverOutput({ command, observed, output }: ServerFailure): string {
  return `The server \`${command}\` ${observed}.\n${output}`.trimEnd();
}

export function bareCheck(command: string, folder: string): Check {
  return { key: checkKey(command, folder), command, folder, criteria: [] };
}
