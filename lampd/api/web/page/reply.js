// Requests in words, and the lamp's latest reply, which stays only while it is about this light.

import { call, on } from "./connection.js";
import { $, setText } from "./elements.js";
import { attempt } from "./toasts.js";
import { understood } from "./understood.js";
import { allowSound, hush, speak } from "./voice.js";

const FRESH_MS = 120000;

let latest = { id: 0 };
let isOutdated = false;
let spokenFor = {};
let light, expiry;

function show({ text, reply, meaning }) {
  clearTimeout(expiry);
  setText($("#reply"), reply);
  setText($("#asked"), text ?? "");
  setText($("#understood"), meaning ? `Understood: ${understood(meaning)}` : "");
  $("#play").hidden = !text;
  $("#yes-no").hidden = !(text && /\bShall I\b.*\?/.test(reply));
  if (reply) expiry = setTimeout(say, FRESH_MS, "");
}

// Shows words of the page's own in the reply's place.
export const say = (reply) => show({ reply });

function outdate() {
  if (!isOutdated) say("");
  isOutdated = true;
}

// Sends words or a recording. The reply is shown as all are, by the lamp's news.
export async function ask(path, body) {
  hush();
  if ($("#aloud").checked) allowSound();
  const answer = await call(path, body);
  spokenFor = answer;
  if (answer.spoken && $("#aloud").checked) attempt(() => speak(answer.spoken));
  return answer;
}

export const askInWords = (prompt) => ask("prompt", { prompt, wait: false });

// The lamp tells of a change of the light before it tells of the request that made it.
on("request", (entry) => {
  const isOvertaken = entry.id < latest.id || (entry.id === latest.id && isOutdated && !entry.final);
  if (isOvertaken) return;
  [latest, isOutdated] = [entry, false];
  if (entry.text) show(entry);
  else outdate(); // a button has its answer beside it
});

export function noteLight(...now) {
  if (light !== (light = JSON.stringify(now))) outdate();
}

// The request that erases goes with the rest, so no news of it comes.
on("erased", () => {
  [latest, spokenFor, isOutdated] = [{ id: latest.id }, {}, false];
  say("Erased the history.");
});

on("acted", outdate);
on("disconnected", () => {
  outdate();
  latest = { id: 0 }; // a lamp that keeps no journal counts afresh
});

$("#play").onclick = () => attempt(() => speak((spokenFor.reply === latest.reply && spokenFor.spoken) || latest.reply));

for (const answer of $("#yes-no").children) answer.onclick = () => attempt(() => askInWords(answer.value));

$("#ask").onsubmit = async (event) => {
  event.preventDefault();
  const prompt = $("#words").value;
  if (!prompt.trim()) return;
  $("#words").value = "";
  if (!(await attempt(() => askInWords(prompt)))) $("#words").value ||= prompt;
};
