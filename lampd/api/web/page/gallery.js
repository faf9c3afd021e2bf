// The scenes, by group or found by name and by meaning.

import { moveByArrows } from "./arrows.js";
import { call, on } from "./connection.js";
import { $, capitalised, element, setText } from "./elements.js";
import { tile } from "./previews.js";
import { askInWords } from "./reply.js";
import { attempt, command, tell } from "./toasts.js";

// The calmest come first. A group that is not named here goes last.
const GROUP_ORDER = ["nature", "weather", "times", "moods", "activities", "places", "holidays", "fun", "music"];
const ALL = "all";
const TYPING_MS = 250;
const SEARCHING = "Searching…";

const itemsByName = new Map();
let shelves = [];
let nextSearch;

// Letter case, accents and punctuation do not count.
const wordsOf = (text) =>
  text.normalize("NFD").replace(/[\p{M}'’]/gu, "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

const hasAll = (words, asked) => asked.every((start) => words.some((word) => word.startsWith(start)));

function sceneItem({ name, group, names, program }) {
  const item = element("li", "", tile(name, program, () => command("scenes/play", { name })));
  const called = [name, ...names].map(wordsOf);
  item.called = [group, ...called.flat(), ...called.map((words) => words.join(""))];
  itemsByName.set(name, item);
  return item;
}

function shelf(group, scenes) {
  const items = scenes.map(sceneItem);
  return { group, items, node: element("div", "", element("h2", "", capitalised(group)), element("ul", "tiles", ...items)) };
}

function groupChoice(group) {
  const input = Object.assign(element("input"), { type: "radio", name: "group", value: group, checked: group === ALL });
  return element("label", "", input, capitalised(group));
}

function showFound(items, remark) {
  $("#results").replaceChildren(...items);
  setText($("#found"), remark ?? (items.length ? `${items.length} ${items.length === 1 ? "scene" : "scenes"} found.` : "No scene is like that."));
  $("#ask-instead").hidden = items.length > 0 || remark === SEARCHING;
}

// Those that are called so show at once, and those that are like it follow.
function search(query) {
  const asked = wordsOf(query);
  const named = asked.length ? [...itemsByName.values()].filter((item) => hasAll(item.called, asked)) : [];
  showFound(named, named.length ? undefined : SEARCHING);
  const isHalfTyped = named.length && !named.some((item) => item.called.includes(asked.at(-1)));
  if (isHalfTyped) return;
  const turn = (nextSearch = setTimeout(async () => {
    const { names } = await call(`scenes/search?${new URLSearchParams({ q: query })}`).catch(() => ({}));
    if (turn !== nextSearch) return;
    const others = (names ?? []).map((name) => itemsByName.get(name)).filter((item) => item && !named.includes(item));
    const focused = document.activeElement;
    showFound([...named, ...others], names ? undefined : `${named.length} found by name. The lamp cannot search by meaning just now.`);
    focused.focus({ preventScroll: true });
  }, TYPING_MS));
}

function filter() {
  if (!shelves.length) return;
  clearTimeout(nextSearch);
  nextSearch = null;
  const [query, chosen] = [$("#search").value.trim(), $("#groups :checked").value];
  $("#groups").hidden = Boolean(query);
  $("#results").hidden = !query;
  for (const { group, items, node } of shelves) {
    node.hidden = Boolean(query) || ![ALL, group].includes(chosen);
    if (!query) node.lastChild.replaceChildren(...items);
  }
  if (query) return search(query);
  setText($("#found"), "");
  $("#ask-instead").hidden = true;
}

async function fill() {
  const { scenes } = await call("scenes");
  if (shelves.length) return;
  const groups = new Map(GROUP_ORDER.map((group) => [group, []]));
  for (const scene of scenes) groups.set(scene.group, [...(groups.get(scene.group) ?? []), scene]);
  shelves = [...groups].filter(([, members]) => members.length).map((group) => shelf(...group));
  $("#groups").append(groupChoice(ALL), ...shelves.map(({ group }) => groupChoice(group)));
  $("#gallery").append(...shelves.map(({ node }) => node));
  filter();
}

on("connected", () => shelves.length || attempt(fill));
$("#search").oninput = $("#groups").onchange = filter;
moveByArrows($("#gallery"), ".tile");

$("#find").onsubmit = (event) => {
  event.preventDefault();
  ($("#gallery > :not([hidden]) .tile") ?? $("#ask-instead")).focus();
};

$("#ask-instead").onclick = () => attempt(async () => tell((await askInWords($("#search").value)).reply));

// The way back from deep in the gallery.
$("#gallery").closest("section").addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === $("#search")) return;
  event.preventDefault();
  $("#search").select();
  $("#search").focus();
});
