// One section shows at a time, named in the address so that Back and Reload keep to it.

import { $, setCurrent } from "./elements.js";

const sections = [...document.querySelectorAll("section")];

function showSection() {
  const chosen = sections.find((section) => `#${section.dataset.name}` === location.hash) ?? sections[0];
  for (const section of sections) {
    section.hidden = section !== chosen;
    setCurrent($(`nav a[href="#${section.dataset.name}"]`), section === chosen);
  }
  chosen.dispatchEvent(new Event("shown"));
  return chosen;
}

function goToSection() {
  const section = showSection();
  section.focus({ preventScroll: true });
  // On a phone the stage lies above the sections, and belongs with the first.
  if (section === sections[0]) scrollTo(0, 0);
  else $("main").scrollIntoView();
}

addEventListener("hashchange", goToSection);
$("nav").addEventListener("click", ({ target }) => target.closest("a")?.hash === location.hash && goToSection());
showSection();
