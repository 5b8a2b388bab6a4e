// What ipywidgets cannot be told from Python. It runs as the explorer's style sheet loads.
const explorer = this.closest(".confmat");

// A screen reader would get no name or value for a slider, and no sign of the chosen button.
const describe = () => {
  for (const handle of explorer.querySelectorAll(".noUi-handle")) {
    const slider = handle.closest(".widget-slider");
    handle.ariaLabel = slider.querySelector("label").textContent;
    handle.ariaValueText = slider.querySelector(".widget-readout").textContent;
  }
  for (const button of explorer.querySelectorAll("button")) {
    button.ariaPressed = button.classList.contains("mod-active");
  }
};

// On a slide, a clicker's keys belong to the deck and not to the slider that was last moved.
const passOn = (event) => {
  if (event.key.startsWith("Page") && explorer.closest(".jp-Deck")) {
    event.stopPropagation();
    event.preventDefault();
    explorer.closest(".jp-Cell").focus();
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", event));
  }
};

// Or JupyterLab would take the arrow keys from the upload explorer's lists.
for (const list of this.closest(".confmat-file")?.querySelectorAll("select") ?? []) {
  list.dataset.lmSuppressShortcuts = true;
}

if (explorer) {
  explorer.addEventListener("keydown", passOn, { capture: true });
  const changes = { subtree: true, childList: true, attributeFilter: ["class"] };
  new MutationObserver(describe).observe(explorer, changes);
  describe();
}
