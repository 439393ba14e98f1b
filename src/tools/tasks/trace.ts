import { posix } from "node:path";
import { type Files, readText, spelled } from "../../repo/files.ts";
import { isKnown, type Shell } from "../../shell/expand.ts";
import { parseShell } from "../../shell/parse.ts";
import { findFile, ROOT, resolvePath } from "../../shell/paths.ts";
import type { Call, Route, Step } from "../../shell/types.ts";
import { type Visitor, walk } from "../../shell/walk.ts";
import { isInstalledPackageProgram, pythonCandidates } from "./look-ups.ts";
import { taskToolFor } from "./registry.ts";
import { CALL, type Hop, type Invocation } from "./types.ts";

const DEEPEST = 80;
const MOST_VISITS = 20_000;
const LONGEST_SCRIPT = 300_000;
const SHELL_SCRIPT = /^#![^\n]{0,100}?\b(?:ba|z|da|k)?sh\b/;
const SHELL_EXTENSION = /\.(?:ba|z)?sh$/;
/** Runners that projects keep a copy of. They are shell scripts, but the route ends at them. */
const VENDORED_RUNNER = /(?:^|\/)(?:gradlew|mvnw|bats|shunit2)$/;
const SOURCE_EXTENSION = /\.(?:py|rb|[cm]?[jt]s|sh)$/;
/** Launchers that are words of the shell, and so never looked up. */
const SHELL_WORDS = new Set(["time", "exec", "command"]);

type Start = Omit<Extract<Hop, { kind: "program" }>, "kind">;
type Place = Pick<Call, "folder" | "assigns">;

/** Follows a bash command, run in a folder of the repository, to the programs at its ends. It runs nothing. */
export function traceRoute(command: string, folder: string, files: Files): Route {
  const tracer = new Tracer(files);
  tracer.shell(command, ["bash"], { folder: resolvePath(".", folder) ?? ".", assigns: {} });
  return tracer.route();
}

class Tracer implements Visitor {
  readonly files: Files;
  readonly #calls = new Map<string, Call>();
  readonly #steps = new Map<string, Step>();
  readonly #scripts = new Set<string>();
  readonly #programs = new Set<string>();
  readonly #seen = new Set<string>();
  #depth = 0;
  #visits = 0;

  constructor(files: Files) {
    this.files = files;
  }

  route(): Route {
    const [calls, steps] = [[...this.#calls.values()], [...this.#steps.values()]];
    return { calls, steps, scripts: [...this.#scripts], programs: [...this.#programs] };
  }

  descend(work: () => void): void {
    if (this.#depth >= DEEPEST || this.#visits++ >= MOST_VISITS) return;
    this.#depth++;
    work();
    this.#depth--;
  }

  shell(text: string, parameters: string[], { folder, assigns }: Place, file?: string): void {
    if (!this.#isNew([text, parameters, folder, assigns])) return;
    const variables = new Map(Object.entries(assigns));
    const shell: Shell = { folder, variables, exported: new Set(variables.keys()), functions: new Map(), parameters };
    if (file) variables.set("BASH_SOURCE", file);
    this.#walk(text, shell);
  }

  source(name: string, shell: Shell): void {
    const path = findFile(this.files, shell.folder ?? ".", [name]);
    if (path === null) return;
    this.#scripts.add(path);
    const caller = shell.variables.get("BASH_SOURCE") ?? "";
    if (!this.#isNew([path, caller, shell.folder, shell.parameters])) return;
    shell.variables.set("BASH_SOURCE", `${ROOT}/${path}`);
    this.#walk(readText(this.files, path) ?? "", shell);
    shell.variables.set("BASH_SOURCE", caller);
  }

  /** From an unknown folder the root is the best guess: it is where `cd "$PROJECT_DIR"` mostly leads. */
  run(words: string[], assigns: Record<string, string>, folder: string | null, input: string | null): void {
    this.#start({ words, lookup: "path" }, { folder: folder ?? ".", assigns }, input);
  }

  #walk(text: string, shell: Shell): void {
    // Reading counts as work too, or a long script that starts itself would be read thousands of times.
    this.#visits += Math.min(text.length, LONGEST_SCRIPT) >> 7;
    walk(parseShell(text.slice(0, LONGEST_SCRIPT).replaceAll("\r\n", "\n")).pipelines, shell, this);
  }

  #isNew(visit: unknown[]): boolean {
    return this.#seen.size < this.#seen.add(JSON.stringify(visit)).size;
  }

  #start({ words: [name = "", ...args], lookup }: Start, place: Place, input: string | null): void {
    const program = posix.basename(name);
    if (program === "" || !isKnown(program)) return;
    const isBare = program === name;
    if (lookup === "path" && isBare && this.#isOnPath(name, place.folder)) this.#programs.add(name);
    const invocation: Invocation = { program, args, folder: place.folder, input };
    const call: Call = { program, args, ...place, isPythonModule: lookup === "python" };
    const own = this.#ownFile(name, lookup, place.folder);
    if (own !== null && lookup !== "python" && this.#isShellScript(own)) {
      this.#take({ kind: "shell-file", path: own, args }, call, input);
      return;
    }
    if (own !== null) this.#scripts.add(own);
    const tool = own === null ? taskToolFor(program) : undefined;
    for (const hop of tool?.follow?.(invocation, this.files) ?? [CALL])
      this.descend(() => this.#take(hop, call, input));
  }

  #isOnPath(name: string, folder: string): boolean {
    return !SHELL_WORDS.has(name) && !isInstalledPackageProgram(name, folder, this.files);
  }

  /** The repository's own file that a program's name stands for. */
  #ownFile(name: string, lookup: Start["lookup"], folder: string): string | null {
    if (lookup === "python") return findFile(this.files, folder, pythonCandidates(name, "__main__"));
    const isPath = name.includes("/") || (lookup === "launcher" && SOURCE_EXTENSION.test(name));
    return isPath ? findFile(this.files, folder, [name]) : null;
  }

  #isShellScript(path: string): boolean {
    if (VENDORED_RUNNER.test(path)) return false;
    const start = new TextDecoder().decode(this.files.read(path)?.subarray(0, 200));
    return start.startsWith("#!") ? SHELL_SCRIPT.test(start) : SHELL_EXTENSION.test(path);
  }

  #take(hop: Hop, call: Call, input: string | null): void {
    if (hop.kind === "call") {
      const plain = withPlainPaths({ ...call, folder: spelled(this.files, call.folder) });
      this.#calls.set(JSON.stringify(plain), plain);
    } else if (hop.kind === "step") {
      const step = { ...hop.step, file: spelled(this.files, hop.step.file) };
      this.#steps.set(JSON.stringify(step), step);
    } else if (hop.kind === "script") {
      this.#scripts.add(hop.path);
    } else if (hop.kind === "shell-file") {
      this.#scripts.add(hop.path);
      const file = `${ROOT}/${hop.path}`;
      this.shell(readText(this.files, hop.path) ?? "", [file, ...hop.args], call, file);
    } else {
      const place = { folder: hop.folder ?? call.folder, assigns: { ...call.assigns, ...hop.assigns } };
      if (hop.kind === "program") this.#start(hop, place, input);
      else this.shell(hop.text, hop.parameters ?? ["sh"], place);
    }
  }
}

/** Writes the paths that start at the repository's root as paths from the call's own folder. */
function withPlainPaths(call: Call): Call {
  const root = posix.relative(`/${call.folder}`, "/") || ".";
  const plain = (text: string): string =>
    text.replaceAll(`${ROOT}/`, root === "." ? "" : `${root}/`).replaceAll(ROOT, root);
  const assigns = Object.fromEntries(Object.entries(call.assigns).map(([name, value]) => [name, plain(value)]));
  return { ...call, args: call.args.map(plain), assigns };
}
