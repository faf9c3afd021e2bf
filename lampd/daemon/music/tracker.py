"""Keeps the last few seconds of what the analyser finds, as the features that a frame takes."""

import numpy as np

from lampd.light.sound import BEATS_KEPT, LONG_AGO_S, ROW_S, SILENCE, Sound
from lampd.speech.audio.music.analyser import MusicAnalyser, MusicStep
from lampd.speech.audio.music.spectrum import STEP_S, STEP_SAMPLES
from lampd.speech.audio.samples import RATE_HZ, Samples

_STEPS_A_ROW = round(ROW_S / STEP_S)
_BEAT_RISES_S = 0.06
# The flash limit would hold a fourth beat back and make the next ones late, so it is left out.
_THREE_BEATS_S = 1.08


class SoundTracker:
    def __init__(self, after: Sound = SILENCE) -> None:
        """It counts on from `after`, so that the light does not jump when a stream begins."""
        self._analyser = MusicAnalyser()
        self._steps, self._presence = 0, 0.0
        self._spectra, self._levels = SILENCE.spectra.copy(), SILENCE.levels.copy()
        self._beats, self._travel_s = after.beats, after.travel_s
        self._beat_ages_s, self._strengths = [LONG_AGO_S] * BEATS_KEPT, [0.0] * BEATS_KEPT

    def hear(self, samples: Samples) -> None:
        for step in self._analyser.hear(samples):
            self._presence = step.presence
            self._travel_s += step.length_s * step.presence * step.level
            self._note_beats(step)
            self._note_levels(step)

    def sound(self) -> Sound:
        """Returns the features at the end of what has been heard."""
        return Sound(
            presence=1,
            spectra=self._spectra.copy(),
            levels=self._levels.copy(),
            ages_s=SILENCE.ages_s + (self._steps - 1) % _STEPS_A_ROW * STEP_S,
            beats=self._beats,
            beat_ages_s=np.array(self._beat_ages_s),
            beat_strengths=np.array(self._strengths),
            travel_s=self._travel_s,
        ).faded(self._presence)

    def _note_beats(self, step: MusicStep) -> None:
        self._beat_ages_s = [min(LONG_AGO_S, age_s + step.length_s) for age_s in self._beat_ages_s]
        if step.begins_beat and self._beat_ages_s[2] >= _THREE_BEATS_S:
            self._beats += 1
            self._beat_ages_s = [0.0, *self._beat_ages_s[:-1]]
            self._strengths = [0.0, *self._strengths[:-1]]
        if self._beat_ages_s[0] < _BEAT_RISES_S:
            self._strengths[0] = step.beat_strength

    def _note_levels(self, step: MusicStep) -> None:
        if self._steps % _STEPS_A_ROW == 0:
            self._spectra[1:], self._levels[1:] = self._spectra[:-1], self._levels[:-1]
            self._spectra[0], self._levels[0] = step.bands, step.level
        else:
            np.maximum(self._spectra[0], step.bands, out=self._spectra[0])
            self._levels[0] = max(self._levels[0], step.level)
        self._steps += 1


class Recording:
    """Gives the features of a recording as the daemon would have them if it were played aloud."""

    def __init__(self, samples: Samples) -> None:
        self._samples = samples
        self._tracker, self._heard = SoundTracker(), 0

    def sound_at(self, at_ms: float) -> Sound:
        """It is quickest when the times come in order. Past the end the light comes to rest."""
        due = min(int(at_ms * RATE_HZ / 1000), len(self._samples))
        due -= due % STEP_SAMPLES
        if due < self._heard:
            self._tracker, self._heard = SoundTracker(), 0
        self._tracker.hear(self._samples[self._heard : due])
        self._heard = due
        return self._tracker.sound().aged(at_ms / 1000 - due / RATE_HZ)
