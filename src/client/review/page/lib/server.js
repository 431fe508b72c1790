// Requests to rinse review, and what to tell the user when one fails.

import { sentence } from "./words.js";

/** @typedef {Record<string, string | number | boolean | null | undefined | string[]>} Arguments */

export class Problem extends Error {
  /**
   * @param {string} message
   * @param {string} detail
   * @param {string} code the SQLSTATE, if the database refused
   */
  constructor(message, detail = "", code = "") {
    super(message);
    this.detail = detail;
    this.isStale = code === "55006";
    this.isCancelled = code === "57014";
    this.isForbidden = code === "42501";
  }
}

/**
 * @param {number} status
 * @param {{message: string, hint: string, code: string}} refusal
 */
function problemOf(status, { message, hint, code }) {
  const reason = `${sentence(message)} ${hint}`.trim();
  if (status === 401) return new Problem("This address is incomplete or out of date.", message);
  if (status === 503 || /^(08|57P)/.test(code)) {
    const detail = "Try again in a moment. The Decisions screen lists all that has been saved.";
    return new Problem("The database cannot be reached.", detail);
  }
  if (code === "57014" && !message.includes("timeout")) {
    return new Problem("Cancelled. Nothing was changed.", "", code);
  }
  if (code === "55006") return new Problem("Not saved: this has changed meanwhile.", reason, code);
  if (code === "42501") return new Problem("You do not have the right to do this.", reason, code);
  return new Problem(sentence(message), hint, code === "57014" ? "" : code);
}

let token = "";

/** Moves the token out of the address, where others might see it. Says whether there was one. */
export function takeToken() {
  const given = location.hash.match(/^#token=(\w+)/)?.[1];
  if (given) history.replaceState(null, "", "/");
  token = given ?? token;
  try {
    if (given) localStorage.setItem("token", given);
    token = localStorage.getItem("token") ?? token;
  } catch {
    // Where the browser stores nothing, the token lasts until the page is reloaded.
  }
  return Boolean(given);
}

/**
 * @param {string} path
 * @param {Arguments} body
 * @returns {Promise<{rows: any[], notices: string[]}>}
 */
export async function post(path, body = {}) {
  let response;
  let answer;
  try {
    response = await fetch(path, {
      method: "POST",
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      // Under the page's own policy, some browsers would send no Origin.
      referrerPolicy: "same-origin",
      body: JSON.stringify(body),
    });
    answer = await response.json();
  } catch {
    throw new Problem(
      "rinse review does not answer.",
      "It may have been stopped. Start it again, and open the address that it prints.",
    );
  }
  if (!response.ok) throw problemOf(response.status, answer);
  return answer;
}
