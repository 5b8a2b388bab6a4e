"""The engine behind every explorer, which needs only NumPy.

An explorer is some controls, a backdrop, and a pure function from the controls' values to a
`Frame` of marks and tables. `live` renders a frame as SVG and HTML.
"""

from confmat_lib.explore.engine.backdrop import Axes, Backdrop
from confmat_lib.explore.engine.controls import Choice, Slider
from confmat_lib.explore.engine.frame import Area, Dots, Frame, Line, Mark, Picture, Text, boxes
from confmat_lib.explore.engine.recipe import Data, Explorer, Recipe, explorer

__all__ = [
    "Area",
    "Axes",
    "Backdrop",
    "Choice",
    "Data",
    "Dots",
    "Explorer",
    "Frame",
    "Line",
    "Mark",
    "Picture",
    "Recipe",
    "Slider",
    "Text",
    "boxes",
    "explorer",
]
