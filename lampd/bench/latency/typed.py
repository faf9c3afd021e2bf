"""Times a typed request from its HTTP call to the first changed frame at a WebSocket client.

The baseline is POST /solid, which needs no understanding.
"""

import statistics
from functools import partial

from websockets.sync.client import connect

from lampd.bench.clips import lamp_requests
from lampd.bench.frame_watcher import FrameWatcher
from lampd.bench.own_daemon import OwnDaemon, without_ollama
from lampd.bench.suite import Findings, Options, Table, named, progress
from lampd.bench.timing import SPREAD_COLUMNS, by_stage, p95, spread_rows
from lampd.errors import LampError

# The lamp starts still, so that any change is an answer. It has room to be brighter, warmer and so
# on.
_BEFORE = {"color": "#908070"}
_OTHER = {"color": "#204060"}


def measure(options: Options) -> Findings:
    texts = lamp_requests(quick=options.quick)
    text_ms, direct_ms, replies = [], [], []
    # Changes come so fast here that the flash limit would hold them back.
    unlimited = without_ollama(options.settings, LAMPD_FLASH_LIMIT="off")
    with unlimited as daemon, connect(daemon.ws_url, proxy=None) as socket:
        daemon.until_loaded()
        watcher = FrameWatcher(socket)
        for text in progress(texts, "typed", "request"):
            _reset(daemon)
            if solid_ms := watcher.time(partial(daemon.post, "/solid", _BEFORE))[0]:
                direct_ms.append(solid_ms)
            taken_ms, reply = watcher.time(partial(daemon.say, text, wait=False))
            replies.append(reply)
            if taken_ms:
                text_ms.append(taken_ms)
    if not (text_ms and direct_ms):
        raise LampError("No request changed the light of the bench's daemon.")

    stages_ms = by_stage([reply["timings_ms"] for reply in replies])
    stages_ms.pop("model", None)  # No model runs here, and the light would not wait for one.
    figures = {
        "text_to_light_ms": statistics.median(text_ms),
        "text_to_light_p95_ms": p95(text_ms),
        "direct_to_light_ms": statistics.median(direct_ms),
        "text_over_direct_ratio": statistics.median(text_ms) / statistics.median(direct_ms),
        **{f"typed.{stage}_ms": statistics.median(times) for stage, times in stages_ms.items()},
        "texts": len(texts),
        "texts_changing_the_light": len(text_ms),
        "no_model_percent": 100 * statistics.mean(reply["final"] for reply in replies),
    }
    rows = spread_rows({**stages_ms, "text to light": text_ms, "POST /solid to light": direct_ms})
    note = (
        f"{len(text_ms)} of {len(texts)} requests changed the light at once, and "
        f"{figures['no_model_percent']:.0f}% need no language model."
    )
    table = Table("Text to light", ("Stage", *SPREAD_COLUMNS), rows, SPREAD_COLUMNS, note)
    return Findings(figures=named("latency", figures), tables=[table])


def _reset(daemon: OwnDaemon) -> None:
    for timer in daemon.get("/timers")["timers"]:
        daemon.post(f"/timers/{timer['id']}/cancel")
    daemon.post("/lamp", {"on": True, "brightness": 60})
    daemon.post("/solid", _OTHER)
