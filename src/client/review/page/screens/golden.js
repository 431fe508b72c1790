// Golden records: the one record that is kept for each group, and where its cells come from.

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
import { go, only, param } from "../lib/place.js";
import { gist, isKey, tableColumns } from "../lib/record.js";
import { rowsFor } from "../lib/status.js";
import { value } from "../lib/values.js";
import { count } from "../lib/words.js";

/** @typedef {import("../lib/values.js").Cells} Cells */
/** @typedef {import("../lib/values.js").Value} Value */
/**
 * @typedef {{entity_id: number, members: number, record: Cells, pinned: string[] | null,
 *   version: string}} Golden
 * @typedef {{column_name: string, value: Value, source_key: string | null, why: string}} Source
 * @typedef {{key: string, record: Cells | null}} Member
 */

/**
 * @param {string} target
 * @param {Golden} golden
 * @param {Source} source
 * @param {Member[]} members
 */
function cellEntry(target, golden, source, members) {
  const { entity_id: entity, version } = golden;
  const column = source.column_name;
  const isPinned = golden.pinned?.includes(column);
  /** @param {Value} pinned */
  const pin = (pinned) =>
    change(
      "pin",
      { target, entity, column, version, value: pinned },
      () => `The ${column} is pinned. Later merges keep it.`,
    );
  const unpin = () =>
    change("unpin", { target, entity, column }, () => `The ${column} is the merged one again.`);

  const current = golden.record[column];
  const others = new Map(members.map(({ key, record }) => [record?.[column], key]));
  const offers = [...others].flatMap(([other, key]) => {
    if (!other || other === current) return [];
    const label = `Pin the ${column} of row ${key}: ${other}`;
    const attributes = {
      type: "button",
      class: "offer",
      "aria-label": label,
      click: () => pin(other),
    };
    return h("button", attributes, h("span", "soft", `Use row ${key}: `), value(other));
  });
  const shown = h("p", {}, value(current), " ", isPinned && badge("Pinned", "accent"));
  const origin = source.source_key && !isPinned && `From row ${source.source_key}: ${source.why}`;
  const facts = h(
    "div",
    "sourced",
    h("span", "soft", column),
    h("div", {}, shown, offers.slice(0, 8)),
    h("span", "soft small", origin),
  );
  const type = () => edit(shown, `The ${column} to pin`, current, pin);
  return item(
    `cell ${column}`,
    line(
      facts,
      isPinned && button("Unpin", unpin, { key: "x", look: "quiet", label: `Unpin ${column}` }),
      button(isPinned ? "Edit" : "Pin", type, {
        key: "e",
        look: "quiet",
        label: `Pin a value for ${column}`,
      }),
    ),
  );
}

/**
 * @param {string} target
 * @param {Golden} golden
 */
async function cellsOf(target, golden) {
  const args = { target, entity: golden.entity_id };
  /** @type {[Source[], Member[]]} */
  const [sources, members] = await Promise.all([
    read("lineage", args),
    read("golden_members", args),
  ]);
  const columns = await tableColumns();
  const cells = sources
    .filter((source) => !isKey(source.column_name, columns))
    .map((source) => cellEntry(target, golden, source, members));
  return h("div", "inside", list(cells, "tight"));
}

/** @param {string} target */
function searchForm(target) {
  const box = h("input", {
    type: "search",
    value: param("search"),
    placeholder: "Find a record",
    "aria-label": "Find a record",
    "data-name": "search",
  });
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    go(only({ target, search: box.value.trim() || null }));
  };
  return h(
    "form",
    { class: "actions", role: "search", submit },
    box,
    h("button", { class: "button", type: "submit" }, "Find"),
  );
}

/** @param {import("../lib/status.js").Status} status */
export async function golden(status) {
  const lead =
    "Each group of duplicates is merged into one record. Pin a value to keep it for good.";
  const targets = rowsFor(status, "golden").map((row) => row.relation ?? "");
  const target = targets.find((name) => name === param("target")) ?? targets[0];
  if (!target) {
    const text = "They appear here once the table's owner has merged it, with rinse.merge.";
    return [heading("Golden records", lead), emptyState("There are no golden records", text)];
  }
  const search = param("search");
  const showsAll = param("view") === "all" || search !== null;
  /** @type {(page: {}) => Promise<Golden[]>} */
  const fetchRows = (page) =>
    read("golden_records", { target, merged_only: !showsAll, search, ...page });
  const { rows, pager } = await paged("after", 20, fetchRows, (row) => row.entity_id);
  const columns = await tableColumns();
  const entries = rows.map(async (row) =>
    item(
      `golden ${row.entity_id}`,
      line(
        gist(row.record, columns),
        Boolean(row.pinned?.length) && badge("Pinned", "accent"),
        badge(count(row.members, "row")),
        opener("Show", "record", row.entity_id),
      ),
      param("record") === String(row.entity_id) && (await cellsOf(target, row)),
    ),
  );
  const ifNone = search
    ? emptyState("Nothing found", `No record has “${search}” in it.`)
    : emptyState("No rows were merged", "Each record comes from a single row.");
  return [
    heading("Golden records", lead, searchForm(target)),
    targets.length > 1 &&
      chips(
        "Table",
        targets.map((name) => ({
          text: name,
          href: only({ target: name }),
          isCurrent: name === target,
        })),
      ),
    chips("View", [
      { text: "Merged from several rows", href: only({ target }), isCurrent: !showsAll },
      { text: "All", href: only({ target, view: "all" }), isCurrent: showsAll && !search },
    ]),
    rows.length > 0 ? list(await Promise.all(entries)) : ifNone,
    pager,
  ];
}
