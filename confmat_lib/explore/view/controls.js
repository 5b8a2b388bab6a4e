// What ipywidgets cannot be told from Python.

// A screen reader would get no name or value for a slider, and no sign of the chosen button.
const describe = (explorer) => {
  for (const handle of explorer.querySelectorAll(".noUi-handle")) {
    const slider = handle.closest(".widget-slider");
    handle.ariaLabel = slider.querySelector("label").textContent;
    handle.ariaValueText = slider.querySelector(".widget-readout").textContent;
  }
  for (const button of explorer.querySelectorAll(".widget-toggle-button")) {
    button.ariaPressed = button.classList.contains("mod-active");
  }
};

// Colab's sliders report step 3 as 2.9999999999999996, and then have no label to show for it.
const keepToWholeSteps = (explorer) => {
  for (const { noUiSlider: slider } of explorer.querySelectorAll(".noUi-target")) {
    if (slider.options.format.to(0.9) !== 1) slider.updateOptions({ format: { from: Number, to: Math.round } });
  }
};

const dress = (model, box) => {
  sleepWithTheKernel(model, box);
  // A click anywhere on a slider gives it the arrow keys, which would otherwise fold the section.
  box.addEventListener("pointerdown", ({ target }) => {
    const handle = target.closest(".widget-slider")?.querySelector(".noUi-handle");
    if (handle && !target.isContentEditable) {
      addEventListener("pointerup", () => handle.focus({ preventScroll: true }), { once: true });
    }
  }, { capture: true });
  const changes = { subtree: true, childList: true, attributeFilter: ["class"] };
  const mend = () => [keepToWholeSteps, describe].forEach((step) => step(box));
  new MutationObserver(mend).observe(box, changes);
  mend();
};

// Or Jupyter would take the arrow keys from a list or a slider, and Enter from a button.
const keepOurKeys = ({ target, key, shiftKey, ctrlKey, metaKey }) => {
  if (!target.matches?.(":is(.confmat, .confmat-file) :is(select, button, .noUi-handle)")) return;
  const isOurs = /^(Arrow.*|Home|End|Enter)$/.test(key) && !(shiftKey || ctrlKey || metaKey);
  target.toggleAttribute("data-lm-suppress-shortcuts", isOurs);
};

// A widget is drawn before it is put in its box, and only an element of our own is told when it is.
if (!customElements.get("confmat-dressing")) {
  customElements.define("confmat-dressing", class extends HTMLElement {
    connectedCallback() {
      this.whenPlaced?.();
    }
  });
}

export default {
  render({ model, el }) {
    const [dressing, style, wake] = ["confmat-dressing", "style", "div"].map((tag) => document.createElement(tag));
    style.textContent = model.get("css");
    wake.textContent = model.get("wake");
    wake.className = "confmat-wake";
    dressing.append(style, wake);
    dressing.whenPlaced = () => {
      const box = el.closest(".confmat, .confmat-file");
      if (box) {
        dressing.whenPlaced = null;
        dress(model, box);
      } else if (el.isConnected) {
        // ipywidgets may give the box its class only after it is on the page.
        requestAnimationFrame(() => dressing.whenPlaced?.());
      }
    };
    el.append(dressing);
    // On the window, because Notebook 7 takes a key before it reaches the box.
    const listener = (event) => keepOurKeys(event);
    addEventListener("keydown", listener, { capture: true });
    return () => removeEventListener("keydown", listener, { capture: true });
  },
};
