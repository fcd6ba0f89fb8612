// Long work on every core: separate jobs, or one run that the workers share by a relay (`src/workshop/lab/relay.rs`).

/** @import { Files, Notice, Outlook } from "./types.js" */

import { Refused, Stopped } from "./core.js";
import { Helper, countOfHelpers } from "./helper.js";

/**
 * @param {number} count
 * @param {(notice: Notice) => void} notice
 * @param {AbortSignal} signal
 * @param {(helper: Helper, index: number) => Promise<any>} work
 * @param {(works: Promise<any>[]) => Promise<any>} gather
 */
async function withHelpers(count, notice, signal, work, gather) {
  const helpers = Array.from({ length: count }, () => new Helper(notice));
  const stop = () => helpers.forEach((helper) => helper.stop());
  signal.addEventListener("abort", stop);
  try {
    return await gather(helpers.map(work));
  } catch (cause) {
    if (!(cause instanceof Stopped)) throw cause;
  } finally {
    stop();
  }
}

/**
 * Gives each job's answer, or why it has failed. One that was not finished when it was stopped has neither.
 * @param {object[]} requests
 * @param {Files} files
 * @param {{ signal: AbortSignal, progress: (done: number) => void, wrote: (files: Files) => void }} means
 * @returns {Promise<any[]>}
 */
export async function doJobs(requests, files, { signal, progress, wrote }) {
  const outcomes = requests.map(() => /** @type {any} */ (undefined));
  const queue = requests.entries();
  let done = 0;
  /** @param {Helper} helper */
  const work = async (helper) => {
    for (let next = queue.next(); !next.done && !signal.aborted; next = queue.next()) {
      const [index, request] = next.value;
      outcomes[index] = await helper.ask(request, files).catch((cause) => {
        if (cause instanceof Refused) return cause;
        throw cause;
      });
      progress(++done);
    }
  };
  const count = Math.min(countOfHelpers(), requests.length);
  await withHelpers(
    count,
    ({ written }) => written && wrote(written),
    signal,
    work,
    (works) => Promise.all(works),
  );
  return outcomes;
}

/**
 * Gives the report, which after a stop has the games that were finished.
 * @param {object} plan
 * @param {Files} files
 * @param {{ signal: AbortSignal, progress: (outlook: Outlook) => void, wrote: (files: Files) => void }} means
 * @returns {Promise<{ page: string, report: object }>}
 */
export async function shareRun(plan, files, { signal, progress, wrote }) {
  /** @type {object[]} */
  const finished = [];
  /** @type {(() => void)[]} */
  const sleepers = [];
  let latest = { games: 0, expected: 0, remark: "" };
  /** @param {Notice} notice */
  const hear = ({ played, written }) => {
    if (written) wrote(written);
    if (!played) return;
    finished.push(played.game);
    if (played.outlook.games >= latest.games) latest = played.outlook;
    progress({ ...latest, games: finished.length });
    for (const wake of sleepers.splice(0)) wake();
  };
  const count = countOfHelpers();
  /** @type {(helper: Helper, index: number) => Promise<any>} */
  const work = async (helper, index) => {
    for (let heard = 0; !signal.aborted;) {
      const news = finished.slice(heard);
      heard = finished.length;
      const answer = await helper.ask({ stint: { ...plan, news, share: { index: index + 1, count } } }, files);
      if (answer.page) return answer;
      if (finished.length === heard) await new Promise((wake) => sleepers.push(() => wake(undefined)));
    }
  };
  const whole = await withHelpers(count, hear, signal, work, (works) => Promise.race(works));
  if (whole) return whole;

  const reporter = new Helper();
  return reporter.ask({ stint: { ...plan, news: finished, share: null } }, files).finally(() => reporter.stop());
}
