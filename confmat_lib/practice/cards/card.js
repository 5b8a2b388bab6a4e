// A card in JupyterLab. It follows showing.js.

export default {
  render({ model, el: box }) {
    box.classList.add("confmat-host", "jp-RenderedHTMLCommon", "mathjax_ignore", "tex2jax_ignore");
    show(box, model.get("html"));
    model.on("change:html", () => show(box, model.get("html")));
    model.on("msg:custom", () => box.classList.remove("confmat-busy"));
    box.addEventListener("submit", (event) => {
      event.preventDefault();
      if (box.matches(".confmat-asleep, .jupyter-widgets-disconnected")) return;
      box.classList.add("confmat-busy");
      model.send(pressOf(event));
    });
    sleepWithTheKernel(model, box);

    // In a card, B is not "insert a cell" and Enter is not "edit". Saving and running still work.
    const shareKeys = (event) => {
      if (!box.contains(event.target)) return;
      const runsTheCell = event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey);
      // JupyterLab cancels a form's own Enter, and running the cell would throw an answer away.
      const checks = runsTheCell
        ? [...box.querySelectorAll("input")].some(isUnchecked)
        : event.key === "Enter" && event.target.matches("input");
      if (checks && !event.isComposing) {
        event.preventDefault();
        event.stopPropagation();
        return box.firstChild.requestSubmit(box.querySelector("button"));
      }
      const isForJupyter = runsTheCell || event.key === "Escape" || event.ctrlKey || event.metaKey;
      box.toggleAttribute("data-lm-suppress-shortcuts", !isForJupyter);
    };
    addEventListener("keydown", shareKeys, { capture: true });
    return () => removeEventListener("keydown", shareKeys, { capture: true });
  },
};
