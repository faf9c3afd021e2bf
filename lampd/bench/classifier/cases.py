"""Reads the labelled turns, and the prompts that a language model is tried with."""

from collections.abc import Sequence
from typing import NamedTuple

from lampd.daemon.assembly import prompt_folders
from lampd.files import BENCHMARKS
from lampd.inference.conversation import Conversation, ConversationTurn
from lampd.inference.prompts import Prompt, read_prompt
from lampd.settings import Settings
from lampd.training.corpus import read_corpus
from lampd.understand.intent.decision import Intent

FOLDER = BENCHMARKS / "classifier"
PHASES = ("single", "flows", "chains", "subtle")
_QUICK_PER_LABEL = 2


class ClassifierCase(NamedTuple):
    text: str
    label: Intent
    after: tuple[str, ...]
    """All that was said before it."""
    phase: str

    @property
    def conversation(self) -> Conversation:
        return Conversation(tuple(map(ConversationTurn, self.after)))


def read_cases(name: str) -> list[ClassifierCase]:
    lines = read_corpus(FOLDER / f"{name}.jsonl")
    return [ClassifierCase(line.text, Intent(str(line.label)), line.after, name) for line in lines]


def all_cases(*, quick: bool = False) -> list[ClassifierCase]:
    phases = map(read_cases, PHASES)
    return [case for cases in phases for case in (_quick_sample(cases) if quick else cases)]


def _quick_sample(cases: Sequence[ClassifierCase]) -> list[ClassifierCase]:
    """Picks the same number of cases of each label, spread over the whole phase."""
    few = []
    for intent in Intent:
        alike = [case for case in cases if case.label is intent]
        few += alike[:: len(alike) // _QUICK_PER_LABEL][:_QUICK_PER_LABEL]
    return few


def read_prompts(settings: Settings) -> dict[str, Prompt]:
    """Returns the prompts by name. `fewshot` is the daemon's own."""
    fewshot = read_prompt(prompt_folders(settings), "classifier-prompt.txt")
    return {"fewshot": fewshot} | {
        name: Prompt(read_prompt([FOLDER / "prompts"], f"{name}.txt").fill(fewshot=fewshot.text))
        for name in ("definition", "minimal", "fewshot_extended")
    }
