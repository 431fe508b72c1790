// The pieces that screens are made of.

import { h } from "./dom.js";
import { changed, param } from "./place.js";

/** @typedef {import("./dom.js").Content} Content */
/**
 * @typedef {object} Control
 * @property {string} [key] its shortcut, as KeyboardEvent.key has it
 * @property {string} [look] primary, quiet or small
 * @property {string} [label] for those who cannot see what it stands beside
 * @property {boolean} [disabled]
 */

/** @type {Record<string, string>} */
const keyCaps = { Escape: "Esc", Enter: "↵" };

/** @param {string} key */
export function keyCap(key) {
  return h("kbd", { "aria-hidden": "true" }, keyCaps[key] ?? key.toUpperCase());
}

/**
 * @param {string} text
 * @param {Control} control
 */
function attributesOf(text, { key, look = "", label }) {
  return {
    class: `button ${look}`,
    "aria-keyshortcuts": key,
    "aria-label": label,
    "data-name": label ?? text,
  };
}

/**
 * @param {string} text
 * @param {() => unknown} click
 * @param {Control} control
 */
export function button(text, click, control = {}) {
  const { key, disabled } = control;
  const attributes = { ...attributesOf(text, control), type: "button", click, disabled };
  return h("button", attributes, text, key && keyCap(key));
}

/**
 * @param {string} text
 * @param {string} href
 * @param {Control} control
 */
export function link(text, href, control = {}) {
  return h("a", { ...attributesOf(text, control), href }, text, control.key && keyCap(control.key));
}

/**
 * The link that unfolds one item of a list, and folds it again.
 * @param {string} text
 * @param {string} name the parameter that says which item is open
 * @param {string | number} id
 */
export function opener(text, name, id) {
  const isOpen = param(name) === String(id);
  const href = changed({ [name]: isOpen ? null : id, within: null });
  const element = link(isOpen ? "Close" : text, href, { key: "Enter", look: "quiet" });
  element.setAttribute("aria-expanded", String(isOpen));
  element.dataset.name = "opener";
  return element;
}

/**
 * @param {string} title
 * @param {Content} lead
 * @param {Content[]} actions
 */
export function heading(title, lead, ...actions) {
  const text = h("div", "grow", h("h1", { tabindex: -1 }, title), h("p", "soft", lead));
  return h("div", "heading", text, h("div", "actions", ...actions));
}

/**
 * @param {string} title
 * @param {Content[]} content
 */
export function section(title, ...content) {
  return h("section", { "aria-label": title }, h("h2", {}, title), ...content);
}

/**
 * @param {string} title
 * @param {string} text
 * @param {Content[]} actions
 */
export function emptyState(title, text, ...actions) {
  return h("div", "card empty", h("h2", {}, title), h("p", "soft", text), ...actions);
}

/**
 * @param {string} text
 * @param {"" | "good" | "warn" | "bad" | "accent"} tone
 */
export function badge(text, tone = "") {
  return h("span", `badge ${tone}`, text);
}

/**
 * One of several views of a screen.
 * @param {string} label
 * @param {{text: string, href: string, isCurrent: boolean, count?: string}[]} choices
 */
export function chips(label, choices) {
  const links = choices.map(({ text, href, isCurrent, count }) =>
    h(
      "a",
      { href, "aria-current": isCurrent && "true", "data-name": `${label} ${text}` },
      h("span", {}, text),
      count && h("b", {}, count),
    ),
  );
  return h("nav", { class: "chips", "aria-label": label }, links);
}

/**
 * An entry of a list. J and K move between them, and its controls' shortcuts hold while it has the
 * focus.
 * @param {string} id the same each time that the screen is drawn
 * @param {Content[]} content
 */
export function item(id, ...content) {
  return h("li", { class: "item", tabindex: -1, "data-item": id }, ...content);
}

/**
 * @param {HTMLElement[]} items
 * @param {string} look
 */
export function list(items, look = "card") {
  return h("ul", `list ${look}`, items);
}

/**
 * What an item is about, with its controls beside it.
 * @param {Content} text
 * @param {Content[]} actions
 */
export function line(text, ...actions) {
  return h("div", "line", h("div", "grow", text), h("div", "actions", ...actions));
}
