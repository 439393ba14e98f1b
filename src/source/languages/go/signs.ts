import type { Signs } from "../../product/types.ts";

export const signs: Signs = {
  testRun: /^testing\.(?:Testing|Short|Verbose)$|^-?test\.(?:v|run|timeout|paniconexit0|count|bench)$/,
  surroundings: /^os\.(?:Args|Getenv|LookupEnv|Environ|Executable)\b/,
  callers: /^(?:runtime\.(?:Callers?|Stack)|debug\.Stack)$/,
  equality: /^(?:Equals?|Is)$/,
  embeds: /^\/\/go:embed +(\S+)/,
};
