"""Writes a frame as a message of the lamp protocol."""

import re

from lampd.light.frame import LED_COUNT, Frame, to_bytes

# Every second piece is a colour. Joining them is quicker than formatting.
_PIECES = re.split("(%)", ",".join(f'{{"id":{led},"color":"#%"}}' for led in range(LED_COUNT)))


def leds_message(kind: str, frame: Frame) -> str:
    return rgb_message(kind, to_bytes(frame).tobytes())


def rgb_message(kind: str, rgb: bytes) -> str:
    pieces = _PIECES.copy()
    pieces[1::2] = rgb.hex(" ", 3).split()
    leds = "".join(pieces)
    return f'{{"type":"{kind}","leds":[{leds}]}}'
