// Flows: the steps that clean the table, and the rows that they set aside.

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
  section,
} from "../lib/parts.js";
import { only, param } from "../lib/place.js";
import { editFirst, namesIn, record, tableColumns } from "../lib/record.js";
import { rowsFor } from "../lib/status.js";
import { count, sentence } from "../lib/words.js";
import { graph } from "./graph.js";

/** @typedef {import("../lib/values.js").Cells} Cells */
/** @typedef {import("./graph.js").Step} Step */
/**
 * @typedef {{row_id: number, reason: string, key: string | null, record: Cells | null,
 *   columns: string[] | null, corrected: Cells | null}} Exception
 * @typedef {{depth: number, step: string, key: string, record: Cells | null}} Origin
 */

/** @param {string} flow */
function run(flow) {
  /** @param {unknown} _first @param {{exceptions: number | null}[]} steps */
  const report = (_first, steps) => {
    const left = steps.reduce((sum, step) => sum + (step.exceptions ?? 0), 0);
    return `The flow has run, and set ${left > 0 ? count(left, "row") : "no row"} aside.`;
  };
  return change("run_flow", { flow }, report, { label: "Running the flow", isFinal: true });
}

/**
 * A step's reason names no column, but quotes the value.
 * @param {Cells} cells
 * @param {string} reason
 */
function quotedIn(cells, reason) {
  return Object.keys(cells).filter((name) => reason.includes(`"${cells[name]}"`));
}

/**
 * @param {Step} step
 * @param {Exception} row
 * @param {Record<string, string>} marks
 */
async function trace(step, row, marks) {
  /** @type {Origin[]} */
  const origins = await read(
    "trace",
    { exceptions: step.exceptions_table, id: row.row_id, n: 50 },
    "Tracing the row",
  );
  const columns = await tableColumns();
  const entries = origins.map(({ step, key, record: cells }, i) => {
    const isPassedOn = cells && JSON.stringify(cells) === JSON.stringify(origins[i + 1]?.record);
    const remark = !cells ? " · no longer there" : isPassedOn && " · unchanged";
    return h(
      "li",
      "item",
      h("p", {}, "From ", h("strong", {}, step), `, row ${key}`, h("span", "soft", remark)),
      cells && !isPassedOn && record(cells, namesIn(cells, columns), { marks }),
    );
  });
  const ifNone = h("p", "note soft", "This step does not tell which rows it came from.");
  return h("div", "inside", entries.length > 0 ? list(entries, "") : ifNone);
}

/**
 * @param {Step} step
 * @param {Exception} row
 */
async function entry(step, row) {
  const { row_id: id, reason } = row;
  const corrected = Object.keys(row.corrected ?? {});
  const cells = { ...row.record, ...row.corrected };
  const failing = quotedIn(row.record ?? {}, reason).map((name) => [name, "bad"]);
  /** @param {string} column @param {HTMLElement} shown */
  const onEdit = (column, shown) => {
    const was = cells[column];
    const editor = edit(shown, `New value of ${column}`, was, (value) => {
      if (value === was) return editor.close();
      const args = { exceptions: step.exceptions_table, id, column, value, was };
      return change("correct_exception", args, () => "Corrected. Run the flow again to use it.");
    });
  };
  const shown = record(
    cells,
    (row.columns ?? Object.keys(cells)).filter((name) => name !== "row_id"),
    {
      marks: Object.fromEntries([...failing, ...corrected.map((name) => [name, "good"])]),
      mayEdit: () => true,
      onEdit,
    },
  );
  const state = corrected.length > 0 && badge("Corrected, not yet run", "good");
  return item(
    `exception ${id}`,
    line(
      [h("p", "soft small", `Row ${row.key ?? id} `, state), h("p", {}, sentence(reason))],
      row.record && button("Correct", () => editFirst(shown), { key: "e" }),
      opener("Trace", "trace", id),
    ),
    shown,
    param("trace") === String(id) && (await trace(step, row, Object.fromEntries(failing))),
  );
}

/** @param {Step} step */
async function setAside(step) {
  /** @type {(page: {}) => Promise<Exception[]>} */
  const fetchRows = (page) =>
    read("flow_exceptions", { exceptions: step.exceptions_table, ...page });
  const { rows, pager } = await paged("after", 10, fetchRows, (row) => row.row_id);
  const entries = await Promise.all(rows.map((row) => entry(step, row)));
  return section(`Set aside by ${step.step}`, list(entries), pager);
}

/** @param {import("../lib/status.js").Status} status */
export async function flows(status) {
  const lead = "A flow cleans the table step by step. Your corrections hold for every later run.";
  const names = rowsFor(status, "flows").map((row) => row.flow ?? "");
  const flow = names.find((name) => name === param("flow")) ?? names[0];
  if (!flow) {
    const text = "One appears here once the table's owner has made it, as rinse clean does.";
    return [heading("Flows", lead), emptyState("No flow uses this table", text)];
  }
  /** @type {Step[]} */
  const steps = await read("flow_steps", { flow });
  const troubled = steps.filter((step) => step.exceptions && step.exceptions_table);
  const current = troubled.find(({ step }) => step === param("step")) ?? troubled[0];
  const picture = graph(steps, current, ({ step }) => only({ flow, step }));
  const ifNone = emptyState("Every row went through", "No step set a row aside in the last run.");
  return [
    heading(
      "Flows",
      lead,
      button("Run the flow again", () => run(flow), { key: "l", look: "primary" }),
    ),
    names.length > 1 &&
      chips(
        "Flow",
        names.map((name) => ({ text: name, href: only({ flow: name }), isCurrent: name === flow })),
      ),
    h(
      "div",
      "flow",
      section(flow, picture),
      current ? await setAside(current) : section("Set aside", ifNone),
    ),
  ];
}
