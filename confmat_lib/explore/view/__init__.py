"""An explorer in Jupyter: ipywidgets for its controls, and matplotlib for its pictures."""
