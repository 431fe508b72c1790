// Exceptions: rows that a load or a rule has set aside.

import { change } from "../lib/change.js";
import { h } from "../lib/dom.js";
import { edit } from "../lib/editor.js";
import { read } from "../lib/jobs.js";
import { paged } from "../lib/pager.js";
import { badge, button, chips, emptyState, heading, item, line, link, list } from "../lib/parts.js";
import { only, param } from "../lib/place.js";
import { editFirst, isKey, namesIn, record, tableColumns } from "../lib/record.js";
import { capped, count, countLimit, number } from "../lib/words.js";

/** @typedef {import("../lib/values.js").Cells} Cells */
/** @typedef {{columns: string[] | null, kind: string, rule: string | null, reason: string}} Failure */
/**
 * @typedef {object} Exception
 * @property {number} exception_id
 * @property {string} version
 * @property {Cells} record
 * @property {Cells} original
 * @property {Failure[]} reasons
 * @property {string[]} editable
 * @property {boolean} edited
 * @property {string | null} source_row
 */
/**
 * @typedef {object} Reason
 * @property {string} reason_id
 * @property {string[] | null} column_names
 * @property {string} kind
 * @property {string | null} rule
 * @property {number} count
 */

/** @type {Record<string, string>} */
const kinds = {
  type: "cannot be read",
  mapping: "cannot be worked out",
  not_null: "is missing",
  check: "is not allowed",
  unique: "is there already",
  exclusion: "clashes with another row",
  foreign_key: "is not known",
  partition: "is out of range",
  shape: "has too many or too few cells",
  format: "has a wrong format",
  upsert_key: "is missing or repeated",
  stale: "has changed in the table",
  gone: "has gone from the table",
};

/** @param {Reason} reason */
function nameOf({ column_names, kind, rule }) {
  if (kind === "rule") return `Rule “${rule}”`;
  return `${column_names?.join(", ") || "The row"} ${kinds[kind] ?? "was refused"}`;
}

/**
 * What the database says of a rule may be SQL, so its name comes first.
 * @param {Failure} failure
 */
function explained({ columns, kind, rule, reason }) {
  const subject = h("strong", {}, columns?.join(", ") || "The row");
  const fault = kind === "rule" ? `breaks the rule “${rule}”` : (kinds[kind] ?? "was refused");
  return h("p", {}, subject, ` ${fault} `, h("span", "soft small", `(${reason})`));
}

/** @param {{retried: number, resolved: number, still_open: number}} result */
function afterRetry({ retried, resolved, still_open }) {
  if (retried === 0) return "No row has been corrected since it was last tried.";
  if (resolved === 0)
    return retried > 1 ? "The rows still do not fit." : "The row still does not fit.";
  const rest = still_open > 0 ? ` ${number(still_open)} still cannot go in.` : "";
  return `${count(resolved, "row is", "rows are")} now in the table.${rest}`;
}

/** @param {string[] | null} ids or null for all that have been corrected */
function retry(ids) {
  return change("retry", { ids }, afterRetry, { label: "Trying again" });
}

/**
 * @param {Exception} row
 * @param {string} column
 * @param {HTMLElement} shown
 */
async function editCell(row, column, shown) {
  const was = row.record[column];
  const editor = edit(shown, `New value of ${column}`, was, (value) => {
    if (value === was) return editor.close();
    const args = { id: row.exception_id, version: row.version, column, value };
    return change("edit_exception", args, () => "Corrected. Try the row again to load it.");
  });
  // Counting is a courtesy, and editing does not depend on it.
  const args = { column, was, value: was === null ? "" : null, dry_run: true };
  const [equal] = await read("edit_exceptions", args, "Counting equal values").catch(() => []);
  if (!(equal?.changed > 1)) return;
  editor.offer(`Save in all ${number(equal.changed)} rows with this value`, (value) =>
    change(
      "edit_exceptions",
      { column, was, value, dry_run: false },
      ({ changed }) => `Corrected ${count(changed, "row")}. Try them again to load them.`,
    ),
  );
}

/**
 * @param {Exception} row
 * @param {import("../lib/record.js").Column[]} columns
 */
function entry(row, columns) {
  const { exception_id: id, version, reasons } = row;
  const failing = reasons.flatMap((reason) => reason.columns ?? []);
  // A key that the table is yet to give would look like a fault.
  const names = namesIn(row.record, columns).filter(
    (name) => row.record[name] !== null || failing.includes(name) || !isKey(name, columns),
  );
  const corrected = names.filter((name) => row.edited && row.record[name] !== row.original?.[name]);
  const cells = record(row.record, names, {
    marks: Object.fromEntries([
      ...failing.map((name) => [name, "bad"]),
      ...corrected.map((name) => [name, "good"]),
    ]),
    mayEdit: (name) => row.editable.includes(name),
    onEdit: (name, shown) => editCell(row, name, shown),
  });
  const origin = `Exception ${id}${row.source_row ? ` · row ${row.source_row} of its delivery` : ""} `;
  const dismiss = () => change("dismiss", { id, version }, () => `Exception ${id} is dismissed.`);
  return item(
    `exception ${id}`,
    line(
      [
        h("p", "soft small", origin, row.edited && badge("Corrected, not yet loaded", "good")),
        reasons.map(explained),
      ],
      row.editable.length > 0 && button("Edit", () => editFirst(cells), { key: "e" }),
      button("Try again", () => retry([String(id)]), {
        key: "r",
        look: row.edited ? "primary" : "",
      }),
      button("Dismiss", dismiss, { key: "x", look: "quiet" }),
    ),
    cells,
  );
}

/** @param {import("../lib/status.js").Status} status */
function nothing(status) {
  const inFlows = status.some(({ work, waiting }) => work === "flows" && waiting);
  return emptyState(
    "No exceptions wait",
    "Rows that a delivery or a rule sets aside will be listed here.",
    inFlows && link("See the rows that a flow has set aside", "#/flows"),
  );
}

/** @param {import("../lib/status.js").Status} status */
export async function exceptions(status) {
  /** @type {Reason[]} */
  const reasons = await read("exception_reasons", { up_to: countLimit });
  const reason = reasons.find(({ reason_id }) => reason_id === param("reason"))?.reason_id ?? null;
  /** @type {(page: {}) => Promise<Exception[]>} */
  const fetchRows = (page) => read("exceptions", { reason, ...page });
  const { rows, pager } = await paged("after", 20, fetchRows, (row) => row.exception_id);
  const columns = await tableColumns();
  const lead = "These rows were set aside. Correct one and try it again, or dismiss it.";
  if (rows.length === 0) return [heading("Exceptions", lead), nothing(status)];
  return [
    heading(
      "Exceptions",
      lead,
      button("Try all corrected rows again", () => retry(null), { key: "l" }),
    ),
    chips("Reason", [
      { text: "All", href: only({}), isCurrent: !reason },
      ...reasons.map((each) => ({
        text: nameOf(each),
        href: only({ reason: each.reason_id }),
        isCurrent: each.reason_id === reason,
        count: capped(each.count),
      })),
    ]),
    list(rows.map((row) => entry(row, columns))),
    pager,
  ];
}
