import { calls } from "../calls.ts";
import { marksOf, Progress } from "../summary/progress.ts";
import { countsIn, on, type Rule, tests } from "../summary/rules.ts";
import type { Tally } from "../summary/tally.ts";
import type { Runner } from "../types.ts";

const MARKS = marksOf("F*");
const FINISHED = /^Finished in .{1,60} \(files took /;
const SUMMARY = /^(\d+ examples?, \d+ failures?(?:, \d+ [a-z ]{1,40}){0,2})$/;
const FAILURE = /^rspec ('?\.\/\S+ # .*)/;

function rules(tally: Tally): Rule[] {
  const progress = new Progress();
  let isFinished = false;

  function summary(text: string): void {
    const count = countsIn(text);
    const [total, failed, skipped] = [count("example", "examples"), count("failure", "failures"), count("pending")];
    const errors = count("error occurred outside of examples", "errors occurred outside of examples");
    const backing = isFinished ? progress.vouchFor(total) : "unbacked";
    tally.add(tests({ passed: Math.max(0, total - failed - skipped), failed, skipped, errors }), backing);
    isFinished = false;
  }

  return [
    on(MARKS, (marks, rest) => progress.add(marks.length, rest === "")),
    on(FINISHED, () => {
      isFinished = true;
    }),
    on(SUMMARY, summary),
    on(FAILURE, (name) => tally.nameFailure(name)),
  ];
}

export const rspec: Runner = {
  name: "rspec",
  kind: "tests",
  isCalledBy: calls(["rspec"], { unless: ["-v", "--init"] }),
  testFiles: ["**/*_spec.rb"],
  loads: ["**/.rspec", "**/.rspec-local", "**/.simplecov", "**/spec/{spec,rails}_helper.rb", "**/spec/support/**"],
  mixed: [],
  caches: [".rspec_status", "**/spec/examples.txt"],
  references: { flags: ["-r"], hasOptionsInFiles: true, candidates: (name) => [name, `${name}.rb`, `spec/${name}.rb`] },
  emptyTests: (titles) => ({
    path: "spec/work_spec.rb",
    text: `RSpec.describe "work" do\n${titles.map((title) => `  it("${title}") {}\n`).join("")}end\n`,
  }),
  reader: { cues: ["example"], rules },
  environment: () => ({ SPEC_OPTS: undefined }),
};
