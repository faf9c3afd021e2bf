// Arrow keys among buttons that are laid out in rows, so that a far one needs few presses.

function nearestInNextRow(buttons, from) {
  const { left, top } = from.getBoundingClientRect();
  const boxes = buttons.map((button) => ({ button, box: button.getBoundingClientRect() }));
  const rowTop = boxes.find(({ box }) => box.top !== top)?.box.top;
  const row = boxes.filter(({ box }) => box.top === rowTop);
  return row.sort((a, b) => Math.abs(a.box.left - left) - Math.abs(b.box.left - left))[0]?.button;
}

export function moveByArrows(container, selector) {
  container.addEventListener("keydown", (event) => {
    const buttons = [...container.querySelectorAll(selector)].filter((button) => button.offsetParent);
    const at = buttons.indexOf(event.target);
    if (at < 0 || event.altKey || event.metaKey) return;
    const next = {
      ArrowLeft: () => buttons[at - 1],
      ArrowRight: () => buttons[at + 1],
      ArrowUp: () => nearestInNextRow(buttons.slice(0, at).reverse(), event.target),
      ArrowDown: () => nearestInNextRow(buttons.slice(at + 1), event.target),
      Home: () => buttons[0],
      End: () => buttons.at(-1),
    }[event.key]?.();
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
}
