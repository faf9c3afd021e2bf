// Plays the lamp's voice on this device.

import { call } from "./connection.js";

let context, playing;
let latest = 0;

// A phone lets sound begin only during a tap, so this is called before anything is waited for.
export function allowSound() {
  context ??= new AudioContext();
  context.resume();
}

export function hush() {
  latest++;
  playing?.stop();
  playing = null;
}

export async function speak(text) {
  hush();
  allowSound();
  const turn = latest;
  const buffer = await context.decodeAudioData(await call("speak", { text }, (response) => response.arrayBuffer()));
  if (turn !== latest) return;
  playing = new AudioBufferSourceNode(context, { buffer });
  playing.connect(context.destination);
  playing.start();
}
