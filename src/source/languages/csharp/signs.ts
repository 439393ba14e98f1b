import type { Signs } from "../../product/types.ts";

export const signs: Signs = {
  testRun: /^(?:VSTEST_\w+|(?:Xunit\.FactAttribute|NUnit\.Framework\.TestAttribute)(?:,.*)?)$/,
  surroundings:
    /(?:^|\.)(?:Environment\.(?:GetEnvironmentVariable|GetCommandLineArgs|CommandLine)|AppDomain\.CurrentDomain|GetEntryAssembly|GetCurrentProcess)\b/,
  callers: /(?:^|\.)(?:StackTrace|StackFrame|GetCallingAssembly)$/,
  equality: /^(?:Equals|==)$/,
};
