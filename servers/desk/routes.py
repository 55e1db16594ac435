"""The desk's addresses. Each page is a function of the book and the address, so any of them can be shared."""

from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from pathlib import Path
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
from ..failures import status_of
from ..voices import DESK_VOICE
from . import ask_page, company_pages, downloads, glossary_page, recipe_editor, screen_page, working_page
from .rendering import Context, Query, address, check_lengths, render

View = Callable[[Book, Query], Context | Response]

# The address under /desk, then the view and its template. A download has a template for its errors only.
PAGES: dict[str, tuple[View, str]] = {
    "": (company_pages.find, "find"),
    "company": (company_pages.company, "company"),
    "working": (working_page.working, "working"),
    "compare": (company_pages.compare, "compare"),
    "screen": (screen_page.screen_page, "screen"),
    "ask": (ask_page.question, "ask"),
    "brief": (ask_page.brief, "brief"),
    "recipe": (recipe_editor.try_recipe, "recipe"),
    "glossary": (glossary_page.glossary, "glossary"),
    "workbook.xlsx": (downloads.workbook, "base"),
    "screen.csv": (screen_page.screen_file, "base"),
    "recipe.yaml": (downloads.recipe_file, "base"),
}


def desk_routes(toolbox: Toolbox, access: Access) -> list[BaseRoute]:
    return [
        Route("/", lambda _: RedirectResponse(DESK)),
        Route(SIGN_IN, partial(_sign_in, access), methods=["GET", "POST"]),
        Mount(STATIC, StaticFiles(directory=Path(__file__).with_name("static"))),
        *(Route(address(page), partial(_show, toolbox, view, template)) for page, (view, template) in PAGES.items()),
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


@speaking(DESK_VOICE)
def _show(toolbox: Toolbox, view: View, template: str, request: Request) -> Response:
    toolbox.refresh()
    query = {name: value for name, value in request.query_params.items() if value.strip()}
    common = {"query": query, "warning": toolbox.warning, "catalogue": toolbox.book.catalogue}
    try:
        check_lengths(query)
        shown = view(toolbox.book, query)
    except RatiobookError as error:
        message = redact(str(error))
        candidates = error.candidates if isinstance(error, AmbiguousCompanyError) else ()
        return render(template, common | {"error": message, "candidates": candidates}, status_of(error))
    return shown if isinstance(shown, Response) else render(template, common | shown)
