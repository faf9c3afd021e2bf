"""Writes a frame as a message of the lamp protocol."""

from lampd.light.frame import LED_COUNT, Frame, to_bytes

_LEDS = ",".join(f'{{"id":{led},"color":"#%s"}}' for led in range(LED_COUNT))


def leds_message(kind: str, frame: Frame) -> str:
    return rgb_message(kind, to_bytes(frame).tobytes())


def rgb_message(kind: str, rgb: bytes) -> str:
    leds = _LEDS % tuple(rgb.hex(" ", 3).split())
    return f'{{"type":"{kind}","leds":[{leds}]}}'
