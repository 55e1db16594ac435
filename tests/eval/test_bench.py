import socket

import pytest

from ratiobook.eval.bench.rows import judged
from ratiobook.eval.bench.timer import Contender, Measured, measure
from support.cli import recipe
from support.datasets import dataset

STAND_INS = """
import socket

def logging(name):
    def set_up(folder, subjects):
        def work():
            print("noise")
            with (folder / "log").open("a") as log:
                return log.write(name)
        return work
    return set_up

first, second = logging("a"), logging("bb")

def idle(folder, subjects):
    return lambda: 0

def calling(folder, subjects):
    return lambda: socket.socket().connect(("127.0.0.1", subjects[0]))
"""


@pytest.fixture
def stand_ins(tmp_path):
    (tmp_path / "stand_ins.py").write_text(STAND_INS)
    (tmp_path / "subjects.json").write_text("[]")
    return lambda *names: [Contender(name, name, str(tmp_path / "stand_ins.py")) for name in names]


@pytest.mark.parametrize("from_start", [False, True])
def test_contenders_take_turns_and_the_first_round_is_dropped(tmp_path, stand_ins, from_start):
    measured = measure(stand_ins("first", "idle", "second"), tmp_path, 2, from_start=from_start)
    assert (tmp_path / "log").read_text() == "abb" * 3
    assert [(len(m.runs), m.count, m.not_run) for m in measured] == [
        (2, 1, None),
        (0, None, "it gave no result"),
        (2, 2, None),
    ]


def test_a_contender_that_reaches_for_the_network_is_stopped(tmp_path, stand_ins):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        (tmp_path / "subjects.json").write_text(f"[{server.getsockname()[1]}]")
        assert "network" in measure(stand_ins("calling"), tmp_path, 1)[0].not_run
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize(
    ("theirs", "peak", "ratio", "met"),
    [((2, 4, 3), 7e7, 0.5, True), ((2, 4, 3), 9e7, 0.5, False), ((0.5, 1, 9), 7e7, 2, False), ((), 7e7, None, None)],
)
def test_a_target_is_judged_round_by_round_and_on_memory(theirs, peak, ratio, met):
    row = judged("start", [Measured("ratiobook", (1, 2, 9), peak_bytes=peak), Measured("edgar-ratios", theirs)])
    assert (row.time_ratio, row.met) == (ratio, met)


def test_a_large_market_has_the_stricter_target():
    measured = [Measured("ratiobook", (5,)), Measured("financetoolkit", (100,))]
    assert [judged("screen", measured, companies).met for companies in (300, 3000)] == [True, False]


def test_without_peers_our_own_paths_are_still_measured(home, monkeypatch):
    monkeypatch.setattr("ratiobook.eval.bench.inputs.PEER_GROUP_SIZE", 3)
    report = recipe("bench", "--companies", 2, "--runs", 1, "--json").json
    rows = {row["name"]: row for row in report["rows"]}
    assert [*rows] == ["start", "ratio", "import", "medians", "files", "screen", "changed", "panel"]
    assert all(row["contenders"][0]["count"] for row in rows.values())
    assert {rows[name]["contenders"][-1]["not_run"] for name in ("start", "ratio", "screen")} == {"not installed"}
    assert all(rows[name]["time_ratio"] > 0 for name in ("import", "medians", "files", "changed", "panel"))
    assert [each["count"] for each in rows["files"]["contenders"]] == [2, 2]
    assert report["market"]["values"] == rows["screen"]["contenders"][0]["count"] > report["market"]["numbers"] > 0
    assert not (home / "documents").exists()


def test_a_stored_data_set_is_timed_beside_the_csv_module(tmp_path):
    assert "import one" in recipe("bench", "--only", "dataset").err
    (tmp_path / "2024q1.zip").write_bytes(dataset())
    recipe("import", tmp_path / "2024q1.zip")
    (row,) = recipe("bench", "--only", "dataset", "--runs", 1, "--json").json["rows"]
    assert [(each["name"], each["count"]) for each in row["contenders"]] == [("ratiobook", 1), ("csv module", 1)]
    assert (row["at_most"], row["time_ratio"] > 0) == (10, True)


def test_wrong_requests(tmp_path):
    (tmp_path / "mine.txt").touch()
    assert 'did you mean "start"' in recipe("bench", "--only", "strat").err
    assert "--peers" in recipe("bench", "--install").err
    assert "--install" in recipe("bench", "--peers", tmp_path).err
    assert "already holds" in recipe("bench", "--peers", tmp_path, "--install").err
