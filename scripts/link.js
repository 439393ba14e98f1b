/**
 * Runs the modules of a bundle, each when one of its exports is first used, as `import defer` would. A command then
 * sets up only the code that it calls. The text of this function goes into the bundle, so it may use nothing outside.
 */
export function link(modules, entry, requireBuiltIn) {
  const exportsByName = new Map();
  const unrun = new Map();
  // A module's exports start as an empty object that inherits from this trap. The first look at it fills it in.
  const trap = new Proxy({}, { get: (_, key, exports) => run(exports)[key] });

  function run(exports) {
    unrun.get(exports)(defer, Object.setPrototypeOf(exports, null));
    return exports;
  }

  function defer(name) {
    if (!Object.hasOwn(modules, name)) return requireBuiltIn(name);
    if (!exportsByName.has(name)) {
      exportsByName.set(name, Object.create(trap));
      unrun.set(exportsByName.get(name), modules[name]);
    }
    return exportsByName.get(name);
  }

  return defer(entry);
}
