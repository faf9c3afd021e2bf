"""Programs at the limits, in each of the shapes that cost the lamp differently."""

from tests.support.programs import pattern, render, solid, step


def color(number):
    """A different bright colour for each number."""
    return f"#{(number * 2654435761) & 0xFFFFFF | 0x202020:06x}"


def program(command_of, steps=1000, duration=1, **rest):
    listed = [step(f"s{number}", command_of(number), duration) for number in range(steps)]
    return {"name": "Large", "steps": listed, **rest}


def pixel(number):
    return {"type": "pixel", "x": number % 10, "y": number // 10 % 14, "color": color(number)}


def led(number):
    return {"type": "led", "id": number % 172, "color": color(number)}


def moving(move, *elements, **staging):
    return render(*elements) | {"movement": {"name": move}, **staging}


def text(number):
    return {"type": "text", "content": f"{number} HELLO THERE", "y": number % 9}


COMMANDS = {
    "heart over fireworks": lambda n: moving(
        "spin", {"type": "heart"}, backdrop=pattern("fireworks")
    ),
    "fire": lambda n: pattern("fire", speed=1000 + n),
    "colours": lambda n: solid(color(n)),
    "pixels": lambda n: render(pixel(n)),
    "shaking pixels": lambda n: moving("shake", pixel(n)),
    "heart on a fill": lambda n: moving("spin", {"type": "fill"}, {"type": "heart"}),
    "trail": lambda n: moving("spin", {"type": "heart", "color": color(n)}),
    "sparkles": lambda n: pattern("sparkle", color=color(n)),
    "marks on fire": lambda n: led(n) if n % 500 else pattern("fire"),
    "marks on sparkle": lambda n: led(n) if n % 7 else pattern("sparkle", speed=3),
    "texts": lambda n: render(text(n)),
    "fire and stop": lambda n: {"type": "stop"} if n % 2 else pattern("fire"),
}
