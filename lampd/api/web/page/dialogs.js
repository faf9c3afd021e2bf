// Small forms and questions that open over the page.

import { button, element } from "./elements.js";
import { noteShift } from "./taps.js";

export function field(label, properties, tag = "input") {
  const control = Object.assign(element(tag), { autocomplete: "off" }, properties);
  return element("label", "labelled", element("span", "", label), control);
}

// Each action has a label, perhaps a class, and `run`, which is given the form. Enter does the first.
// A refusal is shown in the dialog, which keeps what was typed; so does a `run` that gives false.
// Resolves to whether an action was done.
export function openDialog(title, contents, ...actions) {
  const [heading, error, buttons] = [element("h2", "", title), element("p", "refusal"), element("div", "actions")];
  const form = element("form", "", heading, ...contents, error, buttons);
  const dialog = element("dialog", "", form);
  dialog.setAttribute("aria-label", title);
  error.setAttribute("role", "alert");
  let isBusy = false;

  async function act({ run }) {
    if (isBusy) return;
    isBusy = true;
    error.textContent = "";
    try {
      if ((await run(form)) !== false) dialog.close("done");
    } catch ({ message }) {
      error.textContent = message;
    }
    isBusy = false;
  }

  const [first, ...others] = actions;
  const cancel = button("", () => dialog.close(), "Cancel");
  cancel.autofocus = !form.querySelector("input, textarea");
  buttons.append(
    cancel,
    ...others.map((action) => button(action.kind, () => act(action), action.label)),
    element("button", first.kind ?? "primary", first.label),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    act(first);
  };
  document.body.append(dialog);
  dialog.showModal();
  noteShift();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      noteShift();
      resolve(dialog.returnValue === "done");
    };
  });
}

// `store` is told whether it may replace something of the same name, which only the owner allows.
// With `keepBoth` there is that choice too. Gives whether anything was stored.
export async function askBeforeReplacing(store, keepBoth) {
  try {
    await store(false);
    return true;
  } catch (error) {
    if (error.status !== 409) throw error;
    const replace = { label: "Replace", kind: "danger", run: () => store(true) };
    const choices = keepBoth ? [{ label: "Keep both", run: keepBoth }, replace] : [replace];
    return openDialog("That name is in use", [element("p", "", error.message)], ...choices);
  }
}
