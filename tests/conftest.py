import gc
import os
import socket
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import ratiobook
from ratiobook.sources import sample
from ratiobook.sources.sec import inventory

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

CORPUS = Path(os.environ["RATIOBOOK_CORPUS"]).resolve() if os.environ.get("RATIOBOOK_CORPUS") else None
# These start first, so that no worker is left alone with one of them at the end.
SLOWEST = {"test_corpus", "test_browser", "test_faults", "test_writer", "test_limits", "test_server", "test_load"}


def pytest_configure():
    # By default the collector walks every loaded module and catalogue so often that it takes a fifth of the run.
    gc.set_threshold(100_000, 20, 100)


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.stem not in SLOWEST)
    gc.freeze()


def pytest_sessionfinish():
    gc.freeze()  # or pytest walks it all five more times on its way out


@pytest.fixture(scope="session")
def corpus():
    """The folder of real filings and questions, which is not part of the repository."""
    if CORPUS is None:
        pytest.skip("RATIOBOOK_CORPUS is not set")
    return CORPUS


@pytest.fixture(scope="session", autouse=True)
def _isolated_from_user_and_network(tmp_path_factory):
    resolve = socket.getaddrinfo

    def loopback_only(host, *args, **kwargs):
        assert host in (None, "localhost", "127.0.0.1", "::1", b"127.0.0.1"), f"a test tried to reach {host}"
        return resolve(host, *args, **kwargs)

    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("RATIOBOOK_")]:
            patch.delenv(name)
        patch.setenv("RATIOBOOK_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setattr(socket, "getaddrinfo", loopback_only)
        yield


@pytest.fixture(scope="session", autouse=True)
def _sample_standardised_once():
    """Each test has a new store, and most would work out the same sample companies again."""
    standardise, records = inventory._standardised, {}

    def remembering(documents, rulebook, printed=()):
        key, printed = (*documents, rulebook.digest), list(printed)
        if printed or len(key) != 2 or key[0] not in map(sample.facts, sample.CIKS):
            return standardise(key[:-1], rulebook, printed)
        if key not in records:
            records[key] = standardise(key[:-1], rulebook)
        return records[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(inventory, "_standardised", remembering)
        yield


@pytest.fixture(scope="session", autouse=True)
def _no_queue_for_the_stand_in():
    """The SEC's own rate is tested in processes of their own, which this does not reach."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("ratiobook.sources.edgar.client.REQUESTS_PER_SECOND", 10_000)
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty store for each test."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("RATIOBOOK_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def corpus_book(corpus, tmp_path_factory):
    """A book on a store that holds the corpus's SEC documents. Tests must not add to it."""
    book = ratiobook.Book(tmp_path_factory.mktemp("corpus"), offline=True)
    assert not book.import_data(corpus / "sec").failures
    return book
