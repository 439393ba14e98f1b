import { anyOf, exactly, pattern, words } from "../languages/index.ts";
import type { Statement, Table } from "../markdown/blocks.ts";
import { toName } from "../markdown/prose.ts";
import { markBareCommand } from "./bare.ts";
import { expectationColumns } from "./columns.ts";
import { isUnfilled } from "./marks.ts";

const COMMAND_COLUMN = /command|comando|命令|명령/i;
const METHOD_COLUMN = pattern(`${anyOf("verification")}|^how|^method`);
const PAST_COLUMN = exactly("beforeColumn", "afterColumn", "outputColumn");
const NOT_APPLICABLE = /^(?:n\/a|any|\(any\))$/i;
const REQUIRED_COLUMN = /^required(?: before stop)?$/i;
const MOVING_COLUMN = pattern(`${anyOf("note", "status")}|^(?:#|no\\.?|state|met|ok|date|owner|hash|current|[✓✅]?)$`);

/** A row says what a list item would: its words, then its command and what that must show. */
export function rowsAsItems({ header, rows }: Table): Statement[] {
  const names = header.map(toName);
  const expected = expectationColumns(names);
  const command = [COMMAND_COLUMN, METHOD_COLUMN, words.commandLabel]
    .map((column) => names.findLastIndex((name, index) => !expected[index] && column.test(name)))
    .find((index) => index >= 0);

  const required = names.findIndex((name) => REQUIRED_COLUMN.test(name));
  const due = rows.filter(({ cells }) => !/^(?:no|false|optional)\b/i.test(cells[required] ?? ""));

  return due.map(({ line, cells }) => {
    const filled = cells.map((cell) => (isUnfilled(cell) ? "" : cell.replace(/^\[[ xX]\] ?/, "")));
    const isWording = (cell: string, index: number): boolean =>
      cell !== "" &&
      index !== command &&
      !expected[index] &&
      !PAST_COLUMN.test(names[index] ?? "") &&
      index !== required &&
      !MOVING_COLUMN.test(names[index] ?? "");
    const id = /^[A-Z]{1,5}-?\d{1,4}$/.test(cells[0] ?? "") ? cells[0] : undefined;
    const wording = [...new Set([id, ...filled.filter(isWording)])].filter(Boolean).join(": ");
    const clauses = filled.map((cell, index) =>
      cell === "" || NOT_APPLICABLE.test(cell) ? "" : expected[index]?.(cell, names[index] ?? ""),
    );
    const expectation = clauses.filter(Boolean).join(", ");
    const check = [markBareCommand(filled[command ?? -1] ?? "", true), expectation].filter(Boolean).join(" → ");
    const hasCommand = command !== undefined && wording !== "" && check.includes("`");
    const children: Statement[] = hasCommand
      ? [{ kind: "item", line, text: `Command: ${check}`, box: null, children: [] }]
      : [];
    const text = hasCommand ? wording : [wording, check].filter(Boolean).join(command === undefined ? " → " : ": ");
    return { kind: "item", line, text, box: null, children };
  });
}
