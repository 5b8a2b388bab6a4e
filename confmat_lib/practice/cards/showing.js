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
    const places = ["input:enabled, textarea", "button:enabled", ".confmat-question"];
    if (!isNewQuestion) places.unshift(`:enabled[value="${CSS.escape(focused.value ?? "")}"]`);
    places.map((place) => form.querySelector(place)).find(Boolean).focus();
  }
};

const pressOf = ({ target: form, submitter }) => {
  for (const input of form.querySelectorAll("input, textarea")) {
    if (input.type === "radio") input.defaultChecked = input.checked;
    else input.defaultValue = input.value;
  }
  const data = new FormData(form, submitter);
  return { action: data.get("action") ?? "", fields: data.getAll("field"), asked: form.dataset.asked };
};

const isUnchecked = (input) =>
  input.type === "radio" ? input.checked !== input.defaultChecked : input.value !== input.defaultValue;
