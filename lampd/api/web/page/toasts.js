// Says how something that the user did has turned out.

import { call } from "./connection.js";
import { $ } from "./elements.js";

const DONE_MS = 4000;
const ERROR_MS = 12000;

let clearing;

function show(done, error) {
  clearTimeout(clearing);
  $("#done").textContent = done;
  $("#error").textContent = error;
  if (done || error) clearing = setTimeout(show, error ? ERROR_MS : DONE_MS, "", "");
}

export const tell = (text) => show(text, "");

export async function attempt(action) {
  tell("");
  try {
    await action();
  } catch (error) {
    show("", error.message);
  }
}

// Posts to a route that answers with a sentence. Gives whether it was done.
export async function command(path, body = {}) {
  let isDone = false;
  await attempt(async () => {
    tell((await call(path, body)).reply);
    isDone = true;
  });
  return isDone;
}
