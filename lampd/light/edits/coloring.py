"""Edits a program's colours."""

import functools
from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from lampd.light import palettes
from lampd.light.color import hex_of, rgb
from lampd.light.edits.draft import ColorSlot, Json, ProgramDraft, slots_of
from lampd.light.edits.kinds import STEP_FACTORS, NothingToChange, UnsupportedEdit
from lampd.light.frame import to_hex
from lampd.light.named_colors import MAX_KELVIN, NamedColor, kelvin_of, named_white, white
from lampd.light.oklab import Floats
from lampd.light.palettes import Hsv
from lampd.light.patterns import has_backdrop

# Warmth is stepped in mireds (a million over the kelvin), since equal steps of them look equal.
_MIREDS_A_STEP = 45
_WARMEST_KELVIN = 1800
_NEUTRAL_KELVIN = 4000
_SHARE_KEPT_PER_STEP = 0.66
_PLAIN_PATTERNS = ("solid", "breathing", "pulse")


def _change_colors(slots: Sequence[ColorSlot], change: Callable[[str], str]) -> None:
    changed = {color: change(color) for color in {slot.color for slot in slots}}
    for slot in slots:
        slot.put(changed[slot.color])


def _lit(slots: Sequence[ColorSlot]) -> list[ColorSlot]:
    black = {color for color in {slot.color for slot in slots} if Hsv.of(color).is_black}
    return [slot for slot in slots if slot.color not in black]


def warmth_direction(draft: ProgramDraft, named: NamedColor, steps: float) -> int:
    """Returns -1 if less of this colour makes a plain white cooler, 1 if warmer, and else 0.

    On a white light, "too yellow" asks for a cooler white and "too blue" for a warmer one.
    """
    is_white = [c.get("name") for c in draft.commands] == ["solid"] and kelvin_of(
        draft.slots()[0].color
    )
    ways = {"yellow": -1, "orange": -1, "blue": 1}
    return ways.get(named.name.lower(), 0) if is_white and steps < 0 else 0


def warm(draft: ProgramDraft, steps: float, kelvin_a_step: float | None = None) -> None:
    slots = draft.slots()
    kelvin = kelvin_of(slots[0].color) if len(slots) == 1 else None
    if kelvin is None:
        _change_colors(slots, lambda color: palettes.warmed(color, steps))
        return
    mireds = max(1, 1e6 / kelvin + steps * _MIREDS_A_STEP)
    wanted = round((kelvin - steps * kelvin_a_step if kelvin_a_step else 1e6 / mireds) / 50) * 50
    if wanted == kelvin:
        wanted += -50 if steps > 0 else 50
    wanted = min(MAX_KELVIN, max(_WARMEST_KELVIN, wanted))
    if wanted != kelvin:
        slots[0].put(white(wanted))
        if draft.commands[0].get("name") == "solid":
            draft.data["name"] = named_white(wanted).name


def saturate(draft: ProgramDraft, steps: float) -> None:
    _change_colors(
        draft.slots(), lambda c: palettes.saturated(c, STEP_FACTORS["saturation"] ** steps)
    )


def shade(draft: ProgramDraft, steps: float) -> None:
    _change_colors(draft.slots(), lambda c: palettes.shaded(c, STEP_FACTORS["level"] ** steps))


def add_color(draft: ProgramDraft, named: NamedColor, steps: float) -> None:
    share = 1 - _SHARE_KEPT_PER_STEP**steps

    @functools.cache
    def shifted(colors: tuple[str, ...]) -> dict[str, str]:
        # The colour nearest to the added one moves most of the way, so the added one shows.
        nearest = _nearest_among(colors)(named.color) if len(colors) > 1 else None
        return {
            color: palettes.toward(color, named.color, share**0.3 if color == nearest else share)
            for color in colors
        }

    for command in draft.commands:
        slots = _lit(list(slots_of(command)))
        changed = shifted(tuple(dict.fromkeys(slot.color for slot in slots)))
        for slot in slots:
            slot.put(changed[slot.color])


def _nearest_among(colors: Sequence[str]) -> Callable[[str], str]:
    """Returns a function that finds which of `colors` is nearest in hue to a given colour.

    It prefers bright colours.
    """

    def at_full_value(color: str) -> Floats:
        return rgb(Hsv.of(color)._replace(value=1).color)

    hues = np.array([at_full_value(color) for color in colors]).T.copy()
    dimness = np.array([400 * (1 - Hsv.of(color).value) for color in colors])

    def nearest(other: str) -> str:
        gaps = np.abs(hues - at_full_value(other)[:, None]).sum(axis=0) + dimness
        return colors[int(gaps.argmin())]

    return nearest


def reduce_color(draft: ProgramDraft, named: NamedColor, steps: float | None) -> None:
    """Reduces a colour by `steps`, or removes it altogether if `steps` is None."""
    share = 1 if steps is None else 1 - 0.5**steps
    slots = _lit(draft.slots())
    colors = {slot.color for slot in slots}
    matching = {color for color in colors if palettes.distance(color, named.color) < 1}
    if not matching:
        if steps is None:
            raise NothingToChange(f"There is no {named.name.lower()} in it.")
        _change_colors(slots, lambda color: _drained(color, named.color, share))
        return
    others = sorted(colors - matching)
    far = [color for color in others if palettes.distance(color, named.color) > 1.4] or others
    plain = "#ffb060" if Hsv.of(named.color).is_grey else white(_NEUTRAL_KELVIN)
    if not far and Hsv.of(named.color).hue < 0.2 and not Hsv.of(named.color).is_grey:
        plain = "#ffffff"
    heir_of = _nearest_among(far or [plain])
    _change_colors(slots, lambda c: palettes.toward(c, heir_of(c), share) if c in matching else c)
    if steps is None:
        brings_it_back = functools.cache(functools.partial(_blends_through, unwanted=named.color))
        for pattern in draft.patterns:
            _keep_out_of_blends(pattern["params"], brings_it_back)


def _keep_out_of_blends(params: Json, brings_it_back: Callable[[str, str], bool]) -> None:
    """Changes a pattern so that blending does not bring a removed colour back.

    For example, yellow blends into cyan through green. It also keeps a wave's two colours apart,
    since the wave would otherwise not show.
    """
    if params.get("color2", "") == params.get("color"):
        params["color2"] = palettes.companion(params["color"])
    palette = params.get("palette", [])
    for index in range(1, len(palette)):
        last = palette[index - 1]
        heirs = (color for color in palette[index:] if not brings_it_back(last, color))
        palette[index] = next(heirs, last)


def _blends_through(start: str, end: str, unwanted: str) -> bool:
    between = to_hex(palettes.blended([start, end], 33)[1:-1])
    return any(palettes.distance(color, unwanted) < 1 for color in between)


def _drained(color: str, unwanted: str, share: float) -> str:
    """Lowers the channels that make the unwanted colour, so purple with less red gets bluer."""
    own, channels = rgb(color), rgb(unwanted)
    if Hsv.of(unwanted).is_grey:
        return palettes.saturated(color, 1 + share)
    channels = (channels - channels.min()) / np.ptp(channels)
    return hex_of(own * (1 - 0.4 * share * channels))


def replace_color(
    draft: ProgramDraft, old: NamedColor, new: NamedColor, *, both_ways: bool
) -> None:
    def replaced(color: str) -> str:
        to_new, to_old = palettes.distance(color, old.color), palettes.distance(color, new.color)
        if both_ways and to_old < min(1, to_new):
            return _recolored_as(color, old.color)
        return _recolored_as(color, new.color) if to_new < 1 else color

    slots = draft.slots()
    if all(replaced(color) == color for color in {slot.color for slot in slots}):
        raise NothingToChange(f"There is no {old.name.lower()} in it.")
    _change_colors(slots, replaced)


def _recolored_as(color: str, target: str) -> str:
    is_plain = Hsv.of(color).is_grey or Hsv.of(target).is_black
    return target if is_plain else palettes.in_hue_of(color, target)


def swap_colors(draft: ProgramDraft) -> None:
    for command in draft.commands:
        slots = [slot for slot in slots_of(command) if slot.weight]
        lit = list(dict.fromkeys(slot.color for slot in slots if not slot.is_ground))
        if len(lit) < 2:
            lit = list(dict.fromkeys(slot.color for slot in slots))
        swapped = dict(zip(lit, reversed(lit), strict=True))
        for slot in slots:
            slot.put(swapped.get(slot.color, slot.color))
    if len({slot.color for slot in draft.slots()}) < 2:
        raise NothingToChange("There is only one colour.")


def recolor(draft: ProgramDraft, colors: Sequence[str]) -> None:
    plain = [c for c in draft.commands if c.get("name") in _PLAIN_PATTERNS]
    lit = [c for c in plain if not Hsv.of(c["params"]["color"]).is_black]
    distinct = dict.fromkeys(command["params"]["color"] for command in lit)
    shades = {shade: place for place, shade in enumerate(distinct)}
    if len(shades) < len(colors) and len(plain) == len(draft.commands):
        raise UnsupportedEdit
    for command in lit:  # steps that differed in colour must still differ
        turn, index = divmod(shades[command["params"]["color"]], len(colors))
        command["params"]["color"] = palettes.shaded(colors[index], 0.6 ** (turn % 3))
    for command in draft.commands:
        slots = list(slots_of(command))
        if not slots or command.get("name") in _PLAIN_PATTERNS:
            continue
        if command["type"] == "pattern":
            _recolor_pattern(command, colors)
        else:
            _recolor_figure([slot for slot in slots if not slot.is_ground] or slots, colors)


def _recolor_pattern(pattern: Json, colors: Sequence[str]) -> None:
    params = pattern["params"]
    if "palette" in params:
        backdrop = has_backdrop(pattern["name"])
        params["palette"] = palettes.repainted(params["palette"], colors, backdrop=backdrop)
        return
    params["color"] = colors[0]
    if "color2" in params:
        params["color2"] = colors[1] if len(colors) > 1 else palettes.companion(colors[0])
    elif "bgColor" in params:
        params["bgColor"] = (
            colors[1] if len(colors) > 1 else _as_ground(params["bgColor"], colors[0])
        )


def _as_ground(ground: str, color: str) -> str:
    return ground if Hsv.of(ground).is_grey else palettes.shaded(color, 0.25)


def _recolor_figure(slots: Sequence[ColorSlot], colors: Sequence[str]) -> None:
    lit = Counter[str]()
    for slot in slots:
        lit[slot.color] += 0 if Hsv.of(slot.color).is_black else slot.weight
    new = dict(zip(lit, palettes.tinted(list(lit), list(lit.values()), colors[0]), strict=True))
    kept = sorted((c for c in lit if new[c] == c), key=lambda c: -lit[c])
    new |= dict(zip(kept, colors[1:], strict=False))
    for slot in slots:
        slot.put(new[slot.color] if slot.weight else palettes.shaded(colors[0], 0.4))


def set_background(draft: ProgramDraft, color: str) -> None:
    for command in draft.commands:
        if command["type"] == "render":
            command.pop("backdrop", None)
            if not any(element["type"] == "fill" for element in command["elements"]):
                continue
        grounds = [slot for slot in slots_of(command) if slot.is_ground]
        if not grounds and "color2" in command.get("params", {}):
            grounds = [ColorSlot(command["params"], "color2")]
        if not grounds and len(command.get("params", {}).get("palette", ())) > 1:
            grounds = [ColorSlot(command["params"]["palette"], 0)]
        for slot in grounds:
            slot.put(color)
