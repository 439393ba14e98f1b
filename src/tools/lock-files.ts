import { posix } from "node:path";
import { escapeGlob, globMatcher, type Matcher } from "../repo/patterns.ts";

const PACKAGES = ["**/package.json"];
const PYPROJECT = ["pyproject.toml"];

/** Each package manager's lock file, with globs from its folder for the manifests that it is made from. */
const MANIFESTS = new Map([
  ["package-lock.json", PACKAGES],
  ["npm-shrinkwrap.json", PACKAGES],
  ["pnpm-lock.yaml", [...PACKAGES, "pnpm-workspace.yaml"]],
  ["yarn.lock", PACKAGES],
  ["bun.lock", PACKAGES],
  ["bun.lockb", PACKAGES],
  ["deno.lock", [...PACKAGES, "**/deno.{json,jsonc}"]],
  ["uv.lock", ["**/pyproject.toml"]],
  ["poetry.lock", PYPROJECT],
  ["pdm.lock", PYPROJECT],
  ["Pipfile.lock", ["Pipfile"]],
  ["Cargo.lock", ["**/Cargo.toml"]],
  ["go.sum", ["go.mod"]],
  ["go.work.sum", ["go.work", "**/go.mod"]],
  ["Gemfile.lock", ["Gemfile", "**/*.gemspec"]],
  ["gems.locked", ["gems.rb", "**/*.gemspec"]],
  ["composer.lock", ["composer.json"]],
  ["mix.lock", ["**/mix.exs"]],
  ["pubspec.lock", ["**/pubspec.yaml"]],
]);
/** The same for tools that install nothing: each build fetches what its own manifest names. */
const BUILD_MANIFESTS = new Map([
  ["gradle.lockfile", ["*.gradle", "*.gradle.kts"]],
  ["packages.lock.json", ["*.{csproj,fsproj,vbproj}"]],
  ["Package.resolved", ["Package.swift"]],
  ["MODULE.bazel.lock", ["MODULE.bazel"]],
]);
const OTHER_BUILD_MANIFESTS = ["pom.xml", "*.{sln,slnx}"];
const WITHOUT_LOCK_FILE = ["requirements*.txt", "setup.{py,cfg}"];

/** For a package manager's lock file, the manifests that it follows, those of workspaces included. Else null. */
export function manifestOf(path: string): Matcher | null {
  const globs = MANIFESTS.get(posix.basename(path)) ?? BUILD_MANIFESTS.get(posix.basename(path));
  return globs ? globMatcher(globs.map((glob) => posix.join(escapeGlob(posix.dirname(path)), glob))) : null;
}

/** Whether a file says which packages to install. */
export function listsDependencies(path: string): boolean {
  return globMatcher([...[...MANIFESTS].flat(2), ...WITHOUT_LOCK_FILE])(posix.basename(path));
}

/** Whether a file shows that its folder is a project. */
export function marksProject(path: string): boolean {
  const isBuildManifest = globMatcher([...[...BUILD_MANIFESTS.values()].flat(), ...OTHER_BUILD_MANIFESTS]);
  return listsDependencies(path) || isBuildManifest(posix.basename(path));
}
