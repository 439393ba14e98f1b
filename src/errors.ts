/** Something that the user can put right. It is shown without a stack trace, and the exit code is 2. */
export class UserError extends Error {
  readonly remedy: string;
  readonly path: string | null;
  readonly line: number | null;

  constructor(cause: string, remedy: string, place: { path?: string; line?: number } = {}) {
    super(cause);
    this.name = "UserError";
    this.remedy = remedy;
    this.path = place.path ?? null;
    this.line = place.line ?? null;
  }
}

/** The `code` of a system error, such as ENOENT. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}
