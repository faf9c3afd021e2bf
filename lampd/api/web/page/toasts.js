// Does what a control asks for, and says how it has turned out.

import { call, emit, on } from "./connection.js";
import { $ } from "./elements.js";

const DONE_MS = 4000;
const LONG_MS = 12000;
const MS_A_LETTER = 60;

export const UNDO = { label: "Undo", run: () => perform({ operation: "undo" }, REDO) };
const REDO = { label: "Redo", run: () => perform({ operation: "redo" }, UNDO) };

const underWay = new Set();
let clearing;

function show(done, error, offer) {
  clearTimeout(clearing);
  $("#done").textContent = done;
  $("#error").textContent = error;
  Object.assign($("#offer"), { hidden: !offer, textContent: offer?.label, onclick: offer?.run });
  const forMs = Math.max(error || offer ? LONG_MS : DONE_MS, MS_A_LETTER * (done + error).length);
  if (done || error) clearing = setTimeout(show, forMs, "", "");
}

// An offer, such as UNDO, is a button beside the text.
export const tell = (text, offer) => show(text, "", offer);

// Gives whether it was done.
export async function attempt(action) {
  tell("");
  try {
    await action();
    return true;
  } catch (error) {
    show("", error.message);
    return false;
  }
}

// Posts to a route that answers with a sentence, and throws if it is refused.
export async function post(path, body = {}, offer = null) {
  const { reply, source } = await call(path, body);
  tell(reply, source === "none" ? null : offer);
  emit("acted");
}

// The same for a button, which does nothing more while its first press is on the way.
export async function command(path, body = {}, offer = null) {
  const key = JSON.stringify([path, body]);
  if (underWay.has(key)) return false;
  underWay.add(key);
  return attempt(() => post(path, body, offer)).finally(() => underWay.delete(key));
}

export const meaningOf = (frame) => ({ meaning: { frames: [frame] }, wait: false });

// Does one frame of a meaning. Each press counts, as with "faster".
export const perform = (frame, offer = null) => attempt(() => post("do", meaningOf(frame), offer));

// Undo is for the latest change, which after a newer request is no longer the one that is named.
on("request", ({ text }) => text && !$("#offer").hidden && tell(""));
