// A flow's steps from top to bottom, with a curve from each input to the step that reads it.

import { h, svg } from "../lib/dom.js";
import { badge } from "../lib/parts.js";
import { count, number } from "../lib/words.js";

/**
 * @typedef {object} Step
 * @property {string} step
 * @property {string} kind
 * @property {string[]} inputs
 * @property {string | null} exceptions_table
 * @property {number | null} rows_out
 * @property {number | null} exceptions
 */

// In pixels; the style sheet takes the height from here.
const rowHeight = 54;
const spine = 44;

/** @type {Record<string, string>} */
const kinds = {
  source: "Table",
  query: "Selects",
  mapping: "Edits",
  matching: "Pairs",
  clustering: "Groups",
  merging: "Merges",
  publish: "Publishes",
  load: "Loads",
};

/**
 * Each source comes just before the first step that reads it.
 * @param {Step[]} steps
 */
function withSources(steps) {
  const seen = new Set(steps.map(({ step }) => step));
  return steps.flatMap((step) => {
    const sources = step.inputs.filter((name) => !seen.has(name) && seen.add(name));
    const blank = {
      kind: "source",
      inputs: [],
      exceptions_table: null,
      rows_out: null,
      exceptions: null,
    };
    return [...sources.map((name) => ({ ...blank, step: name })), step];
  });
}

/** @param {Step[]} nodes */
function lines(nodes) {
  /** @param {number} place */
  const y = (place) => (place + 0.5) * rowHeight;
  const curves = nodes.flatMap(({ inputs }, to) =>
    inputs.map((name) => {
      const from = nodes.findIndex(({ step }) => step === name);
      // The more steps it passes, the farther it swings out.
      const x = spine - 54 * (1 - 1 / Math.abs(to - from || 1));
      return svg("path", {
        d: `M${spine} ${y(from)}C${x} ${y(from)} ${x} ${y(to)} ${spine} ${y(to)}`,
      });
    }),
  );
  const dots = nodes.map(({ kind, exceptions }, place) =>
    svg("circle", { cx: spine, cy: y(place), r: 6, class: exceptions ? "bad" : kind }),
  );
  const size = { width: spine + 10, height: nodes.length * rowHeight };
  return svg("svg", { ...size, "aria-hidden": "true" }, curves, dots);
}

/**
 * @param {Step[]} steps
 * @param {Step | undefined} current
 * @param {(step: Step) => string} addressOf a step that has exceptions
 */
export function graph(steps, current, addressOf) {
  const nodes = withSources(steps);
  const labels = nodes.map((node) => {
    const { step, kind, inputs, rows_out, exceptions } = node;
    const facts = [kinds[kind] ?? kind, rows_out !== null && count(rows_out, "row")];
    const content = [
      h(
        "div",
        "grow",
        h("strong", { title: step }, step.replace(/^(publish|load) /, "")),
        h("span", "soft small", facts.filter(Boolean).join(" · ")),
        inputs.length > 0 && h("span", "unseen-text", `Reads ${inputs.join(", ")}`),
      ),
      Boolean(exceptions) && badge(`${number(exceptions ?? 0)} set aside`, "bad"),
    ];
    const asLink = {
      href: addressOf(node),
      "aria-current": node === current && "true",
      "data-name": step,
    };
    return h("li", {}, exceptions ? h("a", asLink, content) : h("div", {}, content));
  });
  return h(
    "div",
    { class: "card graph", "--row": `${rowHeight}px` },
    lines(nodes),
    h("ol", {}, labels),
  );
}
