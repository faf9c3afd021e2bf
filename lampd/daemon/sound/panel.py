"""Shows a few words on the panel for a moment, and takes them away when they are out of date."""

from dataclasses import replace

from lampd.daemon.player import Player
from lampd.light.signs import Notice

_JUST_NOW_MS = 250


class Caption:
    def __init__(self, player: Player) -> None:
        self._player = player
        self._shown: Notice | None = None

    def show(self, text: str) -> None:
        """It gives way to a notice that the request itself has just put up, such as the time."""
        lamp, now_ms = self._player.now()
        notice = lamp.notice_at(now_ms)
        if not (notice and notice is not self._shown and now_ms - notice.started_ms < _JUST_NOW_MS):
            self._player.change(lambda lamp, now_ms: lamp.noticing(text, now_ms))
            self._shown = self._player.now()[0].notice

    def clear(self) -> None:
        lamp, now_ms = self._player.now()
        if self._shown and lamp.notice is self._shown and now_ms < self._shown.ends_ms:
            self._player.change(lambda lamp, now_ms: replace(lamp, notice=None))
        self._shown = None
