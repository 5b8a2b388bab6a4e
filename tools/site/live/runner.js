// The worker that runs a learner's function. A page stops it by ending it.
const booted = import(`./boot.js${location.search}`).then(({ boot }) => boot("confmat_lib.page.running"));

onmessage = async ({ data }) => {
  try {
    postMessage(JSON.parse((await booted).python.run(JSON.stringify(data))));
  } catch (error) {
    reportError(error);
  }
};
