// The journal, in order and by category. One tap corrects a request's intent.

import { call, on } from "./connection.js";
import { $, button, element } from "./elements.js";
import { attempt } from "./toasts.js";

const FIRST_PAGE = 6;
const LATER_PAGES = 20;
const MOST_SHOWN = 500;
const TIME_STYLE = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };
const INTENT_NAMES = { FOLLOWUP: "Follow-up", NEW: "New" };

const badge = (text, kind = "") => element("span", `badge ${kind}`, text);

function intentButton(entry) {
  const intent = entry.corrected_intent ?? entry.intent;
  const other = intent === "NEW" ? "FOLLOWUP" : "NEW";
  const isCorrected = intent !== entry.intent;
  const correct = async () => {
    const corrected = await call(`history/${entry.id}/intent`, { intent: isCorrected ? null : other });
    for (const item of document.querySelectorAll(`li[data-id="${entry.id}"]`)) replace(item, requestItem(corrected));
  };
  const made = button("intent", () => attempt(correct), INTENT_NAMES[intent] + (isCorrected ? " ✓" : ""));
  made.title = isCorrected ? "Corrected. Tap to take that back" : `Should be ${INTENT_NAMES[other]}? Tap`;
  made.setAttribute("aria-pressed", isCorrected);
  return made;
}

function replace(item, successor) {
  const hadFocus = item.contains(document.activeElement);
  item.replaceWith(successor);
  if (hadFocus) successor.querySelector("button").focus();
}

function requestItem(entry) {
  const { label } = entry;
  const category = label && badge([label, ...label.secondary].map((each) => each.category).join(" + "));
  const item = element(
    "li",
    "request",
    element("p", "", entry.via === "text" ? entry.text : `Heard: “${entry.text}”`),
    element("p", "", entry.reply),
    element(
      "div",
      "marks",
      intentButton(entry),
      category,
      label?.review && badge("Review", "review"),
      entry.likely_miss && badge(entry.followed_by === "undo" ? "Undone" : "Asked again", "miss"),
      element("time", "", new Date(entry.at).toLocaleString([], TIME_STYLE)),
    ),
    label && element("p", "why", `${Math.round(100 * label.confidence)}% by ${label.by}: ${label.rationale}`),
  );
  item.dataset.id = entry.id;
  item.entry = entry;
  return item;
}

// A list of requests, with a button that fetches older ones.
class Requests {
  constructor(list, older, filter = {}) {
    Object.assign(this, { list, older, filter, room: 0 });
    older.onclick = () => attempt(() => this.fetch(LATER_PAGES, this.list.lastChild.dataset.id));
  }

  async fetch(limit, before) {
    const query = new URLSearchParams({ ...this.filter, limit, ...(before && { before }) });
    const outdated = before ? [] : [...this.list.children]; // not those that come meanwhile
    const { entries, next_before } = await call(`history?${query}`);
    this.room = Math.min(before ? this.room + limit : limit, MOST_SHOWN);
    outdated.forEach((item) => item.remove());
    entries.forEach((entry) => this.show(entry));
    this.older.hidden = next_before === null || this.room === MOST_SHOWN;
  }

  show(entry) {
    const items = [...this.list.children];
    const next = items.find((item) => item.entry.id <= entry.id);
    // The socket tells only what the lamp did, and not what was added to the journal afterwards.
    const known = next?.entry.id === entry.id ? next.entry : null;
    const item = requestItem({ ...entry, corrected_intent: entry.corrected_intent ?? known?.corrected_intent });
    if (known) replace(next, item);
    else this.list.insertBefore(item, next ?? null);
    const isFull = this.list.children.length > Math.max(this.room, FIRST_PAGE);
    if (isFull && !this.list.lastChild.contains(document.activeElement)) {
      this.list.lastChild.remove();
      this.older.hidden = this.room === MOST_SHOWN;
    }
  }
}

function categoryGroup({ category, requests, review, likely_misses, unanswered }) {
  const summary = element(
    "summary",
    "",
    element("span", "name", `${category} · ${requests}`),
    review > 0 && badge(`Review ${review}`, "review"),
    likely_misses > 0 && badge(`Missed ${likely_misses}`, "miss"),
    unanswered > 0 && badge(`Unanswered ${unanswered}`, "miss"),
  );
  const group = new Requests(element("ol", "cards"), button("older", null, "Older"), { category });
  group.older.hidden = true;
  const details = element("details", "category", summary, group.list, group.older);
  details.ontoggle = () => details.open && attempt(() => group.fetch(FIRST_PAGE));
  return details;
}

async function showCategories() {
  const { categories, unlabelled } = await call("history/categories");
  const note = unlabelled
    ? `No label yet: ${unlabelled}. Run “lampd review”.`
    : categories.length === 0 && "Nothing has been asked yet.";
  $("#categories").replaceChildren(...categories.map(categoryGroup), element("p", "note", note));
}

const inOrder = new Requests($("#requests"), $("#older"));

function showJournal() {
  const byCategory = $("#by-category").getAttribute("aria-pressed") === "true";
  $("#ordered").hidden = byCategory;
  $("#categories").hidden = !byCategory;
  return byCategory ? showCategories() : inOrder.fetch(FIRST_PAGE);
}

const section = $("#views").closest("section");
const refresh = () => section.hidden || attempt(showJournal);

section.addEventListener("shown", refresh);
on("connected", refresh);
on("request", (entry) => inOrder.show(entry));

for (const view of $("#views").children) {
  view.onclick = () => {
    for (const each of $("#views").children) each.setAttribute("aria-pressed", each === view);
    attempt(showJournal);
  };
}
