import type { Signs } from "../../product/types.ts";

export const signs: Signs = {
  testRun: /^(?:org\.(?:junit|testng)\.[\w.]*Test|surefire\.[\w.]+|org\.gradle\.test\.worker)$/,
  surroundings: /^System\.(?:getenv|getProperty|getProperties)\b/,
  callers: /(?:^|\.)getStackTrace$|^StackWalker\./,
  equality: /^equals$/,
};
