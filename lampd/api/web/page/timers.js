// Timers and alarms. The lamp tells of each change, and the page counts down in between.

import { follow } from "./connection.js";
import { countdown, daysOf, roughly } from "./durations.js";
import { $, button, capitalised, element, icon, setIcon, setLabel, setText, showRows } from "./elements.js";
import { command } from "./toasts.js";

const TICK_MS = 250;
const MOST_UPCOMING = 4;

let listed = { timers: [], alarms: [] };
let listedMs = 0;
let nextTick;
let focusBeforeRing;

const leftOf = (item) => Math.max(0, item.remaining_s - (item.paused ? 0 : (performance.now() - listedMs) / 1000));

function titleOf({ kind, name, duration_s }) {
  if (kind === "action") return name === "off" || name === "on" ? `Switch ${name}` : `Change to ${name}`;
  if (kind === "return") return `${capitalised(name)}, then back`;
  return capitalised(name ?? (kind === "timer" ? `${roughly(duration_s)} timer` : kind));
}

// Timers and alarms are drawn alike, from what these two give.
function timerView(timer) {
  const { id, scheduled, paused } = timer;
  const title = titleOf(timer);
  return {
    path: `timers/${id}`,
    title,
    figure: countdown(leftOf(timer)),
    note: title,
    badge: paused ? "Paused" : scheduled ? "Scheduled" : "",
    symbol: scheduled ? "sun" : "timer",
    tint: scheduled ? null : timer.color,
    share: leftOf(timer) / timer.duration_s,
    paused,
    left_s: paused ? Infinity : leftOf(timer),
    action: paused ? { verb: "resume", symbol: "play" } : { verb: "pause", symbol: "pause" },
  };
}

function alarmView(alarm) {
  const { id, scheduled, name, at, sunrise_s } = alarm;
  const title = titleOf(alarm);
  const wait = `in ${roughly(Math.ceil(leftOf(alarm) / 60) * 60)}`;
  return {
    path: `alarms/${id}`,
    title,
    spoken: `${title} at ${at}`,
    figure: at,
    note: [name && title, alarm.sun && `by ${alarm.sun.event}`, `${daysOf(alarm)}, ${wait}`, sunrise_s && `${roughly(sunrise_s)} sunrise`].filter(Boolean).join(" · "),
    badge: scheduled ? "Scheduled" : "",
    symbol: scheduled ? "sun" : "bell",
    left_s: leftOf(alarm),
    action: alarm.days.length ? { verb: "skip", symbol: "skip", words: "Skip the next" } : null,
  };
}

function dueRow() {
  const [dial, figure, badge, note] = [element("span", "dial", icon("timer")), element("b"), element("span", "badge"), element("p", "note")];
  const [act, cancel] = [button("round", null, icon("pause")), button("round", null, icon("cross"))];
  const row = element("li", "due", dial, element("div", "", figure, badge, note), act, cancel);
  row.show = (view) => {
    const { path, action, spoken = view.title } = view;
    row.classList.toggle("paused", Boolean(view.paused));
    dial.style.setProperty("--tint", view.tint ?? "");
    dial.style.setProperty("--left", view.share ?? 0);
    setIcon(dial, view.symbol);
    setText(figure, view.figure);
    setText(note, view.note);
    setText(badge, view.badge);
    badge.hidden = !view.badge;
    setLabel(cancel, `Cancel ${spoken}`);
    cancel.onclick = () => command(`${path}/cancel`);
    act.hidden = !action;
    if (!action) return;
    setIcon(act, action.symbol);
    setLabel(act, `${action.words ?? capitalised(action.verb)} ${spoken}`);
    act.onclick = () => command(`${path}/${action.verb}`);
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
  const timers = listed.timers.map(timerView);
  const alarms = listed.alarms.map(alarmView).sort((a, b) => a.figure.localeCompare(b.figure));
  const soonest = [...timers, ...alarms].sort((a, b) => a.left_s - b.left_s || 0).slice(0, MOST_UPCOMING);
  showRows($("#timer-list"), timers, pathOf, dueRow);
  showRows($("#alarm-list"), alarms, pathOf, dueRow);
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
addEventListener("keydown", ({ key }) => key === "Escape" && listed.ringing && command("ringing/dismiss"));

const newTimer = $("#new-timer").elements;

$("#new-timer").onchange = () => (newTimer.label.disabled = newTimer.ending.value !== "ring");

$("#new-timer").onsubmit = async (event) => {
  event.preventDefault();
  const { minutes, label, ending } = newTimer;
  const timer = { duration_s: Math.round(minutes.valueAsNumber * 60), name: label.value, ending: ending.value };
  if (await command("timers", timer)) label.value = "";
};

$("#new-alarm").onsubmit = (event) => {
  event.preventDefault();
  const form = new FormData(event.target);
  command("alarms", { at: form.get("at"), days: form.getAll("days"), sunrise_s: Number(form.get("sunrise")) });
};
