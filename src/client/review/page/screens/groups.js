// Clusters: groups of rows that count as one thing, and taking a row out of one.

import { change } from "../lib/change.js";
import { h } from "../lib/dom.js";
import { read } from "../lib/jobs.js";
import { paged } from "../lib/pager.js";
import { badge, button, emptyState, item, line, list, opener } from "../lib/parts.js";
import { param } from "../lib/place.js";
import { gist, namesIn, record, tableColumns } from "../lib/record.js";
import { count } from "../lib/words.js";

/** @typedef {import("../lib/values.js").Cells} Cells */
/**
 * @typedef {{cluster: number, size: number, key: string, record: Cells | null}} Cluster
 * @typedef {{key: string, taken_out: boolean, record: Cells | null}} Member
 */

const maxMembers = 100;

/**
 * The whole group of a row. Cells in which its rows differ are marked.
 * @param {string} key
 */
export async function group(key) {
  /** @type {Member[]} */
  const members = await read("cluster", { key, n: maxMembers });
  const columns = await tableColumns();
  const varying = columns
    .filter((column) => !column.is_key)
    .map((column) => column.column_name)
    .filter((name) => new Set(members.map((member) => member.record?.[name])).size > 1);
  const marks = Object.fromEntries(varying.map((name) => [name, "warn"]));
  const isAlone = members.filter((member) => !member.taken_out).length < 2;
  const entries = members.map(({ key, taken_out, record: cells }) => {
    const takeOut = () => change("take_out", { key }, () => `Row ${key} is out of its group.`);
    const state = taken_out ? badge("Taken out", "warn") : isAlone && badge("On its own");
    return item(
      `member ${key}`,
      line(h("strong", {}, `Row ${key}`), state || button("Take out", takeOut, { key: "x" })),
      cells
        ? record(cells, namesIn(cells, columns), { marks })
        : h("p", "soft", "The row has gone."),
    );
  });
  const cut =
    members.length === maxMembers && h("p", "note soft", `These are its first ${maxMembers} rows.`);
  return { keys: members.map((member) => member.key), shown: [list(entries, ""), cut] };
}

export async function groups() {
  /** @type {(page: {}) => Promise<Cluster[]>} */
  const fetchRows = (page) => read("clusters", page);
  const { rows, pager } = await paged("after", 20, fetchRows, (row) => row.cluster);
  if (rows.length === 0)
    return [emptyState("No duplicates", "No two rows were found to be the same.")];
  const columns = await tableColumns();
  const entries = rows.map(async ({ cluster, size, key, record }) =>
    item(
      `cluster ${cluster}`,
      line(
        gist(record ?? {}, columns),
        badge(count(size, "row")),
        opener("Show", "group", cluster),
      ),
      param("group") === String(cluster) && h("div", "inside", (await group(key)).shown),
    ),
  );
  return [list(await Promise.all(entries)), pager];
}
