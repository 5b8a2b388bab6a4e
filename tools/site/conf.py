"""Sphinx's settings. Nothing on a page is fetched from another site."""

from confmat_lib.display.language import _
from tools.site.cells import status_html

project = html_title = _("The confusion-matrix workbook")
extensions = ["myst_nb", "sphinx.ext.autodoc", "tools.site.extension"]
extensions += ["tools.site.anchors", "tools.site.search", "tools.site.theme_words"]

nb_execution_mode = "off"  # the committed outputs are tested
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
default_role = "code"
autodoc_default_options = {"members": True, "undoc-members": True}
autodoc_member_order = "bysource"
autodoc_typehints = "none"

html_theme = "furo"
html_math_renderer = "mathml"
html_copy_source = html_show_copyright = html_show_sphinx = html_use_index = False
html_static_path, templates_path = ["static"], ["templates"]
html_css_files, html_js_files = ["site.css"], [("site.js", {"defer": "defer"})]
pygments_style, pygments_dark_style = "a11y-high-contrast-light", "a11y-dark"
html_context = {"status": status_html(), "download": _("Download this page as a notebook")}
html_context["slides"] = _("Slides")
