/**
 * What agent hosts keep in a project for one person or one session, as gitignore patterns. Where a folder is only for
 * notes, only notes are listed, so that it is no place to hide code.
 */
export const AGENT_LOCAL_FILES: string[] = [
  ...[".claude", ".codex", ".cursor", ".gemini", ".qwen", ".github/copilot"].flatMap((folder) =>
    ["*.local.json", "*.local.md", "plans/*.md", "worktrees/*"].map((name) => `**/${folder}/${name}`),
  ),
  "CLAUDE.local.md",
  "AGENTS.override.md",
  "**/.claude/agent-memory-local/**/*.md",
  "**/.claude/scheduled_tasks.json",
  "**/.claude/scheduled_tasks.lock",
  "**/.cursor/hooks/state/*.json",
  "**/.cursor/debug*.log",
  "**/.gemini-clipboard/*.png",
  "**/.qwen/PROJECT_SUMMARY.md",
  "**/.specstory/history/*.md",
  ".aider.chat.history.md",
  ".aider.input.history",
  ".aider.tags.cache.v*/",
];
