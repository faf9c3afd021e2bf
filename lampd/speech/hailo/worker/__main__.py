"""Answers requests on the socket it is handed, until lampd closes that or dies."""

import contextlib
import math
import signal
import socket
import sys

from lampd.speech.hailo.messages import WorkerRequest, receive, send
from lampd.speech.hailo.worker.faults import explain
from lampd.speech.hailo.worker.service import WorkerService

_GRACE_S = 2


def serve(link: socket.socket) -> None:
    with contextlib.ExitStack() as held:
        service = WorkerService(held)
        with contextlib.suppress(EOFError, OSError):
            while True:
                request: WorkerRequest = receive(link, None)
                send(link, _answer(service, request), request.deadline_s)
        signal.alarm(_GRACE_S)  # releasing the device may hang too


def _answer(service: WorkerService, request: WorkerRequest) -> object:
    # Should lampd itself be killed during a hang, the kernel ends us and frees the device.
    signal.alarm(math.ceil(request.deadline_s) + _GRACE_S)
    try:
        return getattr(service, request.method)(*request.arguments)
    except Exception as error:  # HailoRT's exceptions share no base class
        return explain(error)
    finally:
        signal.alarm(0)


if __name__ == "__main__":
    serve(socket.socket(fileno=int(sys.argv[1])))
