// Drops the second half of a double tap where it would do something that the first did not mean:
// when another control has slid under the finger, or when it would send or remove something twice.

const DOUBLE_TAP_MS = 700;
const SLOW_ANSWER_MS = 3000;
const FINGER_PX = 24;

let last = null;

// On a slow network the list moves long after the tap, just as its owner taps again.
export function noteShift() {
  if (last && performance.now() - last.tappedMs < SLOW_ANSWER_MS) last.shiftedMs = performance.now();
}

function judge(event) {
  if (!event.detail) return; // the keyboard
  const { clientX: x, clientY: y, target } = event;
  const control = target.closest("button, a, label, summary") ?? target;
  const nowMs = performance.now();
  const isSecond = last && nowMs - last.shiftedMs < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < FINGER_PX;
  if (isSecond && (control !== last.control || control.matches("[type=submit], .cross"))) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    last = control.matches("button") ? { control, x, y, tappedMs: nowMs, shiftedMs: nowMs } : null;
  }
}

addEventListener("click", judge, { capture: true });
addEventListener("input", () => (last = null));
