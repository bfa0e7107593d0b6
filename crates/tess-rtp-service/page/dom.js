// Building the page's elements. Text only ever becomes a text node.

import { printable } from "./words.js";

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export function part(id) {
  return find(id, HTMLElement);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {(Node | string)[]} children
 */
export function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  if (classes) made.className = classes;
  made.append(...children.map((child) => (typeof child === "string" ? printable(child) : child)));
  return made;
}

/**
 * Leaves the same text alone, which a screen reader would say again.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (part(id).textContent !== printable(text)) part(id).textContent = printable(text);
}

/**
 * Replaces only the children that differ, so that an update takes neither the focus nor a selection.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
export function update(parent, children) {
  const focused = [...parent.children].find((old) => old.contains(document.activeElement));
  children.forEach((child, index) => {
    const old = parent.children[index];
    if (!old) parent.append(child);
    else if (!old.isEqualNode(child)) old.replaceWith(child);
  });
  while (parent.children.length > children.length) parent.lastElementChild?.remove();
  const key = focused instanceof HTMLElement && focused.dataset["key"];
  if (!key) return;
  const same = [...parent.children].find((it) => it instanceof HTMLElement && it.dataset["key"] === key);
  same?.querySelector("button")?.focus({ preventScroll: true });
}

/**
 * A row of a list that leads somewhere.
 * @param {string} key What tells it from the other rows.
 * @param {() => void} go
 * @param {HTMLElement[]} cells
 */
export function linkRow(key, go, ...cells) {
  const button = element("button", "", ...cells);
  button.addEventListener("click", go);
  const row = element("li", "", button);
  row.dataset["key"] = key;
  return row;
}
