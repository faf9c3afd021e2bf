"""Serves the WebSocket at ``/ws``, which sends frames and takes commands."""

import asyncio
import contextlib

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from lampd.api.web.bodies import parse_json
from lampd.api.web.broadcast import Client
from lampd.api.web.feed import Feed
from lampd.errors import LampError
from lampd.light.commands import read_command


def websocket_routes(feed: Feed) -> APIRouter:
    router = APIRouter()

    @router.websocket("/ws")
    async def connect(socket: WebSocket) -> None:
        with feed.broadcast.client() as client:
            await socket.accept()
            client.send(feed.state_message())
            sending = asyncio.create_task(_send(socket, client))
            try:
                await _receive(socket, client, feed)
            finally:
                sending.cancel()

    return router


async def _send(socket: WebSocket, client: Client) -> None:
    # Starlette raises RuntimeError for a socket that was closed meanwhile.
    with contextlib.suppress(WebSocketDisconnect, RuntimeError):
        while True:
            for message in await client.next_messages():
                await socket.send_text(message)


async def _receive(socket: WebSocket, client: Client, feed: Feed) -> None:
    while (message := await socket.receive())["type"] == "websocket.receive":
        with contextlib.suppress(LampError):  # the protocol has no error replies
            command = read_command(parse_json(message.get("text") or message.get("bytes") or ""))
            if command.type == "getState":
                client.send(feed.state_message())
            else:
                await feed.command(command)
        await asyncio.sleep(0)  # buffered messages arrive without ever yielding to the frames
