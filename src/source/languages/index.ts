import { extname } from "node:path";
import type { Language } from "../core/language.ts";
import { csharp } from "./csharp/index.ts";
import { go } from "./go.ts";
import { java } from "./java/index.ts";
import { javascript } from "./javascript/index.ts";
import { python } from "./python/index.ts";
import { ruby } from "./ruby/index.ts";
import { rust } from "./rust/index.ts";

interface Entry {
  /** The grammar for each file extension. `scripts/build.js` ships the grammars. */
  grammars: Record<string, string>;
  /** Wrapped, since naming a language sets up all its modules. */
  language(): Language;
}

const JAVASCRIPT = { js: "javascript", jsx: "javascript", mjs: "javascript", cjs: "javascript" };
const TYPESCRIPT = { ts: "typescript", mts: "typescript", cts: "typescript", tsx: "tsx" };

const LANGUAGES: Entry[] = [
  { grammars: { ...JAVASCRIPT, ...TYPESCRIPT }, language: () => javascript },
  { grammars: { py: "python", pyi: "python" }, language: () => python },
  { grammars: { go: "go" }, language: () => go },
  { grammars: { rs: "rust" }, language: () => rust },
  { grammars: { java: "java" }, language: () => java },
  { grammars: { cs: "c-sharp" }, language: () => csharp },
  { grammars: { rb: "ruby" }, language: () => ruby },
];

export function languageOf(path: string): { language: Language; grammar: string } | undefined {
  const extension = extname(path).slice(1);
  const entry = LANGUAGES.find(({ grammars }) => Object.hasOwn(grammars, extension));
  const grammar = entry?.grammars[extension];
  return entry && grammar ? { language: entry.language(), grammar } : undefined;
}
