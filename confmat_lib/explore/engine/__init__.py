"""The engine behind every explorer.

An explorer is some controls, a backdrop, and a pure function from the controls' values to a
`Frame` of marks and tables. `live` renders a frame as SVG and HTML, and `still` as a PNG.
"""

from confmat_lib.explore.engine.backdrop import Backdrop
from confmat_lib.explore.engine.controls import Choice, Slider
from confmat_lib.explore.engine.frame import Area, Dots, Frame, Line, Mark, Picture, Text, boxes
from confmat_lib.explore.engine.widget import Explorer

__all__ = [
    "Area",
    "Backdrop",
    "Choice",
    "Dots",
    "Explorer",
    "Frame",
    "Line",
    "Mark",
    "Picture",
    "Slider",
    "Text",
    "boxes",
]
