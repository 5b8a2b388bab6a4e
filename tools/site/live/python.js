// The page's line to Python. Its state is in <html data-python>, where the style can see it.
const root = document.documentElement;
const { src } = document.currentScript;
const address = (name) => new URL(`${PYTHON_FOLDER}/${name}`, src);
const language = root.lang.slice(0, 2);
const keepsProgress = !document.querySelector("[data-confmat-blank]");

const python = {
  waiting: [],
  get isReady() { return ["ready", "unsaved"].includes(root.dataset.python); },
  get isComing() { return this.isReady || root.dataset.python === "loading"; },

  start() {
    root.dataset.python = !PYTHON_FOLDER ? "missing" : location.protocol === "file:" ? "disk" : "loading";
    if (!this.isComing) return;
    // A shared worker outlasts the page, so the next one finds Python running. Some phones have none.
    const options = { type: "module", extendedLifetime: true };
    const worker = new (window.SharedWorker ?? Worker)(address("host.js"), options);
    worker.onerror = () => (root.dataset.python = "failed");
    this.port = worker.port ?? worker;
    this.port.onmessage = ({ data: { result, error, isFatal, isUnsaved } }) => {
      const state = isFatal ? "failed" : isUnsaved ? "unsaved" : "ready";
      if (root.dataset.python !== state) root.dataset.python = state;
      const { resolve, reject } = this.waiting.shift();
      if (error) reject(new Error(error));
      else resolve(result);
    };
  },

  // `what` is a method of confmat_lib.page.host.Page.
  ask(what, details) {
    const request = { do: what, language, ...details };
    this.port.postMessage({ request, isStored: keepsProgress && what !== "draw" });
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  },
};
