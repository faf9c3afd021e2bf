"""Reads request bodies, within limits and whatever content type they claim."""

import asyncio
from collections.abc import AsyncIterator
from typing import TypeVar

from fastapi import Request
from pydantic import BaseModel, ValidationError
from pydantic_core import from_json
from starlette.requests import ClientDisconnect

from lampd.errors import BadInput, TooLarge, describe_invalid

MAX_JSON_BYTES = 100 * 1024
_UPLOAD_TIMEOUT_S = 60
_BYTES_PER_TIMEOUT = 16 * 1024 * 1024

Model = TypeVar("Model", bound=BaseModel)


async def read_chunks(request: Request, limit: int) -> AsyncIterator[bytes]:
    """Yields the body as it arrives.

    The caller's time between chunks is not held against the client.
    """
    too_large = TooLarge(f"The body is too large: the limit is {limit // 1024} KiB.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    chunks, size, waited_s = request.stream(), 0, 0.0
    clock = asyncio.get_running_loop().time
    while True:
        allowed_s, since_s = _UPLOAD_TIMEOUT_S * (1 + size // _BYTES_PER_TIMEOUT), clock()
        try:
            async with asyncio.timeout(allowed_s - waited_s):
                chunk = await anext(chunks, None)
        except (TimeoutError, ClientDisconnect) as error:
            raise BadInput("The body did not arrive whole.") from error
        if chunk is None:
            return
        size += len(chunk)
        waited_s += clock() - since_s
        if size > limit:
            raise too_large
        yield chunk


async def read_bytes(request: Request, limit: int = MAX_JSON_BYTES) -> bytes:
    body = bytearray()
    async for chunk in read_chunks(request, limit):
        body += chunk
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


async def read_optional_json(request: Request) -> object:
    return parse_json((await read_text(request)).strip() or "{}")


def checked(model: type[Model], data: object) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise BadInput(describe_invalid(error.errors())) from error
