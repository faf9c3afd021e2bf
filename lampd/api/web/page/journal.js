// The journal, in order and by category: what was asked, what was understood, and putting it right.

import { call, on } from "./connection.js";
import { field, openDialog } from "./dialogs.js";
import { $, button, capitalised, element } from "./elements.js";
import { attempt, post } from "./toasts.js";
import { understood } from "./understood.js";

const FIRST_PAGE = 6;
const LATER_PAGES = 20;
const MOST_SHOWN = 500;
const TIME_STYLE = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };
const INTENTS = { FOLLOWUP: "a follow-up, which changes the light that was showing", NEW: "a new request, which stands alone" };

const badge = (text, kind = "") => element("span", `badge ${kind}`, text);

function askWhatWasMeant({ id, text }) {
  const note = element("p", "", `The lamp will do this now, and from now on whenever you say “${text}”.`);
  const words = field("What should it have done?", { name: "meant", placeholder: "show the aquarium", required: true });
  const run = ({ elements: { meant } }) => post(`history/${id}/meant`, { text: meant.value });
  openDialog("It should have…", [note, words], { label: "Teach the lamp", run });
}

function showDetails(entry) {
  const { id, label, intent, corrected_intent } = entry;
  const isCorrected = (corrected_intent ?? intent) !== intent;
  const other = intent === "NEW" ? "FOLLOWUP" : "NEW";
  async function run() {
    const corrected = await call(`history/${id}/intent`, { intent: isCorrected ? null : other });
    for (const item of document.querySelectorAll(`li[data-id="${id}"]`)) item.entry = corrected;
  }
  const sentences = [
    `The lamp took “${entry.text}” as ${INTENTS[intent]}.`,
    isCorrected && `You have marked it as ${INTENTS[other]}.`,
    label && `It is filed under ${label.category}, ${Math.round(100 * label.confidence)}% sure, by ${label.by}: ${label.rationale}`,
  ];
  const note = "A mark is only an example for the next “lampd train”. To change what the lamp does at once, use “It should have…”.";
  openDialog("Details", [...sentences.map((text) => text && element("p", "", text)), element("p", "note", note)], {
    label: isCorrected ? "Remove the mark" : `Mark as ${other === "NEW" ? "new" : "a follow-up"}`,
    kind: "",
    run,
  });
}

function replace(item, successor) {
  const hadFocus = item.contains(document.activeElement);
  item.replaceWith(successor);
  if (hadFocus) successor.querySelector("button").focus();
}

function requestItem(entry) {
  const { text, label, via } = entry;
  const meaning = understood(entry.meaning);
  const way = text ? (via === "text" ? "Typed" : "Spoken") : "Button";
  const item = element(
    "li",
    "request",
    element("h3", "", text ? `“${text}”` : capitalised(meaning)),
    element("p", "", entry.reply),
    text && meaning && element("p", "note", `Understood: ${meaning}`),
    element(
      "div",
      "marks",
      element("time", "", `${way} · ${new Date(entry.at).toLocaleString([], TIME_STYLE)}`),
      label && badge([label, ...label.secondary].map((each) => each.category).join(" + ")),
      label?.review && badge("Review", "review"),
      entry.likely_miss && badge(entry.followed_by === "undo" ? "Undone" : "Asked again", "miss"),
    ),
    text && element("div", "tools", button("chip", () => askWhatWasMeant(entry), "It should have…"), button("chip plain", () => showDetails(item.entry), "Details")),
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
  const group = new Requests(element("ol", "cards"), button("chip older", null, "Older"), { category });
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
on("erased", () => {
  for (const list of [$("#requests"), $("#categories")]) list.replaceChildren();
  if (!section.hidden) showJournal().catch(() => {}); // it is fetched again on reconnecting
});

$("#erase").onclick = () => {
  const warning = "Every request goes for good, and so do the words that the lamp learnt from your corrections. Scenes, routines and alarms stay.";
  const run = () => post("history/clear");
  openDialog("Erase the journal?", [element("p", "", warning)], { label: "Erase", kind: "danger", run });
};

for (const view of $("#views").children) {
  view.onclick = () => {
    for (const each of $("#views").children) each.setAttribute("aria-pressed", each === view);
    attempt(showJournal);
  };
}
