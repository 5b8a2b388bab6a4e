// ipywidgets marks a widget as disconnected after a restart, but not when its kernel is shut down,
// dies or cannot be reached.
const sleepWithTheKernel = (model, box) => {
  const kernel = model.widget_manager?.kernel;
  if (!kernel?.statusChanged) return;
  let gone = false;
  const look = () => {
    gone ||= kernel.isDisposed || /restarting|dead|terminating/.test(kernel.status);
    box.classList.toggle("confmat-asleep", gone || kernel.connectionStatus !== "connected");
  };
  for (const signal of [kernel.statusChanged, kernel.connectionStatusChanged, kernel.disposed]) {
    signal.connect(look);
  }
  look();
};

