"""The desk's addresses. Each page is a function of the book and the address, so any of them can be shared."""

from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from pathlib import Path
from urllib.parse import parse_qsl

from fastapi import FastAPI
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.staticfiles import StaticFiles

from ...book.book import Book
from ...engine.core.errors import AmbiguousCompanyError, RatiobookError
from ...sources.net.redaction import redact
from ...tools.toolbox import Toolbox
from ..access import COOKIE, DESK, PASS_SECONDS, SIGN_IN, STATIC, Access
from ..failures import status_of
from . import ask_page as asking
from . import company_pages as companies
from . import company_pages as comparing
from . import downloads
from . import glossary_page as glossary
from . import recipe_editor as drafts
from . import screen_page as screening
from . import working_page as working
from .rendering import Context, Query, address, check_lengths, render

# MERGED A browser cannot send a bearer token, so it trades the token for a cookie, once.


async def sign_in(access: Access, request: Request) -> Response:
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


View = Callable[[Book, Query], Context | Response]

# The address under /desk, then the view and its template. A download has a template for its errors only.
PAGES: dict[str, tuple[View, str]] = {
    "": (companies.find, "find"),
    "company": (companies.company, "company"),
    "working": (working.working, "working"),
    "compare": (comparing.compare, "compare"),
    "screen": (screening.screen_page, "screen"),
    "ask": (asking.question, "ask"),
    "brief": (asking.brief, "brief"),
    "recipe": (drafts.try_recipe, "recipe"),
    "glossary": (glossary.glossary, "glossary"),
    "workbook.xlsx": (downloads.workbook, "base"),
    "screen.csv": (screening.screen_file, "base"),
    "recipe.yaml": (downloads.recipe_file, "base"),
}


def add_desk(app: FastAPI, toolbox: Toolbox, access: Access) -> None:
    app.add_route("/", lambda _: RedirectResponse(DESK))
    app.add_route(SIGN_IN, partial(sign_in, access), ["GET", "POST"])
    app.mount(STATIC, StaticFiles(directory=Path(__file__).with_name("static")))
    for page, (view, template) in PAGES.items():
        app.add_route(address(page), partial(_show, toolbox, view, template))


def no_such_page() -> Response:
    return render("base", {"error": "there is no such page; choose one from the menu"}, HTTPStatus.NOT_FOUND)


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
