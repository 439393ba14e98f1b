import { posix } from "node:path";
import { LAUNCHER, VENDOR_FOLDER } from "../../vendored.ts";
import { guardFlag, wiringIn } from "../wiring.ts";
import type { Project } from "./project.ts";
import { STACKS, type Stack } from "./stacks.ts";

const STEP_INDENT = "      ";

/** Names reach the shell as variables, never as expressions, so a branch's name cannot become a command. */
export function workflowText(bin: string | null, { defaultBranch, folders }: Project, guards = false): string {
  const packages = bin === VENDOR_FOLDER ? null : bin;
  const all = packages ? { ...folders, node: posix.join(packages, "../..") } : folders;
  const setUp = STACKS.map((stack) => stepsText(stack, all[stack.name])).join("");
  return `name: goalcheck

on:
  pull_request:
  merge_group:
  push:
    branches:
      - ${defaultBranch}

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
${setUp}\
      # Set up here whatever else the goal's commands need.
      - name: Judge the goals
        env:
          QUEUE_BASE: \${{ github.event.merge_group.base_sha }}
          PUSH_BASE: \${{ github.event.before }}
        run: |
          if [ -n "$GITHUB_BASE_REF" ]; then base="origin/$GITHUB_BASE_REF"
          elif [ -n "$QUEUE_BASE" ]; then base=$QUEUE_BASE
          elif git cat-file -e "$PUSH_BASE^{commit}" 2>/dev/null; then base=$PUSH_BASE
          else base=$(git rev-parse --quiet --verify HEAD^ || echo HEAD)
          fi
          # The base's copy judges, so that a branch cannot bring its own verifier.
          copy=.
          if git cat-file -e "$base:${LAUNCHER}" 2>/dev/null; then
            copy=$(mktemp -d)
            git --work-tree="$copy" -c core.hooksPath=/dev/null restore --source="$base" -- ${VENDOR_FOLDER}
          fi
          if [ -f "$copy/${LAUNCHER}" ]; then program=(node "$copy/${LAUNCHER}")
          else program=(${packages ? `${packages}/` : ""}goalcheck)
          fi
          command -v "\${program[0]}" >/dev/null || { echo "::error::Commit goalcheck: run goalcheck install --vendor"; exit 2; }
          # Add --allow-review if your review of a pull request is the owner's approval.
          "\${program[@]}" gate --base "$base"${guardFlag({ guards })}
`;
}

/** What `workflowText` was given, as far as a workflow still shows it. */
export function workflowInputs(text: string): [bin: string | null, project: Project, guards: boolean] {
  const named = [...text.matchAll(/working-directory: (\S+)/g)].flatMap(([, folder]) => folder ?? []);
  const folders = STACKS.flatMap((stack) => {
    const folder = [".", ...named].find((candidate) => text.includes(stepsText(stack, candidate)));
    return folder ? [[stack.name, folder]] : [];
  });
  const { bin } = wiringIn(/^ +else program=.*/m.exec(text)?.[0] ?? "");
  const defaultBranch = /branches:\n +- (\S+)/.exec(text)?.[1] ?? "";
  return [bin, { defaultBranch, folders: Object.fromEntries(folders) }, wiringIn(text).guards === true];
}

function stepsText(stack: Stack, folder: string | undefined): string {
  const lines = folder === undefined ? [] : stack.steps(folder);
  return lines.map((line) => `${STEP_INDENT}${line}\n`).join("");
}
