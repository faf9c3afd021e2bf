"""Reads and fills in prompts, which are text files that an owner may replace."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from lampd.errors import BadInput


@dataclass(frozen=True)
class Prompt:
    text: str

    def fill(self, **values: str) -> str:
        """Replace each ``{name}`` in one pass, so braces in JSON or in a request stay text."""
        return re.sub(r"\{(\w+)\}", lambda match: values.get(match[1], match[0]), self.text)


def read_prompt(folders: Sequence[Path], name: str, needs: Sequence[str] = ()) -> Prompt:
    """Read `name` from the first folder that has it."""
    path = next(
        (folder / name for folder in folders if (folder / name).exists()), folders[-1] / name
    )
    try:
        text = path.read_text(encoding="utf-8-sig").strip()
    except (OSError, UnicodeError) as error:
        raise BadInput(f"Cannot read {path} as UTF-8 text: {error}") from error
    for placeholder in needs:
        if f"{{{placeholder}}}" not in text:
            raise BadInput(f"{path} must contain {{{placeholder}}}.")
    return Prompt(text)
