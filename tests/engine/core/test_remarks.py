import pickle
from collections import Counter
from datetime import date
from string import Formatter

import msgspec
import pytest

import ratiobook
from ratiobook.cli.remedies import VOICE
from ratiobook.engine.core.actions import Action
from ratiobook.engine.core.remarks import Remark, Wording, joined, speaking
from ratiobook.servers.voices import DESK_VOICE, TOOLS_VOICE
from support.surface import wordings


class Sample(Wording):
    NO_PRICE = "has no price on {day}; {remedy}"


REMARK = Sample.NO_PRICE(day=date(2024, 1, 2), remedy=joined(["wait {a day}", Action.GIVE_PRICE(what="one")], ", or "))


def test_a_remark_keeps_its_data_and_users_braces():
    about = REMARK.about("price", "FY2023")
    assert str(about) == "price for FY2023 has no price on 2024-01-02; wait {a day}, or give one with --price"
    assert (about.code, about.get("subject"), about.is_a(Sample.NO_PRICE)) == ("no_price", "price", True)
    assert [remedy.code for remedy in about.remedies] == ["give_price"]


def test_a_remark_survives_caches_and_other_processes():
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(REMARK), type=Remark) == REMARK
    assert pickle.loads(pickle.dumps(REMARK)) == REMARK


def test_a_remedy_is_worded_for_whoever_is_reading():
    error = pickle.loads(pickle.dumps(ratiobook.RequestError("too many periods", Action.USE_TABLE())))
    with speaking(TOOLS_VOICE):
        assert str(error) == "too many periods; compute_table"
    assert str(error) == "too many periods; `recipe table`"


def test_every_code_means_one_thing():
    """A member with the sentence of another would silently be an alias of it."""
    assert [code for code, count in Counter(kind.code for kind in wordings()).items() if count > 1] == []


@pytest.mark.parametrize("voice", [TOOLS_VOICE, DESK_VOICE])
def test_the_terminal_words_every_action_and_no_voice_needs_other_data(voice):
    def data(wording):
        return {name for _, name, _, _ in Formatter().parse(wording) if name}

    assert set(VOICE) == set(Action)
    assert [action for action, wording in voice.items() if not data(wording) <= data(VOICE[action])] == []


def test_json_gives_a_code_for_each_remark():
    result = ratiobook.Book(offline=True).compute("price_to_earnings", "AAPL", "FY2023").to_dict()
    assert len(result["codes"]["notes"]) == len(result["notes"]) > 0
    assert all(result["codes"]["reason"]) and "give_price" in result["codes"]["remedies"]
