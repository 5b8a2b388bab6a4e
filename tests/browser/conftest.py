import pytest

from tools import browser


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with browser.server_in(tmp_path_factory.mktemp("home")) as running:
        yield running


@pytest.fixture(scope="session")
def chromium():
    with browser.chromium() as running:
        yield running


@pytest.fixture
def lab(server, chromium):
    with browser.lab_in(chromium, server) as window:
        yield window
