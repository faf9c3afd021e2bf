// Small helpers for the page. All text goes in as text, never as markup.

const SVG = "http://www.w3.org/2000/svg";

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
  old.forEach((row) => row.remove());
  rows.forEach((row, index) => list.children[index] === row || list.insertBefore(row, list.children[index]));
  if (!focused || focused === document.activeElement) return;
  const neighbour = (rows[place] ?? rows.at(-1))?.querySelector("button:not([hidden])");
  (focused.isConnected ? focused : (neighbour ?? list.closest("section"))).focus({ preventScroll: true });
}
