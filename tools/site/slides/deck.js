"use strict";
{
const query = new URLSearchParams(location.search), isPrinting = query.has("print-pdf");
const WIDTHS = [780, 810, 840, 870, 900, 930, 960];
const each = (selector, act) => document.querySelectorAll(selector).forEach(act);

const fitting = (figure, room = figure.parentElement) =>
  Math.min(room.clientWidth / figure.offsetWidth, room.clientHeight / figure.offsetHeight);

// This runs before reveal.js hides the slides, while each can still be measured.
// A tall explorer cannot be scaled to the slide's width, so its tables and words spread into it.
each(".explorer .figure", (figure) => {
  const scaleAt = (width) => ((figure.style.width = `${width}px`), fitting(figure));
  const scales = WIDTHS.map(scaleAt);
  scaleAt(WIDTHS[scales.lastIndexOf(Math.max(...scales))]);
});

// A figure is scaled to the room that its slide's words leave, again whenever a card grows.
each(".figure", (figure) => {
  let scale = Infinity;
  const fit = new ResizeObserver(() => {
    if (!figure.offsetHeight) return;
    // An explorer never grows back, or its slider would move under the pointer.
    scale = Math.min(fitting(figure), figure.closest(".explorer") ? scale : Infinity);
    figure.style.setProperty("--fitting", scale);
  });
  fit.observe(figure);
  fit.observe(figure.parentElement);
});

// The answer that a step reveals is for the card's first numbers, and the card may give its own.
addEventListener("submit", ({ target, submitter }) => {
  if (["another", "solution"].includes(submitter?.value)) {
    target.closest(".sheet").querySelector(".answer")?.remove();
    Reveal.syncFragments(Reveal.getCurrentSlide());
  }
});

// A clicker sends Page Up and Page Down, or the arrows. A control keeps the arrows only if it was
// reached with Tab, or while an answer is being typed in it.
let wasClicked = false;
addEventListener("pointerdown", () => (wasClicked = true), true);
addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Tab") wasClicked = false;
  if (isPrinting) return;
  if (key === "p" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    return tools.print();
  }
  const isTheDecks = target.type === "text"
    ? key.startsWith("Arrow") && target.value === target.defaultValue
    : wasClicked && key !== "Enter";
  if (key.startsWith("Page") || isTheDecks) target.blur();
}, true);

const tools = {
  "full-screen": () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
  notes: () => Reveal.getPlugin("notes").open(),
  print: () => open("?print-pdf"),
};
document.body.classList.toggle("speakers-copy", query.has("receiver"));
each(".tools button", (button) => button.addEventListener("click", tools[button.name]));

Reveal.on("pdf-ready", () => print());
Reveal.initialize({
  width: 1280, height: 720, margin: 0, minScale: 0.05, maxScale: 10, center: false,
  hash: true, fragmentInURL: false, slideNumber: "c/t", controlsTutorial: false,
  transition: "none", navigationMode: "linear", scrollActivationWidth: null,
  viewDistance: 1, mobileViewDistance: 1, // or Tab would reach the controls of other slides
  overview: false, // Esc is for leaving full screen
  pdfMaxPagesPerSlide: 1,
  keyboardCondition: ({ key }) => !(key === " " && document.activeElement.matches("button, summary")),
  plugins: [RevealNotes],
});
}
