/** A formatter that takes up JSON files unasked, and so has a say in how the lock is laid out. */
export interface JsonFormatter {
  program: string;
  /** The files that show that a project uses it. */
  settings: string[];
  /** Arguments that make it format stdin as it would that file. */
  formats(path: string): string[];
  /** How to make it pass over a file. */
  exclusion(path: string): { line: string; file: string };
}

export const JSON_FORMATTERS: JsonFormatter[] = [
  {
    program: "biome",
    settings: ["{biome,.biome}.{json,jsonc}"],
    formats: (path) => ["format", `--stdin-file-path=${path}`],
    exclusion: (path) => ({
      line: `"files": { "includes": ["**", ${JSON.stringify(`!${path}`)}] }`,
      file: "biome.json",
    }),
  },
  {
    program: "prettier",
    settings: [".prettierrc", ".prettierrc.*", "prettier.config.*"],
    formats: (path) => [`--stdin-filepath=${path}`],
    exclusion: (path) => ({ line: path, file: ".prettierignore" }),
  },
];
