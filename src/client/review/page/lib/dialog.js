// A modal dialog. The browser keeps the focus inside it, and closes it on Escape.

import { h } from "./dom.js";

/**
 * @param {string} title
 * @param {import("./dom.js").Content[]} content
 */
export function openDialog(title, ...content) {
  const dialog = h(
    "dialog",
    { "aria-labelledby": "dialog-title", close: () => dialog.remove() },
    h("h2", { id: "dialog-title" }, title),
    ...content,
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
