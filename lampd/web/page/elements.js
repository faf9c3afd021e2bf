// Small helpers for the page. All text goes in as text, never as markup.

export const $ = (selector) => document.querySelector(selector);

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

// Runs something that the user did, and says so if it fails.
export async function attempt(action) {
  $("#error").hidden = true;
  try {
    await action();
  } catch (error) {
    $("#error").textContent = error.message;
    $("#error").hidden = false;
  }
}
