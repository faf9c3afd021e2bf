// Hold to talk. The microphone is open only while the button is held.

import { $ } from "./elements.js";
import { ask, say } from "./reply.js";
import { attempt } from "./toasts.js";
import { hush } from "./voice.js";

const SHORTEST_MS = 350;
const LONGEST_MS = 28000; // the lamp takes 30 s
const TAIL_MS = 250; // people let go during their last word
const KEYS = [" ", "Enter"];
const REFUSALS = {
  NotAllowedError: "The browser may not use the microphone. Allow it in this site's settings.",
  NotFoundError: "This device has no microphone.",
};

const talk = $("#talk");
let endHold = null;

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Gives the recording, or null if it was given up or too short to hold a word.
async function record(stream, released) {
  const recorder = new MediaRecorder(stream);
  const recorded = new Promise((resolve) => (recorder.ondataavailable = ({ data }) => resolve(data)));
  recorder.start();
  const startedMs = performance.now();
  talk.setAttribute("aria-pressed", true);
  say("Listening… Let go to send.");
  const isMeant = await Promise.race([released, sleep(LONGEST_MS).then(() => true)]);
  const isLongEnough = performance.now() - startedMs >= SHORTEST_MS;
  talk.setAttribute("aria-pressed", false);
  say(isMeant && !isLongEnough ? "Hold the button while you speak." : "");
  if (!(isMeant && isLongEnough)) return null;
  await sleep(TAIL_MS);
  recorder.stop();
  return recorded;
}

async function listen(released) {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true }).catch((error) => {
    throw new Error(REFUSALS[error.name] ?? "The microphone cannot be opened. Is something else using it?");
  });
  const recording = await record(stream, released).finally(() => stream.getTracks().forEach((track) => track.stop()));
  if (!recording) return;
  say("Making that out…");
  try {
    // A request with words in it is shown as all are, by the lamp's news.
    const { transcript, reply } = await ask("audio?wait=false", recording);
    if (!transcript) say(reply);
  } catch (error) {
    say("");
    throw error;
  }
}

function hold() {
  if (endHold) return;
  hush();
  const released = new Promise((resolve) => (endHold = resolve));
  attempt(() => listen(released));
}

function letGo(isMeant) {
  endHold?.(isMeant);
  endHold = null;
}

function offerTalking() {
  talk.onpointerdown = (event) => {
    if (event.button !== 0) return;
    talk.setPointerCapture(event.pointerId);
    hold();
  };
  talk.onpointerup = () => letGo(true);
  talk.onpointercancel = talk.onblur = () => letGo(false);
  talk.oncontextmenu = (event) => event.preventDefault(); // a long touch would open it
  talk.onkeydown = talk.onkeyup = (event) => {
    if (event.key === "Escape") letGo(false);
    if (!KEYS.includes(event.key)) return;
    event.preventDefault();
    if (event.type === "keyup") letGo(true);
    else if (!event.repeat) hold();
  };
  // A screen reader cannot hold: it clicks once to start, and again to send.
  talk.onclick = ({ detail, pointerType }) => {
    if (detail || pointerType) return;
    if (endHold) letGo(true);
    else hold();
  };
}

if (navigator.mediaDevices && window.MediaRecorder) {
  offerTalking();
  talk.removeAttribute("aria-describedby");
} else {
  talk.setAttribute("aria-disabled", true);
  $("#no-talk").hidden = false;
}
