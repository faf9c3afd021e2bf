// The stage: the live lamp, its switches, and requests in words.

import { call, follow, inTurn, on } from "./connection.js";
import { $, element, setText } from "./elements.js";
import { channelsOf, lampView } from "./lamp.js";
import { markShowing } from "./showing.js";
import { attempt } from "./toasts.js";

const showFrame = lampView(document.querySelectorAll(".live"), $("#glow"));
const sendBrightness = inTurn((brightness) => call("lamp", { brightness }));
let lamp = {};
let microphone = {};
let trouble = "Connecting…";

function showStatus() {
  const { state, muted, wake_word } = microphone;
  const ofMicrophone = {
    waiting: `Say “${wake_word}”`,
    listening: "Listening…",
    open: wake_word ? "Go on…" : "Ready to hear",
    not_understood: "Not understood",
  }[state];
  const isThinking = lamp.pending && !["listening", "not_understood"].includes(state);
  setText($("#status"), trouble ?? (isThinking ? "Thinking…" : muted ? "Muted" : (ofMicrophone ?? "")));
  $("#status").dataset.state = state;
}

function showTrouble(text) {
  trouble = text;
  document.body.classList.toggle("offline", text !== null);
  showStatus();
}

function showBrightness() {
  const percent = $("#brightness").valueAsNumber;
  $("#percent").textContent = `${percent}%`;
  $("#brightness").style.setProperty("--level", (percent - 1) / 99);
}

follow("lamp", (news) => {
  lamp = news;
  const name = lamp.program_name ?? lamp.program?.name;
  setText($("#showing"), name ?? "Lamp");
  markShowing(lamp.on ? name : null);
  document.body.classList.toggle("off", !lamp.on);
  $("#power span").textContent = lamp.on ? "On" : "Off";
  $("#power").setAttribute("aria-checked", lamp.on);
  // At 10% the lamp still lights a room, but the same values are all but black on a screen.
  $("#lamp").style.setProperty("--lift", (100 / lamp.brightness) ** 0.7);
  if (!sendBrightness.isBusy) $("#brightness").value = lamp.brightness;
  showBrightness();
  showStatus();
});

follow("microphone", (news) => {
  microphone = news;
  $("#mute").hidden &&= news.state === "off" && !news.muted;
  $("#mute").setAttribute("aria-pressed", news.muted);
  showStatus();
});

on("bulk", ({ leds }) => showFrame(leds));

// The ambient colour, once it has settled. The slider takes its hue.
on("pattern", ({ params }) => {
  const channels = channelsOf(params.color);
  const peak = Math.max(...channels);
  if (peak) $("#brightness").style.setProperty("--glow", `rgb(${channels.map((level) => (255 * level) / peak)})`);
});

on("request", ({ via, text, reply }) => {
  $("#reply").replaceChildren(...(via === "text" ? [] : [element("q", "", text), " "]), reply);
});

on("connected", () => showTrouble(null));

on("disconnected", async () => {
  showTrouble(trouble ?? "Reconnecting…");
  // A socket is never told why it was refused, but a call is.
  const refusal = await call("microphone").catch((error) => error);
  if (trouble) showTrouble(refusal.status === 401 ? "The token has changed. Open the lamp's link again." : "Reconnecting…");
});

$("#power").onclick = () => attempt(() => call("lamp", { on: !lamp.on }));

$("#mute").onclick = () => attempt(() => call("microphone", { muted: !microphone.muted }));

$("#brightness").oninput = ({ target }) => {
  showBrightness();
  attempt(() => sendBrightness(target.valueAsNumber));
};

$("#ask").onsubmit = (event) => {
  event.preventDefault();
  const prompt = $("#words").value;
  if (!prompt.trim()) return;
  $("#words").value = "";
  attempt(() =>
    call("prompt", { prompt, wait: false }).catch((error) => {
      $("#words").value ||= prompt;
      throw error;
    }),
  );
};
