const { prototype } = require("node:events");
const { guarded } = require("./log.cjs");

const watchers = new Map();
let emit = prototype.emit;

const plain = (value) => ({ value, configurable: true, enumerable: true, writable: true });

/**
 * Hands over each emitter of a class just before it emits, until `stopWatching`. That reaches emitters which a runner
 * keeps to itself, and as a getter it adds no frame to any stack trace.
 */
function watchEmitters(className, watcher) {
  if (watchers.size === 0) emit = prototype.emit;
  watchers.set(className, guarded(watcher));
  Object.defineProperty(prototype, "emit", {
    configurable: true,
    enumerable: true,
    get() {
      watchers.get(this.constructor?.name)?.(this);
      return emit;
    },
    set(value) {
      if (this === prototype) emit = value;
      else Object.defineProperty(this, "emit", plain(value));
    },
  });
}

function stopWatching(...classNames) {
  for (const className of classNames) watchers.delete(className);
  if (watchers.size === 0) Object.defineProperty(prototype, "emit", plain(emit));
}

module.exports = { stopWatching, watchEmitters };

//# sourceURL=goalcheck:emitters.cjs
