"""Defines what ``import lampd`` offers. docs/reference/api.md describes it."""

import functools
from collections.abc import Sequence

from lampd.daemon.assembly import build_composer, build_quick_tiers, load_models_if_there
from lampd.daemon.composer import Composer
from lampd.daemon.session import Session
from lampd.errors import LampError
from lampd.light.frame import to_bytes
from lampd.light.preview import preview
from lampd.light.program import Program, read_program
from lampd.settings import load_settings
from lampd.understand.intent.decision import Decision

__all__ = ["LampError", "Program", "classify", "read_program", "render"]

_quick_tiers = functools.cache(build_quick_tiers)


@functools.cache
def _composer() -> Composer:
    composer = build_composer()
    load_models_if_there(load_settings(), composer)
    return composer


def render(program: Program, at_ms: float = 0) -> list[tuple[int, int, int]]:
    """The 172 LEDs, `at_ms` after the program began on a black lamp."""
    (frame,) = preview(program, [at_ms])
    return [(red, green, blue) for red, green, blue in to_bytes(frame).tolist()]


def classify(text: str, after: Sequence[str] = ()) -> Decision:
    """FOLLOWUP or NEW as ``.intent``, and what decided as ``.tier``. Asks no language model.

    `after` holds the earlier requests, oldest first.
    """
    verdict = Session(_composer(), _quick_tiers()).read_after(after, text).quick_verdict
    return Decision(verdict.intent, verdict.tier)
