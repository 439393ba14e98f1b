import { expect, test } from "vitest";
import { isSelfContained } from "../../src/run/shell/self-contained.ts";

test.each([
  "test -f dist/app.js",
  "! grep -rn TODO src",
  "grep -c x *.md | wc -l",
  '[[ $(cat answer) == 42 ]] && echo "yes: $HOME"',
])("`%s` is self-contained", (command) => expect(isSelfContained(command)).toBe(true));

test.each([
  "npm test",
  "./test",
  "$PROGRAM",
  "cat a &",
  "echo a > /dev/stderr",
  "echo a > out",
  "cat /dev/stdout",
  "echo $(npm test)",
  "echo `npm test`",
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is bash
  'echo "${A:-$(npm test)}"',
  "cat <(npm test)",
  "[[ -n $(npm test) ]]",
  "PATH=bin grep x",
  "grep() { npm test; }; grep",
  "while true; do echo; done",
  "echo 'open",
])("`%s` is not", (command) => expect(isSelfContained(command)).toBe(false));
