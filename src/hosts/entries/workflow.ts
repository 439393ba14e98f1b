import { posix } from "node:path";
import { gateCommand, wiringIn } from "../wiring.ts";
import { callsGate, type Entry, splitLines, withUnixLineEnds } from "./entry.ts";

export const WORKFLOW_FILE = ".github/workflows/goalcheck.yml";

/** A whole file. Owners add their project's set-up to it, and from then on it is theirs. */
export const workflowEntry: Entry = {
  find,
  add: (text, { bin }) => (text === null || (isUnedited(text) && binOf(text) !== bin) ? workflow(bin) : text),
  remove: (text) => (isUnedited(text) ? null : text),
};

function find(text: string): string | null {
  return splitLines(text).find(callsGate) ?? null;
}

function binOf(text: string): string | null {
  return wiringIn(find(text) ?? "").bin;
}

function isUnedited(text: string): boolean {
  return withUnixLineEnds(text) === workflow(binOf(text));
}

/** Names reach the shell as variables, never as expressions, so a branch's name cannot become a command. */
function workflow(bin: string | null): string {
  return `name: goalcheck

on: pull_request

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
${installPackages(bin ? posix.join(bin, "../..") : ".")}${bin ? "" : INSTALL_GOALCHECK}\
      # Set up here whatever else the goal's commands need.
      - name: Judge the goals of this pull request
        run: ${gateCommand(bin)} --base "origin/$GITHUB_BASE_REF"
`;
}

function installPackages(folder: string): string {
  return `\
      - name: Install the project's Node packages
        working-directory: ${folder}
        run: |
          if [ -f package-lock.json ]; then npm ci
          elif [ -f pnpm-lock.yaml ]; then corepack enable && pnpm install --frozen-lockfile
          elif [ -f yarn.lock ]; then corepack enable && yarn install --frozen-lockfile
          elif [ -f package.json ]; then npm install --no-package-lock
          fi
`;
}

const INSTALL_GOALCHECK = `\
      - name: Install goalcheck
        env:
          PACKAGE: \${{ vars.GOALCHECK_PACKAGE }}
        run: |
          : "\${PACKAGE:?Set the repository variable GOALCHECK_PACKAGE to a git URL or tarball of goalcheck}"
          npm install --prefix "$RUNNER_TEMP/goalcheck" "$PACKAGE"
          echo "$RUNNER_TEMP/goalcheck/node_modules/.bin" >> "$GITHUB_PATH"
`;
