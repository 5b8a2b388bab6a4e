// Every frame was drawn by the Python engine. This only swaps them.
for (const explorer of document.querySelectorAll(".confmat")) {
  const frames = JSON.parse(explorer.querySelector("script").textContent);
  const slider = explorer.querySelector("input");
  const show = () => {
    const [reading, picture] = frames[slider.value];
    slider.ariaValueText = explorer.querySelector("label b").textContent = reading;
    explorer.querySelector(".picture").innerHTML = picture;
  };
  slider.addEventListener("input", show);
  addEventListener("pageshow", show); // the Back button restores the slider's place
}

// What scrolls sideways must be reachable from the keyboard.
for (const box of document.querySelectorAll("article :is(pre, .table-wrapper, .output.text_html)")) {
  if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
}

// Sphinx marks the contents' captions as headings, but gives them no level.
for (const caption of document.querySelectorAll(".caption[role=heading]")) caption.ariaLevel = 2;
