import { unquoted } from "./shell.ts";

/** Why a command cannot stand as a check by itself. */
type Obstacle = "placeholder" | "server" | "fragment" | "side effect";

const PLACEHOLDER =
  /(?<!<)<[^\s<>(&|;][^<>|;&]{0,60}(?<!\s|\d)>|\{\{ ?\w+ ?\}\}|(?:^|\s)(?:\.\.\.|…)(?:\s|$)|\bpath\/to\/|^\[[^\s[][^\]]*\]$|\s\[(?:--?\w|[A-Z]{3})[^\]]{0,40}\]|\bYOUR_[A-Z]/;
const SERVER =
  /^(?:(?:npm|pnpm|yarn|bun|deno|make|just|task|turbo|nx)(?: (?:run|task|-\S+(?: \S+)?)){0,3} (?:dev|start|serve|preview|watch|storybook)(?::(?!test|check)\S+)?|(?:npx |bunx |uv run |poetry run |python3? -m )?(?:uvicorn|gunicorn|nodemon|http-server|http\.server|serve|flask run|streamlit run|jupyter (?:lab|notebook)|vite$)|(?!grep|rg|git|cat|test|ls|echo|pytest|find|cd)\S+(?: run| exec)?(?: (?!test|-[mk] )[\w./-]+)? (?:serve|dev|start|runserver|phx\.server)|docker[ -]compose(?: -f \S+)? up(?!.* (?:-d|--detach|--wait|--exit-code-from|--abort-on))|tail -f|tmux|\S+ device monitor|.* --watch(?:All)?)(?: |$)/;
const LIKELY_SERVER =
  /^(?:python3?|node|bun|tsx) (?:\S*\/)?(?!test|verify|check)(?:\w*server\.\w+|app\.\w+$)|^(?:cargo|go|dotnet|flutter) run(?: \.)?$/;
const ENDS_BY_ITSELF = /(?:^|\s)(?:timeout \d|--help\b|--version\b|--dry-run\b)|[^&>]&\s+\S/;
const FRAGMENT =
  /^(?:node (?:--check|-c)|(?:ba|z)?sh -n|python3? -m py_compile|php -l|ruby -c|git (?:diff|log|show|status)|grep(?: -\S+)*)$/;
const SIDE_EFFECT =
  /^(?:sudo|rm|mv|cp|mkdir|touch|chmod|kill|pkill|ssh|open|export|source|\.|sleep|brew|apt(?:-get)?|git (?:push|pull|commit|add|reset|checkout|switch|restore|clean|clone|merge|rebase|stash|tag -)\S*|gh (?:pr|release|repo|issue) (?:create|merge|edit|delete|close)|(?:(?:python3? -m |uv )?pip3?|npm|pnpm|yarn|bun|poetry|bundle|composer|cargo|go|conda) (?:install|i|ci|add|publish)|uv (?:sync|venv)|python3? -m venv|docker[ -]compose(?: -f \S+)? (?:up|down)|docker push|(?:terraform|kubectl) (?:apply|destroy|delete)|\S+(?: run)?(?: -t)? (?:deploy|upload|publish|release)|(?:make|just|task) (?:\w+-)?(?:up|down|install|setup|clean))(?: |$)/;

export function obstacleOf(command: string): Obstacle | null {
  const bare = unquoted(command);
  if (PLACEHOLDER.test(bare)) return "placeholder";
  const steps = stepsOf(bare);
  if (!ENDS_BY_ITSELF.test(bare) && steps.some((step) => SERVER.test(step))) return "server";
  if (FRAGMENT.test(bare)) return "fragment";
  // A chain that ends in a check may prepare for it.
  return SIDE_EFFECT.test(steps.at(-1) ?? "") ? "side effect" : null;
}

/** `isExplicit`: the author wrote what the command must show, and so means it to run and to end. */
export function isRunnable(command: string, isExplicit: boolean): boolean {
  const obstacle = obstacleOf(command);
  if (!isExplicit) return obstacle === null && !stepsOf(unquoted(command)).some((step) => LIKELY_SERVER.test(step));
  return obstacle === null || obstacle === "side effect" || (obstacle === "fragment" && command.startsWith("git"));
}

function stepsOf(command: string): string[] {
  const steps = command.split(/&&|\|\||[;\n]/).map((step) => step.trim().replace(/^(?:\w+=\S* +){1,9}/, ""));
  return steps.filter((step) => step !== "");
}
