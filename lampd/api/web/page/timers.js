// Timers, stopwatches and alarms. The lamp tells of each change, and the page counts down in between.

import { alarmRow } from "./alarms.js";
import { follow } from "./connection.js";
import { countdown, roughly, timeNamed } from "./durations.js";
import { $, capitalised, element, icon, iconButton, setIcon, setLabel, setText, showRows } from "./elements.js";
import { command, UNDO } from "./toasts.js";

const TICK_MS = 250;
const MOST_UPCOMING = 4;

let listed = { timers: [], alarms: [] };
let listedMs = 0;
let nextTick;
let focusBeforeRing;

const sinceListed = ({ paused }) => (paused ? 0 : (performance.now() - listedMs) / 1000);
const leftOf = (item) => Math.max(0, item.remaining_s - sinceListed(item));

function titleOf({ kind, name, duration_s }) {
  if (kind === "action") return name === "off" || name === "on" ? `Switch ${name}` : `Change to ${name}`;
  if (kind === "return") return `${capitalised(name)}, then back`;
  return capitalised(name ?? (kind === "timer" ? `${roughly(duration_s)} timer` : kind));
}

// The rows and the list of what is coming up are drawn from what these three give.
function timerView(timer) {
  const { id, scheduled, paused } = timer;
  return {
    path: `timers/${id}`,
    title: titleOf(timer),
    figure: countdown(leftOf(timer)),
    symbol: scheduled ? "sun" : "timer",
    tint: scheduled ? null : timer.color,
    share: leftOf(timer) / timer.duration_s,
    paused,
    left_s: paused ? Infinity : leftOf(timer),
    ending: "cancel",
  };
}

function stopwatchView(stopwatch) {
  const { id, name, paused, color } = stopwatch;
  const elapsed_s = stopwatch.elapsed_s + sinceListed(stopwatch);
  return {
    path: `stopwatches/${id}`,
    title: name ? `${capitalised(name)} stopwatch` : "Stopwatch",
    figure: countdown(Math.floor(elapsed_s)),
    symbol: "timer",
    tint: color,
    share: (elapsed_s % 60) / 60,
    paused,
    left_s: Infinity,
    ending: "stop",
  };
}

function alarmView(alarm) {
  const { id, at, scheduled } = alarm;
  return { path: `alarms/${id}`, title: titleOf(alarm), figure: timeNamed(at), symbol: scheduled ? "sun" : "bell", left_s: leftOf(alarm), alarm };
}

function timerRow() {
  const [dial, figure, note] = [element("span", "dial", icon("timer")), element("b"), element("p", "note")];
  const [pause, end] = [iconButton("pause"), iconButton("cross")];
  const row = element("li", "due row", dial, element("div", "", figure, note), pause, end);
  row.show = (view) => {
    const { path, title, paused, ending } = view;
    const verb = paused ? "resume" : "pause";
    row.classList.toggle("paused", paused);
    dial.style.setProperty("--tint", view.tint ?? "");
    dial.style.setProperty("--left", view.share);
    setIcon(dial, view.symbol);
    setText(figure, view.figure);
    setText(note, paused ? `${title} · Paused` : title);
    setIcon(pause, paused ? "play" : "pause");
    setLabel(pause, `${capitalised(verb)} ${title}`);
    pause.onclick = () => command(`${path}/${verb}`);
    setLabel(end, `${capitalised(ending)} ${title}`);
    end.onclick = () => command(`${path}/${ending}`, {}, UNDO);
  };
  return row;
}

function upcomingRow() {
  const [name, figure] = [element("span", "name"), element("b")];
  const row = element("li", "", icon("timer"), name, figure);
  row.show = (view) => {
    row.style.setProperty("--tint", view.tint ?? "");
    setIcon(row, view.paused ? "pause" : view.symbol);
    setText(name, view.title);
    setText(figure, view.figure);
  };
  return row;
}

function tick() {
  clearTimeout(nextTick);
  const pathOf = (view) => view.path;
  const timers = [...listed.timers.map(timerView), ...(listed.stopwatches ?? []).map(stopwatchView)];
  const alarms = listed.alarms.map(alarmView).sort((a, b) => a.alarm.at.localeCompare(b.alarm.at));
  const soonest = [...timers, ...alarms].sort((a, b) => a.left_s - b.left_s || 0).slice(0, MOST_UPCOMING);
  showRows($("#timer-list"), timers, pathOf, timerRow);
  showRows($("#alarm-list"), alarms, pathOf, alarmRow);
  showRows($("#upcoming"), soonest, pathOf, upcomingRow);
  if (soonest.length && !document.hidden) nextTick = setTimeout(tick, TICK_MS);
}

function showRinging(ringing) {
  const hadFocus = $("#ringing").contains(document.activeElement);
  $("#ringing").hidden = !ringing;
  setText($("#ringing p"), ringing ? `${ringing.name} is ringing` : "");
  if (hadFocus && !ringing) (focusBeforeRing?.isConnected ? focusBeforeRing : $("#power")).focus();
}

follow("timers", (news) => {
  [listed, listedMs] = [news, performance.now()];
  showRinging(news.ringing);
  tick();
});

$("#ringing").addEventListener("focusin", ({ relatedTarget }) => {
  if (!$("#ringing").contains(relatedTarget)) focusBeforeRing = relatedTarget;
});
$("#dismiss").onclick = () => command("ringing/dismiss");
$("#snooze").onclick = () => command("ringing/snooze");
// The ringing never takes the focus from someone who is typing, so it has a key of its own.
addEventListener("keydown", ({ key }) => key === "Escape" && listed.ringing && !$("dialog") && command("ringing/dismiss"));

const newTimer = $("#new-timer").elements;

$("#new-timer").onchange = () => (newTimer.label.disabled = newTimer.ending.value !== "ring");

$("#new-timer").onsubmit = async (event) => {
  event.preventDefault();
  const { minutes, label, ending } = newTimer;
  const timer = { duration_s: Math.round(minutes.valueAsNumber * 60), name: label.value, ending: ending.value };
  if (await command("timers", timer)) label.value = "";
};

$("#new-stopwatch").onclick = async () => {
  if (await command("stopwatches", { name: newTimer.label.value })) newTimer.label.value = "";
};
