// Puts what the lamp understood into plain words, such as "switch off in 20 min".

import { roughly, twoDigits, WEEKDAYS } from "./durations.js";

const SURE_FROM = 0.8;

// The frame's colours, look, text and name follow these words.
const OPERATIONS = {
  on: "switch on", off: "switch off", toggle: "switch on or off", brighter: "brighter", dimmer: "dimmer",
  level: "set the brightness", lowest: "the lowest brightness", low: "a low brightness",
  medium: "a medium brightness", high: "a high brightness", highest: "full brightness", fade_out: "fade out",

  color: "show", paint: "colour it", show: "show", draw: "draw", write: "write", clock: "show the clock",
  surprise: "show a surprise", any_color: "show another colour", retry: "try again",
  reset: "go back to the ordinary light", signal: "flash", shuffle: "shuffle scenes", music: "follow the music",
  daylight: "follow the daylight",

  faster: "faster", slower: "slower", warmer: "warmer", cooler: "cooler", richer: "richer", paler: "paler",
  livelier: "livelier", calmer: "calmer", bigger: "bigger", smaller: "smaller", denser: "denser",
  sparser: "sparser", more: "more", less: "less", add: "add", remove: "take away", replace: "put in",
  swap: "swap", reverse: "reverse the direction", flip: "turn it upside down", mirror: "mirror it",
  move: "move it", only: "keep only", "music.off": "stop following the music", freeze: "hold still",
  unfreeze: "move again", replay: "play it from the start", change: "have the language model change the light",

  again: "go further the same way", overshot: "go part of the way back", undo: "undo", redo: "redo",
  back: "go back to an earlier light", value: "an answer or a correction", another: "set another like the last",
  yes: "yes", no: "no", stop: "stop", pause: "pause", resume: "carry on", cancel: "cancel",
  save: "save this light as", forget: "forget", rename: "rename", mute: "mute the microphone",
  erase: "erase the journal",

  teach: "learn the phrase", "teach.add": "add to the routine", routine: "run the routine",
  unlearn: "forget what was learnt",

  louder: "speak louder", quieter: "speak more quietly", volume: "set the volume", "sound.off": "switch sounds off",
  "sound.on": "switch sounds on", limit: "limit the brightness", "limit.cancel": "remove the brightness limit",
  "hours.12": "use a 12-hour clock", "hours.24": "use a 24-hour clock",

  timer: "start a timer", remind: "set a reminder", countdown: "count down", pomodoro: "start a pomodoro",
  "timer.cancel": "cancel a timer", "timer.pause": "pause a timer", "timer.resume": "resume a timer",
  "timer.restart": "restart a timer", "timer.add": "lengthen a timer", "timer.cut": "shorten a timer",
  "timer.change": "change a timer", alarm: "set an alarm", "alarm.cancel": "cancel an alarm",
  "alarm.change": "change an alarm", "alarm.later": "make an alarm later", "alarm.earlier": "make an alarm earlier",
  "alarm.skip": "skip an alarm", "alarm.unskip": "bring a skipped alarm back", snooze: "snooze",
  "schedule.cancel": "call off a planned change", stopwatch: "start a stopwatch",

  "ask.light": "a question about the light", "ask.color": "a question about the colour",
  "ask.timer": "a question about timers", "ask.alarm": "a question about alarms",
  "ask.schedule": "a question about what is planned", "ask.time": "a question about the time",
  "ask.date": "a question about the date", "ask.saved": "a question about saved scenes",
  "ask.help": "a question about what the lamp can do", "ask.sun": "a question about the sun",
  "ask.phrases": "a question about routines", "ask.repeat": "say the last answer again",

  keep: "leave the light as it is", talk: "talk that was not for the lamp", other: "something that a lamp cannot do",
  unknowable: "something that the lamp cannot know", foreign: "a language other than English",
  unfinished: "a sentence that broke off",
};

const joined = (words, joint = " ") => words.filter(Boolean).join(joint);
const listed = (words = []) => joined(words, " and ");
const quoted = (text) => text && `“${text}”`;
const led = (word, rest) => rest && `${word} ${rest}`;
const length = (seconds) => seconds !== undefined && roughly(Math.abs(seconds));
const percent = (number) => number !== undefined && `${Math.round(number)}%`;
const weekdays = (days = []) => listed(days.map((day) => WEEKDAYS[day]));

function clockWords({ hour, minute = 0, is_twelve_hour, sun }) {
  if (sun) return joined([sun.offset_s && `${length(sun.offset_s)} ${sun.offset_s < 0 ? "before" : "after"}`, sun.event]);
  return `${is_twelve_hour ? hour || 12 : twoDigits(hour)}:${twoDigits(minute)}`;
}

function dayWords({ weekdays: days, excepted, ahead, repeats, part, month, date, week, count, until, is_once }) {
  const monthName = month && new Date(2000, month - 1).toLocaleDateString("en", { month: "long" });
  return joined([
    { "0,1,2,3,4": "on weekdays", "5,6": "at the weekend", "0,1,2,3,4,5,6": "every day" }[days] ??
      (repeats ? `every ${weekdays(days) || "day"}` : led("on", weekdays(days))),
    ahead !== undefined && (["today", "tomorrow"][ahead] ?? `in ${ahead} days`),
    date ? `on ${joined([!month && "day", date, monthName])}` : led("in", monthName),
    ["this week", "next week"][week],
    { am: "in the morning", pm: "after noon", night: "at night" }[part],
    count && `for ${count} days`,
    until && `until ${dayWords(until).replace(/^on /, "")}`,
    led("except", weekdays(excepted)),
    is_once && "only",
  ]);
}

function timeWords(time) {
  const { at, also_at = [], until, bare, shift_s, past_hour } = time;
  return joined([
    led("in", length(time.after_s)),
    led("at", listed([at, ...also_at].filter(Boolean).map(clockWords))),
    bare && `(${bare.clock?.minute ? clockWords(bare.clock) : bare.number})`,
    past_hour && `at ${Math.abs(past_hour)} min ${past_hour < 0 ? "to" : "past"}`,
    led("for", length(time.length_s)),
    led("over", length(time.over_s)),
    shift_s && `${length(shift_s)} ${shift_s < 0 ? "earlier" : "later"}`,
    led("every", length(time.every_s)),
    until && `until ${clockWords(until)}`,
    time.days && dayWords(time.days),
    time.is_at_end && "when the timer ends",
    time.is_slow && "slowly",
    time.is_vague && "later",
  ]);
}

function whichWords({ names = [], times = [], ordinal, rank, is_all, excepted }) {
  return joined([
    is_all && "all",
    listed([...names, ...times.map((time) => led("the one", timeWords(time)))]),
    ordinal !== undefined && ({ [-1]: "the last", 0: "the first", 1: "the first" }[ordinal] ?? `number ${ordinal}`),
    led("the", rank),
    excepted && led("except", whichWords(excepted)),
  ]);
}

function frameWords(frame) {
  const { operation, steps = 1, by, look, colors, which, sunrise } = frame;
  const [picked, tints] = [frame.old_name ?? (which && whichWords(which)), listed(colors?.filter((color) => !look?.includes(color)))];
  const said = joined([
    OPERATIONS[operation] ?? operation,
    picked && `(${picked})`,
    quoted(frame.name),
    frame.name ? led("as", quoted(frame.text)) : quoted(frame.text),
    look,
    look || frame.text || operation === "clock" ? led("in", tints) : tints,
    led("in place of", frame.old_color),
    frame.where && `(${joined([frame.where, frame.anchor], " of ")})`,
    led("from", percent(frame.from_percent)),
    led(/level|volume|limit/.test(operation) ? "to" : "at", percent(frame.percent)),
    by ? `by ${by.number}${by.unit === "percent" ? "%" : ` ${by.unit}`}` : steps !== 1 && `by ${steps < 1 ? "a little" : "a lot"}`,
    frame.count && `${frame.count} times`,
    frame.time && timeWords(frame.time),
    led("with breaks of", length(frame.rest_s)),
    sunrise && (sunrise.length_s === 0 ? "with no sunrise" : joined(["with a sunrise", led("of", length(sunrise.length_s))])),
    led("but keep", listed(frame.kept)),
    led("in the", listed(frame.rooms)),
    led("except in the", listed(frame.except_rooms)),
  ]);
  return joined([frame.part, said], ": ");
}

// Gives "" for an entry from before meanings were kept.
export function understood(meaning) {
  if (!meaning) return "";
  const { frames, confidence, heard = 1 } = meaning;
  if (!frames.length) return "nothing";
  return frames.map(frameWords).join("; ") + (confidence * heard < SURE_FROM ? " (not sure)" : "");
}
