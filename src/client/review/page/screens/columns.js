// The overview's list of what each column holds, and the dialog that corrects one.

import { change } from "../lib/change.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { forget, pause, readOnce } from "../lib/jobs.js";
import { asProblem } from "../lib/messages.js";
import { badge, button, item, line, list, section } from "../lib/parts.js";
import { capital, sentence } from "../lib/words.js";

/**
 * @typedef {object} Description
 * @property {string} column_name
 * @property {string} holds
 * @property {string} reads_as
 * @property {string | null} convention
 * @property {number} confidence
 * @property {string | null} why
 */

/** @type {Record<string, string>} */
const meanings = {
  full_name: "A person's full name",
  given_name: "Given name",
  family_name: "Family name",
  organization: "An organization's name",
  title: "Title or name of a thing",
  email: "E-mail address",
  phone: "Phone number",
  url: "Web address",
  address: "Whole address",
  street: "Street and number",
  city: "City",
  region: "State or province",
  postal_code: "Postal code",
  country: "Country",
  latitude: "Latitude",
  longitude: "Longitude",
  birth_date: "Date of birth",
  event_time: "When something happened",
  audit_time: "When the row was written",
  amount: "Amount of money",
  measure: "Quantity or measurement",
  identifier: "Identifier, such as a tax number",
  row_id: "Row number",
  code: "Code",
  category: "One of a few categories",
  list: "List of several items",
  source: "Where the row came from",
  text: "Other text",
};

/** @type {Record<string, string>} */
const types = {
  text: "Text",
  integer: "Whole number",
  bigint: "Large whole number",
  numeric: "Number with decimals",
  date: "Date",
  "timestamp without time zone": "Date and time",
  "timestamp with time zone": "Date and time, with zone",
  "time without time zone": "Time of day",
  boolean: "Yes or no",
};

/**
 * @param {string} name
 * @param {string} label
 * @param {Record<string, string>} choices
 * @param {string} current if it is none of them, "As it is now" stands for it
 */
function choice(name, label, choices, current = "") {
  const offered = Object.hasOwn(choices, current) ? choices : { "": "As it is now", ...choices };
  // What is not changed is not sent, and so stays a guess.
  const options = Object.entries(offered).map(([key, text]) =>
    h("option", { value: key === current ? "" : key, selected: key === current }, text),
  );
  return h("label", "field", h("span", {}, label), h("select", { name }, options));
}

/** @param {Description} column */
function correct({ column_name, holds, reads_as }) {
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    const settings = [...new FormData(form)].flatMap(([name, set]) => (set ? [[name, set]] : []));
    dialog.close();
    if (settings.length === 0) return;
    change("set_column", { column: column_name, ...Object.fromEntries(settings) }, () => {
      forget();
      return `The description of ${column_name} is corrected.`;
    });
  };
  const orders = { dmy: "Day, month, year", mdy: "Month, day, year", ymd: "Year, month, day" };
  const form = h(
    "form",
    { submit },
    choice("holds", "It holds", meanings, holds),
    choice("reads_as", "Read it as", types, reads_as),
    choice("date_order", "Its dates are written", orders),
    choice("decimal_mark", "Its numbers are written", { ".": "1,234.50", ",": "1.234,50" }),
    choice("leave_alone", "Its values", {
      true: "Must stay as they are",
      false: "May be repaired",
    }),
    h(
      "div",
      "actions",
      button("Cancel", () => dialog.close(), { key: "Escape", look: "quiet" }),
      h("button", { class: "button primary", type: "submit" }, "Save"),
    ),
  );
  const dialog = openDialog(`Describe ${column_name}`, form);
}

/** @param {Description} column */
function entry(column) {
  const { column_name, holds, reads_as, convention, confidence, why } = column;
  const reading = [types[reads_as] ?? reads_as, convention].filter(Boolean).join("; ");
  const facts = h(
    "div",
    "description",
    h("strong", {}, column_name),
    h("p", {}, meanings[holds] ?? capital(holds), " ", confidence < 0.6 && badge("Unsure", "warn")),
    h("p", "soft small", reading),
    h("p", "soft small", why && sentence(why)),
  );
  const label = `Correct the description of ${column_name}`;
  const action = button("Correct", () => correct(column), { key: "e", look: "quiet", label });
  return item(`column ${column_name}`, line(facts, action));
}

/** Reading the columns can take a while, and the rest of the overview does not wait for it. */
export function columns() {
  /** @param {string} text */
  const note = (text) => section("Columns", h("p", "card note soft", text));
  const ready = readOnce("describe", {}, "Reading the columns").then(
    (rows) => section("Columns", list(rows.map(entry))),
    (error) => note(asProblem(error).message),
  );
  const holder = h("div", { "aria-busy": "true" }, note("Reading the columns…"));
  const filled = ready.then((described) => {
    holder.replaceChildren(described);
    holder.ariaBusy = "false";
  });
  return Promise.race([filled, pause(400)]).then(() => holder);
}
