from functools import partial

import pytest

from ratiobook.sources.net.client import HttpClient


@pytest.fixture
def waits(monkeypatch):
    """The seconds that the clients of price, news, paper and LSEG services would have slept."""
    recorded = []
    for module in ("net.service", "lseg.session"):
        monkeypatch.setattr(f"ratiobook.sources.{module}.HttpClient", partial(HttpClient, sleep=recorded.append))
    return recorded
