"""Lists the animated effects. Each takes any palette and is a pure function of time.

An effect reads its palette in one of three ways: as a ramp from low to high, as a background
followed by the things on it, or as a set of equal colours. Given one colour, it derives shades.
"""

from lampd.light.effects import bands, flames, flows, night, skies, stage, waters, weather
from lampd.light.effects.effect import Effect

__all__ = ["EFFECTS", "Effect"]

# A table reads better than one argument to a line.
# fmt: off
EFFECTS: dict[str, Effect] = {
    # These read the palette as a ramp.
    "fire": Effect(
        flames.fire, ("#300200", "#a81400", "#ff4a00", "#ff9a0a", "#ffe27a"),
        2_000, 0.55, "flames licking upward, with sparks",
    ),
    "candle": Effect(
        flames.candle, ("#381000", "#a03c00", "#ff8410", "#ffc44d", "#fff4cf"),
        3_000, 0.5, "one swaying flame and its halo",
    ),
    "embers": Effect(
        flames.embers, ("#240200", "#8c0c00", "#e83400", "#ff7a0a", "#ffc04d"),
        5_000, 0.6, "a bed of coals, slowly breathing",
    ),
    "water": Effect(
        waters.water, ("#001858", "#0050b4", "#00a4dc", "#5ce8ec", "#e0fff8"),
        6_000, 0.5, "underwater, with rippling light from above",
    ),
    "surf": Effect(
        waters.surf, ("#00205c", "#0060b0", "#00b0c0", "#86ead8", "#ffffff"),
        5_000, 0.5, "waves rolling in and foaming",
    ),
    "ripples": Effect(
        waters.ripples, ("#001850", "#005cb8", "#28bcec", "#d8faff"),
        5_000, 0.4, "rings spreading from drops on a pond",
    ),
    "plasma": Effect(
        flows.plasma, ("#2400a0", "#9c00e0", "#ff1478", "#ff7a14", "#ffdc46"),
        9_000, 0.5, "bands of colour melting into each other",
    ),
    "lava": Effect(
        flows.lava, ("#38065c", "#ff1e28", "#ff6a00", "#ffc02a"),
        20_000, 0.5, "lava lamp blobs; first colour is the liquid",
    ),
    "clouds": Effect(
        skies.clouds, ("#1464e6", "#5ab0ff", "#c4dcf8", "#ffffff"),
        10_000, 0.45, "clouds drifting across the sky",
    ),
    "fog": Effect(
        skies.fog, ("#24344c", "#5a7490", "#a4b8c8", "#ecf0ec"),
        12_000, 0.5, "banks of mist sliding past",
    ),
    "forest": Effect(
        skies.forest, ("#02200a", "#0a5c14", "#3c9c14", "#b4d828", "#fff0a0"),
        6_000, 0.5, "dappled sunlight through swaying leaves",
    ),
    "swirl": Effect(
        flows.swirl, ("#0c0438", "#3c14a8", "#b428d0", "#ff82b4", "#fff0dc"),
        14_000, 0.5, "a turning spiral galaxy",
    ),
    "glow": Effect(
        flows.glow, ("#ff6a3c", "#ff9c46", "#ffcf8c"),
        16_000, 0.4, "a soft, slowly drifting blend",
    ),
    "horizon": Effect(
        skies.horizon, ("#1e1878", "#7a1e96", "#e6326e", "#ff6e28", "#ffb432"),
        12_000, 0.5, "a sky with low sun, colours top down",
    ),
    "heartbeat": Effect(
        flows.heartbeat, ("#28000a", "#90001e", "#ff1438", "#ff8c9c"),
        1_400, 0.5, "a heart beating lub-dub",
    ),
    "tunnel": Effect(
        flows.tunnel, ("#0a0430", "#3214b4", "#0a8cff", "#78ffec"),
        2_400, 0.5, "rings flowing outward",
    ),
    # These read the palette as a background, followed by the things on it.
    "aurora": Effect(
        night.aurora, ("#03082a", "#14ff78", "#00d2b4", "#6446ff", "#dc28c8"),
        9_000, 0.55, "curtains of northern lights", backdrop=True,
    ),
    "rain": Effect(
        weather.rain, ("#0a1a3c", "#4696ff", "#9cd2ff"),
        1_700, 0.5, "falling rain, splashing as it lands", backdrop=True,
    ),
    "snow": Effect(
        weather.snow, ("#0e1e50", "#ffffff", "#c8e0ff"),
        7_000, 0.5, "snowflakes drifting down", backdrop=True,
    ),
    "leaves": Effect(
        weather.leaves, ("#241204", "#ff6a0a", "#e6280a", "#ffb414"),
        8_000, 0.5, "tumbling leaves or petals", backdrop=True,
    ),
    "lightning": Effect(
        weather.lightning, ("#101646", "#8296ff", "#c8aaff"),
        4_000, 0.5, "storm cloud, rain and forked lightning", backdrop=True,
    ),
    "stars": Effect(
        night.stars, ("#080e38", "#ffffff", "#ffdca0", "#a0c4ff"),
        5_000, 0.5, "a night sky of twinkling stars", backdrop=True,
    ),
    "fireworks": Effect(
        night.fireworks, ("#0a0828", "#ff2846", "#ffb41e", "#28dcff", "#c846ff", "#46ff6e"),
        3_400, 0.5, "rockets rising and bursting", backdrop=True,
    ),
    "meteors": Effect(
        night.meteors, ("#0a0c34", "#5ab4ff", "#ffc06e", "#b48cff"),
        3_200, 0.5, "shooting stars with long tails", backdrop=True,
    ),
    "fireflies": Effect(
        night.fireflies, ("#02201a", "#d2ff28", "#ffd228"),
        5_500, 0.5, "fireflies glowing over a meadow", backdrop=True,
    ),
    "bubbles": Effect(
        waters.bubbles, ("#002c6e", "#78e6ff", "#d2faff", "#96b4ff"),
        7_000, 0.5, "bubbles wobbling upward", backdrop=True,
    ),
    "confetti": Effect(
        weather.confetti, ("#160a2c", "#ff2864", "#ffd200", "#14d2ff", "#3cf05a", "#be46ff"),
        5_000, 0.5, "bright scraps fluttering down", backdrop=True,
    ),
    "twinkle": Effect(
        night.twinkle, ("#200e04", "#ffb446", "#ffdc96", "#ff9628"),
        4_000, 0.5, "strings of twinkling fairy lights", backdrop=True,
    ),
    "code": Effect(
        stage.code, ("#001405", "#00ff46"),
        4_200, 0.55, "falling digital trails", backdrop=True,
    ),
    "equalizer": Effect(
        stage.equalizer, ("#0a0a22", "#00e65a", "#ffdc00", "#ff2832"),
        2_200, 0.5, "music bars bouncing to a beat", backdrop=True,
    ),
    "disco": Effect(
        stage.disco, ("#14042a", "#ff1490", "#14c8ff", "#ffc814", "#8c32ff", "#28ff78"),
        6_000, 0.5, "sweeping coloured spotlights", backdrop=True,
    ),
    "scanner": Effect(
        stage.scanner, ("#1c0204", "#ff140a"),
        3_200, 0.5, "a sweeping bar with a tail", backdrop=True,
    ),
    # These give every colour an equal part.
    "stripes": Effect(
        bands.stripes, ("#ff1420", "#fff4ec"),
        1_600, 0.5, "slanted bands moving, like a candy cane",
    ),
    "flag": Effect(
        bands.flag, ("#f01414", "#ff8200", "#ffe600", "#00b432", "#1450ff", "#8c14c8"),
        3_000, 0.5, "a rippling flag, bands top to bottom",
    ),
    "beacon": Effect(
        bands.beacon, ("#ff0a0a", "#0a3cff"),
        3_000, 0.5, "a rotating beam for each colour",
    ),
    "cycle": Effect(
        bands.cycle, ("#ff2828", "#ffa014", "#3cdc3c", "#14c8e6", "#3c46ff", "#dc32dc"),
        30_000, 0.5, "the whole lamp easing through the colours",
    ),
    # These play once.
    "fade": Effect(
        bands.fade, ("#ffc078", "#ff5a14", "#500a00"),
        60_000, 0.5, "one fade, first colour to last", once=True,
    ),
    "sunrise": Effect(
        skies.sunrise, ("#500200", "#c81e00", "#ff6408", "#ffaa3c", "#ffd896", "#fff0dc"),
        60_000, 0.5, "a wake-up dawn, deep red to daylight", once=True,
    ),
}
# fmt: on
