"""Keeps one device showing the newest frame, from a thread of its own."""

import itertools
import logging
import math
import threading
import time

import numpy as np

from lampd.errors import Unavailable
from lampd.light.frame import Frame
from lampd.outputs import wiring_card
from lampd.outputs.device import Device
from lampd.outputs.fitting import Fitter
from lampd.outputs.flashing import FlashLimiter
from lampd.outputs.shape import GAP
from lampd.outputs.target import OutputTarget
from lampd.outputs.view import Colors, View
from lampd.outputs.wled import Wled

log = logging.getLogger(__name__)

_FRAME_S = 1 / 60
# WLED goes back to its own effect after 2.5 s of silence, so this allows for two lost packets. It
# also lights a strip whose power came on late, and finds out that a controller has gone.
_KEEP_ALIVE_S = 0.8
_FIRST_RETRY_S, _LAST_RETRY_S = 0.25, 4
_STEADY_AFTER_S = 10
_STALLED_AFTER_S = 6
# Longer than the dark half of a blink or a breath, so that the status does not blink along.
_DIMMING_LINGERS_MS = 5000


class Strip:
    def __init__(self, target: OutputTarget, device: Device, flash_limit: float | None) -> None:
        self.target = target
        self._flashes = FlashLimiter(flash_limit, target.led_count)
        self._dims_until_ms = -math.inf
        self._device = device
        shape, wiring = target.shape, target.wiring
        self._fitter = Fitter(shape, wiring) if shape else None
        # The lamp's own frames keep their order until the wire. Cells are put in order at once.
        self._cells = wiring.cell_ids(shape) if shape else np.arange(0)
        self._sources = wiring.byte_sources(np.arange(shape.led_count) if shape else None)
        self._card = (
            self._leds_of(wiring_card.card_for(shape, wiring)) if shape else wiring_card.CARD
        )
        self._is_paused = False
        self._frame: Frame | None = None
        self._status: str | Unavailable | None = None
        self._busy_since_s = math.inf
        self._wake = threading.Event()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name=target.name, daemon=True)

    def show(self, frame: Frame, view: View | None, now_ms: float) -> float:
        """Shows the frame, or on a matrix or strip the view of it.

        Returns when to call again even if nothing changes, or infinity.
        """
        if self._fitter is None:
            return self._offer(frame, now_ms)
        leds = self._leds_of(self._fitter.cells(view or View(ground=frame), now_ms))
        return min(self._offer(leds, now_ms), self._fitter.next_change_ms)

    def show_card(self, now_ms: float) -> float:
        """Shows the test pattern, and returns as `show` does."""
        return self._offer(self._card, now_ms)

    def pause(self) -> None:
        """Stops sending until something is next shown, so that the controller has its LEDs."""
        if not self._is_paused:
            self._is_paused, self._dims_until_ms = True, -math.inf
            self._wake.set()

    def _leds_of(self, cells: Colors) -> Frame:
        leds = cells.reshape(-1, 3).take(self._cells, axis=0)
        leds[self._cells == GAP] = 0
        return leds

    def _offer(self, frame: Frame, now_ms: float) -> float:
        fitted = self.target.levels.fitted(frame)
        if fitted is not frame:
            self._dims_until_ms = math.inf
        else:
            self._dims_until_ms = min(self._dims_until_ms, now_ms + _DIMMING_LINGERS_MS)
        # The flash limit comes second: under the current limit, a few LEDs that flash take their
        # current from all the others, which then flash too.
        self._frame = self._flashes.limited(fitted, now_ms)
        self._is_paused = False
        self._wake.set()
        return now_ms if self._flashes.is_holding else math.inf

    def is_dimming(self, now_ms: float) -> bool:
        """Whether the current limit is dimming the light, or did in the last few seconds."""
        return now_ms < self._dims_until_ms

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Tells the thread to send black and end, and returns at once.

        The thread cannot end while its device is stalled.
        """
        self._stopping.set()
        self._wake.set()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    @property
    def status(self) -> str | Unavailable | None:
        """What the strip is doing, or why it cannot work. It is None until that is known."""
        is_stalled = time.monotonic() - self._busy_since_s > _STALLED_AFTER_S
        if is_stalled and not isinstance(self._status, Unavailable):
            return Unavailable(f"{self.target.address} does not answer.", self._device.stall_cure)
        return self._status

    def _run(self) -> None:
        retry_s = _FIRST_RETRY_S
        while not self._stopping.is_set():
            self._busy_since_s = began_s = time.monotonic()
            try:
                self._stream(self._device.open())
            except Unavailable as failure:
                self._status = failure
            except Exception as error:  # a fault of ours must not leave the LEDs dead for good
                cause = f"{self.target.address} failed with {type(error).__name__}."
                self._status = Unavailable(cause, "It is tried again; please report this.")
                log.debug("%s", cause, exc_info=True)
            self._device.close()
            if time.monotonic() - began_s > _STEADY_AFTER_S:
                retry_s = _FIRST_RETRY_S
            self._stopping.wait(retry_s)
            retry_s = min(2 * retry_s, _LAST_RETRY_S)

    def _stream(self, detail: str) -> None:
        # After a failure it has to prove itself, or the status would flap at every retry.
        proven_s = time.monotonic() + (self._device.doubt_s if self._status else 0)
        frame, phases, sent = None, [b""], b""
        sent_s = due_s = -math.inf
        self._busy_since_s = math.inf
        for tick in itertools.count():
            self._wake.clear()
            if self._stopping.is_set():
                break
            if self._is_paused:
                if sent:
                    self._end_stream(on=True)
                sent, self._status = b"", f"{self.target.address} is handed back."
                self._wake.wait()
                continue
            if (newest := self._frame) is not frame and newest is not None:
                frame, phases = newest, self._phases(newest)
            now_s, pixels = time.monotonic(), phases[tick % len(phases)]
            if pixels and (pixels != sent or now_s >= sent_s + _KEEP_ALIVE_S):
                self._send(pixels)
                sent, sent_s = pixels, now_s
                if now_s >= proven_s:
                    self._status = detail
            if len(phases) > 1:
                due_s = (due_s if now_s - due_s < _FRAME_S else now_s) + _FRAME_S
                time.sleep(max(0, due_s - time.monotonic()))
            else:
                self._wake.wait(sent_s + _KEEP_ALIVE_S - time.monotonic() if sent else None)
        if self._is_paused:
            return
        for _ in range(2):  # the LEDs keep their last frame, and a packet may be lost
            self._send(bytes(len(self._sources)))
            time.sleep(2 * _FRAME_S)
        self._end_stream(on=False)  # or WLED's own effect would come on by itself

    def _end_stream(self, *, on: bool) -> None:
        if port := self.target.wled_port:
            try:
                Wled(self.target.host, port).end_stream(on=on)
            except Unavailable as failure:
                log.warning("WLED was not switched %s. %s", "on" if on else "off", failure)

    def _phases(self, frame: Frame) -> list[bytes]:
        return [phase.take(self._sources).tobytes() for phase in self.target.levels.phases(frame)]

    def _send(self, pixels: bytes) -> None:
        self._busy_since_s = time.monotonic()
        self._device.send(pixels)
        self._busy_since_s = math.inf
