// Keeps the user's place while a screen is drawn anew.

import { all, byId } from "./dom.js";

/** The items of the screen's lists, and which of them has the focus in it, or -1. */
export function focusedItem() {
  const items = all("[data-item]");
  const item = document.activeElement?.closest("[data-item]");
  return { items, at: item instanceof HTMLElement ? items.indexOf(item) : -1 };
}

/** Notes where the focus is, and gives the function that puts it back. */
export function rememberFocus() {
  const screen = byId("screen");
  const focused = document.activeElement;
  if (!(focused instanceof HTMLElement) || !screen.contains(focused)) return () => {};
  const { items, at } = focusedItem();
  // If the item has gone, the next takes its place, or else the one before.
  const heirs = at < 0 ? [] : [...items.slice(at), ...items.slice(0, at).reverse()];
  const ids = heirs.map((item) => item.dataset.item);
  const name = focused.closest(".editor") ? undefined : focused.dataset.name;

  return () => {
    const now = new Map(all("[data-item]", screen).map((item) => [item.dataset.item, item]));
    const id = ids.find((id) => now.has(id));
    const item = now.get(id);
    const mayBeSame = name && (at < 0 || id === ids[0]);
    const controls = mayBeSame ? all("[data-name]:not(:disabled)", item ?? screen) : [];
    const control = controls.find((element) => element.dataset.name === name);
    const first = at < 0 ? undefined : [...now.values()][0];
    (control ?? item ?? first ?? all("h1", screen)[0])?.focus({ preventScroll: true });
    item?.scrollIntoView({ block: "nearest" });
  };
}
