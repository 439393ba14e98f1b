import { UserError } from "../../errors.ts";

/** Something can be neither copied nor protected, so nothing may run in the copy. */
export class CannotCopy extends UserError {
  override readonly cause: string;

  constructor(cause: string, remedy: string, place: { path?: string } = {}) {
    super(cause, remedy, place);
    this.name = "CannotCopy";
    this.cause = cause;
  }
}
