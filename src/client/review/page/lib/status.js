// What waits for a person, as rinse.review_status tells it.

/**
 * @typedef {object} Work
 * @property {string} work
 * @property {number | null} waiting
 * @property {string | null} found_at null for repairs and pairs that nobody has looked for
 * @property {string | null} why_not
 * @property {string | null} relation the table of golden records
 * @property {string | null} flow
 */
/** @typedef {Work[]} Status */

/**
 * @param {Status} status
 * @param {string} work
 */
export function rowsFor(status, work) {
  return status.filter((row) => row.work === work);
}

/**
 * @param {Status} status
 * @param {string} work
 */
export function waitingFor(status, work) {
  return rowsFor(status, work).reduce((sum, row) => sum + (row.waiting ?? 0), 0);
}
