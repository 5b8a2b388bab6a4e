// Python writes all of a card's markup. This shows it, and reports each press.

// Only the parts that changed are replaced, so the caret stays put and a reply is read aloud.
const show = (box, html) => {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  const [form, next] = [box.firstChild, holder.content.firstChild];
  if (!form) return box.append(next);
  const focused = form.contains(document.activeElement) && document.activeElement;
  const isNewQuestion = form.dataset.asked !== next.dataset.asked;
  form.dataset.asked = next.dataset.asked;
  [...next.children].forEach((part, index) => {
    const old = form.children[index];
    if (old.isEqualNode(part) && !isNewQuestion) return;
    old.replaceChildren(...part.childNodes);
    old.toggleAttribute("disabled", part.hasAttribute("disabled"));
  });
  if (focused && (!focused.isConnected || focused.matches(":disabled"))) {
    const places = ["input:enabled", "button:enabled", ".confmat-question"];
    if (!isNewQuestion) places.unshift(`:enabled[value="${CSS.escape(focused.value ?? "")}"]`);
    places.map((place) => form.querySelector(place)).find(Boolean).focus();
  }
};

const pressOf = ({ target: form, submitter }) => {
  for (const input of form.querySelectorAll("input")) {
    if (input.type === "radio") input.defaultChecked = input.checked;
    else input.defaultValue = input.value;
  }
  const data = new FormData(form, submitter);
  return { action: data.get("action") ?? "", fields: data.getAll("field"), asked: form.dataset.asked };
};

const isUnchecked = (input) =>
  input.type === "radio" ? input.checked !== input.defaultChecked : input.value !== input.defaultValue;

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
    passClickerKeysOn(box);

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
