// A browser gives no microphone to a plain HTTP page, so this shows the way to the lamp's HTTPS one.

import { follow } from "./connection.js";

function showTheWay({ port }) {
  const note = document.querySelector("#no-talk");
  if (!port) {
    note.textContent = "Hold to talk needs the lamp's secure page, which is not on. Health says why. Try your keyboard's dictation.";
    return;
  }
  const link = document.createElement("a");
  link.href = `https://${location.hostname}:${port}/`;
  link.textContent = "open the secure page";
  note.replaceChildren("To talk, ", link, ". Your browser will warn you, as the lamp made its own certificate. Choose Advanced or Show Details, and go on.");
}

if (!isSecureContext) follow("https", showTheWay);
