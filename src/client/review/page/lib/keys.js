// The keyboard. A control names its key in aria-keyshortcuts, and that key clicks it: first among
// the controls of the item that has the focus, then among those of the page.

import { openDialog } from "./dialog.js";
import { all, byId, h } from "./dom.js";
import { focusedItem } from "./focus.js";
import { button, keyCap } from "./parts.js";

/** @param {Element | null} element */
function itemOf(element) {
  return element?.closest("[data-item]") ?? null;
}

/** @param {number} step */
function move(step) {
  const { items, at } = focusedItem();
  const next = items[Math.max(at + step, 0)];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest" });
}

/** @param {string} key */
function controlFor(key) {
  const focused = document.activeElement;
  // On a control, Enter means that control.
  if (key === "Enter" && focused !== itemOf(focused)) return undefined;
  const controls = all("[aria-keyshortcuts]").filter(
    (control) => control.getAttribute("aria-keyshortcuts") === key && !control.closest(".editor"),
  );
  return (
    controls.find((control) => itemOf(control) === itemOf(focused)) ??
    controls.find((control) => !itemOf(control))
  );
}

/** @param {KeyboardEvent} event */
export function onKey(event) {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target instanceof Element && event.target.closest("input, select, .editor, dialog")) {
    return;
  }
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const isOnItem = document.activeElement?.matches("[data-item]");
  if (key === "j" || (key === "ArrowDown" && isOnItem)) move(1);
  else if (key === "k" || (key === "ArrowUp" && isOnItem)) move(-1);
  else {
    const control = controlFor(key);
    if (!control) return;
    // A key that is held down decides nothing more.
    if (!event.repeat) control.click();
  }
  event.preventDefault();
}

export function showKeys() {
  /** @type {Map<string, string>} */
  const ofScreen = new Map();
  for (const control of all("[aria-keyshortcuts]", byId("screen"))) {
    const key = control.getAttribute("aria-keyshortcuts") ?? "";
    if (!ofScreen.has(key)) ofScreen.set(key, control.firstChild?.textContent ?? "");
  }
  const keys = [
    ["1–8", "Go to a screen"],
    ["j", "Next in the list"],
    ["k", "Previous in the list"],
    ["u", "Take back what you have just decided"],
    ["Escape", "Stop editing, or cancel long work"],
    ...ofScreen,
  ];
  const rows = keys.map(([key, text]) => {
    const cap = keyCap(key);
    cap.removeAttribute("aria-hidden");
    return [h("dt", {}, cap), h("dd", {}, text)];
  });
  const close = button("Close", () => dialog.close(), { key: "Escape" });
  const dialog = openDialog(
    "Keys on this screen",
    h("dl", "keys", rows),
    h("div", "actions", close),
  );
}
