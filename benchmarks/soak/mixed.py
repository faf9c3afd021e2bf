"""Sends mixed requests while Ollama comes and goes, and records failures and memory use."""

import contextlib
import functools
import itertools
import logging
from collections import Counter
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from random import Random

import httpx
from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import connect

from benchmarks.soak.daemons import logged_faults, soak_daemon
from benchmarks.soak.flaky_ollama import Behaviour, FlakyOllama
from benchmarks.soak.traffic import Call, Traffic
from lampd.bench.own_daemon import OwnDaemon
from lampd.bench.suite import progress
from lampd.inference.ollama import STOCK_MODEL
from lampd.settings import Settings

log = logging.getLogger(__name__)

_REQUESTS_PER_ROUND = 50
_BEHAVIOURS: tuple[Behaviour, ...] = ("answers", "stalls", "answers", "errs", "gone")
# With one request at a time, the model's answers are shown. With four, they are overtaken.
_AT_ONCE = (1, 4)
_WARM_UP_SHARE = 0.1
_WEBSOCKET_TIMEOUT_S = 30
_WITH_MODELS = {
    "LAMPD_GENERATOR": "auto",
    "LAMP_MODEL": STOCK_MODEL,
    "LAMPD_MODEL_FORM": "compact",
    "LAMPD_MODEL_TIMEOUT_S": 0.5,
    "CLASSIFIER_MODE": "hybrid",
    "CLASSIFIER_MODEL": STOCK_MODEL,
    "CLASSIFIER_TIMEOUT_MS": 200,
}


def run(owner: Settings, chance: Random, *, requests: int) -> Mapping[str, float]:
    traffic, rounds = Traffic(chance), requests // _REQUESTS_PER_ROUND
    conditions = zip(itertools.cycle(_BEHAVIOURS), itertools.cycle(_AT_ONCE))
    outcomes: Counter[str] = Counter()
    memory_mb, files = [], []
    with (
        contextlib.closing(FlakyOllama()) as ollama,
        soak_daemon(owner, None, OLLAMA_URL=ollama.url, **_WITH_MODELS) as daemon,
    ):
        daemon.until_loaded()
        for _ in progress(range(rounds), "mixed requests", "round"):
            behaviour, at_once = next(conditions)
            ollama.become(behaviour)
            with ThreadPoolExecutor(at_once) as pool:
                outcomes.update(
                    pool.map(functools.partial(send, daemon), traffic.calls(_REQUESTS_PER_ROUND))
                )
            daemon.get("/health")  # ends the run, with the log's last line, if it has died
            memory_mb.append(sum(each.memory_info().rss for each in daemon.family()) / 2**20)
            files.append(daemon.process.num_fds())
        faults = logged_faults(daemon)
    warm = max(0, round(rounds * _WARM_UP_SHARE) - 1)
    return {
        "requests": outcomes.total(),
        "server_errors": outcomes["server error"],
        "dropped": outcomes["dropped"],
        "logged_faults": faults,
        "refused": outcomes["refused"],
        "from_model": outcomes["model"],
        "without_model": outcomes["unanswered"],
        "warm_memory_mb": memory_mb[warm],
        "halfway_memory_mb": memory_mb[rounds // 2],
        "end_memory_mb": memory_mb[-1],
        "memory_growth_percent": 100 * (max(memory_mb[warm:]) / memory_mb[warm] - 1),
        "open_files_growth": files[-1] - files[warm],
    }


def send(daemon: OwnDaemon, call: Call) -> str:
    """Sends a call and names its outcome.

    For an answered request in words, that is its `source`.
    """
    try:
        if call.method == "WEBSOCKET":
            return _send_over_websocket(daemon, call)
        response = daemon.http.request(call.method, call.path, content=call.body)
    except InvalidStatus as refusal:
        return _failure(call, refusal.response.status_code)
    except (httpx.TransportError, WebSocketException, OSError) as error:
        log.warning("%.200s was dropped: %r", call, error)
        return "dropped"
    if response.is_error:
        return _failure(call, response.status_code)
    if call.path != "/prompt":
        return "done"
    reply = response.json()
    return str(reply["source"]) if reply["final"] else "unanswered"


def _failure(call: Call, status: int) -> str:
    if not httpx.codes.is_server_error(status):
        return "refused"
    log.warning("%.200s got a %d.", call, status)
    return "server error"


def _send_over_websocket(daemon: OwnDaemon, call: Call) -> str:
    with connect(daemon.ws_url, proxy=None, max_queue=None) as socket:
        socket.recv(_WEBSOCKET_TIMEOUT_S)
        socket.send(call.body.decode())
        if not socket.ping().wait(_WEBSOCKET_TIMEOUT_S):
            raise TimeoutError
    return "done"
