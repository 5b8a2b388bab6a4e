"""A Jupyter server extension, so that a lesson that is reopened shows no dead widget, and wakes.

It changes only the workbook's own outputs, and only the kernels of notebooks that use them.
"""

import re
from pathlib import Path
from typing import Any

from tornado.web import RedirectHandler


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _link_jupyter_server_extension(app: Any) -> None:
    # Jupyter has a hook for saving but none for opening, so its own class is extended.
    class Contents(app.contents_manager_class):  # type: ignore[misc]
        def mark_trusted_cells(self, nb: Any, path: str = "") -> None:
            super().mark_trusted_cells(nb, path)
            _rest(app, nb, path)

        def run_pre_save_hooks(self, model: Any, path: str, **more: Any) -> None:
            if model.get("type") == "notebook" and "content" in model:
                _rest(app, model["content"], path)
            super().run_pre_save_hooks(model, path, **more)

    app.contents_manager_class = Contents


def _load_jupyter_server_extension(app: Any) -> None:
    usual = app.session_manager.get_kernel_env

    def get_kernel_env(*arguments: Any, **keywords: Any) -> dict[str, str]:
        from confmat_lib.server.waking import settings_for

        environment: dict[str, str] = usual(*arguments, **keywords)
        return environment | settings_for(Path(environment.get("JPY_SESSION_NAME", "")))

    app.session_manager.get_kernel_env = get_kernel_env
    # Jupyter would put its token after the # of a start page, so a cell is reached by a redirect.
    to_the_cell = {"url": app.base_url + "lab/tree/{1}#cell-id={0}", "permanent": False}
    route = re.escape(app.base_url) + r"confmat/cell/([\w-]+)/(.*)"
    app.web_app.add_handlers(".*$", [(route, RedirectHandler, to_the_cell)])


def _rest(app: Any, notebook: Any, path: str) -> None:
    from confmat_lib.server.resting import rest

    try:
        rest(notebook, Path(app.root_dir, path.strip("/")).parent)
    except Exception:  # nothing here may stop a notebook from opening or saving
        app.log.exception("confmat_lib left %s as it was", path)
