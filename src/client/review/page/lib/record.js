// A row of the user's table, as labelled cells.

import { h } from "./dom.js";
import { readOnce } from "./jobs.js";
import { button } from "./parts.js";
import { value } from "./values.js";

/** @typedef {import("./values.js").Cells} Cells */
/** @typedef {{column_name: string, type: string, is_key: boolean}} Column */

const cellsAtFirst = 10;

/** @returns {Promise<Column[]>} */
export function tableColumns() {
  return readOnce("columns");
}

/**
 * @param {string} name
 * @param {Column[]} columns
 */
export function isKey(name, columns) {
  return columns.some((column) => column.is_key && column.column_name === name);
}

/**
 * A record's columns in the table's order, and then any others.
 * @param {Cells} cells
 * @param {Column[]} columns
 */
export function namesIn(cells, columns) {
  const known = columns.map((column) => column.column_name);
  return [...new Set([...known, ...Object.keys(cells)])].filter((name) =>
    Object.hasOwn(cells, name),
  );
}

/**
 * A few values by which to know a record.
 * @param {Cells} cells
 * @param {Column[]} columns
 */
export function gist(cells, columns) {
  const telling = columns.filter((column) => !column.is_key && cells[column.column_name]);
  const values = telling.slice(0, 4).map((column) => value(cells[column.column_name]));
  return h("span", "gist", values);
}

/**
 * Of a wide record, the marked cells and the beginnings of the first few show at once.
 * @param {Cells} cells
 * @param {string[]} names
 * @param {object} options
 * @param {Record<string, string>} [options.marks] a tone for some columns
 * @param {(name: string) => boolean} [options.mayEdit]
 * @param {(name: string, shown: HTMLElement) => unknown} [options.onEdit]
 */
export function record(cells, names, { marks = {}, mayEdit = () => false, onEdit } = {}) {
  /** @param {string} name */
  const markOf = (name) => (Object.hasOwn(marks, name) ? marks[name] : "");
  /** @param {string} name */
  const cell = (name) => {
    /** @type {HTMLElement} */
    let shown = value(cells[name]);
    if (mayEdit(name)) {
      const click = () => onEdit?.(name, shown);
      const label = `Edit ${name}: ${cells[name] ?? "empty"}`;
      const attributes = { type: "button", class: "editable", "aria-label": label, click };
      shown = h("button", { ...attributes, "data-name": `cell ${name}` }, shown);
    }
    return h("div", `cell ${markOf(name)}`, h("dt", {}, name), h("dd", {}, shown));
  };
  const first = names.filter((name, i) => i < cellsAtFirst || markOf(name));
  const isLong = first.some((name) => !markOf(name) && (cells[name]?.length ?? 0) > 32);
  if (first.length === names.length && !isLong) return h("dl", "record", first.map(cell));
  const grid = h("dl", "record brief", first.map(cell));
  const showAll = () => {
    grid.closest("li")?.focus();
    grid.classList.remove("brief");
    grid.replaceChildren(...names.map(cell));
    more.remove();
  };
  const more = button("Show the whole row", showAll, { key: "o", look: "quiet small" });
  return h("div", "abridged", grid, more);
}

/**
 * Opens the editor of an item's first marked cell, or else of its first.
 * @param {HTMLElement} shownRecord
 */
export function editFirst(shownRecord) {
  const cell =
    shownRecord.querySelector(".bad .editable") ??
    shownRecord.querySelector(".good .editable") ??
    shownRecord.querySelector(".editable");
  if (cell instanceof HTMLElement) cell.click();
}
