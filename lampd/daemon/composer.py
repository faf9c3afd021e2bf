"""Joins understanding to the resolver: words to a `Meaning`, and that to what the lamp will do."""

from dataclasses import dataclass

from lampd.lamp.resolver import Resolver
from lampd.looks.describe import LookReader
from lampd.understand.understander import Understander


@dataclass(frozen=True)
class Composer:
    understander: Understander
    resolver: Resolver

    @property
    def looks(self) -> LookReader:
        return self.resolver.looks
