from msgspec.structs import replace

from ratiobook.eval.research.cases import CASES
from ratiobook.eval.research.run import run
from ratiobook.sources.settings import Settings
from support.loopback import Loopback
from support.models import CHAT, completion

VOLATILITY = next(case for case in CASES if case.group == "risk")


def test_rules_meet_the_targets_and_leave_nothing_synthetic_behind(home):
    report = run()
    assert report.cases == 30
    assert report.passed, str(report)
    assert not list(home.iterdir())


def test_a_wrong_route_and_an_unfound_fault_fail():
    report = run(cases=[replace(VOLATILITY, specialists="news", faults=("stale prices",))])
    assert not report.passed
    assert "routing recall: news" in str(report)
    assert "critic recall: stale prices" in str(report)


def test_ablation_and_judge():
    def answer(request):
        replies = {
            "Route": {"specialists": ["risk", "market"], "companies": [], "topics": [], "subject": ""},
            "Summary": {"points": [{"lead": "Volatility was 99%.", "findings": [0]}]},
            "Grade": {"relevance": 5, "grounding": 4, "clarity": 3},
        }
        return completion(replies[request.json["response_format"]["json_schema"]["name"]])

    with Loopback() as server:
        server.on(CHAT, answer)
        settings = Settings(model="planner", model_url=f"{server.url}/v1")
        rules, model = run(settings, ablation=True, judge="judge", cases=[VOLATILITY]).scores
    assert (str(rules.shares["routing precision"]), str(model.shares["routing precision"])) == (
        "1/1 (100.0%)",
        "1/2 (50.0%)",
    )
    assert model.shares["fell back: model"].count == 1
    assert rules.grades == {"relevance": 5, "grounding": 4, "clarity": 3}
    assert {request.json["model"] for request in server.requests} == {"planner", "judge"}
