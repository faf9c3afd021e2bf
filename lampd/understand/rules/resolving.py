"""Turns what a command says into actions on the lamp as it stands."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace

from lampd.lamp import actions as do
from lampd.lamp.reading import STAYS, Reading, Situation
from lampd.lamp.state import MAX_BRIGHTNESS, Lamp
from lampd.lamp.timing.replies import next_switch
from lampd.light.commands import Pattern
from lampd.light.edits import Edit, NothingToChange, UnsupportedEdit, described, edited, kinds
from lampd.light.program import Program
from lampd.light.scheduler import CompiledProgram
from lampd.looks.compact import pattern_of, program_of
from lampd.looks.pictures import Pictures
from lampd.looks.scenes import Scenes
from lampd.looks.wish import Wish
from lampd.understand.rules.color_names import ColorNames
from lampd.understand.rules.commands.orders import Act, DimTo, Order, Paint, Say
from lampd.understand.rules.timing.reader import TimingReader

_HELP = 'Try "dimmer", "pale blue", "campfire", "show a rocket" or "a timer for five minutes".'
# A surprise should be a pleasant one, and not a police light or someone else's holiday.
_SURPRISING_GROUPS = ("nature", "weather", "times", "places")
_ANY_COLORS = ("red", "orange", "gold", "lime", "turquoise", "dodgerblue", "blueviolet", "hotpink")
_MOST_LISTED = 20


class Resolver:
    def __init__(
        self, scenes: Scenes, pictures: Pictures | None, colors: ColorNames, timing: TimingReader
    ) -> None:
        self._scenes = scenes
        self._pictures = pictures
        self._colors = colors
        self._timing = timing
        self._random = random.Random()

    def resolve(self, orders: Sequence[Order], situation: Situation) -> Reading:
        """Raises `UnsupportedEdit` for an edit that only the model can make."""
        readings: list[Reading] = []
        edits: list[Edit] = []
        lamp = situation.moment.lamp
        for order in orders:
            if isinstance(order, Paint | kinds.ReplaceColor):
                order = _as_meant(order, lamp)
            if isinstance(order, Edit):
                edits.append(order)
            else:
                readings.append(self._resolve(order, situation))
        played = [a for reading in readings for a in reading.actions if isinstance(a, do.Play)]
        if edits and any(
            isinstance(a, do.UndoOrRedo) for reading in readings for a in reading.actions
        ):
            return Reading(remark='Say "undo" by itself, and then what to change.', adjusts=True)
        if edits:
            base = played[-1].compiled.program if played else lamp.program
            readings.append(self._revision(edits, base, situation))
        return joined(readings)

    def _resolve(self, order: Order, situation: Situation) -> Reading:
        match order:
            case Say(remark):
                return Reading(remark=remark)
            case DimTo(percent):
                level = min(percent, situation.moment.lamp.brightness)
                return Reading((do.SetBrightness(level),), adjusts=True)
            case Paint((named,)) if named.color == "#000000":
                # As a colour it would leave "on" with nothing to bring back.
                return Reading((do.Switch(on=False),))
            case Paint(colors):
                name = " and ".join(named.name for named in colors)
                command = pattern_of("glow" if colors[1:] else "solid", [c.color for c in colors])
                play = do.Play(CompiledProgram(program_of(name, [(command, None)])))
                return Reading((play,), adjusts=order.of_showing, is_either=not order.of_showing)
            case Act():
                return self._act(order, situation)
            case do.Switch():
                return Reading((order,))
            case do.SetBrightness() | do.ShiftBrightness() | do.ScaleBrightness():
                return Reading((order,), adjusts=True)
        raise TypeError(order)

    def _revision(self, edits: Sequence[Edit], base: Program, situation: Situation) -> Reading:
        program, made, remark = base, [], STAYS
        for edit in edits:
            try:
                program = edited(program, edit, self._pictures)
                made.append(edit)
            except NothingToChange as pointless:
                if isinstance(edit, kinds.ReplaceColor) and edit.is_correction and len(edits) == 1:
                    return self.resolve([Paint((edit.new,), of_showing=True)], situation)
                remark = str(pointless)
            except UnsupportedEdit:
                if len(edits) == 1 and (instead := _instead(edit, situation)):
                    return instead
                raise
        if not made:
            return Reading(remark=remark, adjusts=True)
        remark = ", ".join(map(described, made)).capitalize() + "."
        revise = do.Revise(tuple(made), base, CompiledProgram(program), remark)
        return Reading((revise,), source="edit", adjusts=True)

    def _act(self, act: Act, situation: Situation) -> Reading:
        lamp = situation.moment.lamp
        match act.name:
            case "undo" | "redo":
                return Reading((do.UndoOrRedo(act.name),), adjusts=True)
            case "pause" | "resume" | "stop":
                return self._holding(act, situation)
            case "restart":
                return Reading(
                    (do.Play(CompiledProgram(lamp.program)),), adjusts=True, wish=situation.wish
                )
            case "toggle":
                return Reading((do.Switch(on=not lamp.on),))
            case "some_light":
                more = do.ScaleBrightness(do.DIMMER**-act.steps)
                return Reading((more if lamp.on else do.Switch(on=True),), adjusts=lamp.on)
            case "reset":
                plain = do.Play(CompiledProgram(Lamp.new().program))
                return Reading((do.SetBrightness(MAX_BRIGHTNESS), plain), adjusts=True)
            case "surprise":
                shown = (*situation.lately_shown, lamp.program.name)
                fresh = [scene for scene in self._scenes if scene.name not in shown]
                scene = self._random.choice([s for s in fresh if s.group in _SURPRISING_GROUPS])
                play = do.Play(CompiledProgram(scene.program))
                return Reading((play,), source="scene", wish=Wish("surprise me"), is_recall=True)
            case "any_color":
                name = self._random.choice(
                    [c for c in _ANY_COLORS if c.capitalize() != lamp.program.name]
                )
                named = self._colors.named([name])
                assert named is not None
                chosen = self.resolve([Paint((named,), of_showing=True)], situation)
                return replace(chosen, wish=Wish("another colour"))
            case "again" | "overshot":
                return self._regraded(act, situation)
            case "describe":
                return Reading(remark=_description(lamp))
            case "next_on" | "next_off":
                return Reading(remark=next_switch(situation.moment, on=act.name == "next_on"))
            case "list":
                return Reading(remark=_listing([saved.name for saved in situation.saved.values()]))
            case _:
                return Reading(remark=_HELP)

    def _holding(self, act: Act, situation: Situation) -> Reading:
        verb, moment = act.name, situation.moment
        lamp = moment.lamp
        if verb != "resume" and lamp.timers.is_ringing:
            return Reading((do.Dismiss(),))
        if verb == "stop" and situation.is_pending:
            return Reading((do.Dismiss(),), adjusts=True)
        if verb != "resume" and situation.is_ramping:
            return Reading((do.SetBrightness(lamp.brightness),), adjusts=True)
        is_held = lamp.frozen_ms is not None or bool(lamp.playback and lamp.playback.paused_ms)
        applies = is_held if verb == "resume" else _is_moving(lamp, moment.now_ms)
        timers = [t for t in lamp.timers.running if not t.cue and t.is_paused == (verb == "resume")]
        means_timer = situation.after_timing or not (applies or verb == "stop")
        if timers and means_timer and not act.of_light:
            on_timer = self._timing.read([verb, "the", "timer"], moment, after_timing=True)
            if on_timer:
                return Reading((on_timer,), adjusts=True)
        if applies:
            return Reading((do.Hold(frozen=verb != "resume"),), adjusts=True)
        return Reading(
            remark="Nothing is paused." if verb == "resume" else "Nothing is moving.", adjusts=True
        )

    def _regraded(self, act: Act, situation: Situation) -> Reading:
        """ "Even more" goes on from here. "Too much" goes half as far from where it began."""
        lamp, change = situation.moment.lamp, situation.change
        is_back = act.name == "overshot"
        if change is None and not is_back:
            return Reading(remark='Say of what, as in "brighter" or "more red".', adjusts=True)
        if change is None:  # then it is the scene that is too much
            return self._revision([kinds.Adjust(-1, "energy")], lamp.program, situation)
        readings = []
        for action in change.actions:
            if not isinstance(action, do.Revise):
                level = _relevelled(action, change.brightness_before, lamp.brightness, act)
                readings.append(Reading((level,), source="edit", adjusts=True, is_halfway=is_back))
            elif graded := [edit for edit in action.edits if isinstance(edit, kinds.GradedEdit)]:
                edits = [edit.scaled(0.5 if is_back else act.steps) for edit in graded]
                fixed = [edit for edit in action.edits if is_back and edit not in graded]
                readings.append(self._again([*fixed, *edits], action, situation, is_back=is_back))
            elif is_back:
                readings.append(_taken_back(action))
            else:
                raise UnsupportedEdit
        return joined(readings)

    def _again(
        self, edits: Sequence[Edit], last: do.Revise, situation: Situation, *, is_back: bool
    ) -> Reading:
        reading = self._revision(
            edits, last.base if is_back else situation.moment.lamp.program, situation
        )
        if not is_back:
            return reading
        halfway = [
            replace(a, remark="Halfway back.") for a in reading.actions if isinstance(a, do.Revise)
        ]
        return (
            Reading(tuple(halfway), source="edit", adjusts=True) if halfway else _taken_back(last)
        )


def joined(readings: Sequence[Reading]) -> Reading:
    doing = [reading for reading in readings if reading.actions]
    if not doing:
        return readings[0] if readings else Reading()
    ranks = ("command", "edit", "scene", "picture", "cache")
    main = max(doing, key=lambda reading: ranks.index(reading.source))
    listed = [action for reading in doing for action in reading.actions]
    # Every other change switches the lamp on.
    actions = tuple(sorted(listed, key=lambda action: action == do.Switch(on=False)))
    is_new = any(reading.opens or not reading.adjusts for reading in doing)
    is_either = main.is_either and not any(isinstance(a, do.Switch | do.Later) for a in actions)
    return replace(main, actions=actions, adjusts=not is_new, is_either=is_either)


def _taken_back(last: do.Revise) -> Reading:
    whole = do.Revise((), last.base, CompiledProgram(last.base), "Taken back.")
    return Reading((whole,), source="edit", adjusts=True)


def _as_meant(order: Paint | kinds.ReplaceColor, lamp: Lamp) -> Order:
    """ "Make it blue" recolours a scene or a picture, and replaces a plain light."""
    steps = lamp.program.steps
    command = steps[0].command
    is_still = isinstance(command, Pattern) and command.name in ("solid", "gradient")
    is_plain = (
        len(steps) == 1 and (is_still or command.type == "gradient") and not lamp.program.overlay
    )
    if isinstance(order, kinds.ReplaceColor):
        is_solid = is_plain and not (isinstance(command, Pattern) and command.params.color2)
        return Paint((order.new,), of_showing=True) if is_solid and not order.both_ways else order
    is_light = order.colors[0].is_white or order.colors[0].color == "#000000"
    if not (order.of_showing and lamp.on) or is_plain:
        return order
    if is_light and len(order.colors) == 1 and lamp.program.steps[0].command.type != "render":
        return order
    return kinds.Recolor(order.colors)


def _is_moving(lamp: Lamp, now_ms: float) -> bool:
    has_steps = lamp.playback is not None and math.isfinite(lamp.playback.step_ends_ms)
    is_animated = math.isfinite(lamp.picture.next_change_ms(now_ms)) or bool(lamp.program.overlay)
    return lamp.on and lamp.frozen_ms is None and (has_steps or is_animated)


def _instead(edit: Edit, situation: Situation) -> Reading | None:
    """What serves the same wish, where the edit itself has nothing to work on."""
    is_moving = _is_moving(situation.moment.lamp, situation.moment.now_ms)
    match edit:
        case kinds.Undecorate("flash") if is_moving:
            return Reading((do.Hold(frozen=True),), source="edit", adjusts=True)
        case kinds.Undecorate() if not is_moving:
            return Reading(remark="It is steady already.", adjusts=True)
        case kinds.Adjust(steps, "energy") if not is_moving:
            return Reading((do.ScaleBrightness(do.DIMMER**-steps),), source="edit", adjusts=True)
    return None


def _relevelled(last: do.Action, before: int, now: int, act: Act) -> do.Action:
    if act.name == "overshot":
        return do.SetBrightness(round((before + now) / 2))
    if isinstance(last, do.ShiftBrightness):
        return do.ShiftBrightness(round(last.points * act.steps) or last.points)
    factor = (
        last.factor
        if isinstance(last, do.ScaleBrightness)
        else do.DIMMER ** (1 if now < before else -1)
    )
    return do.ScaleBrightness(factor**act.steps)


def _description(lamp: Lamp) -> str:
    what = f"{lamp.program.name or 'a program with no name'} at {lamp.brightness}%"
    if not lamp.on:
        return f"The lamp is off; it will come back to {what}."
    return f"This is {what}{'' if lamp.frozen_ms is None else ', paused'}."


def _listing(names: Sequence[str]) -> str:
    if not names:
        return 'No scenes are saved; say "save this as" and a name.'
    more = f", and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    return f"Saved scenes: {', '.join(names[:_MOST_LISTED])}{more}."
