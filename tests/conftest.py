import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from tests.support.commands import folder_in_memory

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


# Their modules import torch or start servers, which alone would use up the quick tier's minute.
SLOW_FOLDERS = (
    "bart",
    "benchmarks",
    "evaluation",
    "gpu",
    "model",
    "realize",
    "runtime",
    "training",
    "ui",
)
SLOW_FIXTURES = {"browser", "reference_data", "shipped_parser", "shipped_realizer", "tiny_base"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only tests with no model or browser")


def pytest_ignore_collect(collection_path, config):
    is_slow = (
        collection_path.parent == Path(__file__).parent and collection_path.name in SLOW_FOLDERS
    )
    return True if is_slow and config.getoption("quick") else None


def is_slow(item):
    return item.get_closest_marker("slow") or SLOW_FIXTURES.intersection(item.fixturenames)


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=list(filter(is_slow, items)))
        items[:] = [item for item in items if not is_slow(item)]
    # The pages' long modules go first, so that parallel workers end together.
    items.sort(key=lambda item: not item.nodeid.startswith("tests/ui/"))


@pytest.fixture(scope="session", autouse=True)
def away_from_the_users_data(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SRDEMO_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        # Known answers are the CPU's. The tests in tests/gpu name their device.
        patch.setenv("SRDEMO_DEVICE", "cpu")
        # pytest-xdist's workers have their folders side by side, and share the prepared weights.
        own = tmp_path_factory.getbasetemp()
        shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
        patch.setenv("SRDEMO_CACHE_DIR", str(shared / "cache"))
        yield


@pytest.fixture
def quick_folder():
    with folder_in_memory() as folder:
        yield folder


@pytest.fixture(scope="session")
def reference_data():
    folder = os.environ.get("SRDEMO_REFERENCE_DATA")
    if not folder:
        pytest.skip("Set SRDEMO_REFERENCE_DATA to check against the shared task's files.")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def tiny_base(tmp_path_factory):
    from tests.support.tiny_bart import make_tiny_bart

    return make_tiny_bart(tmp_path_factory.mktemp("tiny") / "base")


@pytest.fixture(scope="session")
def tiny_model(tiny_base):
    """Barely trained, so only the constraints keep its output in order."""
    from tests.support.tiny_bart import training_run

    folder = tiny_base.with_name("model")
    training_run(tiny_base, folder, lora_rank=4).complete()
    return folder


@pytest.fixture(scope="session")
def shipped_realizer():
    from srdemo import Realizer

    return Realizer()


@pytest.fixture(scope="session")
def shipped_parser():
    from srdemo import Parser

    return Parser()


@pytest.fixture(scope="session")
def shipped_pipeline(shipped_realizer):
    return shipped_realizer._pipeline


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("SRDEMO_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not path:
        pytest.skip("Install Chromium, or set SRDEMO_CHROMIUM to its path, to test the pages.")
    expect.set_options(timeout=90_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser):
    """Opens an address as a new visitor."""
    contexts = []

    def open_page(address, **options):
        contexts.append(browser.new_context(viewport={"width": 1400, "height": 1200}, **options))
        page = contexts[-1].new_page()
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
