// Edits one value where it stands.

import { h } from "./dom.js";
import { button } from "./parts.js";

/** @typedef {import("./values.js").Value} Value */

/**
 * Puts a text box in place of an element. Enter saves, and Escape puts the element back. An emptied
 * box stands for no value.
 * @param {HTMLElement} shown
 * @param {string} label
 * @param {Value} initial
 * @param {(typed: Value) => unknown} save
 */
export function edit(shown, label, initial, save) {
  const focused = document.activeElement;
  const box = h("textarea", { rows: 1, "aria-label": label, spellcheck: "false", dir: "auto" });
  box.value = initial ?? "";
  // The box changes the line ends of what it is given.
  const untouched = box.value;
  const typed = () => (box.value === untouched ? initial : box.value || null);
  const close = () => {
    editor.replaceWith(shown);
    if (focused instanceof HTMLElement) focused.focus();
  };
  /** @param {KeyboardEvent} event */
  const keydown = (event) => {
    if (event.isComposing) return;
    if (event.key === "Escape") close();
    else if (event.key === "Enter" && event.target === box && !event.shiftKey) save(typed());
    else return;
    event.preventDefault();
  };
  const actions = h(
    "div",
    "actions",
    button("Save", () => save(typed()), { key: "Enter", look: "primary small" }),
    button("Cancel", close, { key: "Escape", look: "quiet small" }),
  );
  const editor = h("div", { class: "editor", keydown }, box, actions);
  shown.replaceWith(editor);
  box.focus();
  box.select();
  return {
    close,
    /**
     * Offers another way to save.
     * @param {string} text
     * @param {(typed: Value) => unknown} saveSo
     */
    offer(text, saveSo) {
      actions.firstChild?.after(button(text, () => saveSo(typed()), { look: "small" }));
    },
  };
}
