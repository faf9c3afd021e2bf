"""Plays households' conversations to a lamp with no language model, and judges each turn."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple, get_args

import yaml

from lampd.bench.suite import Cell, Findings, Options, Table, named, progress
from lampd.bench.understanding.judging import Grade, JudgedTurn
from lampd.bench.understanding.observation import Observation
from lampd.daemon.assembly import build_composer, build_quick_tiers, load_models_if_there
from lampd.daemon.composer import Composer
from lampd.daemon.player import Player
from lampd.daemon.session import Session
from lampd.errors import Unavailable
from lampd.files import BENCHMARKS
from lampd.light.program import holding
from lampd.light.scheduler import CompiledProgram
from lampd.understand.intent.quick_tiers import QuickTiers

CONVERSATIONS = BENCHMARKS / "conversations.yaml"

_THURSDAY_EVENING = datetime(2027, 3, 4, 18, 20, tzinfo=UTC)
_WARM_WHITE = {"type": "pattern", "name": "solid", "params": {"color": "#ffac59"}}
_TURN_S = 2
_QUICK_CONVERSATIONS = 4
_NO_CHECKS = ("say", "kind", "wait_s")


class PlayedTurn(NamedTuple):
    said: str
    kind: str
    grade: Grade
    reply: str


def measure(options: Options) -> Findings:
    composer = build_composer()
    load_models_if_there(options.settings, composer)
    if composer.understander.parser is None:
        raise Unavailable("The parser has not been fetched.", "Run `lampd setup embeddings`.")
    turns = list(play(CONVERSATIONS, composer, _QUICK_CONVERSATIONS if options.quick else None))
    groups = {kind: [turn for turn in turns if turn.kind == kind] for _, kind, *_ in turns}
    figures = {"turns": len(turns), **_shares(turns)}
    rows: list[list[Cell]] = []
    for kind, group in [*sorted(groups.items()), ("all", turns)]:
        rows.append([kind, len(group), *_shares(group).values()])
        if group is not turns:
            figures |= {f"{kind}.{name}": share for name, share in _shares(group).items()}
    columns = ("Kind", "Turns", "Right, %", "Missed, %", "Wrong, %")
    table = Table("Conversations", columns, rows, chart=columns[2:])
    return Findings(figures=named("understanding", figures), tables=[table])


def play(path: Path, composer: Composer, most: int | None = None) -> Iterator[PlayedTurn]:
    conversations, quick_tiers = yaml.safe_load(path.read_bytes())[:most], build_quick_tiers()
    for conversation in progress(conversations, "conversations", "conversation"):
        yield from _play_one(conversation, composer, quick_tiers)


def _play_one(
    conversation: Mapping[str, Any], composer: Composer, quick_tiers: QuickTiers
) -> Iterator[PlayedTurn]:
    elapsed_s, start = 0.0, {"power": True, "percent": 50} | conversation.get("start", {})
    player = Player(lambda: elapsed_s * 1000, lambda: _THURSDAY_EVENING + timedelta(0, elapsed_s))
    white = CompiledProgram(holding("Warm white", _WARM_WHITE))
    player.change(lambda lamp, now_ms: lamp.playing(white, now_ms).at_brightness(start["percent"]))
    player.change(lambda lamp, now_ms: lamp.switched(on=start["power"]))
    session, seen = Session(composer, quick_tiers, player), [Observation(player.moment())]
    for turn in conversation["turns"]:
        entry = session.ask(turn["say"]).entry
        elapsed_s += turn.get("wait_s", 0) + _TURN_S
        seen.append(Observation(player.moment()))
        checks = {name: wanted for name, wanted in turn.items() if name not in _NO_CHECKS}
        grade = JudgedTurn(seen, entry.reply).grade(checks)
        yield PlayedTurn(turn["say"], turn["kind"], grade, entry.reply)


def _shares(turns: Sequence[PlayedTurn]) -> dict[str, float]:
    grades = [turn.grade for turn in turns]
    return {
        f"{grade}_percent": 100 * grades.count(grade) / len(grades) for grade in get_args(Grade)
    }
