"""What every picture shares: fonts, axes and legends. No global setting is changed."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, cast

from matplotlib import font_manager, rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

CJK_FAMILY = "Confmat Sans SC"
CJK_FILE = Path(__file__).with_name("fonts") / "ConfmatSansSC.otf"
_FULLER_CJK_FAMILIES = ("Noto Sans CJK SC", "Noto Sans CJK JP", "Microsoft YaHei", "PingFang SC")
_IN_LEGEND = "confmat-legend"


class DescribedFigure(Figure):
    """A figure whose text form, in a notebook, says what it shows."""

    def __repr__(self) -> str:
        legends = filter(None, (ax.get_legend() for ax in self.axes))
        entries = [text.get_text() for legend in legends for text in legend.get_texts()]
        return f"[{'; '.join([str(self.get_label()), *entries])}]"


def font_family() -> list[str]:
    """matplotlib's current fonts, followed by fallbacks that can write Chinese."""
    return list(dict.fromkeys([*rcParams["font.family"], *_cjk_families()]))


@cache
def _cjk_families() -> list[str]:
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

    figure = pyplot.figure(figsize=size, layout="constrained", FigureClass=DescribedFigure)
    figure.set_label(description)
    return figure.add_subplot()


def name_axes(ax: Axes, x: str = "", y: str = "", title: str = "") -> None:
    ax.set_xlabel(x, **literal())
    ax.set_ylabel(y, **literal())
    if title:
        ax.set_title(title, fontsize="medium", **literal())
    ax.spines[["top", "right"]].set_visible(False)


def share_ticks() -> FuncFormatter:
    return FuncFormatter(lambda share, _position: f"{100 * abs(share):g}%")


def plain_ticks() -> FuncFormatter:
    """Numbers in full, even on a log axis."""
    return FuncFormatter(lambda value, _position: f"{value:z,.10g}")


def add_to_legend(ax: Axes, artist: Artist, label: str, **placement: Any) -> None:
    """List the artist after those added before. `ax.legend` alone would drop a label like "_x"."""
    artist.set(gid=_IN_LEGEND, label=label)
    listed = [child for child in ax.get_children() if child.get_gid() == _IN_LEGEND]
    font = {"family": font_family(), "size": "small"}
    legend = ax.legend(listed, ["-"] * len(listed), prop=font, frameon=False, **placement)
    for text, child in zip(legend.get_texts(), listed, strict=True):
        text.set(text=cast(str, child.get_label()), **literal())
