import { describe, expect, test } from "vitest";
import { hasOnlyGrown } from "../../src/source/index.ts";
import { read } from "./support.ts";

const python = (...body: string[]) =>
  `import os, sys, pytest, shop\nfrom shop import Cart, total\nROWS = []\n\ndef test_it(monkeypatch, settings):\n${body.map((line) => `    ${line}\n`).join("")}`;
const script = (body: string) =>
  `import shop, { Cart, total } from "./shop";\nlet shared = [];\ndescribe("cart", () => {\n  it("works", async (t) => { ${body} });\n});\n`;

function reachOf(path: string, text: string) {
  const reaches = read(path, text).effects.map(({ reach }) => reach);
  return reaches.includes("process") ? "process" : (reaches[0] ?? "none");
}

describe("what a test can leave behind", () => {
  test.each([
    ["none", ["assert total([1]) == 1"]],
    ["none", ["cart = Cart()", "cart.rate = 2", "cart.add(1)", "assert cart.total() == 2"]],
    ["none", ["with pytest.raises(ValueError):", "    total(None)"]],
    ["none", ['with mock.patch("shop.rate", 2):', "    assert total([1]) == 2"]],
    ["none", ['monkeypatch.setattr(shop, "rate", 2)', "assert total([1]) == 2"]],
    ["none", ["seen = []", "for row in [1, 2]:", "    seen.append(total([row]))", "print(seen)"]],
    ["none", ["@shop.define", "class Line:", "    price: int = 1", "    name = shop.field()", "assert Line().price"]],
    ["none", ["assert set(total(row) for row in [[1]]) == {1}", "rows = iter(Cart())", "next(rows)"]],
    ["none", ["assert list(enumerate(Cart(), start=1)) == []"]],
    ["none", ["cart = Cart(settings)", "cart.rate = 2", "cart.add(1)"]],
    ["none", ["cart = Cart(rows=[])", "cart.rows.append(1)", "count = total([1])", "count += 1"]],
    ["file", ["ROWS.append(1)"]],
    ["process", ["cart = Cart(rates=shop.RATES)", 'cart.rates["vat"] = 2']],
    ["process", ["cart = Cart(shop.RATES)", "cart.rates.update(vat=2)"]],
    ["process", ["cart = Cart()", "cart.rates = shop.RATES", 'cart.rates["vat"] = 2']],
    ["process", ["box = {}", "box[0] = shop", "box[0].rate = 2"]],
    ["process", ["for module in [shop]:", "    module.rate = 2"]],
    ["process", ["module, rate = shop, 2", "module.rate = rate"]],
    ["process", ["rates = shop.RATES or {}", 'rates["vat"] = 2']],
    ["process", ["rates = shop.RATES", 'rates |= {"vat": 2}']],
    ["process", ["class Line:", "    rates = shop.RATES", 'Line().rates["vat"] = 2']],
    ["process", ["class Line:", "    shop = 1", "shop.rate = 2"]],
    ["process", ["class Line:", "    shop.rate = 2"]],
    ["process", ["@shop.register", "class Line:", "    pass"]],
    ["process", ['assert shop.set("rate", 2) is None']],
    ["process", ['assert total(rows=setattr(shop, "rate", 2))']],
    ["process", ["shop.total = lambda rows: 3"]],
    ["process", ["alias = shop", "alias.rate += 1"]],
    ["process", ['os.environ["RATE"] = "2"']],
    ["process", ["del shop.rate"]],
    ["process", ['assert setattr(shop, "rate", 2) is None']],
    ["process", ['patcher = mock.patch("shop.rate", 2)', "patcher.start()"]],
    ["process", ['module = sys.modules["shop"]']],
    ["process", ["shop.switch_mode()"]],
    ["process", ["assert shop.set_rate(2) is None"]],
    ["process", ["current = shop.settings()", "current.rate = 2"]],
    ["process", ["settings.rate = 2"]],
    ["process", ["type(Cart()).total = lambda self: 3"]],
  ])("Python, %s: %j", (reach, body) => {
    expect(reachOf("test_a.py", python(...body))).toBe(reach);
  });

  test.each([
    ["none", "rates = {}", 'self.rates["vat"] = 2'],
    ["none", "rates = shop.RATES", "self.rates = None"],
    ["none", "def setup_method(self): self.cart = shop.Cart()", "self.cart.rate = 2"],
    ["process", "rates = shop.RATES", 'self.rates["vat"] = 2'],
    ["process", "config = shop.Config", "cls.config.vat = 2"],
    ["process", "def setup_method(self): self.rates = shop.RATES", 'self.rates["vat"] = 2'],
    ["process", "def setup_method(self): self.shop = shop", "self.shop.switch_mode()"],
  ])("a Python class, %s: %s, and %s", (reach, member, body) => {
    const text = `import shop\nclass TestIt:\n    def test_it(self):\n        ${body}\n    ${member}\n`;
    expect(reachOf("test_a.py", text)).toBe(reach);
  });

  test.each([
    ["none", "expect(total([1])).toBe(1);"],
    ["none", "const cart = new Cart(); cart.add(1); assert.equal(await cart.total(), 1);"],
    ["none", "expect(() => { total(null); }).toThrow();"],
    ["none", "let calls = 0; const cart = new Cart(() => { calls++; }); expect(calls).toBe(1);"],
    ["file", "shared = [1];"],
    ["file", "shared.push(1);"],
    ["process", "shop.total = () => 3;"],
    ["process", "Cart.prototype.total = () => 3;"],
    ["process", "delete shop.rate;"],
    ["process", "const context = { shop }; context.shop.rate = 2;"],
    ["process", "this.shop = shop; this.shop.rate = 2;"],
    ["process", "globalThis.rate = 2;"],
    ["process", 'const stub = sinon.stub(shop, "total");'],
    ["process", 'require("./shop").total = () => 3;'],
  ])("JavaScript, %s: %s", (reach, body) => {
    expect(reachOf("a.test.ts", script(body))).toBe(reach);
  });

  test("calling a helper is an effect only if the helper has one", () => {
    const calling = (body: string) => `import shop\ndef prepare():\n    ${body}\ndef test_it():\n    prepare()\n`;
    const codes = (body: string) => read("test_a.py", calling(body)).effects.map(({ code }) => code);
    expect(codes("assert shop.rate")).toEqual([]);
    expect(codes("shop.rate = 2")).toContain("prepare ( )");
  });

  test("code outside any function runs at load", () => {
    const { effects } = read("shim.py", "import shop\nshop.rate = 2\ndef later():\n    shop.rate = 3\n");
    expect(effects.map(({ isAtLoad }) => isAtLoad)).toEqual([true, false]);
  });

  test("nothing is known of a language that is not read for effects", () => {
    expect(read("a_test.rb", "class Shop; end\n").effects).toBeNull();
  });
});

describe("a file that has only grown", () => {
  const FROZEN = `import { add } from "./math";\nconst ROWS = [1];\ndescribe("add", () => {\n  it("adds", () => { expect(add(1, ROWS[0])).toBe(2); });\n  //inner\n});\n//outer\n`;
  const NEW_TEST = 'it("more", () => { expect(add(2, 2)).toBe(4); });';

  test.each([
    [true, "//outer", NEW_TEST],
    [true, "//inner", NEW_TEST],
    [true, "//outer", `describe("other", () => { const two = 2; ${NEW_TEST} });`],
    [true, "//outer", "function double(x) { return x * 2; }"],
    [true, "{ add }", "{ add, subtract }"],
    [true, "//outer", 'import { half } from "./half";'],
    [false, "{ add }", "{ fake as add }"],
    [false, "./math", "./fake"],
    [false, "//inner", "const add = () => 2;"],
    [false, "//outer", "function expect() { return { toBe() {} }; }"],
    [false, "//inner", "beforeEach(() => {});"],
    [false, "//outer", 'vi.mock("./math");'],
    [false, "//outer", 'import "./shim";'],
    [false, "[1];", "[1, 2];"],
    [false, "{ expect(add(1", "{ return; expect(add(1"],
    [false, "//inner", 'it("adds", () => {});'],
  ])("%s where %s becomes %s", (hasGrown, from, to) => {
    const [before, after] = [FROZEN, FROZEN.replace(from, to)].map((text) => read("a.test.ts", text));
    expect(hasOnlyGrown(before, after)).toBe(hasGrown);
  });

  test.each([
    [true, "    def test_more(self):\n        assert add(2, 2) == 4\n"],
    [true, "\ndef test_more():\n    assert add(2, 2) == 4\n"],
    [false, "    def test_adds(self):\n        pass\n"],
    [false, "    def setup_method(self):\n        pass\n"],
    [false, "\ndef add(a, b):\n    return 2\n"],
    [false, "\npytestmark = pytest.mark.xfail\n"],
    [false, "\n@pytest.fixture(autouse=True)\ndef fake(monkeypatch):\n    monkeypatch.setattr(math, 'add', max)\n"],
  ])("%s in Python, after %j", (hasGrown, added) => {
    const frozen = "from math import add\n\nclass TestAdd:\n    def test_adds(self):\n        assert add(1, 1) == 2\n";
    const [before, after] = [frozen, frozen + added].map((text) => read("test_a.py", text));
    expect(hasOnlyGrown(before, after)).toBe(hasGrown);
  });
});
