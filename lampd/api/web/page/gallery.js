// The scenes, by group or by search.

import { moveByArrows } from "./arrows.js";
import { call, on } from "./connection.js";
import { $, capitalised, element, setText } from "./elements.js";
import { tile } from "./previews.js";
import { attempt, command } from "./toasts.js";

// The calmest come first. A group that is not named here goes last.
const GROUP_ORDER = ["nature", "weather", "times", "moods", "activities", "places", "holidays", "fun", "music"];
const ALL = "all";

let shelves = [];

// Letter case, accents and punctuation do not count.
const wordsOf = (text) =>
  text.normalize("NFD").replace(/[\p{M}'’]/gu, "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

const hasAll = (words, asked) => asked.every((start) => words.some((word) => word.startsWith(start)));

function sceneItem({ name, group, names, cues, program }) {
  const item = element("li", "", tile(name, program, () => command("scenes/play", { name })));
  const called = [name, ...names].map(wordsOf);
  item.called = [group, ...called.flat(), ...called.map((words) => words.join(""))];
  item.suits = cues.flatMap(wordsOf);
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

// What a scene suits is searched only when none is called so, as that finds many more.
function matching(query) {
  const [asked, items] = [wordsOf(query), shelves.flatMap((each) => each.items)];
  if (!asked.length) return query ? [] : items;
  const named = items.filter((item) => hasAll(item.called, asked));
  return named.length ? named : items.filter((item) => hasAll([...item.called, ...item.suits], asked));
}

function filter() {
  if (!shelves.length) return;
  const [query, chosen] = [$("#search").value.trim(), $("#groups :checked").value];
  const found = new Set(matching(query));
  for (const { group, items, node } of shelves) {
    for (const item of items) item.hidden = !found.has(item);
    node.hidden = items.every((item) => item.hidden) || !(query || [ALL, group].includes(chosen));
  }
  $("#groups").hidden = Boolean(query);
  const count = `${found.size} ${found.size === 1 ? "scene" : "scenes"} found.`;
  setText($("#found"), query && (found.size ? count : "No scene is called that."));
  $("#ask-instead").hidden = found.size > 0;
}

async function fill() {
  const { scenes } = await call("scenes");
  if (shelves.length) return;
  const groups = new Map(GROUP_ORDER.map((group) => [group, []]));
  for (const scene of scenes) groups.set(scene.group, [...(groups.get(scene.group) ?? []), scene]);
  shelves = [...groups].filter(([, members]) => members.length).map((group) => shelf(...group));
  $("#groups").append(groupChoice(ALL), ...shelves.map(({ group }) => groupChoice(group)));
  $("#gallery").append(...shelves.map(({ node }) => node));
  $("#search").placeholder = `Search ${scenes.length} scenes`;
  filter();
}

on("connected", () => shelves.length || attempt(fill));
$("#search").oninput = $("#groups").onchange = filter;
moveByArrows($("#gallery"), ".tile");

$("#find").onsubmit = (event) => {
  event.preventDefault();
  ($("#gallery > :not([hidden]) li:not([hidden]) .tile") ?? $("#ask-instead")).focus();
};

$("#ask-instead").onclick = () => command("prompt", { prompt: $("#search").value, wait: false });

// The way back from deep in the gallery.
$("#gallery").closest("section").addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === $("#search")) return;
  event.preventDefault();
  $("#search").select();
  $("#search").focus();
});
