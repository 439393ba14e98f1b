/**
 * Runs the modules of a bundle, each when one of its exports is first used, as `import defer` would. A command then
 * sets up only the code that it calls. The text of this function goes into the bundle, so it may use nothing outside.
 * A module whose name starts with a digit lies in the part of that number, which is loaded when it is first needed.
 */
export function link(modules, entry, requireBuiltIn, loadPart) {
  const parts = [modules];
  const exportsByName = new Map();
  const names = new Map();
  // A module's exports start as an empty object that inherits from this trap. The first look at it fills it in.
  const trap = new Proxy({}, { get: (_, key, exports) => run(exports)[key] });

  function run(exports) {
    const name = names.get(exports);
    const part = Number(name["./".length]) || 0;
    parts[part] ??= loadPart(part);
    parts[part][name](defer, Object.setPrototypeOf(exports, null));
    return exports;
  }

  function defer(name) {
    if (!name.startsWith("./")) return requireBuiltIn(name);
    if (!exportsByName.has(name)) {
      // V8 makes an object without a prototype a plain table, and so builds no hidden class for each export.
      exportsByName.set(name, Object.setPrototypeOf(Object.create(null), trap));
      names.set(exportsByName.get(name), name);
    }
    return exportsByName.get(name);
  }

  return defer(entry);
}
