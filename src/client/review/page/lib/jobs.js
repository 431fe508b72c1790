// Runs the actions of actions.sql. One that takes a while shows its progress, and can be cancelled.

import { byId, h } from "./dom.js";
import { button } from "./parts.js";
import { post } from "./server.js";
import { number, sentence } from "./words.js";

/** @typedef {import("./server.js").Arguments} Arguments */
/** @typedef {{id: string, isOver: boolean, isCancelled: boolean}} Job */

/** @type {Set<Job>} */
const reads = new Set();
/** @type {Map<string, Promise<any[]>>} */
const kept = new Map();

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** @param {Job} job */
async function cancel(job) {
  if (job.isCancelled) return;
  job.isCancelled = true;
  // A request that overtakes its statement has no effect.
  while (!job.isOver) {
    await post(`/cancel?job=${job.id}`).catch(() => {});
    await pause(300);
  }
}

/**
 * @param {Job} job
 * @param {string} label
 * @param {Promise<unknown>} end
 */
async function showProgress(job, label, end) {
  const started = Date.now();
  await Promise.race([end, pause(600)]);
  if (job.isOver) return;
  const detail = h("span", "soft");
  const bar = h("progress", { "aria-label": label });
  const stop = button("Cancel", () => cancel(job), { key: "Escape" });
  const panel = h("div", "toast", h("div", "grow", h("strong", {}, label), detail, bar), stop);
  // Escape reaches the first, which is to be the newest.
  byId("work").prepend(panel);
  end.then(() => panel.remove());
  while (!job.isOver) {
    const figure = (await post(`/progress?job=${job.id}`).catch(() => null))?.rows[0];
    const done = figure && !figure.total ? ` ${number(figure.done)} so far.` : "";
    const seconds = `${Math.round((Date.now() - started) / 1000)} s`;
    detail.textContent = figure ? `${sentence(figure.phase)}${done} ${seconds}` : seconds;
    if (figure?.total) bar.value = figure.done / figure.total;
    else bar.removeAttribute("value");
    await Promise.race([end, pause(700)]);
  }
}

/**
 * @param {string} action
 * @param {Arguments} args
 * @param {string} label what it is doing, should that take a while
 * @param {Set<Job>} [group]
 */
export function perform(action, args, label, group) {
  const job = { id: Math.random().toString(36).slice(2), isOver: false, isCancelled: false };
  group?.add(job);
  const answer = post(`/action/${action}?job=${job.id}`, args).finally(() => {
    job.isOver = true;
    group?.delete(job);
  });
  const end = answer.catch(() => {});
  showProgress(job, label, end);
  return answer;
}

/**
 * The rows of an action that changes nothing.
 * @param {string} action
 * @param {Arguments} args
 */
export async function read(action, args = {}, label = "Loading") {
  return (await perform(action, args, label, reads)).rows;
}

/**
 * The same for one that is slow, or whose rows seldom change: they are kept until `forget`.
 * @param {string} action
 * @param {Arguments} args
 */
export function readOnce(action, args = {}, label = "Loading") {
  const name = JSON.stringify([action, args]);
  const rows = kept.get(name) ?? read(action, args, label);
  kept.set(name, rows);
  rows.catch(() => kept.get(name) === rows && kept.delete(name));
  return rows;
}

export function forget() {
  kept.clear();
}

/** For when the user goes elsewhere. */
export function cancelReads() {
  if (reads.size > 0) forget();
  for (const job of reads) cancel(job);
}
