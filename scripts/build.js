import { cpSync } from "node:fs";
import { build } from "esbuild";

await build({
  entryPoints: ["src/cli/main.ts"],
  outfile: "dist/cli.cjs",
  bundle: true,
  platform: "node",
  target: "node20",
  format: "cjs",
  define: { "import.meta.dirname": "__dirname" },
  logLevel: "warning",
});

// Test runners load these files, so they are shipped as they are.
cpSync("src/runners/names/hooks", "dist/hooks", { recursive: true });
