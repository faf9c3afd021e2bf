// A slider that a scrolling finger leaves alone. A browser moves a range to wherever it is touched,
// before it knows which way the finger goes, so a touch counts only once it is a tap or a drag.

import { inTurn } from "./connection.js";
import { attempt } from "./toasts.js";

const SLOP_PX = 8;
const FLING_MS = 150;

let scrolledMs = -Infinity;
addEventListener("scroll", () => (scrolledMs = performance.now()), { capture: true });

// `bar` holds a range and its figure. Gives a function that shows the lamp's own value.
export function slider(bar, send) {
  const [range, figure] = [bar.querySelector("input"), bar.querySelector(".figure")];
  const offer = inTurn(send);
  let known = range.valueAsNumber;
  let touch = null;

  function draw() {
    figure.textContent = `${range.value}%`;
    bar.style.setProperty("--level", (range.value - range.min) / (range.max - range.min));
  }

  function revert() {
    range.value = known;
    draw();
  }

  async function commit() {
    draw();
    if (!(await attempt(() => offer(range.valueAsNumber)))) revert();
  }

  range.oninput = () => {
    if (!touch || touch.is === "drag") commit();
  };

  function onTouch({ type, changedTouches: [{ clientX: x, clientY: y }] }) {
    if (type === "touchstart") {
      // A touch that stops a moving page is no tap.
      touch = { x, y, is: performance.now() - scrolledMs < FLING_MS ? "scroll" : "tap" };
    } else if (type === "touchmove") {
      const [across, down] = [Math.abs(x - touch.x), Math.abs(y - touch.y)];
      if (touch.is === "tap" && Math.max(across, down) > SLOP_PX) touch.is = across > 2 * down ? "drag" : "scroll";
    } else {
      if (type === "touchend" && touch.is !== "scroll") commit();
      else revert();
      touch = null;
    }
  }

  for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"]) {
    bar.addEventListener(type, (event) => (touch || type === "touchstart") && onTouch(event), { capture: true, passive: true });
  }

  return (value) => {
    known = value;
    if (!offer.isBusy && !touch) revert();
  };
}
