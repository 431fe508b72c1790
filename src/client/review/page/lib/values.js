// Shows the user's values so that nothing in them hides: no empty cell, stray space or difference.

import { h } from "./dom.js";

/** @typedef {string | null} Value */
/** @typedef {Record<string, Value>} Cells */

const longest = 400;
/** @type {Record<string, string>} */
const pictures = { " ": "·", "\n": "¶", "\r": "¶" };
// Spaces at an end or in a run, and characters that have no picture.
const unseen =
  /(^\s+|\s+$| {2,}|[^\P{Cc}\n]|[\u00a0\u00ad\u200b\u202a-\u202e\u2060-\u2069\ufeff])/gu;

/**
 * @param {string} text
 * @param {boolean[]} differs for each UTF-16 unit
 */
function drawn(text, differs) {
  const shown = text.length > longest ? `${text.slice(0, longest)}…` : text;
  const hidden = new Set();
  for (const { 0: run, index = 0 } of shown.matchAll(unseen)) {
    for (let i = 0; i < run.length; i++) hidden.add(index + i);
  }
  /** @type {{look: string, text: string}[]} */
  const runs = [];
  shown.split("").forEach((unit, i) => {
    const look = `${differs[i] ? "differs " : ""}${hidden.has(i) ? "unseen" : ""}`;
    const picture = hidden.has(i) ? (pictures[unit] ?? "¤") : unit;
    const last = runs.at(-1);
    if (last?.look === look) last.text += picture;
    else runs.push({ look, text: picture });
  });
  const title = "· is a space, ¶ the end of a line, and ¤ another invisible character";
  return h(
    "bdi",
    { class: "value", title: hidden.size > 0 && title },
    runs.map(({ look, text }) => (look ? h("mark", look, text) : text)),
  );
}

/**
 * @param {Value | undefined} text
 * @param {boolean[]} differs
 */
export function value(text, differs = []) {
  return text ? drawn(text, differs) : h("span", "value none", text === "" ? "blank" : "empty");
}

/**
 * Which characters of each lie outside their longest common subsequence. Texts that have little in
 * common differ as wholes.
 * @param {string} first
 * @param {string} second
 */
function differences(first, second) {
  const [a, b] = [first, second].map((text) => [...text.slice(0, longest)]);
  const common = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      common[i][j] =
        a[i] === b[j] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  const differs = [a.map(() => true), b.map(() => true)];
  if (common[0][0] >= 0.6 * Math.min(a.length, b.length)) {
    for (let i = 0, j = 0; i < a.length && j < b.length; ) {
      if (a[i] === b[j]) [differs[0][i++], differs[1][j++]] = [false, false];
      else if (common[i + 1][j] >= common[i][j + 1]) i++;
      else j++;
    }
  }
  return [a, b].map((text, side) =>
    text.flatMap((character, i) => {
      const marks = differs[side];
      // One letter between two differences agrees by chance.
      const isChance = marks[i - 1] && marks[i + 1] && /[\p{L}\p{N}]/u.test(character);
      return Array(character.length).fill(marks[i] || isChance);
    }),
  );
}

/**
 * Two different texts without the most of a long beginning and end that they share.
 * @param {string} a
 * @param {string} b
 * @param {number} context how much of each to leave
 */
function excerpts(a, b, context) {
  const both = [[...a], [...b]];
  const shorter = Math.min(both[0].length, both[1].length);
  let head = 0;
  while (head < shorter && both[0][head] === both[1][head]) head++;
  let tail = 0;
  while (head + tail < shorter && both[0].at(-1 - tail) === both[1].at(-1 - tail)) tail++;
  const [start, end] = [head, tail].map((shared) =>
    shared > 1.5 * context ? shared - context : 0,
  );
  return both.map(
    (text) =>
      `${start ? "…" : ""}${text.slice(start, text.length - end).join("")}${end ? "…" : ""}`,
  );
}

/**
 * Two values, each with what the other lacks marked. Cutting long ones never hides where they part.
 * @param {Value | undefined} a
 * @param {Value | undefined} b
 */
export function compared(a, b, context = longest / 3) {
  if (!a || !b || a === b) return [value(a), value(b)];
  const [partA, partB] = excerpts(a, b, Math.round(context));
  const [inA, inB] = differences(partA, partB);
  return [value(partA, inA), value(partB, inB)];
}

/**
 * @param {Value} before
 * @param {Value} after
 */
export function becomes(before, after) {
  const [was, now] = compared(before, after, 28);
  const arrow = h("span", { class: "arrow", role: "img", "aria-label": "becomes" }, "→");
  return h("span", "becomes", h("span", "before", was), h("span", "after", arrow, now));
}
