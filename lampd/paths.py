"""Where lampd's own data files are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent

# A wheel carries models/ inside the package; a checkout has it beside.
MODELS = _PACKAGE / "models" if (_PACKAGE / "models").is_dir() else _PACKAGE.parent / "models"
BENCHMARKS = MODELS.with_name("benchmarks")
