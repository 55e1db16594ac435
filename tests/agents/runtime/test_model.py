"""Stand-ins that refuse as the hosted providers are reported to."""

import json

import pytest
from msgspec import Struct

from ratiobook import SourceError
from ratiobook.agents.ask import prompts
from ratiobook.agents.runtime.dialect import REASONING_TOKENS
from ratiobook.agents.runtime.model import MAX_TOKENS, Model
from ratiobook.agents.runtime.reply_schemas import lenient
from ratiobook.sources.settings import Settings
from support.loopback import Loopback, Reply
from support.models import CHAT, completion
from support.portable import unportable

ASKED = [{"role": "system", "content": "Choose."}, {"role": "user", "content": "Which?"}]
EVERYTHING = {"model", "messages", "response_format", "seed", "temperature", "top_p", "max_completion_tokens"}
KEY = "sk-0123456789abcdef"


class Pick(Struct):
    choice: int
    why: str | None = None


PICKED = completion({"choice": 1})


def error(message, status=400, **fields):
    return Reply({"error": {"message": message, **fields}}, status, {"retry-after-ms": "1"})


def format_of(sent):
    return sent.get("response_format", {}).get("type")


def gpt_5(sent):
    if "temperature" in sent:
        return error("Unsupported value: 'temperature' does not support 0.01 with this model.", param="temperature")
    return "top_p" in sent and error("Unsupported parameter: 'top_p' is not supported with this model.")


def claude(sent):
    return {"temperature", "top_p"} <= set(sent) and error("`temperature` and `top_p` cannot both be specified.")


def gemini(sent):
    unknown = 'Invalid JSON payload received. Unknown name "{}": Cannot find field.'
    if "seed" in sent:
        return Reply([{"error": {"code": 400, "message": unknown.format("seed"), "status": "INVALID_ARGUMENT"}}], 400)
    faults = unportable(sent["response_format"]["json_schema"]["schema"])
    return faults and Reply([{"error": {"message": f"generation_config.response_schema: {faults[0]}"}}], 400)


def deepseek(sent):
    if format_of(sent) == "json_schema":
        return error("This response_format type is unavailable now")
    return "json" not in json.dumps(sent["messages"]).lower() and error("Prompt must contain the word 'json'")


def older_server(sent):
    extra = [name for name in ("max_completion_tokens", "response_format") if name in sent]
    return extra and Reply({"detail": [{"loc": ["body", name], "msg": "Extra inputs"} for name in extra]}, 422)


@pytest.fixture
def server():
    with Loopback() as server:
        yield server


@pytest.fixture
def pick(server, tmp_path):
    def pick(*replies, model="seed-2", key=KEY):
        server.on(CHAT, *replies)
        settings = Settings(tmp_path, model=model, model_url=f"{server.url}/v1", model_key=key)
        return Model(settings).structured(ASKED, Pick)

    return pick


@pytest.mark.parametrize(
    ("refuses", "changed", "form"),
    [
        (gpt_5, {"temperature", "top_p"}, "json_schema"),
        (claude, {"top_p"}, "json_schema"),
        (gemini, {"seed"}, "json_schema"),
        (deepseek, set(), "json_object"),
        (older_server, {"max_completion_tokens", "max_tokens", "response_format"}, None),
    ],
)
def test_only_what_is_refused_is_given_up_and_that_is_remembered(refuses, changed, form, pick, server):
    def endpoint(request):
        return refuses(request.json) or PICKED

    assert pick(endpoint) == Pick(1)
    accepted, tries = server.requests[-1].json, len(server.requests)
    assert (set(accepted) ^ EVERYTHING, format_of(accepted)) == (changed, form)
    assert ('"choice"' in accepted["messages"][0]["content"]) == (form != "json_schema")
    pick(endpoint)
    assert [request.json for request in server.requests[tries:]] == [accepted]
    pick(PICKED, model="another")
    assert set(server.requests[-1].json) == EVERYTHING


def test_an_endpoint_that_refuses_everything_is_left_and_nothing_is_learned(pick, server):
    with pytest.raises(SourceError, match="HTTP 400: bad seed"):
        pick(error("bad seed, temperature, top_p, max_tokens or response_format"))
    assert set(server.requests[-1].json) == {"model", "messages"}
    pick(PICKED)
    assert set(server.requests[-1].json) == EVERYTHING


def test_the_plans_schema_has_a_form_that_gemini_takes():
    assert unportable(lenient(prompts.plan_schema(["read_query"], ["report:4:0"]))) == []


@pytest.mark.parametrize(
    "spent",
    [
        completion("", "length"),
        completion('{"cho', "length") | {"usage": {"completion_tokens_details": {"reasoning_tokens": 2045}}},
        completion('{"cho', "length") | {"usage": {"prompt_tokens": 9, "completion_tokens": 3, "total_tokens": 2057}},
        completion("<think>First, ", "length"),
    ],
)
def test_a_model_that_reasons_is_given_room(spent, pick, server):
    assert pick(spent, PICKED) == pick(PICKED) == Pick(1)
    limits = [request.json["max_completion_tokens"] for request in server.requests]
    assert limits == [MAX_TOKENS, *[MAX_TOKENS + REASONING_TOKENS] * 2]
    with pytest.raises(SourceError, match="ran out of tokens"):
        pick(spent)


def test_room_that_the_endpoint_cannot_give_leaves_the_limit_to_it(pick, server):
    def endpoint(request):
        limit = request.json.get("max_completion_tokens") or request.json.get("max_tokens")
        if limit is None:
            return PICKED
        return error("max_tokens is too large: at most 8192") if limit > 8192 else completion("", "length")

    assert pick(endpoint) == Pick(1)


@pytest.mark.parametrize("reply", ['```json\n{"choice": 1}\n```', '<think>{a}</think>Here: {"choice": 1}. Done.'])
def test_json_is_found_among_other_text(reply, pick):
    assert pick(completion(reply)) == Pick(1)


@pytest.mark.parametrize(
    ("refusal", "said"),
    [
        (error("Incorrect API key provided: sk-01***cdef.", 401), "the key in the setting model_key was refused"),
        (Reply([{"error": {"message": "API key not valid."}}], 400), "the key in the setting model_key was refused"),
        (error("You exceeded your current quota.", 429, code="insufficient_quota"), "quota or credit is spent"),
        (error("Insufficient Balance", 402), "quota or credit is spent"),
        (error("Your credit balance is too low to access the API."), "quota or credit is spent"),
        (error("Rate limit reached. Add a payment method at /account/billing.", 429), "HTTP 429; try again later"),
        (error("The model `seed-2` does not exist.", 404, code="model_not_found"), 'no model called "seed-2"'),
        (error('model "seed-2" not found, try pulling it first', 404), 'no model called "seed-2"'),
        (error("Model Not Exist"), 'no model called "seed-2"'),
        (Reply("<html>Not Found</html>", 404), "check the setting model_url"),
        (error(f"Region not supported for {KEY}", 403), "the key may not use it"),
        (error("the request exceeds the available context size"), "use a model with a longer context"),
        (error("seed-2 is busy with images"), "HTTP 400: seed-2 is busy"),
    ],
)
def test_the_cause_of_a_failure_is_named(refusal, said, pick, server):
    with pytest.raises(SourceError, match=said) as raised:
        pick(refusal)
    assert "cdef" not in str(raised.value)
    assert all(set(request.json) == EVERYTHING for request in server.requests)


def test_a_missing_key_is_told_from_a_wrong_one(pick):
    with pytest.raises(SourceError, match=r"needs a key, and none is set.*RATIOBOOK_MODEL_KEY"):
        pick(error("Incorrect API key provided: none.", 401), key=None)
