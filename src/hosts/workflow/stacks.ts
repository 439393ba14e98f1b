/** How a workflow sets up one language. No step may leave a file in the tree, which would count as the worker's. */
export interface Stack {
  name: string;
  manifest: RegExp;
  /** Shows the language in a project that has no manifest. */
  source?: RegExp;
  /** Lines of YAML. */
  steps(folder: string): string[];
}

function action(name: string, ...inputs: string[]): string[] {
  return [`- uses: ${name}`, "  with:", ...inputs.map((input) => `    ${input}`)];
}

function script(name: string, folder: string, ...lines: string[]): string[] {
  return [`- name: ${name}`, `  working-directory: ${folder}`, "  run: |", ...lines.map((line) => `    ${line}`)];
}

export const STACKS: Stack[] = [
  {
    name: "node",
    manifest: /^package\.json$/,
    steps: (folder) =>
      script(
        "Install the Node packages",
        folder,
        "if [ -f package-lock.json ]; then npm ci",
        "elif [ -f pnpm-lock.yaml ]; then corepack enable && pnpm install --frozen-lockfile",
        "elif [ -f yarn.lock ]; then corepack enable && yarn install --frozen-lockfile",
        "elif [ -f bun.lock ] || [ -f bun.lockb ]; then npm install --global bun && bun install --frozen-lockfile",
        "else npm install --no-package-lock",
        "fi",
      ),
  },
  {
    name: "python",
    manifest: /^(?:pyproject\.toml|setup\.py|requirements.*\.txt)$/,
    source: /\.py$/,
    steps: (folder) => [
      ...action("actions/setup-python@v6", 'python-version: "3.13"'),
      ...script(
        "Install the Python packages",
        folder,
        "if [ -f uv.lock ]; then",
        '  pipx install uv && uv sync --frozen --all-extras && echo "$PWD/.venv/bin" >> "$GITHUB_PATH"',
        "elif [ -f poetry.lock ]; then",
        '  pipx install poetry && poetry install && echo "$(poetry env info --path)/bin" >> "$GITHUB_PATH"',
        "else",
        "  pip install pytest",
        '  for file in requirements*.txt; do if [ -f "$file" ]; then pip install -r "$file"; fi; done',
        "  if [ -f setup.py ] || grep -qsF '[build-system]' pyproject.toml; then pip install -e '.[dev,test]'; fi",
        "fi",
      ),
    ],
  },
  {
    name: "go",
    manifest: /^go\.mod$/,
    steps: (folder) => [
      ...action("actions/setup-go@v6", `go-version-file: ${folder}/go.mod`),
      ...script("Download the Go modules", folder, "go mod download"),
    ],
  },
  {
    name: "rust",
    manifest: /^Cargo\.toml$/,
    steps: (folder) =>
      script("Set up Rust", folder, "rustup toolchain install", "if [ -f Cargo.lock ]; then cargo fetch --locked; fi"),
  },
  {
    name: "java",
    manifest: /^(?:pom\.xml|build\.gradle(?:\.kts)?)$/,
    steps: () => action("actions/setup-java@v5", "distribution: temurin", "java-version: 21"),
  },
  {
    name: "dotnet",
    manifest: /\.(?:slnx?|csproj)$/,
    steps: () => action("actions/setup-dotnet@v5", "dotnet-version: 10.0.x"),
  },
  {
    name: "ruby",
    manifest: /^Gemfile$/,
    steps: (folder) => [
      ...action("ruby/setup-ruby@v1", 'ruby-version: "3.4"'),
      ...script("Install the gems", folder, "bundle install"),
    ],
  },
];
