// What the owner can and cannot do, worked out from the state of the lamp's parts.

import { capitalised } from "./elements.js";

const TITLES = { npu: "NPU", mqtt: "MQTT", mdns: "mDNS", https: "HTTPS" };
// The lamp does all that it can without these, if more slowly.
const OPTIONAL = /^npu$|classifier/;
const OUTPUT = /^output/;

// The gravest come first. Each needs all of its parts, and the first of them that fails is the cause.
const ABILITIES = [
  { parts: OUTPUT, can: "Light its LEDs", cannot: "The lamp cannot reach its LEDs", still: "The light shows only on this page." },
  {
    parts: /^(speech|microphone)$/,
    can: "Hear you",
    cannot: "The lamp cannot hear you",
    still: "You can still type, and use the buttons here.",
    ifOff: "Start lampd without `--no-mic`, with a microphone plugged in.",
  },
  { parts: /^parser$/, can: "Understand everyday sentences", cannot: "The lamp understands only the commonest commands", still: "“On”, “off” and the buttons here still work." },
  { parts: /^store$/, can: "Remember things after a restart", cannot: "The lamp may forget things when it restarts", still: "That includes alarms and saved scenes." },
  { parts: /^speaker$/, can: "Chime", cannot: "The lamp cannot make a sound", still: "Timers and alarms still flash." },
  { parts: /^voice$/, can: "Speak its answers", cannot: "The lamp cannot speak", still: "Its answers show on its panel and on this page." },
  { parts: /^(ollama|lamp_model)$/, can: "Invent new looks", cannot: "The lamp cannot invent new looks", still: "Colours, scenes, pictures and timers still work." },
  { parts: /^embeddings$/, can: "Find scenes by meaning", cannot: "The lamp cannot find scenes by meaning", still: "It still finds them by name." },
  { parts: /^pictures$/, can: "Draw pictures", cannot: "The lamp cannot draw pictures" },
  { parts: /^sun$/, can: "Follow sunrise and sunset", cannot: "The lamp cannot follow sunrise and sunset", still: "Times by the clock still work." },
  { parts: /^mqtt$/, can: "Work with Home Assistant", cannot: "Home Assistant cannot reach the lamp" },
  { parts: /^https$/, can: "Take hold to talk from a phone", cannot: "Hold to talk does not work on a phone", still: "The keyboard's dictation still does." },
  { parts: /^mdns$/, can: "Be found by name on the network", cannot: "Phones cannot find the lamp by its name", still: "Its address in numbers still works." },
  { parts: /^journal$/, can: "Keep a journal", cannot: "The lamp cannot keep its journal" },
];
const NO_LEDS = { title: "No LEDs are connected", still: "The light shows only on screens.", step: "Run `lampd setup leds`.", isFault: false };
const NO_CURE = "Run `lampd doctor`, which looks for the cause.";

export const titleOf = (name) => TITLES[name] ?? capitalised(name.replaceAll("_", " "));

function troubleWith({ cannot, still, ifOff }, parts) {
  const missing = parts.find(({ state }) => state === "missing");
  const off = ifOff && parts.find(({ state }) => state === "off");
  const part = missing ?? off;
  if (!part) return null;
  const isMuted = !missing && part.detail === "Muted.";
  const step = isMuted ? "Switch the microphone back on." : (part.cure ?? (missing ? NO_CURE : ifOff));
  return { title: cannot, still, step, cause: part.detail, isFault: Boolean(missing), isMuted };
}

// Gives `troubles`, and the words for what `works` and for what is still `starting`.
export function abilitiesOf(parts) {
  const strangers = parts.filter(({ name }) => !OPTIONAL.test(name) && !ABILITIES.some((ability) => ability.parts.test(name)));
  const found = { troubles: [], works: [], starting: [] };
  for (const ability of ABILITIES) {
    // Speech comes before the microphone, which waits for it.
    const own = parts.filter(({ name }) => ability.parts.test(name)).sort((a, b) => b.name.localeCompare(a.name));
    const trouble = troubleWith(ability, own);
    if (trouble) found.troubles.push(trouble);
    else if (own.some(({ state }) => state === "loading")) found.starting.push(ability.can);
    else if (own.length && own.every(({ state }) => state === "ready")) found.works.push(ability.can);
  }
  found.troubles.push(...strangers.map((part) => troubleWith({ cannot: `${titleOf(part.name)} is not working` }, [part])).filter(Boolean));
  if (!parts.some(({ name }) => OUTPUT.test(name))) found.troubles.push(NO_LEDS);
  return found;
}
