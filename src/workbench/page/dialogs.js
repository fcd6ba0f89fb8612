// The one dialog, and the parts of its forms.

/** @import { Child } from "../../front/host/page/dom.js" */

import { button, byId, capitalised, fill, make } from "../../front/host/page/dom.js";
import { Refused } from "./core.js";

const dialog = byId("dialog", HTMLDialogElement);

/**
 * @param {string} title
 * @param {...Child} children
 */
export function openDialog(title, ...children) {
  const heading = make("div", "heading", make("h2", "", title), button("close", closeDialog, "Close"));
  fill(dialog, heading, ...children, Object.assign(make("p", "complaint"), { role: "alert" }));
  dialog.classList.toggle("wide", dialog.querySelector("iframe") !== null);
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("input")?.focus();
}

export function closeDialog() {
  dialog.close();
}

/**
 * Shows the reason in the dialog if some work is refused.
 * @param {Promise<unknown>} work
 */
export function attemptInDialog(work) {
  const complain = (/** @type {string} */ text) => dialog.querySelector(".complaint")?.replaceChildren(text);
  complain("");
  work.catch((cause) => (cause instanceof Refused ? complain(capitalised(cause.failure.told)) : reportError(cause)));
}

/**
 * @param {string} label That of its button.
 * @param {() => Promise<unknown>} submit
 * @param {...Child} children
 */
export function form(label, submit, ...children) {
  const confirm = make("button", "primary", label);
  confirm.dataset.key = "confirm";
  const element = make("form", "", ...children, confirm);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    attemptInDialog(submit());
  });
  return element;
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return make("label", "field", make("span", "", label), control);
}

/**
 * @param {[string, string][]} choices Each is a value and its label.
 * @param {string} [chosen]
 */
export function choice(choices, chosen) {
  const element = make("select", "", ...choices.map(([value, label]) => new Option(label, value)));
  if (chosen !== undefined) element.value = chosen;
  return element;
}

/**
 * @param {string} question
 * @param {string} label That of the button that says yes.
 * @param {() => Promise<unknown> | void} act
 */
export function confirmFirst(question, label, act) {
  const accept = async () => {
    await act();
    closeDialog();
  };
  openDialog(question, form(label, accept, make("p", "", "This cannot be undone.")));
}
