import { call, stayConnected } from "./connection.js";
import { $, attempt, element } from "./elements.js";
import { showJournal, showRequest } from "./journal.js";
import { LampView } from "./lamp.js";

const HEALTH_EVERY_MS = 5000;

const view = new LampView($("#lamp"));
let microphone = {};
let isPending = false;
let wantedBrightness = null; // set while the slider's value is on its way to the lamp

const listItem = (...lines) => element("li", "", ...lines.map((line) => element("p", "", line)));

function showStatus() {
  const { state, muted, wake_word } = microphone;
  const ofMicrophone = {
    waiting: `Say “${wake_word}”`,
    listening: "Listening…",
    open: wake_word ? "Go on…" : "Ready to hear",
    not_understood: "Not understood",
  }[state];
  const isThinking = isPending && !["listening", "not_understood"].includes(state);
  $("#status").textContent = isThinking ? "Thinking…" : muted ? "Muted" : (ofMicrophone ?? "");
  $("#status").dataset.state = state;
}

function showMicrophone(news) {
  microphone = news;
  $("#mute").hidden &&= news.state === "off" && !news.muted;
  $("#mute").setAttribute("aria-pressed", news.muted);
  showStatus();
}

function showLamp({ on, brightness, program_name, pending }) {
  $("#showing").textContent = program_name ?? "Lamp";
  isPending = pending;
  showStatus();
  $("#power").textContent = on ? "On" : "Off";
  $("#power").setAttribute("aria-checked", on);
  if (wantedBrightness === null) $("#brightness").value = brightness;
  $("#percent").value = `${$("#brightness").value}%`;
}

async function showHealth() {
  const { parts } = await call("health");
  const missing = Object.entries(parts).filter(([, part]) => part.state === "missing");
  const items = missing.map(([, part]) => listItem(part.detail, part.cure));
  $("#missing").hidden = missing.length === 0;
  $("#missing summary").textContent = `Missing: ${missing.map(([name]) => name.replace("_", " ")).join(", ")}`;
  // Left alone when nothing changed, so that a cure can be selected and copied.
  if ($("#missing ul").textContent !== items.map((item) => item.textContent).join("")) {
    $("#missing ul").replaceChildren(...items);
  }
}

$("#power").onclick = () =>
  attempt(() => call("lamp", { on: $("#power").getAttribute("aria-checked") !== "true" }));

$("#mute").onclick = () => attempt(() => call("microphone", { muted: !microphone.muted }));

// One call at a time, so that a dragged slider's values cannot arrive out of order.
$("#brightness").oninput = async ({ target }) => {
  const sending = wantedBrightness !== null;
  wantedBrightness = target.valueAsNumber;
  $("#percent").value = `${wantedBrightness}%`;
  if (sending) return;
  await attempt(async () => {
    for (let sent; sent !== wantedBrightness; ) {
      sent = wantedBrightness;
      await call("lamp", { brightness: sent });
    }
  });
  wantedBrightness = null;
};

$("#ask").onsubmit = (event) => {
  event.preventDefault();
  const prompt = $("#words").value;
  $("#words").value = "";
  attempt(() =>
    call("prompt", { prompt, wait: false }).catch((error) => {
      $("#words").value ||= prompt;
      throw error;
    }),
  );
};

stayConnected({
  onOpen() {
    document.body.classList.remove("offline");
    attempt(async () => {
      const lamp = await call("lamp");
      showLamp({ ...lamp, program_name: lamp.program?.name });
      showMicrophone(await call("microphone"));
      await showJournal();
      await showHealth();
    });
  },
  onMessage(message) {
    if (message.type === "bulk") view.show(message.leds);
    else if (message.type === "lamp") showLamp(message);
    else if (message.type === "microphone") showMicrophone(message);
    else if (message.type === "request") showRequest(message);
  },
  onClose() {
    document.body.classList.add("offline");
    $("#status").textContent = "Reconnecting…";
  },
});

// A failure here is a lost connection, which the status line already shows.
setInterval(() => showHealth().catch(() => {}), HEALTH_EVERY_MS);

// The token has become a cookie; keep it out of the address bar and bookmarks.
if (location.search) history.replaceState(null, "", location.pathname);
