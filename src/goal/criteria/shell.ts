/** What a piece of code is, judged by its own text. */
type Likeness =
  /** It starts a program that is known, or a script. */
  | "command"
  /** It has the shape of a command, so the words around it decide. */
  | "possible"
  /** One unknown word. */
  | "word"
  | "other";

function setOf(names: string): Set<string> {
  return new Set(names.split(/\s+/));
}

/** Programs that check something when they are given no argument. */
const STANDALONE = setOf(`pytest py.test vitest jest mocha tox nox mypy pyright tsc eslint flake8 rspec phpunit ctest
  make ls rake rubocop phpstan ninja knip oxlint svelte-check vue-tsc basedpyright staticcheck swiftlint pest`);
const TOOLS =
  setOf(`npm npx pnpm pnpx yarn bun bunx deno node tsx ts-node python python2 python3 py pip pip3 pipx uv uvx
  poetry pdm hatch pipenv conda ruff black isort pylint bandit coverage cargo rustc rustfmt go gofmt golangci-lint mvn
  gradle sbt java javac dotnet msbuild swift xcodebuild flutter dart mix elixir ruby bundle rails php composer perl lua
  Rscript julia zig cmake meson bazel gcc g++ clang just task mise nix turbo nx vite next biome prettier playwright cypress
  bash sh zsh pwsh powershell git gh docker docker-compose podman kubectl helm terraform tofu curl wget jq yq grep egrep rg
  shellcheck bats pre-commit actionlint markdownlint markdownlint-cli2 yamllint hadolint forge pio psql sqlite3 mkdocs
  cabal stack lake dune lein clojure ng expo prisma alembic dbt buf godot k6 semgrep uvicorn gunicorn flask streamlit tmux`);
const UTILITIES = setOf(`test cat find diff cmp wc head tail sed awk sort echo printf seq sleep cd env timeout time stat
  du file which command xargs sha256sum shasum md5sum tar unzip rm cp mv mkdir touch chmod sudo export source exit
  open kill ssh brew apt apt-get`);

const QUOTED = /'[^']*'|"(?:[^"\\]|\\.)*"/gs;
const LEAD = /^(?:[!({]\s*|[A-Za-z_]\w*=\S*\s+){0,9}/;
const SCRIPT = /^(?:\.{1,2}\/|~\/|\$\{?\w+\}?\/|(?:[\w.-]+\/)*\.?bin\/)[\w./-]*[\w]$|^[\w./-]+\/[\w.-]+\.(?:sh|bash)$/;
const DATA_FILE = /\.(?:md|json|ya?ml|toml|txt|html?|css|lock|csv|xml|ini|cfg|log|png|svg|env|tsx?|jsx|rs|go)$/i;
const SHELL_SYNTAX =
  /^(?:\[\[? .* \]|(?:for|while|until) .*\bdo\b|if .*\bthen\b|set -[a-z]|[A-Za-z_]\w*=\S*;|[A-Za-z_]\w*=\$\()/s;
const PROGRAM = /^[a-z_][\w.+-]*(?:\/[\w.+-]+)*$|^\/(?:[\w.+-]+\/)+[\w.+-]+$/i;
const INDIRECT_PROGRAM = /^(?:\$\{?[A-Z_]+\}?|'')$/;
/** As in "lint/typecheck/test scripts". */
const WORDS_WITH_SLASHES = /^(?!target|build|dist|out|scripts|tools)[a-z]+(?:\/[a-z]+)+(?: [a-z]+)*$/;
const SOURCE_CODE =
  /^(?:import|from|def|class|fn|pub|func|function|const|let|var|type|interface|return|async|await|new|use|struct|enum|impl|export (?![A-Z_]+=))\b|^\S+ (?:[=!<>]=+|[=:+*<>]|=>|->) |^[A-Z]/;

/** The command with the contents of its quotes left out. */
export function unquoted(command: string): string {
  return command.slice(0, 4000).replace(QUOTED, "''");
}

export function likenessOf(code: string): Likeness {
  const bare = unquoted(code).trim();
  if (SHELL_SYNTAX.test(bare)) return "command";
  const call = bare.replace(LEAD, "");
  const [program = "", ...rest] = call.split(/[\s;]+/);
  const name = program.replace(/^.*\/|\.exe$/g, "").replace(/^(python3)\.\d+$/, "$1");
  if (SCRIPT.test(program) && !DATA_FILE.test(program)) return "command";
  if (INDIRECT_PROGRAM.test(program) && rest.length > 0) return "possible";
  if (!PROGRAM.test(program) || DATA_FILE.test(program)) return "other";
  if (WORDS_WITH_SLASHES.test(call) && !isTool(name)) return "other";
  if (rest.length === 0) {
    if (STANDALONE.has(program)) return "command";
    return /\.(?:sh|py)$|^[a-z][a-z\d-]*$/.test(program) ? "word" : "other";
  }
  if (SOURCE_CODE.test(call) && name !== "Rscript") return "other";
  if (isTool(name) || UTILITIES.has(name)) return "command";
  return /^[^|&;]*[(){}]|[,:]$/.test(call) ? "other" : "possible";
}

/** A program whose name is seldom a word of prose. */
export function isTool(name: string): boolean {
  return STANDALONE.has(name) || TOOLS.has(name);
}

const SMART_OR_QUOTED =
  /'[^']*'|"(?:[^"\\]|\\.)*"|“[^“”"]*”|‘[^‘’']*’|[\u00A0\u202F]|(?<=\s)(?:—(?=[a-z]{2})|–(?=[a-z]\b))/g;

/** Undoes what a word processor does to a command. Inside straight quotes, anything may be meant. */
export function undoTypography(command: string): string {
  if (!/[“‘\u00A0\u202F—–]/.test(command) || command.length > 4000) return command;
  return command.replace(SMART_OR_QUOTED, (match) => {
    const inner = match.slice(1, -1).replaceAll("\u00A0", " ");
    const plain = { "“": `"${inner}"`, "‘": `'${inner}'`, "\u00A0": " ", "\u202F": " ", "—": "--", "–": "-" };
    return new Map(Object.entries(plain)).get(match.charAt(0)) ?? match;
  });
}
