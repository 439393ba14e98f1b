import type { Signs } from "../../product/types.ts";

export const signs: Signs = {
  testRun: /^(?:Minitest|RSpec|Test\.Unit)$|^RSpec\.current_example\b|^Rails\.env\.test\?$/,
  surroundings: /^(?:ENV|ARGV|\$0|\$PROGRAM_NAME|\$LOADED_FEATURES)(?:\.|$)/,
  callers: /^caller(?:_locations)?$/,
  equality: /^(?:==|eql\?)$/,
  assertions: /^(?:Minitest|RSpec|Test\.Unit)\b.*\.\w+\??$|^Assertions\.\w+$|^(?:Integer|String|Array|Float)\.==$/,
  clocks: /^(?:Time\.now|Process\.clock_gettime|Benchmark\.(?:realtime|measure))$/,
  hasOpenClasses: true,
};
