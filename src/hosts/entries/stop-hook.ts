import { UserError } from "../../errors.ts";
import type { HookSettings } from "../agents/types.ts";
import { stopCommand, timeoutFor, type Wiring, wiringIn } from "../wiring.ts";
import type { Entry } from "./entry.ts";
import { addAt, appendTo, removeNode, replaceValue, withEmptyParents } from "./json-edits.ts";
import { hasComment, type JsonNode, type JsonTree, lineAt, nodeAt, parseJsonTree, valueIn } from "./json-tree.ts";

interface Hook {
  node: JsonNode;
  command: string;
  /** False for a command that says more than `install` would write. */
  isOurs: boolean;
}

const DEADLINE_FLAG = / --deadline \d+/;

/** The stop hook in a host's JSON settings, and the same command for the start of a session. */
export function stopHookEntry(settings: HookSettings): Entry {
  const { startKeys } = settings;
  const atStart = startKeys && { ...settings, keys: startKeys, stopFields: undefined };
  const stopHookIn = (text: string): Hook | undefined => hooksIn(parseJsonTree(text, settings.file), settings)[0];
  return {
    find: (text) => (text.trim() === "" ? null : (stopHookIn(text)?.command ?? null)),
    add(text, wiring) {
      const added = add(text?.trim() ? text : "{}\n", settings, wiring);
      const hook = stopHookIn(added);
      return atStart && hook?.isOurs ? add(added, atStart, wiringIn(hook.command)) : added;
    },
    remove(text) {
      if (text.trim() === "") return text;
      const rest = atStart ? remove(text, atStart) : text;
      return rest && remove(rest, settings);
    },
  };
}

/** The stop hook's command, and the time-out that its entry sets. */
export function readStopHook(
  text: string,
  settings: HookSettings,
): { command: string; timeoutMs: number | null } | null {
  const tree = parseJsonTree(text, settings.file);
  const [hook] = hooksIn(tree, settings);
  if (!hook) return null;
  const timeout = valueIn(tree, nodeAt(hook.node, settings.timeout.key));
  return { command: hook.command, timeoutMs: typeof timeout === "number" ? timeout * settings.timeout.unitMs : null };
}

function hooksIn(tree: JsonTree, settings: HookSettings): Hook[] {
  const { keys, isGrouped } = settings;
  const items = nodeAt(tree.root, ...keys)?.children ?? [];
  const nodes = isGrouped ? items.flatMap((group) => nodeAt(group, "hooks")?.children ?? []) : items;
  return nodes.flatMap((node) => {
    const command = String(valueIn(tree, nodeAt(node, "command")));
    if (!command.includes("goalcheck") || !command.includes("--hook")) return [];
    const wiring = wiringIn(command);
    const ours = [stopCommand(wiring), commandFor(settings, wiring)].map((one) => one.replace(DEADLINE_FLAG, ""));
    return [{ node, command, isOurs: ours.includes(command.replace(DEADLINE_FLAG, "")) }];
  });
}

function commandFor({ suffixes }: HookSettings, wiring: Wiring): string {
  return stopCommand(wiring) + (suffixes?.[wiring.isForAnyShell ? "any" : "posix"] ?? "");
}

/** The fields that hold the command. One that a teammate on Windows can run stays so, whoever installs next. */
function commandFields(settings: HookSettings, wiring: Wiring, present: string): Record<string, unknown> {
  const { onWindows } = settings;
  const isForAnyShell = !onWindows && (process.platform === "win32" || wiringIn(present).isForAnyShell);
  return {
    ...settings.hook(commandFor(settings, { ...wiring, isForAnyShell: isForAnyShell || wiring.isForAnyShell })),
    ...(typeof onWindows === "object" && { [onWindows.key]: commandFor(settings, { ...wiring, isForAnyShell: true }) }),
  };
}

function add(original: string, settings: HookSettings, wiring: Wiring): string {
  const { file, keys, isGrouped, required = {}, timeout } = settings;
  let tree = parseJsonTree(original, file);
  checkShape(tree, settings);
  const present = hooksIn(tree, settings)[0];
  if (present && !present.isOurs) return original;

  // A longer deadline was set for a slower goal, or by the owner.
  const deadlineSeconds = Math.max(wiring.deadlineSeconds, wiringIn(present?.command ?? "").deadlineSeconds);
  const hook = {
    ...commandFields(settings, { ...wiring, deadlineSeconds }, present?.command ?? ""),
    [timeout.key]: (timeoutFor(deadlineSeconds) * 1000) / timeout.unitMs,
    ...settings.stopFields,
  };
  for (const [key, value] of Object.entries(required)) {
    if (!nodeAt(tree.root, key)) tree = parseJsonTree(appendTo(tree, tree.root, key, value), file);
  }
  if (!present) {
    const item = isGrouped ? { hooks: [hook] } : hook;
    const list = nodeAt(tree.root, ...keys);
    return list ? appendTo(tree, list, null, item) : addAt(tree, tree.root, keys, [item]);
  }

  for (const [key, value] of Object.entries(hook)) {
    const { node } = hooksIn(tree, settings)[0] ?? present;
    const field = nodeAt(node, key);
    // Null asks for no limit, so a limit that the owner has set in its place stays.
    if (valueIn(tree, field) === value || (field && value === null)) continue;
    tree = parseJsonTree(field ? replaceValue(tree, field, value) : appendTo(tree, node, key, value), file);
  }
  return tree.text;
}

function checkShape(tree: JsonTree, { file, keys, refusesComments }: HookSettings): void {
  if (refusesComments && hasComment(tree, tree.root)) {
    throw new UserError(`${file} holds a comment, so the host runs none of its hooks.`, "Remove the comments.", {
      path: file,
    });
  }
  for (let depth = 0; depth <= keys.length; depth++) {
    const node = nodeAt(tree.root, ...keys.slice(0, depth));
    const kind = depth === keys.length ? "list" : "object";
    if (!node || node.kind === kind) continue;
    const name = depth === 0 ? file : `"${keys.slice(0, depth).join(".")}" in ${file}`;
    const place = { path: file, line: lineAt(tree.text, node.start) };
    throw new UserError(`${name} is not a JSON ${kind}.`, "Put it right, then try again.", place);
  }
}

function remove(text: string, settings: HookSettings): string | null {
  const tree = parseJsonTree(text, settings.file);
  const hook = hooksIn(tree, settings).find(({ isOurs }) => isOurs);
  if (!hook) return text;
  const isRequired = ({ parent, key }: JsonNode): boolean =>
    parent === tree.root && Object.hasOwn(settings.required ?? {}, key ?? "");
  const node = withEmptyParents(tree, hook.node, (sibling) => isRequired(sibling) || sibling.key === "matcher");
  return node === tree.root ? null : remove(removeNode(tree, node), settings);
}
