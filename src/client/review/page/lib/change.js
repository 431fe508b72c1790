// Every change goes this way: save it, draw the screen anew, and say what happened.

import { forget, perform } from "./jobs.js";
import { asProblem, clearMessage, complain, tell } from "./messages.js";
import { button } from "./parts.js";
import { refresh } from "./place.js";
import { sentence } from "./words.js";

let isChanging = false;

// Notices of progress, and of where pg_rinse keeps things, are no news to the user.
const routine = /: (\d+%|\d+ so far)$| new table "/;

/**
 * Gives whether it was saved. If not, the screen stays, with what the user has typed, unless it
 * has turned out to be stale.
 * @param {string} action
 * @param {import("./server.js").Arguments} args
 * @param {(first: any, rows: any[]) => string} report says what the action's rows mean
 * @param {{label?: string, isFinal?: boolean}} options `isFinal` if it cannot be taken back
 */
export async function change(action, args, report, { label = "Saving", isFinal = false } = {}) {
  // A key that is pressed twice must not answer a question that the user has yet to see.
  if (isChanging) return false;
  isChanging = true;
  document.body.classList.add("changing");
  clearMessage();
  try {
    const { rows, notices } = await perform(action, args, label);
    const text = report(rows[0], rows);
    const runId = isFinal ? null : rows[0]?.run_id;
    const detail = notices.filter((notice) => !routine.test(notice)).slice(0, 2);
    await refresh();
    const undo = runId && button("Take back", () => takeBack(runId), { key: "u" });
    tell(text, detail.map(sentence).join(" "), undo);
    return true;
  } catch (error) {
    const problem = asProblem(error);
    if (problem.isStale) await refresh();
    complain(problem);
    return false;
  } finally {
    isChanging = false;
    document.body.classList.remove("changing");
  }
}

/** @param {number} runId */
export function takeBack(runId) {
  /** @param {{changed: number | boolean}} result */
  const report = ({ changed }) => {
    forget();
    return changed ? "Taken back." : "There was nothing left to take back.";
  };
  return change("take_back", { run_id: runId }, report, { label: "Taking back", isFinal: true });
}
