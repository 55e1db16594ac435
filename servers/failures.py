"""Ratiobook's errors in the terms of HTTP."""

from collections.abc import Mapping
from http import HTTPStatus

from starlette.responses import JSONResponse

from ..engine.core.errors import AmbiguousCompanyError, RatiobookError, RequestError, UnknownCompanyError
from ..tools.toolbox import UnknownToolError


def status_of(error: RatiobookError) -> HTTPStatus:
    match error:
        case UnknownToolError() | UnknownCompanyError():
            return HTTPStatus.NOT_FOUND
        case AmbiguousCompanyError():
            return HTTPStatus.CONFLICT
        case RequestError():
            return HTTPStatus.UNPROCESSABLE_ENTITY
        case _:
            return HTTPStatus.BAD_GATEWAY


def refusal(status: int, message: str, headers: Mapping[str, str] | None = None, code: str = "refused") -> JSONResponse:
    return JSONResponse({"error": message, "code": code}, status, headers)
