// Duplicates: one doubtful pair at a time, or the groups of rows that count as one.

import { change } from "../lib/change.js";
import { button, chips, emptyState, heading } from "../lib/parts.js";
import { only, param } from "../lib/place.js";
import { rowsFor, waitingFor } from "../lib/status.js";
import { capped, count } from "../lib/words.js";
import { groups } from "./groups.js";
import { pair } from "./pair.js";

function find() {
  /** @param {{found: number}} result */
  const report = ({ found }) => `Found ${count(found, "pair")} to ask you about.`;
  return change("find_pairs", {}, report, { label: "Looking for duplicates", isFinal: true });
}

/** @param {import("../lib/status.js").Status} status */
export async function duplicates(status) {
  const lead = "Which rows are the same thing? Every later merge keeps to your answers.";
  if (!rowsFor(status, "pairs")[0]?.found_at) {
    const text = "pg_rinse compares the rows, and asks about those it is least sure of.";
    const start = button("Look for duplicates", find, { key: "f", look: "primary" });
    return [heading("Duplicates", lead), emptyState("Nobody has looked yet", text, start)];
  }
  const showsGroups = param("view") === "groups";
  return [
    heading("Duplicates", lead, button("Look again", find, { key: "f" })),
    chips("View", [
      {
        text: "Pairs to judge",
        href: only({}),
        isCurrent: !showsGroups,
        count: capped(waitingFor(status, "pairs")),
      },
      {
        text: "Groups of duplicates",
        href: only({ view: "groups" }),
        isCurrent: showsGroups,
        count: capped(waitingFor(status, "clusters")),
      },
    ]),
    ...(await (showsGroups ? groups() : pair())),
  ];
}
