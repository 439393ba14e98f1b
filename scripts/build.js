import { createHash } from "node:crypto";
import { cpSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { build } from "esbuild";

const shared = { bundle: true, platform: "node", target: "node20", logLevel: "warning" };

/** Most runs never search for files, so the library that does is set up on first use and not on import. */
const lazyFastGlob = {
  name: "lazy-fast-glob",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^fast-glob$/, namespace: "file" }, ({ path }) => ({ path, namespace: "lazy" }));
    onLoad({ filter: /./, namespace: "lazy" }, () => ({
      contents: 'export default new Proxy({}, { get: (_, name) => require("fast-glob")[name] });',
      resolveDir: ".",
    }));
  },
};

/** One script with its libraries inside, in the form that bin/goalcheck.js loads from V8's code cache. */
async function buildScript(name) {
  const { outputFiles } = await build({
    ...shared,
    entryPoints: [`src/cli/${name}.ts`],
    format: "cjs",
    minifyWhitespace: true,
    minifySyntax: true,
    define: { "import.meta.dirname": "__dirname" },
    supported: { "dynamic-import": false },
    // Its main file is a UMD module, whose own imports a bundler cannot follow.
    alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
    plugins: [lazyFastGlob],
    write: false,
  });
  // esbuild leaves regular expressions as they are written. Plain ASCII can be read without decoding.
  const escapeUnit = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const code = outputFiles[0].text.replace(/[\u0080-\uffff]/g, escapeUnit);
  const digest = createHash("sha256").update(code).digest("hex").slice(0, 16);
  writeFileSync(`dist/${name}.cjs.new`, `(function(require,module,__dirname){/*${digest}*/${code}\n})`);
  renameSync(`dist/${name}.cjs.new`, `dist/${name}.cjs`);
}

mkdirSync("dist", { recursive: true });
await Promise.all([
  buildScript("main"),
  buildScript("idle-hook"),
  build({ ...shared, entryPoints: ["src/index.ts"], outfile: "dist/index.js", format: "esm", packages: "external" }),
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
