const wirings = { "form.confmat": wireExplorer, ".confmat-cell": wireCard };
const wakers = [...document.querySelectorAll(Object.keys(wirings))].map((element, cell) =>
  Object.entries(wirings).find(([kind]) => element.matches(kind))[1](element, cell));
document.querySelectorAll(".confmat-transfer").forEach(wireTransfer);

if (wakers.length) python.start();
if (python.isComing) {
  // The cells wake only now, so that each knows whether it was used while Python loaded.
  python.ask("export").then(() => wakers.forEach((wake) => wake()));
  // Another tab may have added to the record.
  addEventListener("focus", () => python.isReady && refreshFollowers());
  // The worker that knew this page may have gone while it was in the Back button's cache.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}
