// The phrases that the owner has taught, and the words that the lamp has learnt from corrections.

import { follow } from "./connection.js";
import { askBeforeReplacing, field, openDialog } from "./dialogs.js";
import { $, element, iconButton, showRows } from "./elements.js";
import { command, post, UNDO } from "./toasts.js";

const fieldsFor = ({ name = "", text = "" }) => [
  field("When I say", { name: "phrase", value: name, placeholder: "good night", required: true, maxLength: 200 }),
  field("The lamp should", { name: "request", value: text, placeholder: "go red at 5% and switch off in 20 minutes", required: true, rows: 3 }, "textarea"),
];

function teach({ elements: { phrase, request } }) {
  return askBeforeReplacing((replace) => post("phrases", { name: phrase.value, text: request.value, replace }, UNDO));
}

function edit(routine) {
  let { name, text } = routine;
  async function save({ elements: { phrase, request } }) {
    if (request.value !== text) await post("phrases", { name, text: request.value });
    text = request.value;
    if (phrase.value !== name) await post("phrases/rename", { name, to: phrase.value });
  }
  openDialog("Edit routine", fieldsFor(routine), { label: "Save", run: save });
}

function phraseRow() {
  const row = element("li", "row");
  row.show = (phrase) => {
    if (row.firstChild) return;
    const { name, text, learnt } = phrase;
    row.append(
      ...[
        !learnt && iconButton("play", `Run ${name}`, () => command("phrases/run", { name }), "primary"),
        element("div", "", element("h3", "", `“${name}”`), element("p", "note", learnt ? `means “${text}”` : text)),
        !learnt && iconButton("pencil", `Edit ${name}`, () => edit(phrase)),
        iconButton("cross", `Forget ${name}`, () => command("phrases/forget", { name }, UNDO)),
      ].filter(Boolean),
    );
  };
  return row;
}

function showPhrases({ phrases }) {
  const keyOf = ({ name, text }) => JSON.stringify([name, text]);
  showRows($("#routines"), phrases.filter(({ learnt }) => !learnt), keyOf, phraseRow);
  showRows($("#learnt"), phrases.filter(({ learnt }) => learnt), keyOf, phraseRow);
}

follow("phrases", showPhrases, { hints: ["request", "acted", "erased"], section: $("#routines").closest("section") });

$("#new-routine").onclick = () => openDialog("New routine", fieldsFor({}), { label: "Save", run: teach });
