// Repairs: cells that look wrong, grouped by column and change.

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
import { namesIn, record, tableColumns } from "../lib/record.js";
import { rowsFor } from "../lib/status.js";
import { becomes, value } from "../lib/values.js";
import { capital, count, number, percent, sentence, when } from "../lib/words.js";

/** @typedef {import("../lib/values.js").Value} Value */
/**
 * @typedef {object} Finding
 * @property {number} group_id
 * @property {string} column_name
 * @property {Value} value
 * @property {Value} suggestion
 * @property {boolean} has_suggestion
 * @property {number} confidence
 * @property {string | null} reason
 */
/**
 * @typedef {Finding & {kind: string, is_uniform: boolean, cells: number}
 *   & Record<"open" | "accepted" | "rejected" | "applied", number>} Group
 * @typedef {Finding & {suggestion_id: string, key: string, status: keyof typeof states,
 *   decided_by: string | null, decided_at: string,
 *   record: import("../lib/values.js").Cells | null}} Cell
 */

/** @type {Record<string, string>} */
const kinds = {
  stand_in: "Stands for no value",
  spacing: "Stray spaces",
  encoding: "Garbled letters",
  artefact: "Leftover characters",
  case: "Capitals",
  coding: "Another way to write it",
  format: "Another format",
  misplaced: "In the wrong column",
  illegal: "Cannot be right",
  orphan: "Refers to nothing",
  rule: "Breaks a rule",
  missing: "Missing value",
  dependency: "Unlike similar rows",
  conflict: "Sources disagree",
  reference: "Unlike the row it refers to",
  formula: "Does not add up",
  order: "Out of order",
  outlier: "Unusual value",
  replacement: "Your replacement",
};

const states = /** @type {const} */ ({
  open: ["to decide", ""],
  accepted: ["accepted", "accent"],
  rejected: ["kept as it is", ""],
  applied: ["written", "good"],
  stale: ["changed since", "warn"],
});

const views = { open: "To decide", accepted: "Accepted", all: "All" };

/** @param {{found: number}} result */
const afterFind = ({ found }) =>
  `Found ${count(found, "cell that looks", "cells that look")} wrong.`;

function find() {
  return change("find_repairs", {}, afterFind, { label: "Looking for repairs", isFinal: true });
}

function apply() {
  /** @param {{replaced: number, refused: number, stale: number}} result */
  const report = ({ replaced, refused, stale }) =>
    [
      `Wrote ${count(replaced, "repair")} to the table.`,
      refused > 0 ? `The table refused ${number(refused)}.` : "",
      stale > 0 ? `${count(stale, "cell")} had changed, and stayed.` : "",
    ].join(" ");
  return change("apply_repairs", {}, report, { label: "Writing the repairs" });
}

/**
 * @param {Finding} finding
 * @param {{group: number} | {ids: string[]}} which
 * @param {{mayAccept: boolean, mayReject: boolean}} choices
 */
function answers(finding, which, { mayAccept, mayReject }) {
  /** @param {boolean} accept */
  const decide = (accept) =>
    change("decide_repairs", { ...which, accept }, ({ cells, stale }) => {
      const done = accept
        ? `Accepted ${count(cells, "repair")}.`
        : `Kept ${count(cells, "value")}.`;
      return stale > 0 ? `${done} ${count(stale, "cell")} had changed, and stayed out.` : done;
    });
  const { has_suggestion } = finding;
  return [
    mayAccept && has_suggestion && button("Accept", () => decide(true), { key: "a", look: "yes" }),
    mayReject &&
      button(has_suggestion ? "Reject" : "It is right", () => decide(false), { key: "r" }),
  ];
}

/** @param {Finding} finding */
function proposal(finding) {
  return finding.has_suggestion ? becomes(finding.value, finding.suggestion) : value(finding.value);
}

/**
 * @param {string} id
 * @param {Finding} finding
 * @param {HTMLElement} shown
 */
function typeRepair(id, finding, shown) {
  const initial = finding.has_suggestion ? finding.suggestion : finding.value;
  const editor = edit(shown, `The right ${finding.column_name}`, initial, (typed) =>
    typed === finding.value
      ? editor.close()
      : change("correct_repair", { id, value: typed }, () => "Accepted your value."),
  );
}

/**
 * @param {Cell} cell
 * @param {import("../lib/record.js").Column[]} columns
 */
function cellEntry(cell, columns) {
  const { suggestion_id: id, status, decided_by } = cell;
  const mayDecide = status !== "applied" && status !== "stale";
  const shown = h("p", {}, proposal(cell));
  const [state, tone] = states[status];
  const about = h(
    "p",
    "soft small",
    `Row ${cell.key} `,
    status !== "open" && badge(capital(state), tone),
    decided_by && ` ${decided_by}, ${when(cell.decided_at)}`,
  );
  const choices = { mayAccept: status !== "accepted", mayReject: status !== "rejected" };
  const marks = Object.fromEntries([[cell.column_name, "bad"]]);
  return item(
    `cell ${id}`,
    line(
      [about, shown],
      mayDecide && button("Edit", () => typeRepair(id, cell, shown), { key: "e", look: "quiet" }),
      mayDecide && answers(cell, { ids: [id] }, choices),
    ),
    cell.record && record(cell.record, namesIn(cell.record, columns), { marks }),
  );
}

/** @param {Group} group */
async function cellsOf(group) {
  /** @type {(page: {}) => Promise<Cell[]>} */
  const fetchRows = (page) => read("repair_cells", { group: group.group_id, ...page });
  const { rows, pager } = await paged("within", 5, fetchRows, (row) => row.suggestion_id);
  const columns = await tableColumns();
  const cells = rows.map((cell) => cellEntry(cell, columns));
  return h("div", "inside", list(cells, ""), pager);
}

/** @param {Group} group */
async function groupEntry(group) {
  const { group_id: id, cells, open } = group;
  const decided = /** @type {const} */ (["accepted", "rejected", "applied"]).map((status) => {
    const [state, tone] = states[status];
    const text = group[status] === cells ? capital(state) : `${number(group[status])} ${state}`;
    return group[status] > 0 && badge(text, tone);
  });
  const kind = kinds[group.kind] ?? capital(group.kind.replaceAll("_", " "));
  const shown = h(
    "p",
    "large",
    proposal(group),
    !group.is_uniform && h("span", "soft small", " and the like"),
  );
  const chance = `${capital(percent(group.confidence))} ${group.has_suggestion ? "sure" : "likely to be wrong"}.`;
  const text = [
    h(
      "p",
      "soft small tags",
      h("strong", {}, group.column_name),
      ` · ${kind} · ${count(cells, "row")}`,
      decided,
    ),
    shown,
    h("p", "soft small", group.reason && `${sentence(group.reason)} `, chance),
  ];
  const typeIt = async () => {
    const [cell] = await read("repair_cells", { group: id, n: 1 });
    typeRepair(cell.suggestion_id, cell, shown);
  };
  return item(
    `group ${id}`,
    line(
      text,
      cells === 1 && open > 0 && button("Edit", typeIt, { key: "e", look: "quiet" }),
      opener(cells === 1 ? "Show row" : "Show rows", "group", id),
      answers(group, { group: id }, { mayAccept: open > 0, mayReject: open > 0 }),
    ),
    param("group") === String(id) && (await cellsOf(group)),
  );
}

/** @param {import("../lib/status.js").Status} status */
export async function repairs(status) {
  const lead = "These cells look wrong. None changes until you write what you accept.";
  const foundAt = rowsFor(status, "repairs")[0]?.found_at;
  if (!foundAt) {
    const text = "pg_rinse reads the table and lists what looks wrong. That changes none of it.";
    const start = button("Look for repairs", find, { key: "f", look: "primary" });
    return [heading("Repairs", lead), emptyState("Nobody has looked yet", text, start)];
  }
  const view = Object.keys(views).find((name) => name === param("view")) ?? "open";
  /** @type {(page: {}) => Promise<Group[]>} */
  const fetchRows = (page) =>
    read("repair_groups", { status: view === "all" ? null : view, ...page });
  const { rows, pager } = await paged("after", 20, fetchRows, (row) => row.group_id);
  const [{ cells: accepted }] = await read("accepted_repairs");
  const write = `Write ${count(accepted, "repair")} to the table`;
  const ifNone =
    accepted > 0
      ? emptyState("All is decided", "What you have accepted is yet to be written to the table.")
      : emptyState(
          view === "accepted" ? "Nothing waits to be written" : "Nothing is left to decide",
          `The table was last read ${when(foundAt)}.`,
        );
  return [
    heading(
      "Repairs",
      lead,
      button("Look again", find, { key: "f" }),
      accepted > 0 && button(write, apply, { key: "w", look: "primary" }),
    ),
    chips(
      "View",
      Object.entries(views).map(([name, text]) => ({
        text,
        href: only({ view: name }),
        isCurrent: name === view,
      })),
    ),
    rows.length > 0 ? list(await Promise.all(rows.map(groupEntry))) : ifNone,
    pager,
  ];
}
