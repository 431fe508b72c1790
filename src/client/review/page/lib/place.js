// Where the user is. The address holds all of it, as #/screen?name=value, so Back and reload work.

export function here() {
  const [screen, query] = location.hash.replace(/^#\/?/, "").split(/\?(.*)/);
  return { screen: screen || "overview", query: new URLSearchParams(query) };
}

/** @param {string} name */
export function param(name) {
  return here().query.get(name);
}

/**
 * The address of this screen with some parameters set, or removed by null.
 * @param {Record<string, string | number | null | string[]>} changes
 */
export function changed(changes) {
  const { screen, query } = here();
  for (const [name, values] of Object.entries(changes)) {
    query.delete(name);
    for (const value of [values ?? []].flat()) query.append(name, String(value));
  }
  return `#/${screen}?${query}`;
}

/**
 * The address of this screen with no other parameters than these.
 * @param {Record<string, string | number | null>} parameters
 */
export function only(parameters) {
  const others = [...here().query.keys()].map((name) => [name, null]);
  return changed({ ...Object.fromEntries(others), ...parameters });
}

/** @type {() => Promise<void>} */
let draw;

/** @param {() => Promise<void>} drawScreen */
export function drawWith(drawScreen) {
  draw = drawScreen;
}

/** Reads and draws the screen anew. */
export function refresh() {
  return draw();
}

/** @param {string} address */
export function go(address) {
  if (address !== location.hash) history.pushState(null, "", address);
  return draw();
}
