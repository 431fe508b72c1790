// Lists come from the server a page at a time, each page starting after the last key of the one
// before. The address keeps the trail of those keys.

import { h } from "./dom.js";
import { link } from "./parts.js";
import { changed, here } from "./place.js";

/**
 * @template Row
 * @param {"after" | "within"} trailName the screen's list, or the list inside its open item
 * @param {number} size
 * @param {(page: {after: string | undefined, n: number}) => Promise<Row[]>} fetchRows
 * @param {(row: Row) => string | number} keyOf
 */
export async function paged(trailName, size, fetchRows, keyOf) {
  const trail = here().query.getAll(trailName);
  let rows = await fetchRows({ after: trail.at(-1), n: size + 1 });
  // The last page has been dealt with, so the one before it takes its place.
  while (rows.length === 0 && trail.length > 0) {
    trail.pop();
    history.replaceState(null, "", changed({ [trailName]: trail }));
    rows = await fetchRows({ after: trail.at(-1), n: size + 1 });
  }
  const previous = trail.length > 0 && changed({ [trailName]: trail.slice(0, -1) });
  const next =
    rows.length > size && changed({ [trailName]: [...trail, String(keyOf(rows[size - 1]))] });
  const isMain = trailName === "after";
  const pager =
    (previous || next) &&
    h(
      "nav",
      { class: `pager ${trailName}`, "aria-label": isMain ? "Pages" : "Pages within" },
      previous && link("Previous", previous, { key: isMain ? "p" : undefined }),
      h("span", "soft", `Page ${trail.length + 1}`),
      next && link("Next", next, { key: isMain ? "n" : undefined }),
    );
  return { rows: rows.slice(0, size), pager };
}
