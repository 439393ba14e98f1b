import { extname } from "node:path";
import type { Language } from "../core/language.ts";
import { csharp } from "./csharp/index.ts";
import { go } from "./go.ts";
import { java } from "./java/index.ts";
import { javascript } from "./javascript/index.ts";
import { python } from "./python/index.ts";
import { ruby } from "./ruby/index.ts";
import { rust } from "./rust/index.ts";

const LANGUAGES: Language[] = [javascript, python, go, rust, java, csharp, ruby];

export function languageOf(path: string): { language: Language; grammar: string } | undefined {
  const extension = extname(path).slice(1);
  const language = LANGUAGES.find(({ grammars }) => Object.hasOwn(grammars, extension));
  const grammar = language?.grammars[extension];
  return language && grammar ? { language, grammar } : undefined;
}
