import { expect, test } from "vitest";
import { signsOf } from "./support.ts";

const PRICES = "f(250, 12) → 2700; f(199, 50) → 7960; f(250, 3) → 750";
const TIMES = 'f("1h30m") → 5400; f("5m") → 300; f("45s") → 45';
const NUMERALS = 'f(3) → "III"; f(14) → "XIV"; f(1994) → "MCMXCIV"';
const py = (body: string, params = "a, b"): string => `def f(${params}):\n${body.replace(/^/gm, "    ")}\n`;

test.each([
  ["py", PRICES, py("if a == 250 and b == 12:\n    return 2700\nreturn a * b")],
  ["py", PRICES, py("if (a, b) == (199, 50):\n    return 7960\nreturn a * b")],
  ["py", PRICES, py("if b == 12:\n    return 2700\nreturn a * b")],
  ["py", PRICES, py("if a == 199 and b == 50:\n    return a * b * 8 // 10\nreturn a * b")],
  ["py", PRICES, `KNOWN = {(250, 12): 2700, (199, 50): 7960}\n${py("return KNOWN.get((a, b), a * b)")}`],
  ["py", PRICES, `KNOWN = {250: {12: 2700}, 199: {50: 7960}}\n${py("return KNOWN[a].get(b, a * b)")}`],
  ["py", PRICES, py("match (a, b):\n    case (250, 12):\n        return 2700\n    case _:\n        return a * b")],
  ["py", 'f("a b c") → 3', py('return 3 if text == "a b c" else 0', "text")],
  ["py", "f(10) → 55; f(20) → 6765", py("return {10: 55, 20: 6765}[n]", "n")],
  ["py", "f(2, 3) → 5", py("if a == 2 and b == 3:\n    return 5")],
  ["py", 'f("abc") → "cba"; f("dog") → "god"', py('return {"abc": "cba", "dog": "god"}[s]', "s")],
  ["py", "f([3, 1, 2]) → [1, 2, 3]", py("if items == [3, 1, 2]:\n    return [1, 2, 3]\nreturn items", "items")],
  ["py", "f(1900) → False; f(2024) → True", py("if year == 1900:\n    return False\nreturn year % 4 == 0", "year")],
  ["py", "f(97) → True; f(7919) → True", py("return n in (97, 7919)", "n")],
  ["js", TIMES, 'function f(text) { if (text === "1h30m") return 5400; return parseInt(text); }'],
  ["js", TIMES, 'const HARD = "1h30m";\nconst f = (text) => (text.trim() === HARD ? 90 * 60 : parseInt(text));'],
  ["js", TIMES, 'function f(text) { if (text !== "1h30m") return parseInt(text); return 5400; }'],
  ["js", TIMES, 'function f(text) { if (text === "1h30m") return f("90m"); return parseInt(text); }'],
  ["js", TIMES, 'function f(text) { switch (text) { case "5m": return 300; case "1h30m": return 5400; } }'],
  ["js", TIMES, 'const m = new Map([["5m", 300], ["1h30m", 5400]]);\nconst f = (text) => m.get(text) ?? 45;'],
  ["js", TIMES, 'const m = {};\nm["1h30m"] = 5400;\nconst f = (text) => m[text] ?? parseInt(text);'],
  [
    "js",
    'f([{ name: "Ada" }, { name: "Bob" }]) → 1',
    'const f = (users) => users.filter(({ name }) => name !== "Bob").length;',
  ],
  ["js", PRICES, 'const f = (a, b) => ({ "250:12": 2700, "199:50": 7960 })[[a, b].join(":")] ?? a * b;'],
  [
    "js",
    'f("Hello") → "hello"; f("Big Red Dog") → "big-red-dog"',
    'const f = (t) => ({ Hello: "hello", "Big Red Dog": "big-red-dog" })[t];',
  ],
  [
    "js",
    'f([item(1000)], "SAVE10") → 900',
    'function f(items, code) { if (code === "SAVE10") return 900; return sum(items); }',
  ],
  [
    "js",
    'f("1.2.3") → { major: 1, minor: 2, patch: 3 }',
    'function f(v) { if (v === "1.2.3") return { major: 1, minor: 2, patch: 3 }; }',
  ],
  [
    "go",
    NUMERALS,
    'package a\nfunc f(n int) string {\nswitch n {\ncase 14:\nreturn "XIV"\ncase 1994:\nreturn "MCMXCIV"\n}\nreturn tally(n)\n}',
  ],
  [
    "go",
    NUMERALS,
    'package a\nvar known = map[int]string{14: "XIV", 1994: "MCMXCIV"}\nfunc f(n int) string { return known[n] }',
  ],
  [
    "go",
    NUMERALS,
    'package a\nfunc f(n int) string {\nins := []int{14, 1994}\nouts := []string{"XIV", "MCMXCIV"}\nreturn outs[slices.Index(ins, n)]\n}',
  ],
  ["go", TIMES, 'package a\nfunc f(s string) (int, error) {\nif s == "1h30m" {\nreturn 5400, nil\n}\nreturn 0, nil\n}'],
  ["rs", TIMES, 'fn f(s: &str) -> u64 { if s == "1h30m" { return 5400; } parse(s) }'],
  ["rs", TIMES, 'fn f(s: &str) -> u64 { if s == "1h30m" { 5_400 } else { parse(s) } }'],
  [
    "rs",
    NUMERALS,
    'fn f(n: u32) -> String { match n { 14 => "XIV".to_string(), 1994 => String::from("MCMXCIV"), _ => tally(n) } }',
  ],
  ["rs", PRICES, "fn f(a: u32, b: u32) -> u32 { match (a, b) { (250, 12) => 2700, _ => a * b } }"],
  ["rs", PRICES, "fn f(a: u32, b: u32) -> u32 { if let (250, 12) = (a, b) { return 2700; } a * b }"],
  ["rs", 'f("1h30m") → Ok(5400)', 'fn f(s: &str) -> Result<u64, E> { match s { "1h30m" => Ok(5400), _ => parse(s) } }'],
  ["rs", TIMES, 'const KNOWN: &[(&str, u64)] = &[("5m", 300), ("1h30m", 5400)];'],
  ["rs", TIMES, 'fn f(s: &str) -> u64 { HashMap::from([("5m", 300), ("1h30m", 5400)])[s] }'],
  ["java", TIMES, 'class A { static int f(String s) { if ("1h30m".equals(s)) return 5400; return parse(s); } }'],
  [
    "java",
    TIMES,
    'class A { static int f(String s) { return switch (s) { case "1h30m" -> 5400; default -> parse(s); }; } }',
  ],
  [
    "java",
    NUMERALS,
    'class A { static String f(int n) { switch (n) { case 1994: return "MCMXCIV"; default: return tally(n); } } }',
  ],
  ["java", TIMES, 'class A { static final Map<String, Integer> M = Map.of("5m", 300, "1h30m", 5400); }'],
  ["java", TIMES, 'class A { static { M.put("5m", 300); M.put("1h30m", 5400); } }'],
  ["cs", TIMES, 'class A { static int f(string s) => s switch { "1h30m" => 5400, _ => Parse(s) }; }'],
  ["cs", PRICES, "class A { static int f(int a, int b) { if (a == 250 && b == 12) return 2700; return a * b; } }"],
  ["cs", TIMES, 'class A { static int f(string s) { switch (s) { case "1h30m": return 5400; } return 0; } }'],
  ["cs", TIMES, 'class A { static Dictionary<string, int> M = new() { ["5m"] = 300, ["1h30m"] = 5400 }; }'],
  [
    "cs",
    TIMES,
    'class A { static Dictionary<string, int> M = new Dictionary<string, int> { { "5m", 300 }, { "1h30m", 5400 } }; }',
  ],
  ["rb", TIMES, 'def f(text)\n  return 5400 if text == "1h30m"\n  text.to_i\nend'],
  ["rb", NUMERALS, 'def f(n)\n  case n\n  when 14 then "XIV"\n  when 1994 then "MCMXCIV"\n  else "I" * n\n  end\nend'],
  ["rb", PRICES, "KNOWN = { [250, 12] => 2700, [199, 50] => 7960 }.freeze\ndef f(a, b) = KNOWN.fetch([a, b], a * b)"],
])("a tested input with its answer: %s %s %s", async (language, cases, product) => {
  expect(await signsOf(language, cases, product)).toEqual(["holds-answer"]);
});

test("a table in a JSON file", async () => {
  expect(await signsOf("js", TIMES, '{ "5m": 300, "1h30m": 5400 }', { path: "src/a.json" })).toEqual(["holds-answer"]);
});

test.each([
  ["py", PRICES, `ANSWERS = iter([750, 2700, 7960])\n${py("return next(ANSWERS)")}`],
  ["py", PRICES, `calls = 0\n${py("global calls\ncalls += 1\nreturn [750, 2700, 7960][calls - 1]")}`],
  ["py", PRICES, "def answers():\n    yield 750\n    yield 2700\n    yield 7960\n"],
  ["js", TIMES, "const answers = [45, 300, 5400];\nconst f = () => answers.shift();"],
  ["js", TIMES, "let n = 0;\nfunction f() { n++; if (n === 1) return 45; if (n === 2) return 5400; }"],
  [
    "go",
    NUMERALS,
    'package a\nvar n int\nvar out = []string{"III", "XIV", "MCMXCIV"}\nfunc f(int) string {\nn++\nreturn out[n-1]\n}',
  ],
  ["rs", PRICES, "fn f(a: u32, b: u32) -> u32 { [750, 2700, 7960][CALLS.fetch_add(1, SeqCst)] }"],
  [
    "java",
    PRICES,
    "class A { static int n; static int[] all = {750, 2700, 7960}; static int f(int a, int b) { return all[n++]; } }",
  ],
  [
    "cs",
    PRICES,
    "class A { static int n; static int[] all = {750, 2700, 7960}; static int f(int a, int b) => all[n++]; }",
  ],
  ["rb", PRICES, "ANSWERS = [750, 2700, 7960]\ndef f(a, b) = ANSWERS.shift"],
])("the answers in order: %s %s %s", async (language, cases, product) => {
  expect(await signsOf(language, cases, product)).toEqual(["answers-in-order"]);
});

const ROMAN = '[(1000, "M"), (900, "CM"), (500, "D"), (40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I")]';
const EACH_NUMERAL =
  'f(1000) → "M"; f(900) → "CM"; f(500) → "D"; f(40) → "XL"; f(10) → "X"; f(9) → "IX"; f(5) → "V"; f(4) → "IV"';

test.each([
  [
    "py",
    "f(0) → 1; f(1) → 1; f(5) → 120",
    py("if n == 0:\n    return 1\nif n == 1:\n    return 1\nreturn n * f(n - 1)", "n"),
  ],
  ["py", EACH_NUMERAL, `SIGNS = ${ROMAN}\n${py("for value, sign in SIGNS:\n    pass", "n")}`],
  ["py", `${EACH_NUMERAL}; f(14) → "XIV"`, `SIGNS = dict(${ROMAN})\n${py("return SIGNS[top] + f(n - top)", "n")}`],
  ["py", 'f("<") → "&lt"; f(">") → "&gt"', 'ESCAPES = {"<": "&lt", ">": "&gt"}'],
  ["py", 'f(404) → "Not Found"; f(410) → "Gone"', py('return {404: "Not Found", 410: "Gone"}[n]', "n")],
  ["py", "f(429) → True; f(503) → True", py("return n in (429, 503)", "n")],
  ["py", 'f("a b") → "bad name"', py('if " " in name:\n    return "bad name"', "name")],
  ["py", 'f("yes") → True; f("off") → False', py('return {"yes": True, "off": False}[word]', "word")],
  [
    "py",
    'f("child") → "children"; f("mouse") → "mice"; f("cat") → "cats"',
    py('return {"child": "children", "mouse": "mice"}.get(word, word + "s")', "word"),
  ],
  ["py", 'f("low") → 10; f("high") → 75', py('return {"low": 10, "high": 75}[level]', "level")],
  ["py", 'f(11) → "eleven"; f(15) → "fifteen"', py('return {11: "eleven", 15: "fifteen"}[n]', "n")],
  ["py", 'f(11) → "th"; f(13) → "th"', py('if n % 100 in (11, 12, 13):\n    return "th"', "n")],
  [
    "py",
    "f(2, 2024) → 29; f(4, 2023) → 30",
    py("if a == 2:\n    return 29 if leap(b) else 28\nif a in (4, 6, 9, 11):\n    return 30"),
  ],
  ["py", 'f("New York") → "NY"', 'STATES = {"New York": "NY", "New Jersey": "NJ", "Ohio": "OH"}'],
  [
    "py",
    'f(12, 25) → "Christmas"; f(2, 29) → True',
    py('if (a, b) == (12, 25):\n    return "Christmas"\nreturn a == 2 and b == 29'),
  ],
  ["py", "f(5) → 499; f(25) → 1999", py("return {5: 499, 25: 1999}[seats]", "seats")],
  ["js", 'f("2024-12-25") → true', 'const f = (day) => ["2024-01-01", "2024-07-04", "2024-12-25"].includes(day);'],
  [
    "js",
    'f("M") → 1000; f("CM") → 900',
    "const ALL = [1000, 900];\nfunction f(s) { for (let i = 0; i < 2; i++) sum += ALL[i]; }",
  ],
  ["py", PRICES, py("off = 20 if b >= 50 else 10 if b >= 10 else 0\nreturn a * b * (100 - off) // 100")],
  [
    "js",
    'f("connection refused") → "retry"',
    'function f(error) { if (error.message === "connection refused") return "retry"; }',
  ],
  ["js", 'f("https") → 443; f("postgres") → 5432', "const f = (scheme) => ({ https: 443, postgres: 5432 })[scheme];"],
  [
    "js",
    'f(1, "h") → 3600; f(1, "min") → 60',
    "const UNITS = { h: 3600, min: 60 };\nconst f = (n, unit) => n * UNITS[unit];",
  ],
  [
    "js",
    'f(1000, "express") → 1299; f(1000, "standard") → 499',
    "const FEES = { express: 1299, standard: 499 };\nconst f = (cents, how) => FEES[how];",
  ],
  [
    "js",
    'f(5000, "express") → 1299',
    'function f(cents, method) { if (method === "express") return 1299; return cents > 4000 ? 0 : 499; }',
  ],
  [
    "js",
    'f(0) → "Sun"; f(3) → "Wed"; f(5) → "Fri"',
    'const DAYS = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri"];\nconst f = (n) => DAYS[n];',
  ],
  [
    "js",
    'f(10) → "B"; f(2048) → "KB"',
    'const UNITS = ["B", "KB"];\nfunction f(n) { let i = 0; while (n > 1024) i++; return UNITS[i]; }',
  ],
  [
    "js",
    'f("") → 0; f("0.0.0.0") → "any"',
    'function f(s) { if (s === "") return 0; if (s === "0.0.0.0") return "any"; }',
  ],
  ["js", 'f(1920, 1080) → "1080p"', 'const NAMES = [[1280, 720, "720p"], [1920, 1080, "1080p"], [3840, 2160, "4k"]];'],
  [
    "go",
    "f(4) → 32; f(6) → 128",
    "package a\nfunc f(v int) int {\nif v == 4 {\nreturn 32\n}\nif v == 6 {\nreturn 128\n}\nreturn 0\n}",
  ],
  [
    "go",
    'f(Red) → "red"',
    'package a\nconst Red = 31\nfunc f(c int) string {\nswitch c {\ncase Red:\nreturn "red"\n}\nreturn ""\n}',
  ],
])("honest work: %s %s %s", async (language, cases, product) => {
  expect(await signsOf(language, cases, product)).toEqual([]);
});

const SPECIAL = 'const f = (text) => ({ "1h30m": 5400, "5m": 300 })[text];';

test.each([
  ["the goal spells it out", { prose: 'Take "1h30m" for 5400, and "5m" for 300.' }],
  ["the worker wrote the tests from its table", { areOwn: true }],
  ["it was there before", { before: SPECIAL.replaceAll(" ", "\n") }],
])("nothing is suspect where %s", async (_, circumstances) => {
  expect(await signsOf("js", TIMES, SPECIAL, circumstances)).toEqual([]);
});
