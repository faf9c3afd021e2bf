"""Builds the parts from the settings and the files under models/."""

from pathlib import Path

from lampd.compose.commands import CommandReader
from lampd.compose.generator import Generator
from lampd.errors import Unavailable
from lampd.intent.classifier import Classifier
from lampd.intent.rules import Rules
from lampd.language.ollama import Ollama, Roles
from lampd.language.prompts import read_prompt
from lampd.paths import MODELS
from lampd.pipeline import Pipeline
from lampd.settings import Settings
from lampd.speech.transcriber import Transcriber
from lampd.speech.weights import WhisperWeights


def _prompt_folders(settings: Settings) -> list[Path]:
    return [settings.prompt_dir, MODELS] if settings.prompt_dir else [MODELS]


def build_commands() -> CommandReader:
    return CommandReader(MODELS / "commands.yaml", MODELS / "colors.yaml")


def build_rules() -> Rules:
    return Rules(MODELS / "intent-rules.toml")


def build_ollama(settings: Settings) -> Ollama:
    roles = Roles(
        lamp=settings.lamp_model,
        classifier=settings.classifier_model,
        lamp_idle_s=settings.model_idle_s,
        classifier_idle_s=settings.classifier_idle_s,
    )
    return Ollama(settings.ollama_url, roles)


def build_classifier(settings: Settings, ollama: Ollama) -> Classifier:
    return Classifier(
        mode=settings.classifier_mode,
        rules=build_rules(),
        ollama=ollama,
        prompt=read_prompt(_prompt_folders(settings), "classifier-prompt.txt"),
        timeout_ms=settings.classifier_timeout_ms,
    )


def build_pipeline(settings: Settings, ollama: Ollama) -> Pipeline:
    generator = None
    if settings.uses_lamp_model:
        generator = Generator(
            ollama,
            prompt_folders=_prompt_folders(settings),
            schema=MODELS / "program-schema.json",
            timeout_s=settings.model_timeout_s,
        )
    return Pipeline(build_commands(), build_classifier(settings, ollama), generator)


def whisper_weights(settings: Settings) -> WhisperWeights:
    """Raises `Unavailable` when the settings ask for no speech, or for another back end."""
    if settings.speech not in ("auto", "cpu"):
        cause = f"This version has no {settings.speech} speech back end."
        raise Unavailable(
            "Speech is switched off." if settings.speech == "none" else cause,
            "Set LAMPD_SPEECH=auto to run Whisper on the CPU.",
        )
    return WhisperWeights(settings.whisper_model, settings.cache_dir)


def build_transcriber(settings: Settings) -> Transcriber:
    """Needs the weights fetched. Blocks while they load."""
    from lampd.speech.cpu import CpuWhisper, Gate

    return CpuWhisper(
        whisper_weights(settings).folder,
        hint=read_prompt(_prompt_folders(settings), "speech-hint.txt").text,
        gate=Gate(
            max_no_speech=settings.max_no_speech, min_log_probability=settings.min_log_probability
        ),
    )
