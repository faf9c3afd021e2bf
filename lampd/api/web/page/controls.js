// The stage: the live lamp, its switches, and whether it can be reached.

import { call, emit, follow, on } from "./connection.js";
import { setTwelveHour, timeNamed } from "./durations.js";
import { $, setIcon, setText, setTitle } from "./elements.js";
import { channelsOf, lampView } from "./lamp.js";
import { noteLight } from "./reply.js";
import { markShowing } from "./showing.js";
import { slider } from "./slider.js";
import { attempt, UNDO } from "./toasts.js";
import { asSeen } from "./whites.js";

const UNREACHABLE = {
  title: "The lamp cannot be reached",
  step: "Check that the lamp has power, and that this device is on its network. The page keeps trying.",
};
const LOCKED_OUT = {
  title: "The lamp's token has changed",
  step: "Run `lampd link` on the lamp's computer, and open the new link.",
};

const showFrame = lampView(document.querySelectorAll(".live"), $("#glow"));
const showBrightness = slider($("#dimmer"), (brightness) => call("lamp", { brightness }));
let lamp = {};
let microphone = {};
let trouble = "Connecting…";

function showStatus() {
  const { state, muted, muted_until, wake_word } = microphone;
  const ofMicrophone = {
    waiting: `Say “${wake_word}”`,
    listening: "Listening…",
    open: wake_word ? "Go on…" : "Ready to hear",
    not_understood: "Not understood",
  }[state];
  const ofMute = muted && (muted_until ? `Not listening until ${timeNamed(muted_until.slice(11, 16))}` : "Not listening");
  const isThinking = lamp.pending && !["listening", "not_understood"].includes(state);
  setText($("#status"), trouble ?? (isThinking ? "Thinking…" : ofMute || (ofMicrophone ?? "")));
  $("#status").dataset.state = state;
}

function showOutage(outage) {
  trouble = outage && "Reconnecting…";
  document.body.classList.toggle("offline", Boolean(outage));
  setText($("#offline"), outage ? `${outage.title}. What you see is out of date.` : "");
  showStatus();
  emit("outage", outage);
}

follow("lamp", (news) => {
  lamp = news;
  setTwelveHour(lamp.twelve_hour);
  const name = lamp.program_name ?? lamp.program?.name ?? null;
  setTitle($("#showing"), name ?? "Lamp");
  markShowing(lamp.on ? name : null);
  noteLight(name, lamp.on, lamp.brightness);
  document.body.classList.toggle("off", !lamp.on);
  $("#power span").textContent = lamp.on ? "On" : "Off";
  $("#power").setAttribute("aria-checked", lamp.on);
  // At 10% the lamp still lights a room, but the same values are all but black on a screen.
  $("#lamp").style.setProperty("--lift", (100 / lamp.brightness) ** 0.7);
  showBrightness(lamp.brightness);
  showStatus();
});

follow("microphone", (news) => {
  microphone = news;
  $("#mute").hidden &&= news.state === "off" && !news.muted;
  $("#mute").setAttribute("aria-checked", !news.muted);
  $("#mute span").textContent = news.muted ? "Muted" : "Mic on";
  setIcon($("#mute"), news.muted ? "muted" : "microphone");
  showStatus();
});

on("bulk", ({ leds }) => showFrame(leds));

// The ambient colour, once it has settled. The slider takes its hue.
on("pattern", ({ params }) => {
  const [channels] = asSeen([channelsOf(params.color)]);
  const peak = Math.max(...channels);
  if (peak) $("#dimmer").style.setProperty("--glow", `rgb(${channels.map((level) => (255 * level) / peak)})`);
});

on("connected", () => showOutage(null));

on("disconnected", async () => {
  if (!document.body.classList.contains("offline")) showOutage(UNREACHABLE);
  // A socket is never told why it was refused, but a call is.
  const refusal = await call("microphone").catch((error) => error);
  if (trouble) showOutage(refusal.status === 401 ? LOCKED_OUT : UNREACHABLE);
});

$("#power").onclick = () => attempt(() => call("lamp", { on: !lamp.on }));
$("#mute").onclick = () => attempt(() => call("microphone", { muted: !microphone.muted }));
$("#undo").onclick = UNDO.run;
