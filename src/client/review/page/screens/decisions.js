// Decisions: who decided what and when, and the way back.

import { takeBack } from "../lib/change.js";
import { h } from "../lib/dom.js";
import { read } from "../lib/jobs.js";
import { paged } from "../lib/pager.js";
import { badge, button, emptyState, heading, item, line, list, section } from "../lib/parts.js";
import { becomes, value } from "../lib/values.js";
import { capital, count, when } from "../lib/words.js";

/**
 * @typedef {object} Decision
 * @property {number} run_id
 * @property {string} action
 * @property {string | null} column_name
 * @property {string | null} subject
 * @property {string | null} old_value
 * @property {string | null} new_value
 * @property {number} count
 * @property {string} decided_by
 * @property {string} decided_at
 * @property {string | null} taken_back_by
 * @property {string} taken_back_at
 * @property {boolean} can_take_back
 */

/** @param {Decision} d */
const changeIn = (d) => [`${d.column_name}: `, becomes(d.old_value, d.new_value)];

/** @type {Record<string, (d: Decision) => import("../lib/dom.js").Content>} */
const wordings = {
  set_column: (d) => `Corrected the description of ${d.column_name}`,
  edit_exception: (d) => [`Corrected exception ${d.subject}, `, changeIn(d)],
  edit_exceptions: (d) => [`Corrected ${count(d.count, "exception")}, `, changeIn(d)],
  dismiss: (d) =>
    `Dismissed ${d.count > 1 ? count(d.count, "exception") : `exception ${d.subject}`}`,
  retry: (d) => `Put ${count(d.count, "row")} into the table`,
  accept_repairs: (d) => [
    `Accepted ${count(d.count, "repair")}`,
    d.column_name && [", ", ...changeIn(d)],
  ],
  correct_repair: (d) => ["Typed a repair, ", changeIn(d)],
  reopen_repairs: (d) => `Opened ${count(d.count, "repair")} again`,
  repair: (d) => `Wrote ${count(d.count, "repair")} to the table`,
  reject_repairs: (d) => [
    `Kept ${count(d.count, "value")}`,
    d.column_name && [`, ${d.column_name}: `, value(d.old_value)],
  ],
  apply_repairs: (d) => `Wrote ${count(d.count, "repair")} to the table`,
  decide: (d) =>
    d.new_value
      ? `Judged rows ${d.subject} to be ${d.new_value === "same" ? "the same" : "different"}`
      : `Withdrew the verdict on rows ${d.subject}`,
  take_out: (d) => `Took row ${d.subject} out of its group`,
  pin: (d) => [`Pinned in golden record ${d.subject}, `, changeIn(d)],
  unpin: (d) => `Unpinned ${d.column_name} in golden record ${d.subject}`,
  mark_format: (d) => [
    `Marked a format of ${d.column_name} as ${d.new_value === "violates" ? "wrong" : "right"}: `,
    value(d.subject),
  ],
  set_replacement: (d) => ["Entered a replacement, ", changeIn(d)],
  mark_reviewed: (d) => `Marked the formats of ${d.column_name} as reviewed`,
  correct_exception: (d) => [`Corrected row ${d.subject} for a flow, `, changeIn(d)],
};

/** @param {Decision} decision */
function entry(decision) {
  const { run_id, action, taken_back_by } = decision;
  const what = wordings[action]?.(decision) ?? capital(action.replaceAll("_", " "));
  const undone =
    taken_back_by && ` · taken back by ${taken_back_by} ${when(decision.taken_back_at)}`;
  const who = h("p", "soft small", `${decision.decided_by}, ${when(decision.decided_at)}`, undone);
  const undo = taken_back_by
    ? badge("Taken back")
    : decision.can_take_back && button("Take back", () => takeBack(run_id), { key: "t" });
  return item(`decision ${run_id}`, line([h("p", undone ? "soft" : "", what), who], undo));
}

/** The last few, for the overview. */
export async function latestDecisions() {
  /** @type {Decision[]} */
  const rows = await read("decisions", { n: 3 });
  return rows.length > 0 && section("Latest decisions", list(rows.map(entry)));
}

export async function decisions() {
  /** @type {(page: {}) => Promise<Decision[]>} */
  const fetchRows = (page) => read("decisions", page);
  const { rows, pager } = await paged("after", 25, fetchRows, (row) => row.run_id);
  return [
    heading("Decisions", "Each was saved when it was made. The newest comes first."),
    rows.length > 0
      ? list(rows.map(entry))
      : emptyState(
          "Nothing has been decided yet",
          "What you and others decide will be listed here.",
        ),
    pager,
  ];
}
