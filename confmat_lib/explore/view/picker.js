// Sends the chosen file a piece at a time, for as long as Python wants more.

const PIECE = 512 * 1024;

export default {
  render({ model, el }) {
    const button = document.createElement("button");
    button.className = "jupyter-widgets jupyter-button widget-button confmat-picker";
    button.textContent = model.get("label");
    const input = document.createElement("input");
    [input.type, input.accept, input.style.display] = ["file", model.get("accept"), "none"];
    el.append(button, input);

    let answered;
    model.on("msg:custom", ({ wanted }) => answered?.(wanted));
    const send = (about, ...buffers) => new Promise((resolve) => {
      answered = resolve;
      model.send(about, undefined, buffers);
    });
    const sendPiece = (file, start) => {
      const about = { name: file.name, size: file.size, start };
      return file.slice(start, start + PIECE).arrayBuffer().then(
        (piece) => (piece.byteLength ? send(about, piece) : send(about)),
        (error) => send({ ...about, unreadable: error.name }),
      );
    };

    button.addEventListener("click", () => button.ariaBusy || input.click());
    input.addEventListener("change", async () => {
      const [file] = input.files;
      if (!file) return;
      button.ariaBusy = true;
      for (let start = 0; await sendPiece(file, start); ) {
        start += PIECE;
        button.textContent = `${model.get("label")} ${Math.floor((100 * start) / file.size)}%`;
      }
      // With no value, the same file can be chosen again once it is corrected.
      [button.ariaBusy, button.textContent, input.value] = [null, model.get("label"), ""];
    });
  },
};
