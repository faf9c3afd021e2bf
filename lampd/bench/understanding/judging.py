"""Judges one turn of a conversation by what the lamp then does (docs/reference/bench.md)."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from lampd.bench.understanding.observation import PLACES, Observation
from lampd.errors import BadInput
from lampd.lamp.timing.times import WEEKDAYS

Grade = Literal["right", "missed", "wrong"]
Checks = Mapping[str, Any]

_OF_THE_LEVEL = {"light", "percent"}
_OF_THE_LIGHT = {
    *_OF_THE_LEVEL,
    *PLACES,
    "look",
    "shows",
    "hides",
    "more",
    "less",
    "tone",
    "motion",
}
_DAYS = {"daily": WEEKDAYS, "weekdays": WEEKDAYS[:5], "weekends": WEEKDAYS[5:]}
_LEAST_SHIFT = 0.005
_TIMER_SLACK_S = 90


@dataclass(frozen=True)
class JudgedTurn:
    seen: Sequence[Observation]
    """The lamp at the start of the conversation, and after each turn up to this one."""
    reply: str

    def grade(self, checks: Checks) -> Grade:
        """A turn that falls short is only missed if nothing changed, and else wrong."""
        if self._meets(checks):
            return "right"
        return "missed" if self._holds("still", True) else "wrong"

    def _meets(self, checks: Checks) -> bool:
        if "any" in checks:
            rest = {name: wanted for name, wanted in checks.items() if name != "any"}
            return any(self._meets(rest | option) for option in checks["any"])
        return all(self._holds(*check) for check in checks.items()) and self._spares(set(checks))

    def _spares(self, checked: set[str]) -> bool:
        """Whether all that the turn is not about has stayed as it was."""
        before, after = self.seen[-2:]
        free = checked | {
            "timers" if "paused" in checked else "",
            "alarms" * ("skipped" in checked),
        }
        if "power" in checked:
            free |= {"look", "percent"}
        elif checked & _OF_THE_LIGHT:
            was, lamp = before.moment.lamp, after.moment.lamp
            if not lamp.on or (lamp.brightness > was.brightness and not checked & _OF_THE_LEVEL):
                return False
            free |= {"power", "look", "percent"}
        return all(
            name in free or after.aspects[name] == was for name, was in before.aspects.items()
        )

    def _holds(self, check: str, wanted: Any) -> bool:
        before, after = self.seen[-2:]
        options = wanted if isinstance(wanted, list) else [wanted]
        moment = after.moment
        if wanted == "any":
            return True
        if check in PLACES:
            return not after.color_names(check).isdisjoint(options)
        match check:
            case "still":
                return after.aspects == before.aspects
            case "power" | "muted":
                return bool(after.aspects[check] == wanted)
            case "percent":
                return bool(wanted[0] <= moment.lamp.brightness <= wanted[1])
            case "light":
                return _has_moved(before.light, after.light, 0.03, up=wanted == "higher")
            case "look":
                other = self.seen[wanted] if isinstance(wanted, int) else before
                return bool(after.aspects["look"] == other.aspects["look"]) != bool(wanted == "new")
            case "shows":
                program = json.dumps(moment.lamp.program.to_dict())
                return all(re.search(pattern, program, re.IGNORECASE) for pattern in options)
            case "hides":
                return not re.search(wanted, json.dumps(after.aspects["look"]), re.IGNORECASE)
            case "more":
                return after.share(wanted) - before.share(wanted) > _LEAST_SHIFT
            case "less":
                share = after.share(wanted)
                return not share or before.share(wanted) - share > _LEAST_SHIFT
            case "tone":
                shift = after.warmth - before.warmth
                return (shift if wanted == "warmer" else -shift) > _LEAST_SHIFT
            case "motion" if wanted in ("some", "none"):
                return bool(after.motion) == bool(wanted == "some")
            case "motion":
                return _has_moved(before.motion, after.motion, 0.05, up=wanted == "faster")
            case "timers":
                left_s = sorted(
                    t.remaining_ms(moment.now_ms) / 1000 for t in moment.lamp.timers.running
                )
                return len(left_s) == len(wanted) and all(
                    -1 <= set_s - rest_s < _TIMER_SLACK_S
                    for set_s, rest_s in zip(sorted(wanted), left_s, strict=True)
                )
            case "paused":
                return bool(any(timer.is_paused for timer in moment.lamp.timers.running) == wanted)
            case "alarms":
                listed = [[alarm["at"], *alarm["days"]] for alarm in moment.alarms.listed()]
                return sorted(listed) == sorted(map(_spelt_out, wanted))
            case "skipped":
                are_the_same = moment.alarms.listed() == before.moment.alarms.listed()
                return are_the_same and after.aspects["alarms"] != before.aspects["alarms"]
            case "reply":
                return re.search(wanted, self.reply, re.IGNORECASE) is not None
        raise BadInput(f"There is no check called {check}.")


def _has_moved(before: float, after: float, by_share: float, *, up: bool) -> bool:
    return after > before * (1 + by_share) if up else after < before * (1 - by_share)


def _spelt_out(alarm: str) -> list[str]:
    return [part for word in alarm.split() for part in _DAYS.get(word, [word])]
