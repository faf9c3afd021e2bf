"""Reads request bodies, within limits and whatever content type they claim."""

import asyncio
from typing import TypeVar

from fastapi import Request
from pydantic import BaseModel, ValidationError
from pydantic_core import from_json
from starlette.requests import ClientDisconnect

from lampd.errors import BadInput, TooLarge, describe_invalid

MAX_JSON_BYTES = 100 * 1024
_UPLOAD_TIMEOUT_S = 60

Model = TypeVar("Model", bound=BaseModel)


async def read_bytes(request: Request, limit: int = MAX_JSON_BYTES) -> bytes:
    too_large = TooLarge(f"The body is too large: the limit is {limit // 1024} KiB.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(_UPLOAD_TIMEOUT_S):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise too_large
    except (TimeoutError, ClientDisconnect) as error:
        raise BadInput("The body did not arrive whole.") from error
    return bytes(body)


async def read_text(request: Request, limit: int = MAX_JSON_BYTES) -> str:
    try:
        return (await read_bytes(request, limit)).decode("utf-8-sig")
    except UnicodeError as error:
        raise BadInput("The body is not UTF-8 text.") from error


def parse_json(text: str | bytes) -> object:
    try:
        return from_json(text, allow_inf_nan=False)
    except ValueError as error:
        raise BadInput(f"The body is not valid JSON: {error}.") from error


async def read_json(request: Request) -> object:
    return parse_json(await read_text(request))


def checked(model: type[Model], data: object) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise BadInput(describe_invalid(error.errors())) from error
