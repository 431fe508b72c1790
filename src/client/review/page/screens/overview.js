// Overview: what waits, and how the last deliveries and checks went.

import { h } from "../lib/dom.js";
import { read } from "../lib/jobs.js";
import { badge, heading, line, list, section } from "../lib/parts.js";
import { Problem } from "../lib/server.js";
import { rowsFor, waitingFor } from "../lib/status.js";
import { capped, count, number, when } from "../lib/words.js";
import { columns } from "./columns.js";
import { latestDecisions } from "./decisions.js";

/** @typedef {import("../lib/status.js").Status} Status */
/**
 * @typedef {object} Delivery
 * @property {string} loaded_at
 * @property {string} source
 * @property {string} status
 * @property {string | null} drift
 * @property {number | null} rows_read
 * @property {number | null} inserted
 * @property {number | null} updated
 * @property {number | null} deleted
 * @property {number | null} rejected
 */
/** @typedef {{checked_at: string, name: string, status: string, got: string | null}} Check */

const tiles = [
  { work: "exceptions", screen: "exceptions", title: "Exceptions", unit: "rows set aside" },
  { work: "repairs", screen: "repairs", title: "Repairs", unit: "cells that look wrong" },
  { work: "pairs", screen: "duplicates", title: "Duplicates", unit: "pairs to judge" },
  { work: "flows", screen: "flows", title: "Flows", unit: "rows that a step set aside" },
];

/** @type {Record<string, [string, "" | "good" | "warn" | "bad"]>} */
const outcomes = {
  loaded: ["Loaded", "good"],
  stopped: ["Stopped", "bad"],
  undone: ["Undone", ""],
  pass: ["Passed", "good"],
  warn: ["Warning", "warn"],
  fail: ["Failed", "bad"],
  error: ["Could not run", "bad"],
};

/** @param {string} status */
function outcome(status) {
  return badge(...(outcomes[status] ?? [status, ""]));
}

/** @param {Status} status */
function waiting(status) {
  const links = tiles.map(({ work, screen, title, unit }) => {
    const [first] = rowsFor(status, work);
    const isUnknown = (work === "repairs" || work === "pairs") && !first?.found_at;
    const n = waitingFor(status, work);
    const caption = isUnknown ? "not looked for yet" : n > 0 ? unit : "nothing waits";
    return (
      first &&
      h(
        "a",
        { class: `card tile ${n > 0 ? "waits" : ""}`, href: `#/${screen}` },
        h("h2", {}, title),
        h("strong", {}, isUnknown ? "–" : capped(n)),
        h("span", "soft", caption),
      )
    );
  });
  return h("div", "tiles", links);
}

/** @param {Delivery} d */
function delivery(d) {
  const figures = {
    new: d.inserted,
    changed: d.updated,
    deleted: d.deleted,
    "set aside": d.rejected,
  };
  const parts = Object.entries(figures).flatMap(([what, n]) => (n ? `${number(n)} ${what}` : []));
  const text = [
    h("p", {}, h("strong", {}, d.source), h("span", "soft", ` ${when(d.loaded_at)}`)),
    h("p", "soft small", [count(d.rows_read ?? 0, "row"), ...parts].join(" · ")),
    d.drift && h("p", "small", `Unlike the earlier ones: ${d.drift}`),
  ];
  return h("li", "item", line(text, outcome(d.status)));
}

/** @param {Check} c */
function check(c) {
  const detail = [c.got, when(c.checked_at)].filter(Boolean).join(" · ");
  const text = [h("p", {}, h("strong", {}, c.name)), h("p", "soft small", detail)];
  return h("li", "item", line(text, outcome(c.status)));
}

/**
 * @param {string} title
 * @param {string} action
 * @param {(row: any) => HTMLElement} draw
 * @param {string} ifNone
 */
async function history(title, action, draw, ifNone) {
  /** @param {string} text */
  const note = (text) => section(title, h("p", "card note soft", text));
  try {
    const rows = await read(action);
    return rows.length > 0 ? section(title, list(rows.map(draw))) : note(ifNone);
  } catch (error) {
    if (error instanceof Problem && error.isForbidden) return note("These are not open to you.");
    throw error;
  }
}

/** @param {Status} status */
export async function overview(status) {
  const [deliveries, checks, described] = await Promise.all([
    history("Last deliveries", "deliveries", delivery, "No delivery has been recorded."),
    history("Last checks", "checks", check, "No check has been run on this table."),
    columns(),
  ]);
  return [
    heading("Overview", "pg_rinse leaves each doubtful change to a person. This is what waits."),
    waiting(status),
    h("div", "halves", deliveries, checks),
    await latestDecisions(),
    described,
  ];
}
