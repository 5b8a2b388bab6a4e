// The worker behind the cards and explorers. It passes each request to Python, and keeps the record.
import { boot } from "./boot.js";

const booted = boot("confmat_lib.page.host");

const opened = () => new Promise((resolve, reject) => {
  const request = indexedDB.open("confmat");
  request.onupgradeneeded = () => request.result.createObjectStore("files");
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

// Reading, changing and writing are one transaction, so no other tab can come between them.
const changeStored = async (change) => {
  const database = await opened();
  await new Promise((resolve, reject) => {
    const transaction = database.transaction("files", "readwrite");
    const store = transaction.objectStore("files");
    store.get("progress").onsuccess = ({ target: { result: before = "" } }) => {
      const after = change(before);
      if (after !== before) store.put(after, "progress");
    };
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close());
};

let pages = 0;

const serve = (port) => {
  const file = `/tmp/progress-${++pages}.jsonl`;
  let page, isUnsaved = false, queue = booted;

  const reply = async ({ files, python }, { request, isStored }) => {
    page ??= python.Page(file);
    let outcome;
    const answer = () => {
      try {
        outcome = { result: JSON.parse(page.answer(JSON.stringify(request))) };
      } catch (error) {
        outcome = { error: String(error) };
      }
    };
    if (isStored && !isUnsaved) {
      await changeStored((text) => {
        files.writeFile(file, text);
        answer();
        return files.readFile(file, { encoding: "utf8" });
      }).catch(() => (isUnsaved = true));
    }
    if (!outcome) answer();
    return { ...outcome, isUnsaved };
  };

  // One reply for each request, in order.
  port.onmessage = ({ data }) => {
    queue = queue
      .then(async () => port.postMessage(await reply(await booted, data)))
      .catch((error) => {
        port.postMessage({ error: String(error), isFatal: true });
        close(); // or the next page would join a worker that cannot start
      });
  };
};

if ("onconnect" in self) self.onconnect = ({ ports }) => serve(ports[0]);
else serve(self);
