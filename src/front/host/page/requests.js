// What people ask of each other: an undo, a draw, or another game.

/** @import { Standing } from "./standing.js" */

import { button, byId, capitalised, fill, make } from "./dom.js";
import { titles } from "./standing.js";
import { prose } from "./wording.js";

/**
 * @param {Standing} standing
 * @param {(line: string) => void} run
 */
export function showRequests({ seat, position: { state, scene }, company, requests }, run) {
  /** @type {(topic: string, text: string, agreed: string[], awaited: string[]) => HTMLElement} */
  const request = (topic, text, agreed, awaited) => {
    /** @type {(word: string) => HTMLElement} */
    const answer = (word) => button(`${word} ${topic}`, () => run(`:${word} ${topic}`), capitalised(word));
    const isAsked = seat !== null && awaited.includes(seat);
    const hasAgreed = seat !== null && agreed.includes(seat);
    const answers = isAsked ? ["agree", "decline"] : hasAgreed ? ["withdraw"] : [];
    const words = `${capitalised(text)}.${isAsked ? "" : ` Waiting for ${titles(awaited, company)}.`}`;
    return make("p", "request", make("span", "", ...prose(words)), ...answers.map(answer));
  };
  const { undo_request: undo, again_request: again } = requests;
  const offering = state.result ? [] : scene.offering_draw;
  const undecided = company.seats.filter(({ name, out }) => !out && !offering.includes(name)).map(({ name }) => name);
  fill(
    byId("requests"),
    undo && request("undo", undo.text, requests.undo_asked_by ?? [], undo.awaited),
    offering.length > 0 && request("draw", `${titles(offering, company)} would like a draw`, offering, undecided),
    again && request("again", again.text, again.agreed, again.awaited),
  );
}
