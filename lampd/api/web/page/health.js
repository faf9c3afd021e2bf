// Each part's state, and the cure for what is missing.

import { follow } from "./connection.js";
import { $, capitalised, element, setText, showRows } from "./elements.js";

const LOOK_EVERY_MS = 3000;
const STATES = ["missing", "loading", "ready", "off"];
const TITLES = { npu: "NPU", mqtt: "MQTT", mdns: "mDNS", systemd: "systemd" };

const titleOf = (name) => TITLES[name] ?? capitalised(name.replaceAll("_", " "));

// The daemon writes commands between backticks.
function showSentence(node, text) {
  if (node.written === text) return;
  node.written = text;
  node.replaceChildren(...text.split("`").map((piece, index) => (index % 2 ? element("code", "", piece) : piece)));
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

const refresh = follow("health", (health) => {
  const parts = Object.entries(health.parts).map(([name, part]) => ({ name, ...part }));
  parts.sort((a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state));
  showRows($("#parts"), parts, (part) => part.name, partRow);

  const missing = parts.filter((part) => part.state === "missing").map((part) => titleOf(part.name));
  setText($("#verdict"), missing.length ? `Missing: ${missing.join(", ")}. The rest works on.` : "Nothing is missing.");
  $("#missing").hidden = missing.length === 0;
  $("#missing").replaceChildren(missing.length, element("span", "unseen", " missing"));
});

// Asked for and not sent, since a lamp at rest sends nothing over its socket.
setInterval(() => document.hidden || refresh(), LOOK_EVERY_MS);
