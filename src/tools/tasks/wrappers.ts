import { launches, RUN } from "./launcher.ts";
import type { TaskTool } from "./types.ts";

/** Programs that run another in a changed setting, and have no other job. */
export const wrappers: TaskTool[] = [
  { programs: /^(?:env|cross-env)$/, follow: launches({ valued: "-u --unset -C --chdir", folderFlags: "-C --chdir" }) },
  { programs: /^cross-env-shell$/, follow: ({ args }) => [{ kind: "shell", text: args.join(" ") }] },
  {
    programs: /^(?:dotenv|env-cmd)$/,
    follow: launches({ verbs: RUN, valued: "-f --file" }, { valued: "-e -f -v -c --file" }),
  },
  { programs: /^dotenvx$/, follow: launches({ verbs: RUN, valued: "-f --env-file -e --env" }) },
  {
    programs: /^g?timeout$/,
    follow: launches({ verbs: [/^[\d.$]/], valued: "-k --kill-after -s --signal" }),
  },
  { programs: /^time$/, follow: launches({ valued: "-f --format -o --output" }) },
  {
    programs: /^(?:nice|ionice|stdbuf|nohup|setsid|exec|corepack|chronic)$/,
    follow: launches({ valued: "-n -c -a -i -o -e" }),
  },
  { programs: /^command$/, follow: launches({ queryFlags: "-v -V" }), takesNoVerbs: true },
  {
    programs: /^(?:sudo|doas)$/,
    follow: launches({ valued: "-u --user -g --group" }),
    verbs: { "runs-as-root": [""] },
  },
  { programs: /^xvfb-run$/, follow: launches({ valued: "-s --server-args -n -e -f" }) },
  { programs: /^xargs$/, follow: launches({ valued: "-I -n -P -L -d -s -a -E" }) },
  { programs: /^(?:asdf|rbenv|pyenv)$/, follow: launches({ verbs: [/^exec$/], hasEnvironment: true }) },
  {
    programs: /^(?:c8|nyc)$/,
    follow: launches({
      ownVerbs: ["report", "check-coverage", "merge", "instrument"],
      valued: `-r --reporter -x --exclude -n --include -o --reports-dir --report-dir -c --config -e --extension --src
        --lines --branches --functions --statements --temp-directory --temp-dir --require`,
    }),
  },
];
