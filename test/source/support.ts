import { loadParsers, readSource } from "../../src/source/index.ts";
import type { Source } from "../../src/source/types.ts";

await loadParsers(["a.js", "a.ts", "a.tsx", "a.py", "a.go", "a.rs", "A.java", "A.cs", "a.rb"]);

export function read(path: string, text: string, helpers: Source[] = []): Source {
  const source = readSource(path, text, helpers);
  if (!source) throw new Error(`${path} is not parsed`);
  return source;
}
