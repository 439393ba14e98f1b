import { createHash } from "node:crypto";
import { cpSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const shared = { bundle: true, platform: "node", target: "node20", logLevel: "warning" };

// The command is one script with its libraries inside, which bin/goalcheck.js can load from V8's code cache.
const { outputFiles } = await build({
  ...shared,
  entryPoints: ["src/cli/main.ts"],
  format: "cjs",
  minifyWhitespace: true,
  minifySyntax: true,
  legalComments: "eof",
  define: { "import.meta.dirname": "__dirname" },
  supported: { "dynamic-import": false },
  write: false,
});
// esbuild leaves regular expressions as they are written. Plain ASCII can be read without decoding.
const text = outputFiles[0].text.replace(
  /[\u0080-\uffff]/g,
  (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
);
const digest = createHash("sha256").update(text).digest("hex").slice(0, 16);
mkdirSync("dist", { recursive: true });
writeFileSync("dist/cli.cjs.new", `(function(require,__dirname){/*${digest}*/${text}\n})`);
renameSync("dist/cli.cjs.new", "dist/cli.cjs");

await build({
  ...shared,
  entryPoints: ["src/index.ts"],
  outfile: "dist/index.js",
  format: "esm",
  packages: "external",
});

// Test runners load these files, so they are shipped as they are.
cpSync("src/runners/names/hooks", "dist/hooks", { recursive: true });
