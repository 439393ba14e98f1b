import { AGENT_HOSTS } from "../agents/all.ts";
import { agentTarget } from "./agent.ts";
import { git } from "./git.ts";
import { github } from "./github.ts";
import type { Target } from "./target.ts";

export const TARGETS: Target[] = [...AGENT_HOSTS.toReversed().map(agentTarget), git, github];
