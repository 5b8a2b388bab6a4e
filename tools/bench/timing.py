"""Timing pieces of work side by side, and printing the results."""

import statistics
import time
from collections.abc import Callable, Mapping

Work = Callable[[], object]


def interleaved(works: Mapping[str, Work], rounds: int = 7) -> dict[str, float]:
    """The median seconds of each. They take turns, so that any drift reaches them all."""
    first = {name: _seconds(work, 1) for name, work in works.items()}  # also a warm-up
    repeats = {name: max(1, int(0.02 / seconds)) for name, seconds in first.items()}
    times: dict[str, list[float]] = {name: [] for name in works}
    order = list(works)
    for _round in range(rounds):
        for name in order:
            times[name].append(_seconds(works[name], repeats[name]))
        order.append(order.pop(0))
    return {name: statistics.median(taken) for name, taken in times.items()}


def _seconds(work: Work, repeats: int) -> float:
    start = time.perf_counter()
    for _repeat in range(repeats):
        work()
    return (time.perf_counter() - start) / repeats


def written(seconds: float) -> str:
    for unit, size in ("s", 1.0), ("ms", 1e-3):
        if seconds >= size:
            return f"{float(f'{seconds / size:.3g}'):g} {unit}"
    return f"{seconds * 1e6:.0f} µs"


def table(title: str, *columns: str) -> None:
    print(f"\n## {title}\n")
    row(*columns)
    print("|" + "---|" * len(columns))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def races(title: str) -> None:
    table(title, "Work", "Ours", "Peer", "Its time", "We are", "Target")


def race(
    work: str, ours: Work, peers: Mapping[str, tuple[Work, float | None]], rounds: int = 7
) -> None:
    """Each peer has a target: how many times as fast as it we should be. Below 1 means "within"."""
    times = interleaved(
        {"ours": ours, **{name: peer for name, (peer, _target) in peers.items()}}, rounds
    )
    lead = [work, written(times["ours"])]
    for name, (_peer, target) in peers.items():
        row(*lead, name, written(times[name]), *verdict(times[name] / times["ours"], target))
        lead = ["", ""]


def verdict(ratio: float, target: float | None) -> tuple[str, str]:
    reached = (
        f"{ratio:,.{1 if ratio < 20 else 0}f}× as fast"
        if ratio >= 1
        else f"{1 / ratio:.2f}× as slow"
    )
    if target is None:
        return reached, ""
    wanted = f"{target:g}×" if target >= 1 else f"within {1 / target:.2g}×"
    return reached, wanted + ("" if ratio >= target else ": **missed**")
