"""Questions in plain words, for a quick answer or a brief."""

from ....agents.ask.ask import ask
from ....agents.research.research import research
from ....book.book import Book
from ..addresses import Query
from ..rendering import Context

QUESTIONS = (
    "What was Apple's current ratio in FY2023?",
    "How did NVIDIA's gross margin change from FY2022 to FY2025?",
    "Which of Walmart, Target and Costco had the highest return on equity in FY2024?",
)
SUBJECTS = ("Assess NVDA profitability and balance sheet risk", "Compare the cash flow of Walmart and Costco")


def question(book: Book, query: Query) -> Context:
    if "q" not in query:
        return {"answer": None, "questions": [(text, {"q": text}) for text in QUESTIONS]}
    answer = ask(query["q"], book, query.get("as_of"))
    leading = [answer.headline] if answer.headline else answer.figures
    return {
        "answer": answer.to_dict(),
        "opening": answer.text.partition("\n\n")[0].splitlines(),
        "notes": dict.fromkeys(note for figure in leading for note in (*figure["assumptions"], *figure["notes"])),
    }


def brief(book: Book, query: Query) -> Context:
    if "q" not in query:
        return {"brief": None, "questions": [(text, {"q": text}) for text in SUBJECTS]}
    return {"brief": research(query["q"], book, query.get("as_of"))}
