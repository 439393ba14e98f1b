import { expect, test } from "vitest";
import { link } from "../scripts/link.js";

test("a module runs once, when one of its exports is first used", () => {
  const ran = [];
  const modules = {
    "./entry"(load, exports) {
      ran.push("entry");
      const [used, unused] = [load("./used"), load("./unused")];
      exports.pick = (isUsed) => (isUsed ? used : unused).name;
    },
    "./used"(load, exports) {
      ran.push("used");
      exports.name = load("node:os");
    },
    "./unused": () => ran.push("unused"),
  };
  const entry = link(modules, "./entry", (name) => `the real ${name}`);
  expect(ran).toEqual([]);
  expect(entry.missing).toBeUndefined();
  expect(ran).toEqual(["entry"]);
  expect([entry.pick(true), entry.pick(true)]).toEqual(["the real node:os", "the real node:os"]);
  expect(ran).toEqual(["entry", "used"]);
});

test("a part is loaded once, when one of its modules first runs", () => {
  const loaded = [];
  const constant = (value) => (_load, exports) => Object.assign(exports, { value });
  const entry = link(
    { "./entry": (load, exports) => Object.assign(exports, { a: load("./2~a"), b: load("./2~b"), c: load("./1~c") }) },
    "./entry",
    () => {},
    (part) => {
      loaded.push(part);
      return { "./2~a": constant("a"), "./2~b": constant("b") };
    },
  );
  const { a, b } = entry;
  expect(loaded).toEqual([]);
  expect([a.value, b.value, loaded]).toEqual(["a", "b", [2]]);
});
