/**
 * Runs the modules of a bundle, each when one of its exports is first used, as `import defer` would. A command then
 * sets up only the code that it calls. The text of this function goes into the bundle, so it may use nothing outside.
 */
export function link(modules, entry, requireBuiltIn) {
  const handles = new Map();
  const names = new Map();
  // A handle is an empty object that inherits from this trap, until the first look at it has filled it in.
  const trap = new Proxy({}, { get: (_, key, handle) => fill(handle)[key] });

  function fill(handle) {
    const name = names.get(Object.setPrototypeOf(handle, null));
    if (!modules[name]) return Object.setPrototypeOf(handle, requireBuiltIn(name));
    modules[name](name.startsWith("./lib~") ? requireForLibrary : defer, handle);
    return handle;
  }

  function defer(name) {
    if (!handles.has(name)) {
      handles.set(name, Object.create(trap));
      names.set(handles.get(name), name);
    }
    return handles.get(name);
  }

  /** A library may call or extend what it has required from Node, which a handle does not allow. */
  function requireForLibrary(name) {
    return modules[name] ? defer(name) : requireBuiltIn(name);
  }

  return defer(entry);
}
