// A function's editor, and the worker that runs what is written in it.
const INDENT = "    ";

const runner = {
  warmUp() {
    if (this.worker) return;
    this.worker = new Worker(address("runner.js"), { type: "module" });
    this.worker.onerror = () => this.stop();
  },

  // Gives null if it is stopped. There is one run at a time.
  run(asked, source) {
    if (this.finish) this.stop();
    this.warmUp();
    this.worker.postMessage({ language, asked, source });
    return new Promise((resolve) => {
      this.finish = (result) => {
        this.finish = null;
        resolve(result);
      };
      this.worker.onmessage = ({ data }) => this.finish(data);
    });
  },

  stop() {
    this.worker?.terminate();
    this.worker = null;
    this.finish?.(null);
  },
};

// Code that has not been checked is not in the record, so it is kept apart.
const keepDrafts = (box, key) => {
  box.querySelector("textarea").value = localStorage[key] ?? box.querySelector("textarea").value;
  box.addEventListener("input", ({ target }) => (localStorage[key] = target.value));
};

const wireEditor = (box, draftKey) => {
  try {
    if (keepsProgress) keepDrafts(box, draftKey);
  } catch {
    // A browser that refuses this refuses the record too, and the page says so.
  }
  let letsTabOut = false;
  // Unlike setting the value, these commands can be undone.
  const type = (text) => document.execCommand(text ? "insertText" : "delete", false, text);

  box.addEventListener("focusin", ({ target }) => {
    if (target.matches("textarea") && python.isComing) runner.warmUp();
  });
  box.addEventListener("keydown", (event) => {
    const { target: editor, key, shiftKey, ctrlKey, metaKey, isComposing } = event;
    if (!editor.matches("textarea") || isComposing || key === "Shift") return;
    const { value, selectionStart: start, selectionEnd: end } = editor;
    const lineStart = value.slice(0, start).lastIndexOf("\n") + 1;
    const before = value.slice(lineStart, start);
    const wasEscape = letsTabOut;
    letsTabOut = key === "Escape";
    if (key === "Enter" && (shiftKey || ctrlKey || metaKey)) {
      editor.form.requestSubmit(editor.form.querySelector("button"));
    } else if (key === "Enter") {
      type(`\n${before.match(/^ */)[0]}${before.trimEnd().endsWith(":") ? INDENT : ""}`);
    } else if (key === "Tab" && !wasEscape && !shiftKey && start === end) {
      type(INDENT);
    } else if (key === "Tab" && !wasEscape) {
      const last = end + value.slice(end).search(/$/m);
      const lines = value.slice(lineStart, last);
      const shifted = shiftKey ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^/gm, INDENT);
      if (shifted === lines) return;
      editor.setSelectionRange(lineStart, last);
      type(shifted);
      if (start !== end) editor.setSelectionRange(lineStart, lineStart + shifted.length);
    } else return;
    event.preventDefault();
  });
};
