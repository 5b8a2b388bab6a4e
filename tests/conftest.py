import os

import matplotlib
import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

matplotlib.use("agg")
# The lessons' kernels inherit this environment, and must keep their inline pictures.
os.environ.pop("MPLBACKEND", None)


@pytest.fixture(autouse=True)
def close_figures():
    yield
    from matplotlib import pyplot

    pyplot.close("all")


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    from confmat_lib import set_language

    set_language("en")


@pytest.fixture(autouse=True)
def nothing_done_yet():
    from confmat_lib.memory import kernel

    kernel.record.cache_clear()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    try:
        return (yield)
    except OSError as error:
        if getattr(error, "winerror", None) == 1314:
            pytest.skip("this Windows account may not make a link")
        raise
