"""Names the settings of a WLED device that spoil the light that lampd sends to it."""

import contextlib
from collections.abc import Iterator

from lampd.cli.doctor.finding import Finding, FindingState
from lampd.errors import Unavailable
from lampd.outputs.target import OutputTarget
from lampd.outputs.wiring import Wiring
from lampd.outputs.wled import Wled, WledInfo, WledState, WledSync

_DEFAULT_MA, _DEFAULT_COUNT, _DEFAULT_BRIGHTNESS = 850, 30, 128
# This is how WLED's own limiter reckons.
_WHITE_MA_AN_LED = 55
_FULL = 255
_LEAST_TIMEOUT_TENTHS = 10
_LEDS = "In WLED's Config > LED Preferences,"
_SYNC = "In WLED's Config > Sync Interfaces,"

_Fault = tuple[str, FindingState, str, str]
"""The finding's last name, its state, what is wrong, and the cure."""


def judge_wled(name: str, target: OutputTarget, wled: Wled, info: WledInfo) -> list[Finding]:
    # A PIN may lock the configuration. WLED's defaults are then the best guess.
    state, sync, has_ledmap = WledState(), WledSync(), False
    with contextlib.suppress(Unavailable):
        state = wled.state()
        has_ledmap = wled.has_ledmap(state.ledmap)
        sync = wled.sync()
    faults = (
        *_of_the_stream(target, state, sync),
        *_of_the_size(target, wled, info),
        *_of_the_map(target, info, sync, has_ledmap=has_ledmap),
        *_of_the_light(target, info, state, sync),
    )
    return [Finding(f"{name}.{kind}", how, detail, cure) for kind, how, detail, cure in faults]


def _of_the_stream(target: OutputTarget, state: WledState, sync: WledSync) -> Iterator[_Fault]:
    if not sync.is_receiving:
        yield "stream", "fault", "WLED takes no streams.", f'{_SYNC} tick "Receive UDP realtime".'
    elif state.live_override:
        cure = "End the override on WLED's page, or restart WLED."
        yield "stream", "fault", "WLED is overriding streams with its own effect.", cure
    elif 0 < sync.timeout_tenths < _LEAST_TIMEOUT_TENTHS:
        detail = f"WLED drops a still light after {sync.timeout_tenths * 100} ms."
        yield "stream", "warning", detail, f"{_SYNC} set the realtime timeout to 2500 ms."


def _of_the_size(target: OutputTarget, wled: Wled, info: WledInfo) -> Iterator[_Fault]:
    ours, theirs, shape = target.led_count, info.led_count, target.shape
    set_up = f"run `lampd setup leds {wled}`."
    if theirs < ours or theirs == _DEFAULT_COUNT:
        detail = f"WLED drives {theirs} LEDs{', its default' * (theirs == _DEFAULT_COUNT)}"
        if theirs == ours:
            cure = f"If there are more: {_LEDS} set the length to their number, then {set_up}"
            yield "count", "warning", f"{detail}.", cure
        else:
            cure = f"{_LEDS} set the length to the number of LEDs that you have, then {set_up}"
            yield "count", "warning", f"{detail}, but lampd sends {ours}.", cure
    elif info.is_matrix and not target.ledmap_file:
        if shape is None or (shape.width, shape.height) != (info.width, info.height):
            detail = (
                f"WLED is a matrix of {info.width}x{info.height}, but lampd sends {shape or ours}."
            )
            yield "count", "warning", detail, f"To take WLED's size, {set_up}"
    elif theirs > ours and not target.ledmap_file:
        detail = f"WLED drives {theirs} LEDs, and lampd lights only {ours}."
        yield "count", "warning", detail, f"To light them all, {set_up}"


def _of_the_map(
    target: OutputTarget, info: WledInfo, sync: WledSync, *, has_ledmap: bool
) -> Iterator[_Fault]:
    if not (has_ledmap or info.is_matrix):
        return
    theirs = "its ledmap.json" if has_ledmap else "its 2D configuration"
    options = ["ledmap"] * bool(target.ledmap_file) + [
        option
        for option in ("serpentine", "columns")
        if getattr(target.wiring, option) != getattr(Wiring, option)
    ]
    ours = " and ".join(options)
    if sync.applies_map and options:
        detail = f"The LEDs are put in order twice: by {ours} here, and by WLED with {theirs}."
        cure = f'Take {ours} out of the output\'s URL. Or: {_SYNC} untick "Respect LED Maps".'
        yield "map", "warning", detail, cure
    elif not sync.applies_map and not options:
        detail = f"WLED does not apply {theirs} to streams, and the output gives no wiring."
        yield "map", "warning", detail, f'{_SYNC} tick "Respect LED Maps".'


def _of_the_light(
    target: OutputTarget, info: WledInfo, state: WledState, sync: WledSync
) -> Iterator[_Fault]:
    white_ma = _WHITE_MA_AN_LED * max(info.led_count, target.led_count)
    if 0 < info.max_ma < white_ma:
        is_default = info.max_ma == _DEFAULT_MA  # any other is the owner's word on the supply
        detail = (
            f"WLED keeps to {info.max_ma} mA{', its default' * is_default}, "
            f"and dims whatever needs more. White needs {white_ma} mA."
        )
        cure = f"{_LEDS} set the maximum current to what the supply and its wires can carry."
        yield "current", "warning" if is_default else "ok", detail, cure
    if state.brightness < _FULL and not sync.forces_brightness:
        share = f"{round(100 * state.brightness / _FULL)}%"
        share = "half, its default" if state.brightness == _DEFAULT_BRIGHTNESS else share
        detail = f"WLED's own brightness dims all that lampd sends to {share}."
        yield "brightness", "warning", detail, f'{_SYNC} tick "Force max brightness".'
    if not sync.skips_gamma and target.levels.gamma != 1:
        cure = f'{_SYNC} tick "Disable realtime gamma correction", or add gamma=off to the URL.'
        yield "gamma", "warning", "Both WLED and lampd apply gamma, so dim light is lost.", cure
    if target.wiring.has_white and not info.takes_white:
        cure = "Take the w out of order in the output's URL."
        if info.has_white_leds:
            cure += f' Or: {_LEDS} set "Auto-calculate W channel from RGB" to None.'
        yield "white", "warning", "WLED drops the white channel, so white is dark.", cure
