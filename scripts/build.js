import { createHash } from "node:crypto";
import { cpSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative, resolve } from "node:path";
import { build } from "rolldown";
import { link } from "./link.js";
import { isCore, PARTS } from "./parts.js";

const shared = { platform: "node", transform: { target: "node20" } };

/** Each source file outside the core stays a module of its own, and each library becomes one. */
function moduleOf(file, isSplit) {
  const path = relative(".", file).replaceAll("\\", "/");
  if (isSplit && isCore(path)) return "0~core";
  const library = /^node_modules\/((?:.*\/node_modules\/)?(?:@[^/]+\/)?[^/]+)/.exec(path)?.[1];
  const part = isSplit ? PARTS.findIndex((files) => files.test(path)) + 1 : 0;
  return `${part}/${library ? `lib/${library}` : path.replace(/^src\/|\.ts$/g, "")}`.replaceAll("/", "~");
}

/** An import of CommonJS runs it at once, so each such library gets a module in between, which can wait. */
const deferCommonJs = {
  name: "defer-commonjs",
  resolveId: {
    filter: { id: /^(?:fast-glob|picomatch)$/ },
    handler: (name, importer) => (importer?.endsWith(".ts") ? `deferred-${name}` : null),
  },
  load: {
    filter: { id: /^deferred-/ },
    handler: (id) => `import library from "${id.replace("deferred-", "")}"; export default library;`,
  },
};

/** `withoutGetters` hands on an export's first value. */
const refuseExportLet = {
  name: "refuse-export-let",
  transform: {
    filter: { id: /\.ts$/, code: /^export let /m },
    handler(_, file) {
      throw new Error(`${file} exports a variable. Export a constant or a function.`);
    },
  },
};

/** A getter for each export would cost more than setting up most modules does. */
function withoutGetters(code) {
  const getter = /Object\.defineProperty\(exports,("[\w$]+"),\{enumerable:!0,get:function\(\)\{return ([\w$]+)\}\}\)/g;
  return code.replace(getter, "exports[$1]=$2");
}

/** One file with its libraries inside, in the form that bin/goalcheck.js loads through V8's code cache. */
async function buildScript(name, { isSplit }) {
  const { output } = await build({
    ...shared,
    input: `src/cli/${name}.ts`,
    // Their ES modules, in place of the CommonJS that Node would take.
    resolve: { alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js", yaml: resolve("node_modules/yaml/browser") } },
    plugins: [deferCommonJs, refuseExportLet],
    // Each module is a chunk of its own, on purpose.
    experimental: { chunkOptimization: false },
    preserveEntrySignatures: "allow-extension",
    write: false,
    output: {
      format: "cjs",
      exports: "named",
      esModule: false,
      generatedCode: { symbols: false },
      dynamicImportInCjs: false,
      chunkFileNames: "[name]",
      codeSplitting: {
        includeDependenciesRecursively: false,
        groups: [{ name: (file) => moduleOf(file, isSplit), debugName: "modules" }],
      },
      // The names of functions stay, for the stack in a bug report.
      minify: { mangle: { keepNames: true }, compress: { keepNames: { function: true, class: true } } },
      comments: false,
    },
  });
  const parts = [[], ...(isSplit ? PARTS : []).map(() => [])];
  for (const { fileName, code } of output) {
    parts[Number(fileName[0]) || 0].push(`"./${fileName}"(require,exports){${withoutGetters(code)}}`);
  }
  const entry = output.find(({ isEntry }) => isEntry).fileName;
  // Plain ASCII can be read without decoding.
  const escapeUnit = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const scripts = parts
    .map((modules) => `{${modules.join(",\n")}}`)
    .map((modules, part) => (part === 0 ? `(${link})(${modules},"./${entry}",require,loadPart)` : modules))
    .map((value) => `(function(require,__dirname,loadPart){"use strict";return ${value}\n});\n`)
    .map((script) => script.replace(/[\u0080-\uffff]/g, escapeUnit));
  const digest = createHash("sha256").update(scripts.join("")).digest("hex").slice(0, 16);
  const contents = `// ${digest} ${scripts.map(({ length }) => length).join(" ")}\n`;
  writeFileSync(`dist/${name}.cjs.new`, contents + scripts.join(""));
  renameSync(`dist/${name}.cjs.new`, `dist/${name}.cjs`);
}

mkdirSync("dist", { recursive: true });
await Promise.all([
  buildScript("main", { isSplit: true }),
  buildScript("idle-hook", { isSplit: false }),
  build({
    ...shared,
    input: "./src/index.ts",
    external: /^[@\w][^\\]*$/,
    output: { file: "dist/index.js", codeSplitting: false },
  }),
]);

// Test runners load these files, so they are shipped as they are.
cpSync("src/tools/names/hooks", "dist/hooks", { recursive: true });

// The parser and its grammars are loaded only when a source has to be read, so they stay outside the bundles.
const parsers = dirname(createRequire(import.meta.url).resolve("@vscode/tree-sitter-wasm"));
const grammars = ["javascript", "typescript", "tsx", "python", "go", "rust", "java", "c-sharp", "ruby"];
cpSync(join(parsers, "tree-sitter.js"), "dist/grammars/tree-sitter.cjs");
cpSync(join(parsers, "../LICENSE"), "dist/grammars/LICENSE");
for (const file of ["tree-sitter.wasm", ...grammars.map((name) => `tree-sitter-${name}.wasm`)]) {
  cpSync(join(parsers, file), join("dist/grammars", file));
}
