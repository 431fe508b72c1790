// Two records side by side, and what speaks for and against their being the same.

import { change } from "../lib/change.js";
import { h } from "../lib/dom.js";
import { read } from "../lib/jobs.js";
import { button, emptyState, link } from "../lib/parts.js";
import { changed, go, here, only, param } from "../lib/place.js";
import { isKey, namesIn, tableColumns } from "../lib/record.js";
import { compared } from "../lib/values.js";
import { count, percent } from "../lib/words.js";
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
  const names = namesIn(a, columns).filter((name) => !isKey(name, columns));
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

/**
 * @param {Weight} consideration
 * @param {number} heaviest
 */
function bar({ comparison, weight, why }, heaviest) {
  const name = h("p", {}, considerations[comparison] ?? comparison);
  const words = h("div", "grow", name, h("p", "soft small", why));
  if (weight === null) return h("li", {}, words);
  const side = weight < 0 ? "against" : "for";
  const says = `${Math.abs(weight).toFixed(1)} ${side}`;
  const drawn = h("i", { class: side, "--share": Math.abs(weight) / heaviest });
  const scale = h("div", { class: "scale", role: "img", "aria-label": says, title: says }, drawn);
  return h("li", {}, words, scale);
}

/** @param {Weight[]} weights */
function evidence(weights) {
  // The weight of lookalikes is no term of the sum, and would dwarf those that are.
  const terms = weights.map((w) => (w.comparison === "(lookalikes)" ? { ...w, weight: null } : w));
  const heaviest = Math.max(10, ...terms.map(({ weight }) => Math.abs(weight ?? 0)));
  const slight = terms.filter(({ weight }) => weight !== null && Math.abs(weight) < 0.5);
  const bars = terms.filter((term) => !slight.includes(term)).map((term) => bar(term, heaviest));
  const why = slight.map(({ comparison }) => comparison).join("; ");
  if (why) bars.push(bar({ comparison: "Of little weight", weight: null, why }, heaviest));
  const legend = h("div", "legend soft small", h("span", {}, "Different"), h("span", {}, "Same"));
  const title = h("div", "line", h("h3", "grow", "Evidence"), legend);
  return h("div", "evidence", title, h("ul", {}, bars));
}

/**
 * @param {Pair} pair
 * @param {string[]} skipped
 * @param {HTMLElement} toggle
 */
function answers({ pair_id, key_a, key_b, version }, skipped, toggle) {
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
    skipped.length > 0 &&
      link("Back", changed({ skipped: skipped.slice(0, -1) }), { key: "p", look: "quiet" }),
    toggle,
    button("Same", () => decide(true), { key: "s", look: "yes" }),
    button("Different", () => decide(false), { key: "d", look: "no" }),
    button("Skip", skip, { key: "n" }),
  );
}

/** @param {number} skipped */
function noPair(skipped) {
  if (skipped > 0) {
    const again = link("Go back to those that you skipped", only({}), { key: "p" });
    return emptyState("That was the last pair", `You skipped ${count(skipped, "pair")}.`, again);
  }
  return emptyState("No pairs wait", "Look again, and pg_rinse learns from your answers.");
}

/** @param {Pair} pair */
async function comparison(pair) {
  const weights = await read("pair_weights", { key_a: pair.key_a, key_b: pair.key_b });
  return h("div", "case", sideBySide(pair, await tableColumns()), evidence(weights));
}

/**
 * If the two rows are in one group, it shows once.
 * @param {Pair} pair
 */
async function theirGroups({ key_a, key_b }) {
  const first = await group(key_a);
  const both = first.keys.includes(key_b) ? [first] : [first, await group(key_b)];
  return both.map(({ keys, shown }, i) =>
    h(
      "div",
      "around",
      h("h3", {}, `The group of row ${[key_a, key_b][i]}: ${count(keys.length, "row")}`),
      h("div", "inside", shown),
    ),
  );
}

let lastShown = 0;

export async function pair() {
  const skipped = here().query.getAll("skipped");
  /** @type {Pair[]} */
  const [next] = await read("pairs", { after: skipped.at(-1), n: 1 });
  if (!next) return [noPair(skipped.length)];
  const showsGroups = param("around") === String(next.pair_id);
  const body = await (showsGroups ? theirGroups(next) : comparison(next));
  if (next.pair_id !== lastShown) scrollTo(0, 0);
  lastShown = next.pair_id;
  const question = h(
    "div",
    "grow",
    h("h2", {}, `Are rows ${next.key_a} and ${next.key_b} the same?`),
    h("p", "soft small", `pg_rinse puts the chance at ${percent(next.probability)}.`),
  );
  const around = changed({ around: showsGroups ? null : next.pair_id });
  const toggle = link(showsGroups ? "Side by side" : "Their groups", around, {
    key: "g",
    look: "quiet",
  });
  return [
    h("div", "card", h("div", "line question", question, answers(next, skipped, toggle)), body),
  ];
}
