"""The desk's addresses. Each page is a function of the book and the address, so any of them can be shared."""

from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from ...book.book import Book
from ...engine.core.errors import AmbiguousCompanyError, RatiobookError
from ...engine.core.remarks import speaking
from ...sources.net.redaction import redact
from ...tools.toolbox import Toolbox
from ..access import COOKIE, DESK, PASS_SECONDS, SIGN_IN, STATIC, Access
from ..bounds import departure_of, request_budget
from ..failures import status_of
from ..voices import DESK_VOICE
from .addresses import Query, address, check_lengths
from .origins import Origins
from .pages import ask, company, compare, find, glossary, recipe, screen, statement, workbook, working
from .rendering import Context, render
from .wording import worded


class DeskPage(NamedTuple):
    view: Callable[[Book, Query], Context | Response]
    template: str = "base"  # a download has one for its errors only
    frame: Callable[[Book, Query], Context] | None = None  # what its form needs, which stands even if the view fails


# By the address under /desk.
PAGES = {
    "": DeskPage(find.find, "find"),
    "company": DeskPage(company.company, "company", company.company_frame),
    "working": DeskPage(working.working, "working", working.working_frame),
    "line": DeskPage(statement.line, "line"),
    "compare": DeskPage(compare.compare, "compare", compare.compare_frame),
    "comps": DeskPage(compare.comps, "comps", compare.compare_frame),
    "screen": DeskPage(screen.screen_page, "screen"),
    "ask": DeskPage(ask.question, "ask"),
    "brief": DeskPage(ask.brief, "brief"),
    "recipe": DeskPage(recipe.try_recipe, "recipe"),
    "glossary": DeskPage(glossary.glossary, "glossary"),
    "workbook.xlsx": DeskPage(workbook.workbook),
    "statement.xlsx": DeskPage(statement.statement_file),
    "comps.xlsx": DeskPage(compare.comps_file),
    "screen.csv": DeskPage(screen.screen_file),
    "recipe.yaml": DeskPage(recipe.recipe_file),
}


def desk_routes(toolbox: Toolbox, access: Access) -> list[BaseRoute]:
    return [
        Route("/", lambda _: RedirectResponse(DESK)),
        Route(SIGN_IN, partial(_sign_in, access), methods=["GET", "POST"]),
        Route(address("sign-out"), _sign_out, methods=["GET", "POST"]),
        Mount(STATIC, StaticFiles(directory=Path(__file__).with_name("static"))),
        *(Route(address(name), partial(_show, toolbox, access, page)) for name, page in PAGES.items()),
    ]


def no_such_page() -> Response:
    return render("base", {"error": "there is no such page; choose one from the menu"}, HTTPStatus.NOT_FOUND)


async def _sign_in(access: Access, request: Request) -> Response:
    """A browser cannot send a bearer token, so it trades the token for a cookie, once."""
    wanted = request.query_params.get("next", "")
    onward = RedirectResponse(wanted if wanted.startswith(DESK) else DESK, HTTPStatus.SEE_OTHER)
    if not access.needs_token:
        return onward
    if request.method != "POST":
        return render("sign_in", {"refused": False})
    form = dict(parse_qsl((await request.body()).decode(errors="replace")))
    if not access.accepts(form.get("token", "")):
        return render("sign_in", {"refused": True}, HTTPStatus.FORBIDDEN)
    secure = request.headers.get("origin", "").startswith("https://")  # true also behind a proxy that ends TLS
    onward.set_cookie(COOKIE, access.issue_pass(), PASS_SECONDS, path=DESK, secure=secure, httponly=True)
    return onward


def _sign_out(request: Request) -> Response:
    """Only a form does it, since any other site could make a browser follow a link."""
    onward = RedirectResponse(DESK, HTTPStatus.SEE_OTHER)
    if request.method == "POST":
        onward.delete_cookie(COOKIE, DESK)
    return onward


@speaking(DESK_VOICE)
def _show(toolbox: Toolbox, access: Access, page: DeskPage, request: Request) -> Response:
    toolbox.refresh()
    book, query = toolbox.book, {name: value for name, value in request.query_params.items() if value.strip()}
    context = {"query": query, "warning": toolbox.warning, "signed_in": access.needs_token, "origins": Origins(book)}
    context |= {"catalogue": book.catalogue, "entries": book.workspace.library.entries}
    context["worded"] = partial(worded, book.catalogue)
    try:
        with request_budget(departure_of(request)):
            check_lengths(query)
            context |= page.frame(book, query) if page.frame else {}
            shown = page.view(book, query)
            return shown if isinstance(shown, Response) else render(page.template, context | shown)
    except RatiobookError as error:
        context["candidates"] = error.candidates if isinstance(error, AmbiguousCompanyError) else ()
        return render(page.template, context | {"error": redact(str(error))}, status_of(error))
