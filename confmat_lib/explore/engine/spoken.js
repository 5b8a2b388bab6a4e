// ipywidgets gives a screen reader a slider's position but not its name or value, and no sign of
// which button is chosen. This runs as the explorer's style sheet loads, and adds them.
const explorer = this.closest(".confmat");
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
if (explorer) {
  const changes = { subtree: true, childList: true, attributeFilter: ["class"] };
  new MutationObserver(describe).observe(explorer, changes);
  describe();
}
