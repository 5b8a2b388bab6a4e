"""What every picture shares: fonts, axes and legends. No global setting is changed."""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes


CJK_FAMILY = "Confmat Sans SC"
CJK_FILE = Path(__file__).with_name("fonts") / "ConfmatSansSC.otf"
_FULLER_CJK_FAMILIES = ("Noto Sans CJK SC", "Noto Sans CJK JP", "Microsoft YaHei", "PingFang SC")
_IN_LEGEND = "confmat-legend"


def font_family() -> list[str]:
    """matplotlib's current fonts, followed by fallbacks that can write Chinese."""
    from matplotlib import rcParams

    return list(dict.fromkeys([*rcParams["font.family"], *_cjk_families()]))


@cache
def _cjk_families() -> list[str]:
    from matplotlib import font_manager

    manager = font_manager.fontManager
    manager.addfont(CJK_FILE)
    # One file serves as bold too, or matplotlib would log a warning about the missing weight.
    manager.ttflist.append(replace(manager.ttflist[-1], weight=700))
    installed = font_manager.get_font_names()
    return [CJK_FAMILY, *(family for family in _FULLER_CJK_FAMILIES if family in installed)]


def literal() -> dict[str, Any]:
    """Text properties that show a string as it is, in any script and with no $…$ maths."""
    return {"fontfamily": font_family(), "parse_math": False, "usetex": False}


def new_axes(description: str, size: tuple[float, float] = (5.2, 3.6)) -> Axes:
    """Axes on a new figure of this size in inches, with a description for its text form."""
    from matplotlib import pyplot

    from confmat_lib.plots.described import DescribedFigure

    figure = pyplot.figure(figsize=size, layout="constrained", FigureClass=DescribedFigure)
    figure.set_label(description)
    return figure.add_subplot()


def name_axes(ax: Axes, x: str = "", y: str = "", title: str = "") -> None:
    ax.set_xlabel(x, **literal())
    ax.set_ylabel(y, **literal())
    if title:
        ax.set_title(title, fontsize="medium", **literal())
    ax.spines[["top", "right"]].set_visible(False)


def share_ticks(share: float, _position: float) -> str:
    return f"{100 * abs(share):g}%"


def plain_ticks(value: float, _position: float) -> str:
    """Numbers in full, even on a log axis."""
    return f"{value:z,.10g}"


def add_to_legend(ax: Axes, artist: Artist, label: str, **placement: Any) -> None:
    """List the artist after those added before. `ax.legend` alone would drop a label like "_x"."""
    artist.set(gid=_IN_LEGEND, label=label)
    listed = [child for child in ax.get_children() if child.get_gid() == _IN_LEGEND]
    font = {"family": font_family(), "size": "small"}
    legend = ax.legend(listed, ["-"] * len(listed), prop=font, frameon=False, **placement)
    for text, child in zip(legend.get_texts(), listed, strict=True):
        text.set(text=cast(str, child.get_label()), **literal())
