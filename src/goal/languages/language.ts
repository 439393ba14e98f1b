/**
 * The words by which a language's goals are read. Each entry is a pattern of alternatives, matched in any letter case.
 * A language may leave out what it has no words for.
 */
export interface Language {
  // Headings, and the labels that stand in for them.
  /** Anywhere in a heading, these say that it holds what done means. */
  criteria?: string;
  /** These say so only when the heading holds nothing else but `headingFiller`. */
  verification?: string;
  /** Likewise, but they count only in a goal that has no other command. */
  testing?: string;
  headingFiller?: string;
  manual?: string;
  constraints?: string;
  humanGates?: string;
  /** A whole heading, or its start: what the worker writes as it goes. */
  log?: string;
  /** Anywhere in a heading: nothing below it is a criterion. */
  excluded?: string;
  /** The start of a heading whose commands are only mentioned. */
  background?: string;
  /** A whole heading that may name a feature, although logs and examples go by it too. */
  topic?: string;
  function?: string;
  regression?: string;
  limit?: string;

  // Labels, before a colon.
  command?: string;
  expected?: string;
  note?: string;
  status?: string;
  quick?: string;
  fullTest?: string;
  caps?: string;

  // The columns of a table.
  exitColumn?: string;
  outputColumn?: string;
  forbiddenColumn?: string;
  beforeColumn?: string;
  afterColumn?: string;

  // Words in a sentence.
  /** Opens a sentence with the command that prepares for its check. */
  preparation?: string;
  /** The steps of a scenario. */
  given?: string;
  when?: string;
  thenStep?: string;
  /** Opens a task that checks the work. */
  checking?: string;
  /** Opens a task that does the work. */
  working?: string;
  /** Words that only describe the project's checks: "the whole suite". */
  checkFiller?: string;
  /** Anywhere in a line: it tells what happened. */
  report?: string;
  /** Before a command, to say that it is run. */
  run?: string;
  /** After a command, to say what it must do. */
  outcome?: string;
  /** Between a command and its outcome. */
  output?: string;
  and?: string;
  /** Opens a condition and adds nothing to it: "ensure that". */
  demand?: string;
  /** Leads from a condition to its command: "as measured by". */
  means?: string;
  /** Before a command that is not to be run. */
  mention?: string;
  /** A condition that only a person can settle. */
  optional?: string;
  /** After a command that is incomplete, or that keeps running. */
  unattended?: string;
  /** The start of a line of a log. */
  logEntry?: string;
  doNotTouch?: string;
  onlyTouch?: string;
  only?: string;
  except?: string;
  thisFolder?: string;
  pathFiller?: string;
  nothing?: string;
  done?: string;

  // Caps.
  time?: string;
  iterations?: string;
  stall?: string;
  memory?: string;
  timeout?: string;
  perCycle?: string;
}
