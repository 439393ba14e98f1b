import type { Signs } from "../../product/types.ts";

export const signs: Signs = {
  testRun:
    /^PYTEST_(?:CURRENT_TEST|VERSION|XDIST_WORKER)$|^sys\._called_from_test$|\.(?:code_context|f_code\.co_consts)(?:\.|$)/,
  surroundings: /^(?:os\.)?(?:environ|getenv)\b|^(?:sys\.)?(?:argv|orig_argv)\b|^sys\.modules\b|^__main__\./,
  callers: /(?:^|\.)(?:_getframe|currentframe|extract_stack|format_stack|walk_stack|getouterframes)$|^inspect\.stack$/,
  equality: /^__(?:eq|ne)__$/,
  wildcards: /(?:^|\.)mock\.ANY$|^ANY$|^pytest\.approx$/,
  assertions: /(?:^|\.)TestCase\.(?:assert\w*|fail\w*|\*)$|^_?pytest\.[\w.]+$|^builtins\.AssertionError$/,
  clocks:
    /^time\.time$|(?:^|\.)(?:perf_counter|monotonic|process_time)(?:_ns)?$|^time\.time_ns$|^timeit\.\w+$|^datetime\.datetime$/,
};
