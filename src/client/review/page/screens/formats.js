// Formats: the shapes of a column's values, which of them are wrong, and what to put instead.

import { change } from "../lib/change.js";
import { h } from "../lib/dom.js";
import { edit } from "../lib/editor.js";
import { read } from "../lib/jobs.js";
import { paged } from "../lib/pager.js";
import {
  badge,
  button,
  chips,
  emptyState,
  heading,
  item,
  line,
  list,
  opener,
} from "../lib/parts.js";
import { only, param } from "../lib/place.js";
import { tableColumns } from "../lib/record.js";
import { becomes, value } from "../lib/values.js";
import { count, when } from "../lib/words.js";

/** @typedef {import("../lib/values.js").Value} Value */
/**
 * @typedef {{column: string, style: string}} Subject
 * @typedef {{format_id: number, format: string, count: number, share: number, example: Value,
 *   status: string, has_all_values: boolean, found_at: string}} Format
 * @typedef {{value_id: number, value: string, count: number}} Tally
 */

const styles = { exact: "Exact", compact: "Any length" };

/**
 * @param {string} column
 * @param {Tally} tally
 * @param {Value | undefined} replacement
 */
function valueEntry(column, tally, replacement) {
  const was = tally.value;
  const has = replacement !== undefined;
  /** @param {Value} typed the value itself for no replacement */
  const save = (typed) =>
    change("set_replacement", { column, value: was, replacement: typed }, () =>
      typed === was
        ? "The replacement is removed."
        : "Saved. Later deliveries get it, and Repairs offers it when you look again.",
    );
  const shown = h("div", {}, has ? becomes(was, replacement) : value(was));
  const type = () => {
    const initial = has ? replacement : was;
    const editor = edit(shown, `Replacement for ${was}`, initial, (typed) =>
      typed === initial ? editor.close() : save(typed),
    );
  };
  return item(
    `value ${was}`,
    line(
      shown,
      h("span", "soft small", count(tally.count, "row")),
      has && button("Remove", () => save(was), { key: "x", look: "quiet" }),
      button("Replace", type, { key: "e", look: "quiet", label: `Replace ${was}` }),
    ),
  );
}

/**
 * @param {Subject} subject
 * @param {Format} format
 */
async function valuesOf(subject, { format, has_all_values }) {
  /** @type {(page: {}) => Promise<Tally[]>} */
  const fetchRows = (page) => read("format_values", { ...subject, format, ...page });
  const { rows, pager } = await paged("within", 10, fetchRows, (row) => row.value_id);
  const { column } = subject;
  /** @type {{value: string, replacement: Value}[]} */
  const entered = await read("replacements", { column, values: rows.map((row) => row.value) });
  const entries = rows.map((row) =>
    valueEntry(column, row, entered.find((each) => each.value === row.value)?.replacement),
  );
  const note = !has_all_values && h("p", "soft small", "It has more values than are listed here.");
  return h("div", "inside", note, list(entries, "tight"), pager);
}

/**
 * @param {Subject} subject
 * @param {Format} row
 */
async function formatEntry(subject, row) {
  const { format, status } = row;
  /** @param {string} mark */
  const markAs = (mark) =>
    change("mark_format", { ...subject, format, status: mark }, () =>
      mark === "violates"
        ? "Marked as wrong. Later deliveries set such rows aside."
        : "Marked as right.",
    );
  const facts = h(
    "div",
    "shape",
    h(
      "p",
      {},
      h("code", {}, value(format)),
      " ",
      status === "violates" && badge("Wrong", "bad"),
      status === "new" && badge("New", "warn"),
    ),
    h("p", "soft", value(row.example)),
    h(
      "div",
      "share soft small",
      h("span", "track", h("i", { "--share": row.share })),
      count(row.count, "row"),
    ),
  );
  return item(
    `format ${format}`,
    line(
      facts,
      status !== "conforms" && button("Mark right", () => markAs("conforms"), { key: "a" }),
      status !== "violates" && button("Mark wrong", () => markAs("violates"), { key: "r" }),
      opener("Values", "format", format),
    ),
    param("format") === format && (await valuesOf(subject, row)),
  );
}

/**
 * A column that nobody has looked at is read first.
 * @param {Subject} subject
 */
async function pageOfFormats(subject) {
  /** @type {(page: {}) => Promise<Format[]>} */
  const fetchRows = (page) => read("formats", { ...subject, ...page });
  const page = () => paged("after", 20, fetchRows, (row) => row.format_id);
  const kept = await page();
  if (kept.rows.length > 0) return kept;
  await read("find_formats", subject, `Reading ${subject.column}`);
  return page();
}

export async function formats() {
  const lead = "A format is the shape of a value: A is a capital, a another letter, and 9 a digit.";
  const names = (await tableColumns()).map((column) => column.column_name);
  const column = names.find((name) => name === param("column"));
  const style = param("style") === "compact" ? "compact" : "exact";
  const picker = chips(
    "Column",
    names.map((name) => ({
      text: name,
      href: only({ column: name, style }),
      isCurrent: name === column,
    })),
  );
  if (!column) {
    const text = "Rare formats are the quickest way to a column's bad values.";
    return [heading("Formats", lead), picker, emptyState("Choose a column", text)];
  }
  const subject = { column, style };
  const { rows, pager } = await pageOfFormats(subject);
  const find = () =>
    change("find_formats", subject, ({ found }) => `Found ${count(found, "format")}.`, {
      label: `Reading ${column}`,
      isFinal: true,
    });
  const reviewed = `${column} is reviewed. Formats that come later will show as new.`;
  const finish = () =>
    change("mark_reviewed", { ...subject, found_at: rows[0].found_at }, () => reviewed);
  const choices = Object.entries(styles).map(([name, text]) => ({
    text,
    href: only({ column, style: name }),
    isCurrent: name === style,
  }));
  return [
    heading(
      "Formats",
      lead,
      button("Look again", find, { key: "f" }),
      rows.length > 0 && button("Mark the column reviewed", finish, { key: "m", look: "primary" }),
    ),
    picker,
    h("div", "line", h("h2", "grow", `Formats of ${column}`), chips("Detail", choices)),
    rows.length > 0 && h("p", "soft small", `The column was last read ${when(rows[0].found_at)}.`),
    rows.length > 0
      ? list(await Promise.all(rows.map((row) => formatEntry(subject, row))))
      : emptyState("The column is empty", "No row has a value in it."),
    pager,
  ];
}
