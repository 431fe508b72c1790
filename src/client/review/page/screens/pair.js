// Two records side by side, and what speaks for and against their being the same.

import { change } from "../lib/change.js";
import { h } from "../lib/dom.js";
import { read } from "../lib/jobs.js";
import { button, emptyState, link } from "../lib/parts.js";
import { changed, go, here, only, param } from "../lib/place.js";
import { namesIn, tableColumns } from "../lib/record.js";
import { compared } from "../lib/values.js";
import { capital, count, percent } from "../lib/words.js";
import { group } from "./groups.js";

/** @typedef {import("../lib/values.js").Cells} Cells */
/**
 * @typedef {{pair_id: number, key_a: string, key_b: string, probability: number, version: string,
 *   record_a: Cells, record_b: Cells}} Pair
 * @typedef {{comparison: string, weight: number | null, why: string | null}} Weight
 */

const linesAtFirst = 14;

/** @type {Record<string, string>} */
const considerations = {
  "(prior)": "Any two rows",
  "(lookalikes)": "Lookalikes",
  "(parted)": "Kept apart",
};

/**
 * Of a wide table, the columns that differ show at once.
 * @param {Pair} pair
 * @param {import("../lib/record.js").Column[]} columns
 */
function sideBySide({ key_a, key_b, record_a: a, record_b: b }, columns) {
  const names = namesIn(
    a,
    columns.filter((column) => !column.is_key),
  ).filter((name) => !columns.some((column) => column.is_key && column.column_name === name));
  /** @param {string} name */
  const row = (name) =>
    h(
      "tr",
      a[name] === b[name] ? "" : "unequal",
      h("th", { scope: "row" }, name, a[name] !== b[name] && h("span", "unseen-text", " differs")),
      compared(a[name], b[name]).map((shown) => h("td", {}, shown)),
    );
  const first = names.filter((name, i) => i < linesAtFirst || a[name] !== b[name]);
  const body = h("tbody", {}, first.map(row));
  const titles = [key_a, key_b].map((key) => h("th", { scope: "col" }, `Row ${key}`));
  const showAll = () => {
    body.replaceChildren(...names.map(row));
    more.remove();
  };
  const text = `Show ${count(names.length - first.length, "more equal column")}`;
  const more = button(text, showAll, { look: "quiet small" });
  return h(
    "div",
    "sides",
    h("table", {}, h("thead", {}, h("tr", {}, h("td"), titles)), body),
    first.length < names.length && more,
  );
}

/** @param {Weight[]} weights */
function evidence(weights) {
  // The weight of lookalikes is no term of the sum, and would dwarf those that are.
  const terms = weights.filter(({ comparison }) => comparison !== "(lookalikes)");
  const scale = Math.max(10, ...terms.map(({ weight }) => Math.abs(weight ?? 0)));
  const bars = weights.map((each) => {
    const weight = terms.includes(each) ? (each.weight ?? 0) : 0;
    const says = `${Math.abs(weight).toFixed(1)} ${weight < 0 ? "against" : "for"}`;
    const bar = h("i", {
      class: weight < 0 ? "against" : "for",
      "--share": Math.abs(weight) / scale,
    });
    return h(
      "li",
      {},
      h(
        "div",
        "grow",
        h("p", {}, considerations[each.comparison] ?? each.comparison),
        h("p", "soft small", capital(each.why ?? "")),
      ),
      h(
        "div",
        { class: "scale", role: "img", "aria-label": says, title: says },
        weight !== 0 && bar,
      ),
    );
  });
  const legend = h("div", "legend soft small", h("span", {}, "Different"), h("span", {}, "Same"));
  return h(
    "div",
    "evidence",
    h("div", "line", h("h3", "grow", "Evidence"), legend),
    h("ul", {}, bars),
  );
}

/**
 * @param {Pair} pair
 * @param {string[]} skipped
 */
function answers({ pair_id, key_a, key_b, version }, skipped) {
  /** @param {boolean} same */
  const decide = (same) =>
    change(
      "decide_pair",
      { key_a, key_b, same, version },
      () => `Rows ${key_a} and ${key_b} are ${same ? "the same" : "different"}.`,
    );
  const skip = () => go(changed({ skipped: [...skipped, String(pair_id)] }));
  return h(
    "div",
    "actions",
    button("Same", () => decide(true), { key: "s", look: "yes" }),
    button("Different", () => decide(false), { key: "d", look: "no" }),
    button("Skip", skip, { key: "n" }),
    skipped.length > 0 &&
      link("Back", changed({ skipped: skipped.slice(0, -1) }), { key: "p", look: "quiet" }),
  );
}

/** @param {number} skipped */
function noPair(skipped) {
  if (skipped > 0) {
    const again = link("Go back to those that you skipped", only({}), { key: "p" });
    return emptyState("That was the last pair", `You skipped ${count(skipped, "pair")}.`, again);
  }
  return emptyState("No pairs wait", "Look again to have the matcher learn from your answers.");
}

export async function pair() {
  const skipped = here().query.getAll("skipped");
  /** @type {Pair[]} */
  const [next] = await read("pairs", { after: skipped.at(-1), n: 1 });
  if (!next) return [noPair(skipped.length)];
  const { key_a, key_b, probability } = next;
  const weights = await read("pair_weights", { key_a, key_b });
  const showsGroups = param("around") !== null;
  const question = h(
    "div",
    "grow",
    h("h2", { "aria-live": "polite" }, `Are rows ${key_a} and ${key_b} the same?`),
    h("p", "soft small", `The matcher puts the chance at ${percent(probability)}.`),
  );
  const around = changed({ around: showsGroups ? null : "" });
  const wholes = showsGroups ? await Promise.all([key_a, key_b].map(group)) : [];
  // If the two rows are in one group, it shows once.
  const distinct = wholes.filter((whole, i) => i === 0 || !whole.keys.includes(key_a));
  return [
    h(
      "div",
      "card pair",
      h("div", "line question", question, answers(next, skipped)),
      h("div", "case", sideBySide(next, await tableColumns()), evidence(weights)),
    ),
    h(
      "div",
      "actions",
      link(showsGroups ? "Hide their groups" : "Show their whole groups", around, {
        key: "g",
        look: "quiet",
      }),
    ),
    distinct.map(({ shown }) => h("div", "card", shown)),
  ];
}
