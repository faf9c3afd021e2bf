"""``lampd bench`` runs the suites, and writes their results as text, JSON and HTML."""

import json
import signal
import sys
import tempfile
from argparse import Namespace
from pathlib import Path

from lampd.bench.html_report import as_html
from lampd.bench.machine import describe_machine
from lampd.bench.results import Results, read_earlier
from lampd.bench.runner import chosen_suites, run_suites
from lampd.bench.suite import Options
from lampd.bench.text_report import as_text
from lampd.cli.common import present, read_file, settings_for
from lampd.errors import BadInput
from lampd.files import write_whole

_FOLDER = Path("bench-results")


def bench(args: Namespace) -> None:
    # Bad arguments are refused now, before the minutes of measuring.
    suites = chosen_suites(args.suites)
    options = Options(
        settings=settings_for(args),
        clips=args.clips,
        models=tuple(dict.fromkeys(" ".join(args.models).replace(",", " ").split())),
        quick=args.quick,
    )
    earlier = args.compare and read_earlier(read_file(args.compare), str(args.compare))
    if args.out:
        _check_folder(args.out)
    results = Results(describe_machine() | {"sample": "quick" if args.quick else "full"}, earlier)
    # SIGTERM acts like Ctrl-C, so that `timeout` and `kill` leave no scratch files and no model
    # loaded.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        run_suites(suites, options, results.suites)
    finally:
        signal.signal(signal.SIGTERM, before)
        written = _write(results, args.out or _FOLDER)
        present(args, results.to_json(), as_text(results))
        sys.stdout.flush()
        print(f"\n{written}", file=sys.stderr)


def _check_folder(folder: Path) -> None:
    if folder.suffix.lower() in (".json", ".html") and not folder.is_dir():
        raise BadInput(f"--out takes the folder for both files, not a file such as {folder}.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise BadInput(f"Cannot write in the folder {folder}: {error.strerror}.") from error


def _write(results: Results, folder: Path) -> str:
    """Writes both files and says where they are.

    They are named by the time, so that no earlier run is overwritten.
    """
    figures, report = (
        folder / f"{results.started:%Y-%m-%d-%H%M%S}.{kind}" for kind in ("json", "html")
    )
    try:
        write_whole(figures, [json.dumps(results.to_json(), indent=2), "\n"])
        write_whole(report, as_html(results))
    except BadInput as failure:
        return f"{failure} Name another folder with --out."
    return f"Wrote {figures} and {report}"
