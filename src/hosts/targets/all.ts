import { AGENT_HOSTS } from "../agents/all.ts";
import { agentTarget } from "./agent.ts";
import { gitTarget } from "./git.ts";
import { githubTarget } from "./github.ts";
import type { Target } from "./target.ts";

export const TARGETS: Target[] = [...AGENT_HOSTS.toReversed().map(agentTarget), gitTarget, githubTarget];
