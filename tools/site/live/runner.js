// The worker that runs a learner's function. A page stops it by ending it.
import { boot } from "./boot.js";

const booted = boot("confmat_lib.page.running");

onmessage = async ({ data }) => {
  try {
    postMessage(JSON.parse((await booted).python.run(JSON.stringify(data))));
  } catch (error) {
    reportError(error);
  }
};
