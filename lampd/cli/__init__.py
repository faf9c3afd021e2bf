"""The ``lampd`` command. Each subcommand's module is imported only when it runs."""

import importlib
import json
import os
import sys
from collections.abc import Sequence

from lampd.cli.arguments import build_parser
from lampd.cli.logs import as_error, set_up_logs
from lampd.cli.terminal import escape_all_output
from lampd.errors import LampError


def main(argv: Sequence[str] | None = None) -> int:
    escape_all_output()
    args = build_parser().parse_args(argv)
    set_up_logs()
    # Our matrices are small, and OpenBLAS's idle threads spin on the cores that Whisper needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    module, function = args.handler.rsplit(".", 1)
    try:
        getattr(importlib.import_module(f"lampd.cli.{module}"), function)(args)
        sys.stdout.flush()
    except LampError as error:
        if getattr(args, "json", False):
            print(json.dumps({"success": False, "error": str(error)}))
        print(as_error(f"lampd: {error}"), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    # This happens under `head`. Without the next line, Python would complain again as it exits.
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return 0
