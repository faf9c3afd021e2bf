"""``lampd render`` draws a program, or what a request would show, as a PNG or a GIF."""

import asyncio
import contextlib
import json
import math
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image

from lampd.cli.common import present, read_file, settings_for
from lampd.daemon.lamp_view import Viewer
from lampd.errors import BadInput, LampError
from lampd.lamp.state import Lamp
from lampd.lamp.timing.ticking import shifted
from lampd.lamp.timing.timers import Timers
from lampd.light.frame import BLACK
from lampd.light.picture import Picture
from lampd.light.preview import preview
from lampd.light.program import Program, read_program
from lampd.light.sample_sound import sample_sound
from lampd.light.scheduler import CompiledProgram
from lampd.light.sound import Sound
from lampd.light.values import MAX_NUMBER
from lampd.outputs.fitting import Fitter
from lampd.outputs.image import LampImage, ShapeImage, save_images
from lampd.outputs.ledmap import read_ledmap
from lampd.outputs.shape import Shape, read_size
from lampd.outputs.wiring import Wiring
from lampd.settings import Settings

if TYPE_CHECKING:
    from lampd.daemon.music.tracker import Recording

_GIF_FRAME_MS = 50
_MAX_GIF_S = 30
# A pulse is dark at 0 ms, and brightest at this time.
_PNG_AT_MS = 100
_MAX_SOUND_S = 20 * 60


def _from_file(path: Path) -> Program:
    data = read_file(path)
    try:
        return read_program(json.loads(data))
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from error
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path} is not valid JSON: {error}") from error


async def _from_words(
    settings: Settings, text: str, *, with_timers: bool
) -> tuple[Program, Timers]:
    from lampd.daemon.assembly import build_ollama, build_pipeline, load_models_if_there

    async with contextlib.aclosing(build_ollama(settings)) as ollama:
        pipeline = build_pipeline(settings, ollama)
        load_models_if_there(settings, pipeline.composer)
        before, _ = pipeline.player.now()
        entry = await pipeline.ask(text)
    if entry.source == "none":
        raise LampError(entry.reply.replace("lampd status", "lampd doctor"))  # no daemon runs
    lamp, now_ms = pipeline.player.now()
    timers = shifted(lamp.timers, -now_ms) if with_timers else Timers()
    if lamp.program is before.program and not timers.shown(0):
        raise BadInput("That request makes no program to draw.")
    return lamp.program, Timers(tuple(timers.shown(0)))


def _shape(args: Namespace) -> Shape | None:
    try:
        size = None if args.size is None else read_size(args.size)
    except ValueError as error:
        raise BadInput(f"--size must be {error}.") from None
    try:
        return read_ledmap(args.ledmap, size) if args.ledmap else size
    except BadInput as error:
        raise BadInput(f"Cannot draw: {error}.") from None


def _on_shape(
    shape: Shape, lamp: Lamp, times_ms: Sequence[float], sound_at: Callable[[float], Sound]
) -> Iterator[Image.Image]:
    """Draws the lamp as an output of that shape does."""
    viewer, fitter = Viewer(), Fitter(shape, Wiring())
    image = ShapeImage(fitter.has_led)
    for at_ms in times_ms:
        if not 0 <= at_ms <= MAX_NUMBER:
            raise BadInput(f"Times must be from 0 to {MAX_NUMBER:.0e} ms.")
        lamp = lamp.advanced(at_ms).announced()
        lamp = lamp.hearing(sound_at(at_ms), at_ms) if lamp.follows_music else lamp
        yield image.draw(fitter.cells(viewer.view(lamp, lamp.frame(at_ms), at_ms), at_ms))


def _recording(path: Path, from_ms: float) -> "Recording":
    from lampd.daemon.music.tracker import Recording
    from lampd.speech.audio.samples import RATE_HZ, decode_audio

    try:
        with path.open("rb") as file:
            samples = decode_audio(file, _MAX_SOUND_S)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from error
    except LampError as error:
        raise BadInput(f"{path}: {error}") from error
    if from_ms >= (length_ms := 1000 * len(samples) / RATE_HZ):
        raise BadInput(
            f"{path} ends at {length_ms:.0f} ms, so there is no sound at {from_ms:g} ms."
        )
    return Recording(samples)


def render(args: Namespace) -> None:
    kind = args.out.suffix.lower()
    if kind not in (".png", ".gif"):
        raise BadInput(f"--out must end in .png or .gif, and {args.out} does not.")
    if not 0 < args.seconds <= _MAX_GIF_S:
        raise BadInput(f"--seconds must be above 0 and at most {_MAX_GIF_S}.")
    if kind == ".png":
        times_ms = [_PNG_AT_MS if args.at_ms is None else args.at_ms]
    else:
        offsets_ms = range(0, math.ceil(args.seconds * 1000), _GIF_FRAME_MS)
        times_ms = [(args.at_ms or 0) + offset for offset in offsets_ms]
    sound_at = _recording(args.sound, times_ms[0]).sound_at if args.sound else sample_sound
    shape = _shape(args)
    if args.program:
        program, timers = _from_file(args.program), Timers()
    else:
        asked = _from_words(settings_for(args), args.say, with_timers=shape is not None)
        program, timers = asyncio.run(asked)

    images: Iterator[Image.Image]
    if shape:
        dark = Lamp(Picture(BLACK), program, timers=timers)
        images = _on_shape(shape, dark.playing(CompiledProgram(program), 0), times_ms, sound_at)
    else:
        images = map(LampImage().draw, preview(program, times_ms, sound_at))
    try:
        save_images(images, _GIF_FRAME_MS, args.out)
    except OSError as error:
        raise BadInput(f"Cannot write {args.out}: {error.strerror}.") from error
    result = {"out": str(args.out), "frames": len(times_ms), "program": program.to_dict()}
    is_unheard = args.sound and not program.follows_music
    note = (
        ". This program does not follow music, so the sound changed nothing." if is_unheard else ""
    )
    present(args, result, f"Wrote {args.out}{note}")
