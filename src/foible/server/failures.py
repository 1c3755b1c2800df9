"""Every failure in one shape, which is OpenAI's."""

from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse

from foible.errors import ConflictError, FoibleError, InputError, ModelError

_STATUSES = {InputError: 400, ConflictError: 409, ModelError: 502}
_TYPES = {401: "authentication_error", 403: "permission_error", 409: "conflict_error", 502: "model_error"}


def status_of(error: Exception) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 500)


def described(status: int, message: str) -> dict[str, Any]:
    kind = _TYPES.get(status, "invalid_request_error" if status < 500 else "server_error")
    message = message.encode(errors="replace").decode()
    return {"error": {"message": message, "type": kind, "param": None, "code": None}}


def failure(status: int, message: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    return JSONResponse(described(status, message), status, headers)


def explain_failures(app: FastAPI) -> None:
    @app.exception_handler(FoibleError)
    @app.exception_handler(OSError)
    async def ours(_: Request, error: Exception) -> JSONResponse:
        return failure(status_of(error), str(error))

    @app.exception_handler(HTTPException)
    async def http(_: Request, error: HTTPException) -> JSONResponse:
        return failure(error.status_code, error.detail, error.headers)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        if first["type"] == "json_invalid" or len(first["loc"]) == 1:
            return failure(400, "the body must be a JSON object, sent as application/json")
        return failure(400, f"{'.'.join(map(str, first['loc'][1:]))}: {first['msg']}")
