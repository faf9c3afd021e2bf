// The rows of alarms and of changes that are set for a time of day, and the form that edits them.

import { field, openDialog } from "./dialogs.js";
import { dateNamed, daysNamed, roughly, timeNamed, WEEKDAYS } from "./durations.js";
import { $, button, element, icon, iconButton, setIcon, setLabel, setText, showRows } from "./elements.js";
import { command, post, UNDO } from "./toasts.js";

const SUNRISES_S = [0, 600, 1200, 1800, 3600];
const NEW_ALARM = { at: "07:00", days: [], name: null, sunrise_s: 1200 };

const nextDate = (alarm) => alarm.next.slice(0, 10);
const skip = (alarm) => [`alarms/${alarm.id}/skip`, { date: nextDate(alarm) }];

function dayChoices(days) {
  const choices = WEEKDAYS.map((day) => {
    const value = day.slice(0, 3).toLowerCase();
    const box = Object.assign(element("input"), { type: "checkbox", name: "days", value, checked: days.includes(value) });
    box.setAttribute("aria-label", day);
    return element("label", "", box, day.slice(0, 2));
  });
  return element("fieldset", "", element("legend", "", "Repeat on"), element("div", "choices days", ...choices));
}

function sunriseChoice(chosen) {
  const made = field("Sunrise before it", { name: "sunrise" }, "select");
  const lengths = [...new Set([...SUNRISES_S, chosen])].sort((a, b) => a - b);
  made.lastChild.append(...lengths.map((length) => new Option(length ? roughly(length) : "None", length, false, length === chosen)));
  return made;
}

function fieldsFor({ at, days, name, sunrise_s, scheduled }) {
  return [
    element("div", "pair", field("Time", { name: "at", type: "time", value: at, required: true }), !scheduled && sunriseChoice(sunrise_s)),
    dayChoices(days),
    !scheduled && field("Name", { name: "label", value: name ?? "", maxLength: 60, placeholder: "Optional" }),
  ];
}

function valuesOf(form) {
  const data = new FormData(form);
  const ofAlarms = data.has("sunrise") && { name: data.get("label").trim() || null, sunrise_s: Number(data.get("sunrise")) };
  return { at: data.get("at"), days: data.getAll("days"), ...ofAlarms };
}

// Only what has changed is sent, so that a time by the sun, or a date, stays as it is.
function edit(alarm) {
  const day = dateNamed(nextDate(alarm));
  const once = field(`Change ${day} only`, { name: "once", type: "checkbox" });
  once.className = "toggle";
  once.onchange = ({ target: { form, checked } }) => {
    for (const usual of form.querySelectorAll("fieldset, [name=label]")) usual.closest("label, fieldset").hidden = checked;
  };
  function save(form) {
    const isOnce = form.elements.once?.checked;
    const isChanged = ([key, value]) => String(value) !== String(alarm[key]) && !(isOnce && ["days", "name"].includes(key));
    const changes = Object.entries(valuesOf(form)).filter(isChanged);
    if (!changes.length) return true;
    return post(`alarms/${alarm.id}`, { ...Object.fromEntries(changes), ...(isOnce && { date: nextDate(alarm) }) }, UNDO);
  }
  const repeats = alarm.days.length > 0;
  const skipping = repeats ? [{ label: `Skip ${day}`, run: () => post(...skip(alarm)) }] : [];
  openDialog(alarm.scheduled ? "Edit change" : "Edit alarm", [...fieldsFor(alarm), repeats && once], { label: "Save", run: save }, ...skipping);
}

function exceptionRow() {
  const [words, back] = [element("span"), button("chip", null, "Take back")];
  const row = element("li", "", words, back);
  row.show = ({ id, date, at }) => {
    setText(words, at ? `${dateNamed(date)} at ${timeNamed(at)} instead` : `${dateNamed(date)} is skipped`);
    setLabel(back, `Take back: ${words.textContent}`);
    back.onclick = () => command(`alarms/${id}/unskip`, { date });
  };
  return row;
}

export function alarmRow() {
  const [dial, figure, note] = [element("span", "dial", icon("bell")), element("b"), element("p", "note")];
  const [change, cancel, skipNext] = [iconButton("pencil"), iconButton("cross"), button("chip")];
  const exceptions = element("ul", "exceptions");
  const row = element("li", "due", element("div", "row", dial, element("div", "", figure, note), change, cancel), exceptions, skipNext);
  row.show = ({ alarm, title, symbol, left_s }) => {
    const { id, name, days, sun, sunrise_s, skipped, moved } = alarm;
    const at = timeNamed(alarm.at);
    const lines = [
      [name && title, sun && `by ${sun.event}`, daysNamed(days) || dateNamed(nextDate(alarm))],
      [`In ${roughly(Math.ceil(left_s / 60) * 60)}`, alarm.instead_of && "in place of the usual time"],
      [sunrise_s && `${roughly(sunrise_s)} sunrise`],
    ];
    setIcon(dial, symbol);
    setText(figure, at);
    setText(note, lines.map((line) => line.filter(Boolean).join(" · ")).join("\n").trim());
    setLabel(change, `Edit ${title} at ${at}`);
    change.onclick = () => edit(alarm);
    setLabel(cancel, `Cancel ${title} at ${at}`);
    cancel.onclick = () => command(`alarms/${id}/cancel`, {}, UNDO);

    const unusual = [...skipped.map((date) => ({ id, date })), ...moved.map((day) => ({ id, ...day }))];
    showRows(exceptions, unusual.sort((a, b) => a.date.localeCompare(b.date)), ({ date }) => date, exceptionRow);
    // Once the coming day is skipped, the same place must not skip the one after it.
    skipNext.hidden = !days.length || unusual.some(({ date }) => date < nextDate(alarm));
    setText(skipNext, `Skip ${dateNamed(nextDate(alarm))}`);
    skipNext.onclick = () => command(...skip(alarm));
  };
  return row;
}

$("#new-alarm").onclick = () =>
  openDialog("New alarm", fieldsFor(NEW_ALARM), { label: "Set alarm", run: (form) => post("alarms", valuesOf(form)) });
