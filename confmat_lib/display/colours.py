"""One colour and one shape per outcome, everywhere.

The outcomes' colours are Okabe and Ito's, which stay apart under common colour blindness.
"""

from functools import cache

BLUE = "#0072b2"
GREEN = "#009e73"
ORANGE = "#e69f00"
VERMILION = "#d55e00"
PURPLE = "#7b3294"
INK = "#1a1a1a"
GREY = "#666666"
RULE = "#c8c8c8"
PAPER = "#ffffff"

OUTCOME = {"tp": GREEN, "fn": VERMILION, "fp": ORANGE, "tn": BLUE}
SHAPE = {"tp": "circle", "fn": "cross", "fp": "triangle", "tn": "square"}
MODELS = (PURPLE, INK, "#cc79a7", "#56b4e9")  # for curves, and apart from the outcomes


@cache
def tint(colour: str, strength: float = 0.3) -> str:
    """The colour mixed with white, pale enough to carry dark text."""
    channels = (round(255 - strength * (255 - value)) for value in bytes.fromhex(colour[1:]))
    return "#" + bytes(channels).hex()
