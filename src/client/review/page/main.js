// The frame: the list of screens, and the drawing of the one that the address names.

import { all, byId, h, nodes } from "./lib/dom.js";
import { rememberFocus } from "./lib/focus.js";
import { cancelReads, forget, read, readOnce } from "./lib/jobs.js";
import { onKey, showKeys } from "./lib/keys.js";
import { asProblem, clearMessage } from "./lib/messages.js";
import { button, emptyState, heading, keyCap } from "./lib/parts.js";
import { drawWith, go, here } from "./lib/place.js";
import { takeToken } from "./lib/server.js";
import { waitingFor } from "./lib/status.js";
import { capped, countLimit, sentence } from "./lib/words.js";
import { decisions } from "./screens/decisions.js";
import { duplicates } from "./screens/duplicates.js";
import { exceptions } from "./screens/exceptions.js";
import { flows } from "./screens/flows.js";
import { formats } from "./screens/formats.js";
import { golden } from "./screens/golden.js";
import { overview } from "./screens/overview.js";
import { repairs } from "./screens/repairs.js";

/** @typedef {import("./lib/status.js").Status} Status */
/**
 * @typedef {object} Screen
 * @property {string} name
 * @property {string} title
 * @property {string} [work] its rows in rinse.review_status
 * @property {(status: Status) => Promise<import("./lib/dom.js").Content[]>} draw
 */

/** @type {Screen[]} */
const screens = [
  { name: "overview", title: "Overview", draw: overview },
  { name: "exceptions", title: "Exceptions", work: "exceptions", draw: exceptions },
  { name: "repairs", title: "Repairs", work: "repairs", draw: repairs },
  { name: "duplicates", title: "Duplicates", work: "pairs", draw: duplicates },
  { name: "golden", title: "Golden records", work: "golden", draw: golden },
  { name: "formats", title: "Formats", work: "formats", draw: formats },
  { name: "flows", title: "Flows", work: "flows", draw: flows },
  { name: "decisions", title: "Decisions", draw: decisions },
];

const main = byId("screen");
let drawings = 0;
let shown = { name: "", page: "" };

function drawFrame() {
  const links = screens.map(({ name, title }, i) =>
    h(
      "a",
      { href: `#/${name}`, "aria-keyshortcuts": i + 1 },
      keyCap(String(i + 1)),
      h("span", "grow", title),
      h("b"),
    ),
  );
  byId("screens").append(...links);
  byId("help").append(button("Keyboard", showKeys, { key: "?", look: "quiet" }));
}

/** @param {Screen} screen */
async function contentOf(screen) {
  const [[session], status] = await Promise.all([
    readOnce("session"),
    /** @type {Promise<Status>} */ (read("status", { up_to: countLimit })),
  ]);
  byId("table").textContent = session.name;
  byId("session").textContent = `${session.role} in ${session.database}`;
  document.title = `${screen.title} · ${session.name}`;
  all("b", byId("screens")).forEach((counter, i) => {
    const { work } = screens[i];
    const waiting = work && work !== "golden" ? waitingFor(status, work) : 0;
    counter.textContent = waiting ? capped(waiting) : "";
  });
  const rows = status.filter(({ work }) => work === screen.work);
  if (rows.length > 0 && rows.every((row) => row.why_not)) {
    const why = sentence(rows[0].why_not ?? "");
    return [heading(screen.title, ""), emptyState("This screen is not open to you", why)];
  }
  return screen.draw(status.filter((row) => !row.why_not));
}

/**
 * @param {Screen} screen
 * @param {unknown} error
 */
function failure(screen, error) {
  const { message, detail } = asProblem(error);
  const again = button("Try again", draw, { key: "r", look: "primary" });
  const card = emptyState(message, detail, again);
  card.setAttribute("role", "alert");
  return [heading(screen.title, ""), card];
}

async function draw() {
  const drawing = ++drawings;
  const screen = screens.find(({ name }) => name === here().screen) ?? screens[0];
  const isOther = screen.name !== shown.name;
  if (isOther) {
    cancelReads();
    clearMessage();
  }
  all("a", byId("screens")).forEach((link, i) => {
    link.ariaCurrent = screens[i] === screen ? "page" : "false";
  });
  main.ariaBusy = "true";
  const content = await contentOf(screen).catch((error) => failure(screen, error));
  if (drawing !== drawings) return;

  const page = String(here().query.getAll("after"));
  const restoreFocus = rememberFocus();
  main.replaceChildren(...nodes(content));
  if (isOther || page !== shown.page) {
    scrollTo(0, 0);
    ((!isOther && all("[data-item]", main)[0]) || all("h1", main)[0]).focus({
      preventScroll: true,
    });
  } else restoreFocus();
  shown = { name: screen.name, page };
  main.ariaBusy = "false";
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (!(event.target instanceof Element)) return;
  const link = event.target.closest("a");
  if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    // Going to a screen is also the way to see what others have changed.
    if (link.closest("#screens")) forget();
    go(link.hash);
  } else if (main.ariaBusy === "true" && main.contains(event.target)) {
    // What is about to be replaced takes no more decisions.
    event.stopPropagation();
  }
}

takeToken();
drawFrame();
drawWith(draw);
addEventListener("keydown", onKey);
addEventListener("click", onClick, true);
addEventListener("popstate", () => {
  if (takeToken()) forget();
  draw();
});
draw();
