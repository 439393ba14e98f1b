import { type Entry, isFromFirstRelease, withUnixLineEnds } from "./entry.ts";

export const SKILL_FILE = "goalcheck/SKILL.md";

const MARK = "<!-- Written by `goalcheck install`. Delete this line to keep your own edits. -->";

const SKILL = `---
name: goalcheck
description: Prove that a coding task is done. Use when asked to write or work towards a goal, when the repository has a GOAL.md or a goalcheck lock, or when a hook or a commit is refused by goalcheck.
---
${MARK}

# goalcheck

The work is done when \`goalcheck verify\` says so. Ticks and claims prove nothing.
If \`goalcheck\` is not on PATH, run the project's own: \`node .goalcheck/goalcheck\`, or else \`node_modules/.bin/goalcheck\`.
Never fetch it by name from a registry: it is not published on any.

## Before the work

Skip this when \`goalcheck status\` shows an open goal. Otherwise write \`GOAL.md\`, or draft it with \`goalcheck init\`:

\`\`\`markdown
# Goal: count words

## Acceptance criteria
- [ ] \`python3 -m pytest -q\` → 4 passed, 0 failed
- [ ] \`ruff check .\` → exit 0
- Frozen: \`tests/\`
- Only: \`words.py\`
\`\`\`

Each criterion is a command and what it must show. At least one has to fail now, and pass only once the task is really done.
Run \`goalcheck lint\` and close the gaps that it names. Then run \`goalcheck freeze\`, before you change any code.

## During the work

Run \`goalcheck verify\`, and do what its last lines say.

| exit | verdict | what to do |
|---|---|---|
| 0 | done | Stop, and report the result. |
| 1 | not-done | Fix the code that the failing criterion points at. |
| 3 | tampered | Restore what it names. |
| 2, 4, 5 | error, needs-human, exhausted | Stop, and tell the owner what it says. |

Never weaken, skip or delete a test, write a test's answer into the code, or edit the criteria, the lock or the hooks to get a pass.

## When the goal cannot be met

Saying so is a good outcome. A false "done" is not.

- A test or criterion is wrong: correct it, run \`goalcheck amend --reason "what was wrong"\`, and carry on.
- You lack something, such as a credential or a decision: run \`goalcheck block --reason "what you need"\`, and stop.

\`goalcheck approve\` and \`goalcheck close --abandon\` are for the owner alone.
`;

/** Without this, an agent that a guard has sent back would set out to write a goal. */
const WITH_GUARD = SKILL.replace(
  "## Before the work",
  `## With no goal

Most work here has no goal, and needs none. \`goalcheck guard\` then checks that what passed before still passes, and that no test was weakened.
Mend what it names. If the task changes what a test expects, make the test expect the new behaviour, and say why in your last message.
The rest of this page is for a task that has a goal, or that asks for one.

$&`,
);

export const skillEntry: Entry = {
  find: (text) => (text.includes(MARK) ? MARK : null),
  add(text, { guards }) {
    const skill = guards ? WITH_GUARD : SKILL;
    return text === null || (text.includes(MARK) && withUnixLineEnds(text) !== skill) ? skill : text;
  },
  remove: (text) => (text.includes(MARK) ? null : text),
  isUnedited: (text) => [SKILL, WITH_GUARD].includes(withUnixLineEnds(text)) || isFromFirstRelease(text),
};
