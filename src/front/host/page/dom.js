// Making elements. Text only ever becomes text nodes, so nothing that a script or a person wrote can be markup.

import { isRepeat } from "./repeats.js";

/** @typedef {Node | string | false | null | undefined} Child */

/** The key of the last button that was pressed. */
let lastPressed = "";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  fill(element, ...children);
  return element;
}

/**
 * Replaces what an element holds. If that had the keyboard, its successor with the same `data-key` gets it.
 * @param {HTMLElement} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const active = document.activeElement;
  const key = active instanceof HTMLElement && element.contains(active) && active.dataset.key;
  element.replaceChildren(...children.flatMap((child) => child || []));
  const successor = key && byKey(element, key);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

/**
 * @param {ParentNode} parent
 * @param {string} key Its `data-key`.
 */
export function byKey(parent, key) {
  return parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
}

/**
 * The second half of a double click does not press it, unless it has the class `repeatable` and had the first half too.
 * @param {string} key Tells it from the other buttons near it.
 * @param {(isByTouch: boolean) => void} press
 * @param {...Child} children
 */
export function button(key, press, ...children) {
  const element = make("button", "", ...children);
  element.type = "button";
  element.dataset.key = key;
  let isByTouch = false;
  element.addEventListener("pointerdown", (event) => (isByTouch = event.pointerType === "touch"));
  element.addEventListener("click", (event) => {
    const isSamePress = element.classList.contains("repeatable") && lastPressed === key;
    if (isRepeat(event) && !isSamePress) return;
    lastPressed = key;
    press(isByTouch);
  });
  return element;
}

/**
 * @template {HTMLElement} [Sort=HTMLElement]
 * @param {string} id
 * @param {new () => Sort} [sort]
 * @returns {Sort}
 */
export function byId(id, sort) {
  const element = document.getElementById(id);
  if (!(element instanceof (sort ?? HTMLElement))) throw new Error(`the page lacks #${id}`);
  return /** @type {Sort} */ (element);
}

/**
 * Keeps an element from shrinking for as long as an occasion and the window's width last, so that nothing shifts.
 * @param {HTMLElement} element
 * @param {string} occasion
 */
export function holdHeight(element, occasion) {
  const key = `${occasion} ${document.documentElement.clientWidth}`;
  if (element.dataset.held !== key) element.style.minHeight = "";
  element.dataset.held = key;
  element.style.minHeight = `${element.getBoundingClientRect().height}px`;
}

/** @param {string} color */
export function swatch(color) {
  const element = make("span", "swatch");
  element.style.background = color;
  return element;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * A name from a script may be that of something that every object has, such as `constructor`.
 * @template Value
 * @param {Record<string, Value>} table
 * @param {string | null | undefined} name
 */
export function lookUp(table, name) {
  return name && Object.hasOwn(table, name) ? table[name] : undefined;
}
