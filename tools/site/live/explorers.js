// Python draws every frame. This reports where the controls are, and shows what comes back.
const NARROW = 520;

const wireExplorer = (form, cell) => {
  const { explorer, frames } = JSON.parse(form.querySelector("script").textContent);
  const inputs = [...form.querySelectorAll("input")];
  const drawn = new Map();
  let layout = "wide", isLive = false, isDrawing = false, wasMoved = false, keeping;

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

  // The frame for now, and those that an arrow key would ask for next. Waiting for Python after the
  // key would miss a frame of the screen.
  const wanted = () => {
    const now = positions(), held = inputs.find((input) => input === document.activeElement);
    const last = held && (held.max || form.elements[held.name].length - 1);
    const next = held ? [+held.value, +held.value + 1, held.value - 1].filter((at) => at >= 0 && at <= last) : [];
    return [now, ...next.map((at) => ({ ...now, [held.name]: at }))].map((own) => JSON.stringify({ positions: own, layout }));
  };

  // A drag may outrun Python, so it draws one frame at a time, and always the one most wanted.
  const drawAhead = async () => {
    if (!isLive || isDrawing) return;
    isDrawing = true;
    try {
      for (let key; (key = wanted().find((own) => !drawn.has(own))); ) {
        const isAwaited = key === wanted()[0];
        drawn.set(key, await python.ask("draw", { cell, ...JSON.parse(key) }));
        const [now, ...next] = wanted();
        if (key === now || (isAwaited && !drawn.has(now))) showFrame(drawn.get(key));
        for (const own of drawn.keys()) if (own !== now && !next.includes(own)) drawn.delete(own);
      }
    } finally {
      isDrawing = false;
    }
  };

  const redraw = async () => {
    const frame = isLive ? drawn.get(wanted()[0]) : nearestStored();
    if (frame) showFrame(frame);
    await drawAhead();
  };

  const moved = () => {
    wasMoved = true;
    redraw();
    clearTimeout(keeping);
    if (isLive) keeping = setTimeout(() => python.ask("keep", { cell, positions: positions() }), 500);
  };
  form.addEventListener("input", moved);
  form.addEventListener("focusin", drawAhead);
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
