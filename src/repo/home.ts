import { homedir } from "node:os";

/** The user's home folder. A user with none, as in a container, gets a path that holds nothing and takes no writes. */
export function homeFolder(): string {
  try {
    return homedir() || "/nonexistent";
  } catch {
    return "/nonexistent";
  }
}
