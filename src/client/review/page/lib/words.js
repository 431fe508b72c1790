// Numbers, times and sentences as people read them.

/** Long lists are counted only this far, so that counting stays quick. */
export const countLimit = 1000;

/** @param {number} n */
export function number(n) {
  return n.toLocaleString("en");
}

/** @param {number} n a count that may have stopped at the limit */
export function capped(n) {
  return n === countLimit ? `${number(n)}+` : number(n);
}

/**
 * @param {number} n
 * @param {string} one
 */
export function count(n, one, many = `${one}s`) {
  return `${number(n)} ${n === 1 ? one : many}`;
}

/**
 * Never rounded to a certainty.
 * @param {number} chance
 */
export function percent(chance) {
  if (chance > 0.99) return "over 99%";
  return chance < 0.01 ? "under 1%" : `${Math.round(100 * chance)}%`;
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} text */
export function sentence(text) {
  return capital(/[.?!]$/.test(text) ? text : `${text}.`);
}

/** @param {string} time in ISO 8601 */
export function when(time) {
  const date = new Date(time);
  const clock = date.toLocaleTimeString("en-GB", { timeStyle: "short" });
  const isToday = date.toDateString() === new Date().toDateString();
  const day = isToday ? "today" : date.toLocaleDateString("en-GB", { dateStyle: "medium" });
  return `${day} at ${clock}`;
}
