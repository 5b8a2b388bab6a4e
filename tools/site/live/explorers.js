// Python draws every frame. This reports where the controls are, and shows what comes back.
const NARROW = 520;

const wireExplorer = (form, cell) => {
  const { explorer, frames } = JSON.parse(form.querySelector("script").textContent);
  const inputs = [...form.querySelectorAll("input")];
  let layout = "wide", isLive = false, isDrawing = false, isStale = false, wasMoved = false, keeping;

  const positions = () => Object.fromEntries(inputs.map(({ name }) => [name, +form.elements[name].value]));

  const nearestStored = () => {
    const now = positions();
    const distance = (frame) => Math.hypot(...Object.entries(frame.positions).map(([name, at]) => at - now[name]));
    return frames[layout].reduce((best, frame) => (distance(frame) < distance(best) ? frame : best));
  };

  const showFrame = ({ html, readings }) => {
    form.querySelector(".picture").innerHTML = html;
    for (const input of inputs.filter(({ type, name }) => type === "range" && name in readings)) {
      input.ariaValueText = input.nextElementSibling.textContent = readings[input.name];
    }
  };

  // A drag may outrun Python, so only the latest position waits its turn.
  const redraw = async () => {
    if (!isLive) return showFrame(nearestStored());
    isStale = isDrawing;
    if (isDrawing) return;
    isDrawing = true;
    try {
      showFrame(await python.ask("draw", { cell, positions: positions(), layout }));
    } finally {
      isDrawing = false;
    }
    if (isStale) await redraw();
  };

  const moved = () => {
    wasMoved = true;
    redraw();
    clearTimeout(keeping);
    if (isLive) keeping = setTimeout(() => python.ask("keep", { cell, positions: positions() }), 500);
  };
  form.addEventListener("input", moved);
  form.addEventListener("reset", () => setTimeout(moved));
  form.addEventListener("submit", (event) => event.preventDefault());

  new ResizeObserver(() => {
    const fitting = form.offsetWidth && form.offsetWidth < NARROW ? "narrow" : "wide";
    if (fitting === layout) return;
    form.dataset.layout = layout = fitting;
    requestAnimationFrame(redraw);
  }).observe(form);

  return async () => {
    const left = await python.ask("open", { cell, explorer });
    if (!wasMoved) for (const [name, at] of Object.entries(left)) form.elements[name].value = at;
    for (const input of inputs) input.disabled = false;
    isLive = true;
    await redraw();
    form.dataset.live = "";
  };
};
