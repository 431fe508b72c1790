// The one message at the foot of the page: what was done, or why not.

import { byId, h, nodes } from "./dom.js";
import { button } from "./parts.js";
import { Problem } from "./server.js";

/** @typedef {import("./dom.js").Content} Content */

export function clearMessage() {
  byId("news").replaceChildren();
  byId("trouble").replaceChildren();
}

/**
 * @param {"news" | "trouble"} place
 * @param {string} text
 * @param {string} detail
 * @param {Content} action
 */
function show(place, text, detail, action) {
  clearMessage();
  const words = h("div", "grow", h("strong", {}, text), detail && h("span", "soft", detail));
  const close = button("×", clearMessage, { look: "quiet", label: "Close this message" });
  byId(place).append(...nodes([h("div", "toast", words, action, close)]));
}

/**
 * @param {string} text
 * @param {Content} action
 */
export function tell(text, detail = "", action = null) {
  show("news", text, detail, action);
}

/** @param {unknown} error */
export function asProblem(error) {
  if (error instanceof Problem) return error;
  console.error(error);
  return new Problem("The page has run into a fault of its own.", String(error));
}

/** @param {Problem} problem */
export function complain({ message, detail, isCancelled }) {
  show(isCancelled ? "news" : "trouble", message, detail, null);
}
