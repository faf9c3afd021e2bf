"""Builds the parts from the settings and the files under models/."""

import contextlib
import functools
import logging
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from lampd.daemon.composer import Composer
from lampd.daemon.history import History
from lampd.daemon.pipeline import Pipeline
from lampd.daemon.player import Player
from lampd.daemon.state_saver import StateSaver
from lampd.errors import Unavailable
from lampd.files import MODELS
from lampd.inference.embeddings import Embedder, EmbeddingWeights
from lampd.inference.ollama import ModelRoles, Ollama
from lampd.inference.prompts import read_prompt
from lampd.lamp.resolver import Resolver
from lampd.looks.describe import LookReader
from lampd.looks.model.forms import ModelForms
from lampd.looks.model.generator import Generator
from lampd.looks.pictures import Pictures
from lampd.looks.scenes import Scenes
from lampd.looks.search import LookSearch
from lampd.settings import Settings
from lampd.speech.hailo.fallback import NpuThenCpu
from lampd.speech.hailo.files import NpuCatalogue
from lampd.speech.hailo.npu import NoNpu, Npu
from lampd.speech.hailo.on_demand import NpuOnDemand
from lampd.speech.self_test import SelfTest
from lampd.speech.transcriber import Transcriber
from lampd.speech.voice import Voice
from lampd.speech.voice.piper import PiperVoice
from lampd.speech.voice.wyoming import WyomingVoice
from lampd.speech.whisper.weights import WhisperWeights
from lampd.speech.wyoming import WyomingClient
from lampd.understand.distilled.slot import INTENT, TALK, ClassifierRole, ModelSlot
from lampd.understand.intent.classifier import Classifier
from lampd.understand.intent.heuristic import IntentRules
from lampd.understand.intent.quick_tiers import QuickTiers
from lampd.understand.parser import Parser, ParserWeights
from lampd.understand.understander import Understander

if TYPE_CHECKING:
    from lampd.speech.whisper.cpu import CpuWhisper

log = logging.getLogger(__name__)

SPEECH_SELF_TEST = SelfTest(MODELS / "sounds" / "speech-self-test.ogg")


def prompt_folders(settings: Settings) -> list[Path]:
    ours = MODELS / "prompts"
    return [settings.prompt_dir, ours] if settings.prompt_dir else [ours]


@functools.cache
def build_scenes() -> Scenes:
    return Scenes(MODELS / "scenes")


@functools.cache
def build_pictures() -> Pictures:
    return Pictures(MODELS / "pictures")


def configured_model(role: ClassifierRole, settings: Settings) -> Path | None:
    return settings.intent_classifier if role is INTENT else settings.talk_classifier


def build_slot(role: ClassifierRole, settings: Settings | None = None) -> ModelSlot:
    if settings is None:
        return ModelSlot(role, [MODELS / "trained"])
    return ModelSlot(
        role, [settings.state_dir, MODELS / "trained"], configured_model(role, settings)
    )


def build_composer(settings: Settings | None = None, scenes: Scenes | None = None) -> Composer:
    """Builds a composer that knows the exact table and names. The models are added as they load."""
    try:
        pictures = build_pictures()
    except Unavailable:  # the daemon reports it
        pictures = None
    understander = Understander(MODELS / "wording" / "exact.txt")
    looks = LookReader(MODELS / "wording", scenes or build_scenes(), pictures)
    looks.is_command = understander.is_command
    resolver = Resolver(
        looks,
        lamp_name=settings.name if settings else None,
        commands_only=settings is not None and settings.generator == "always",
    )
    return Composer(understander, resolver, build_slot(TALK, settings))


def embedding_weights(settings: Settings) -> EmbeddingWeights:
    return EmbeddingWeights(settings.embedding_model, settings.cache_dir)


def build_search(weights: EmbeddingWeights, composer: Composer, *, threads: int = 1) -> LookSearch:
    """Builds the search by meaning from weights that are already fetched.

    The first time, this blocks for some seconds.
    """
    looks = composer.looks
    return LookSearch(Embedder(weights, threads=threads), looks.scenes, looks.pictures)


def load_models_if_there(settings: Settings, composer: Composer) -> None:
    """Adds the parser and the search by meaning, as far as their weights are there.

    This is for commands that run with no daemon, which download nothing.
    """
    if (parser_weights := ParserWeights(settings.cache_dir)).are_downloaded():
        parser_weights.fetch()  # it only joins our adapters to what is there
        composer.understander.parser = Parser(parser_weights)
    if (weights := embedding_weights(settings)).are_ready():
        composer.looks.search = build_search(weights, composer)


def build_rules() -> IntentRules:
    return IntentRules(MODELS / "wording" / "intent-rules.toml")


def build_quick_tiers(settings: Settings | None = None) -> QuickTiers:
    mode = settings.classifier_mode if settings else "hybrid"
    return QuickTiers(
        None if mode == "llm" else build_rules(),
        build_slot(INTENT, settings) if mode == "hybrid" else None,
    )


def build_ollama(settings: Settings) -> Ollama:
    roles = ModelRoles(
        lamp=settings.lamp_model,
        classifier=settings.classifier_model,
        lamp_idle_s=settings.model_idle_s,
        classifier_idle_s=settings.classifier_idle_s,
    )
    return Ollama(settings.ollama_url, roles)


def build_classifier(settings: Settings, ollama: Ollama, *, asks_model: bool = True) -> Classifier:
    return Classifier(
        mode=settings.classifier_mode if asks_model else "heuristic",
        quick=build_quick_tiers(settings),
        ollama=ollama,
        prompt=read_prompt(prompt_folders(settings), "classifier-prompt.txt"),
        timeout_ms=settings.classifier_timeout_ms,
    )


def build_pipeline(
    settings: Settings,
    ollama: Ollama,
    history: History | None = None,
    player: Player | None = None,
    saver: StateSaver | None = None,
) -> Pipeline:
    composer, generator = build_composer(settings), None
    if settings.uses_lamp_model:
        generator = Generator(
            ollama,
            ModelForms(prompt_folders(settings), settings.model_form, composer.looks.pictures),
            timeout_s=settings.model_timeout_s,
        )
    classifier = build_classifier(settings, ollama)
    return Pipeline(composer, classifier, generator, history or History(), player, saver)


def whisper_weights(settings: Settings) -> WhisperWeights:
    """Raises `Unavailable` when the settings ask for no Whisper on this machine."""
    if settings.speech in ("none", "wyoming"):
        raise Unavailable(
            "Speech is switched off." if settings.speech == "none" else "Speech is a server's job.",
            "Set LAMPD_SPEECH=auto to run Whisper here.",
        )
    return WhisperWeights.for_the_lamp(settings.whisper_model, settings.cache_dir)


def build_transcriber(settings: Settings, folder: Path | None = None) -> "CpuWhisper":
    """Loads Whisper on the CPU from weights that are already fetched. This blocks."""
    from lampd.speech.whisper.cpu import CpuWhisper, NoiseGate

    gate = NoiseGate(
        max_no_speech=settings.max_no_speech, min_log_probability=settings.min_log_probability
    )
    return CpuWhisper(folder or whisper_weights(settings).folder, gate)


def build_npu(settings: Settings, cpu: "CpuWhisper | None" = None) -> Npu:
    """Builds an `Npu` that has not yet looked for its board. Close it after use.

    It shares the weights of `cpu`, or else loads them when it first opens a mode.
    """
    return Npu(
        NpuCatalogue(
            whisper_model=settings.whisper_model,
            mode=settings.hailo_mode,
            cache=settings.cache_dir,
            mirror=settings.hailo_mirror,
        ),
        cpu=functools.cache(lambda: cpu or build_transcriber(settings)),
        self_test=SPEECH_SELF_TEST,
        deadline_s=settings.hailo_timeout_s,
    )


def build_wyoming(settings: Settings) -> WyomingClient:
    return WyomingClient(settings.wyoming_url, timeout_s=settings.wyoming_timeout_s)


def build_voice(settings: Settings) -> Voice | None:
    if settings.voice and "://" in settings.voice:
        return WyomingVoice(settings.voice, timeout_s=settings.wyoming_timeout_s)
    return PiperVoice(settings.voice, settings.cache_dir) if settings.voice else None


@contextlib.contextmanager
def open_transcriber(settings: Settings) -> Iterator[Transcriber]:
    """Opens the configured speech back end, for commands that run with no daemon.

    It fetches any files that are missing.
    """
    if settings.speech == "wyoming":
        yield build_wyoming(settings)
        return
    weights, stopgap = whisper_weights(settings), None
    try:
        weights.fetch()
    except Unavailable as failure:
        if not (stopgap := weights.stopgap()):
            raise
        log.warning("%s An earlier copy is used.", failure.cause)
    cpu = build_transcriber(settings, stopgap)
    with contextlib.closing(build_npu(settings, cpu)) as npu:
        on_demand = NpuOnDemand(npu)
        if settings.uses_npu:
            try:
                on_demand.open()
            except Unavailable as failure:
                if settings.speech == "hailo":
                    raise
                if not isinstance(failure, NoNpu):
                    log.warning("%s Whisper runs on the CPU.", failure.cause)
        yield NpuThenCpu(on_demand, cpu)
