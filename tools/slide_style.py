"""How a lesson looks as slides.

jupyterlab-deck reads these rules from each notebook's metadata, so they need no server setting.
They size everything for a 1280×720 screen. `&` is the notebook, while it is being presented.
"""

_RULES = {
    "&": {
        "--jp-content-font-size1": "24px",
        "--jp-content-font-size4": "36px",
        "--jp-content-font-size5": "48px",
        "--jp-content-line-height": "1.4",
        "--jp-content-heading-margin-top": "0",
        "--jp-content-heading-margin-bottom": "0.4em",
        "--jp-code-font-size": "19px",
        "left": "0 !important",
        "right": "0",
    },
    ".jp-LabShell:has(&)": {"background": "var(--jp-layout-color0)"},
    "& .jp-Cell:focus-visible": {"box-shadow": "none !important", "outline": "none"},
    "& .jp-deck-mod-onscreen": {"padding": "4px 0"},
    "& .jp-Collapser, & .jp-collapseHeadingButton, & .jp-InternalAnchorLink": {"display": "none"},
    "& .jp-RenderedHTMLCommon table": {"font-size": "21px"},
    "& .jp-OutputArea .jp-RenderedHTMLCommon": {"font-size": "22px", "line-height": "1.3"},
    "& .jp-RenderedText pre": {"font-size": "21px", "line-height": "1.3"},
    "& .jp-RenderedHTML th, & .jp-RenderedHTML td": {"padding-block": "0.25em"},
    "& .jp-RenderedImage img": {"zoom": "1.35"},
    "& [data-jpf-cell-tags*=output-only] .jp-Cell-inputWrapper": {"display": "none"},
    "& .jp-OutputArea-output > .confmat": {"zoom": "1.42"},
    "& .jp-OutputArea .confmat-card": {"max-width": "none"},
    "& .confmat-file": {"zoom": "1.25"},
}
_SCOPED = {selector.replace("&", "&.jp-Deck"): rule for selector, rule in _RULES.items()}
METADATA = {"@deathbeds/jupyterlab-fonts": {"styles": {":root": _SCOPED}}}
