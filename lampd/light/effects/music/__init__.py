"""Lists the effects that follow music. Each is a pure function of a time and a `Sound`."""

from lampd.light.effects.music import dances, displays
from lampd.light.effects.music.effect import MusicEffect

# A table reads better than one argument to a line.
# fmt: off
MUSIC_EFFECTS: dict[str, MusicEffect] = {
    "music_bars": MusicEffect(
        displays.bars, ("#06061c", "#00e65a", "#ffdc00", "#ff2832"),
        "spectrum bars with falling peaks", backdrop=True,
    ),
    "music_meter": MusicEffect(
        displays.meter, ("#040818", "#0a64ff", "#b428ff", "#ff2864", "#ffb428"),
        "a level meter with a falling peak", backdrop=True,
    ),
    "music_spectrogram": MusicEffect(
        displays.spectrogram, ("#08042c", "#5010a0", "#e02878", "#ff8c1e", "#fff0a0"),
        "the last seconds of the bands, rising",
    ),
    "music_tunnel": MusicEffect(
        displays.tunnel, ("#0a0424", "#ff1450", "#b428ff", "#148cff", "#28ffd2"),
        "beats flying outward, coloured by pitch", backdrop=True,
    ),
    "music_flower": MusicEffect(
        displays.flower, ("#04142c", "#5a14b4", "#ff2882", "#ffa028", "#fff5c8"),
        "a turning flower that the bands open",
    ),
    "music_ripples": MusicEffect(
        dances.ripples, ("#040c30", "#14c8ff", "#ff28a0", "#ffc828", "#8c46ff", "#28ff96"),
        "a ring spreading from each beat", backdrop=True,
    ),
    "music_fire": MusicEffect(
        dances.fire, ("#300200", "#a81400", "#ff4a00", "#ff9a0a", "#ffe27a"),
        "a fire that roars with the bass",
    ),
    "music_plasma": MusicEffect(
        dances.plasma, ("#1400b4", "#9c00e0", "#ff1478", "#ff7a14", "#ffdc46"),
        "melting colours, pushed by the bass",
    ),
    "music_colors": MusicEffect(
        dances.colors, ("#ff1464", "#ff8c0a", "#14dcb4", "#1450ff", "#aa1eff"),
        "the next colours at each beat",
    ),
    "music_sparks": MusicEffect(
        dances.sparks, ("#0c0428", "#8c28ff", "#ff64c8", "#64dcff", "#ffdc8c"),
        "glints on the treble, over a bass glow", backdrop=True,
    ),
}
# fmt: on
