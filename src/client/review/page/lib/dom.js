// Builds elements. A string only ever becomes a text node or an attribute's value.

/** @typedef {Node | string | false | null | undefined} Part */
/** @typedef {Part | (Part | Part[])[]} Content */
/** @typedef {Record<string, string | number | boolean | null | undefined | Function>} Attributes */

/**
 * @param {Content[]} content
 * @returns {(Node | string)[]}
 */
export function nodes(content) {
  return content.flat(2).flatMap((part) => (part ? [part] : []));
}

/**
 * A function listens for the event of its name, and a name such as `--share` sets that property.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Content[]} content
 */
function fill(element, attributes, content) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) continue;
    if (typeof value === "function") element.addEventListener(name, (event) => value(event));
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(content));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | string} attributes or just the classes
 * @param {Content[]} content
 */
export function h(tag, attributes = {}, ...content) {
  const all = typeof attributes === "string" ? { class: attributes || null } : attributes;
  return fill(document.createElement(tag), all, content);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Content[]} content
 */
export function svg(tag, attributes, ...content) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, content);
}

/**
 * A part of index.html.
 * @param {string} id
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}
