"""``lampd transcribe`` turns recordings into text, with no daemon."""

from argparse import Namespace
from pathlib import Path

from lampd.cli.common import present, read_file, settings_for
from lampd.daemon.assembly import open_transcriber
from lampd.errors import BadInput
from lampd.speech.audio.samples import Samples
from lampd.speech.transcriber import utterance_in


def _utterance(path: Path) -> Samples:
    data = read_file(path)
    try:
        return utterance_in(data)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from error


def transcribe(args: Namespace) -> None:
    settings = settings_for(args)
    # The files are read first, so that a bad one is reported before any download.
    utterances = [_utterance(path) for path in args.files]
    with open_transcriber(settings) as transcriber:
        texts = [transcriber.transcribe(sound).text if len(sound) else "" for sound in utterances]
    results = [
        {"file": str(path), "transcript": text}
        for path, text in zip(args.files, texts, strict=True)
    ]
    line = "{transcript}" if len(results) == 1 else "{file}: {transcript}"
    present(args, results, *(line.format(**result) for result in results))
