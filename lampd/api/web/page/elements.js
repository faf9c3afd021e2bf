// Small helpers for the page. All text goes in as text, never as markup.

import { noteShift } from "./taps.js";

const SVG = "http://www.w3.org/2000/svg";

const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font: "700 100px system-ui, sans-serif" });

export const $ = (selector) => document.querySelector(selector);

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

export function button(className, onclick, ...children) {
  return Object.assign(element("button", className, ...children), { type: "button", onclick });
}

export function icon(name) {
  const made = document.createElementNS(SVG, "svg");
  made.setAttribute("aria-hidden", true);
  made.append(document.createElementNS(SVG, "use"));
  setIcon(made, name);
  return made;
}

export function iconButton(name, label = "", onclick = null, kind = "") {
  const made = button(`round ${name} ${kind}`, onclick, icon(name));
  setLabel(made, label);
  return made;
}

export function setIcon(parent, name) {
  const [use, href] = [parent.querySelector("use"), `page/icons.svg#${name}`];
  if (use.getAttribute("href") !== href) use.setAttribute("href", href);
}

export function setLabel(control, label) {
  control.title = label;
  control.setAttribute("aria-label", label);
}

// Text that has not changed is left alone, or it would lose its selection and be read out again.
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// The style sheets shrink a title until its longest word fits, so that no word is broken.
export function setTitle(node, text) {
  setText(node, text);
  node.style.setProperty("--ems", Math.max(1, ...text.split(/\s/).map((word) => ruler.measureText(word).width / 100)));
  return node;
}

export function setCurrent(node, isCurrent) {
  if (isCurrent) node.setAttribute("aria-current", true);
  else node.removeAttribute("aria-current");
}

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

// Shows items in a list whose rows outlive an update, so that the focus stays where it was.
// `makeRow` gives an element with a method `show(item)`.
export function showRows(list, items, keyOf, makeRow) {
  const focused = list.contains(document.activeElement) && document.activeElement;
  const place = [...list.children].findIndex((row) => row.contains(document.activeElement));
  const old = new Map([...list.children].map((row) => [row.key, row]));
  const rows = items.map((item) => {
    const key = keyOf(item);
    const row = old.get(key) ?? Object.assign(makeRow(), { key });
    old.delete(key);
    row.show(item);
    return row;
  });
  if (old.size || rows.length !== list.children.length) noteShift();
  old.forEach((row) => row.remove());
  rows.forEach((row, index) => list.children[index] === row || list.insertBefore(row, list.children[index]));
  if (!focused || focused === document.activeElement) return;
  const neighbour = (rows[place] ?? rows.at(-1))?.querySelector("button:not([hidden])");
  (focused.isConnected ? focused : (neighbour ?? list.closest("section"))).focus({ preventScroll: true });
}
