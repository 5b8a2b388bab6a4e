"""A figure that a reader with no picture can follow."""

from matplotlib.figure import Figure


class DescribedFigure(Figure):
    """A figure whose text form, in a notebook, says what it shows."""

    def __repr__(self) -> str:
        legends = filter(None, (ax.get_legend() for ax in self.axes))
        entries = [text.get_text() for legend in legends for text in legend.get_texts()]
        return f"[{'; '.join([str(self.get_label()), *entries])}]"
