// What the lamp cannot do and the next step, then what works, and last the state of each part.

import { abilitiesOf, titleOf } from "./abilities.js";
import { call, follow, on } from "./connection.js";
import { $, button, capitalised, element, icon, setText, showRows } from "./elements.js";
import { attempt } from "./toasts.js";

const LOOK_EVERY_MS = 3000;

// The daemon writes commands between backticks.
function showSentence(node, text = "") {
  if (node.written === text) return;
  node.written = text;
  node.replaceChildren(...text.split("`").flatMap((piece, index) => (index % 2 ? [element("code", "", piece)] : piece || [])));
}

function troubleRow() {
  const [title, still, step, cause] = [element("h3"), element("p"), element("span"), element("p", "note")];
  const unmute = button("primary", () => attempt(() => call("microphone", { muted: false }).then(refresh)), "Unmute");
  const row = element("li", "", title, still, cause, element("p", "step", element("b", "", "Next step: "), step), unmute);
  row.show = (trouble) => {
    row.classList.toggle("fault", trouble.isFault);
    setText(title, trouble.title);
    showSentence(still, trouble.still);
    showSentence(step, trouble.step);
    showSentence(cause, trouble.cause);
    unmute.hidden = !trouble.isMuted;
  };
  return row;
}

function abilityRow() {
  const row = element("li");
  row.show = ({ words, symbol }) => row.firstChild || row.append(icon(symbol), words);
  return row;
}

function partRow() {
  const [title, badge, detail, cure] = [element("h3"), element("span", "badge"), element("p", "note"), element("p")];
  const row = element("li", "", title, badge, detail, cure);
  row.show = (part) => {
    row.dataset.state = part.state;
    setText(title, titleOf(part.name));
    setText(badge, capitalised(part.state));
    showSentence(detail, part.detail);
    showSentence(cure, part.cure ?? "");
  };
  return row;
}

function showTroubles(troubles) {
  showRows($("#troubles"), troubles, ({ title }) => title, troubleRow);
  const faults = troubles.filter(({ isFault }) => isFault).length;
  $("#missing").hidden = faults === 0;
  $("#missing").replaceChildren(faults, element("span", "unseen", " not working"));
}

const refresh = follow("health", (health) => {
  if (document.body.classList.contains("offline")) return;
  const parts = Object.entries(health.parts).map(([name, part]) => ({ name, ...part }));
  const { troubles, works, starting } = abilitiesOf(parts);
  showTroubles(troubles);
  const abilities = [
    ...starting.map((words) => ({ words: `${words} (still starting)`, symbol: "timer" })),
    ...works.map((words) => ({ words, symbol: "tick" })),
  ];
  showRows($("#works"), abilities, ({ words }) => words, abilityRow);
  showRows($("#parts"), parts, ({ name }) => name, partRow);
  setText($("#verdict"), troubles.length ? "" : starting.length ? "The lamp is still starting." : "Everything works.");
  setText($("#version"), `lampd ${health.version}`);
  $("#known").hidden = false;
});

// What was known of the parts is no longer so.
on("outage", (outage) => {
  if (!outage) return;
  showTroubles([{ ...outage, isFault: true }]);
  setText($("#verdict"), "");
  $("#known").hidden = true;
});

// Asked for and not sent, since a lamp at rest sends nothing over its socket.
setInterval(() => document.hidden || refresh(), LOOK_EVERY_MS);
