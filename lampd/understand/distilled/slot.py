"""Finds the file of one distilled model, and loads it again when it changes."""

import threading
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lampd.errors import BadInput
from lampd.understand.distilled.model import LoadedClassifier, read_model


class ClassifierRole(NamedTuple):
    name: str
    classes: tuple[str, str]
    """The two classes in alphabetical order, as training puts them."""

    @property
    def file_name(self) -> str:
        return f"{self.name}-classifier.json"

    def fits(self, classes: Sequence[str]) -> bool:
        return sorted(name.upper() for name in classes) == list(self.classes)


INTENT = ClassifierRole("intent", ("FOLLOWUP", "NEW"))
TALK = ClassifierRole("talk", ("LAMP", "OTHER"))
ROLES = {role.name: role for role in (INTENT, TALK)}


class ModelSlot:
    def __init__(
        self, role: ClassifierRole, folders: Sequence[Path], configured: Path | None = None
    ) -> None:
        """Uses the first file that exists, even if it is broken. `configured` comes first."""
        self.role = role
        self.configured = configured
        self._places = [*filter(None, [configured]), *(f / role.file_name for f in folders)]
        self.loaded: LoadedClassifier | None = None
        self.problem = f"There is no {role.file_name}."
        """Why nothing is loaded."""
        self._version: object = None
        self._lock = threading.Lock()
        self.refresh()

    def refresh(self) -> None:
        """Reloads the file if it has changed.

        That takes milliseconds, and the check microseconds.
        """
        with self._lock:
            path, version = self._find()
            if version == self._version:
                return
            self._version = version
            try:
                self.loaded = self._read(path)
            except BadInput as error:
                self.loaded, self.problem = None, str(error)

    def _find(self) -> tuple[Path | None, object]:
        for path in self._places:
            try:
                found = path.stat()
            except OSError:
                continue
            return path, (path, found.st_ino, found.st_size, found.st_ctime_ns)
        return None, None

    def _read(self, path: Path | None) -> LoadedClassifier:
        if path is None:
            raise BadInput(f"There is no {self.role.file_name}.")
        loaded = read_model(path)
        if not self.role.fits(loaded.model.classes):
            wanted = " and ".join(self.role.classes)
            raise BadInput(f"The model {path} is for another task: classes must be {wanted}.")
        return loaded
