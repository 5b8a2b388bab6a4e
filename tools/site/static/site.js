// A formula cannot wrap, so it shrinks to fit, for as long as it stays legible.
for (const { firstElementChild: { style }, clientWidth, scrollWidth } of document.querySelectorAll(".formula")) {
  if (scrollWidth > clientWidth) style.fontSize = `${Math.max(0.6, (0.97 * clientWidth) / scrollWidth)}em`;
}

// What scrolls sideways must be reachable from the keyboard.
for (const box of document.querySelectorAll("article :is(pre, .table-wrapper, .output.text_html)")) {
  if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
}

// Sphinx marks the contents' captions as headings, but gives them no level.
for (const caption of document.querySelectorAll(".caption[role=heading]")) caption.ariaLevel = 2;
