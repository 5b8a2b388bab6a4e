// Passes a card's presses to Python, and shows the markup that comes back.
const cards = [];

const wireCard = (element, cell) => {
  const call = JSON.parse(element.dataset.call);
  const box = element.querySelector(".confmat-host");
  let pending = 0;
  const inputs = () => [...box.querySelectorAll("input, textarea")];
  const askedIn = (form) => form?.dataset.asked;

  // Python may take seconds to reply, and what is typed meanwhile must not be wiped.
  const showKeepingEdits = (html) => {
    const asked = askedIn(box.firstChild);
    const edits = [...inputs().entries()].filter(([, input]) => isUnchecked(input));
    if (call.card === "progress") box.innerHTML = html;
    else show(box, html);
    if (asked !== askedIn(box.firstChild)) return;
    for (const [index, { value, checked }] of edits) Object.assign(inputs()[index] ?? {}, { value, checked });
  };

  // Someone who has begun to answer keeps the question that they began.
  const refresh = async () => {
    if (pending) return;
    const asked = inputs().some(isUnchecked) ? askedIn(box.firstChild) : null;
    const html = await python.ask("show", { cell, call, asked });
    if (pending) return;
    showKeepingEdits(html);
    element.dataset.live = "";
  };

  const send = async (press) => {
    if (!python.isComing) return;
    if (press.action === "stop") return runner.stop();
    if (element.matches(".confmat-is-running")) return;
    pending++;
    try {
      let result = null;
      if (press.action === "check" && box.querySelector("textarea")) {
        element.classList.add("confmat-is-running");
        result = await runner.run(press.asked, press.fields[0]);
        element.classList.remove("confmat-is-running");
      }
      showKeepingEdits(await python.ask("press", { cell, call, press, result }));
      element.dataset.live = "";
    } finally {
      pending--;
    }
    refreshFollowers();
  };

  box.addEventListener("submit", (event) => {
    event.preventDefault();
    element.classList.add("confmat-was-pressed");
    send(pressOf(event));
  });
  // A hint or a solution that is unfolded before Python is ready has been seen all the same.
  for (const folded of element.querySelectorAll("details")) {
    const report = () => send({ action: folded.dataset.action, fields: [], asked: askedIn(box.firstChild) });
    folded.addEventListener("toggle", report, { once: true });
  }
  if (box.querySelector("textarea")) wireEditor(box, `confmat-draft-${call.name}`);
  cards.push({ refresh, follows: ["outcome", "progress"].includes(call.card) });
  return refresh;
};

// These only report on what was done elsewhere.
const refreshFollowers = () => cards.filter(({ follows }) => follows).forEach(({ refresh }) => refresh());

const wireTransfer = (element) => {
  const [picker, reply] = ["input", "[role=status]"].map((part) => element.querySelector(part));
  element.querySelector("[name=export]").addEventListener("click", async () => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([await python.ask("export")]));
    link.download = element.dataset.file;
    link.click();
  });
  element.querySelector("[name=import]").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    reply.innerHTML = await python.ask("merge", { text: await picker.files[0].text() });
    picker.value = "";
    for (const { refresh } of cards) refresh();
  });
};
