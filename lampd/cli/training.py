"""``lampd train`` trains a distilled classifier, and ``lampd eval`` measures one."""

import contextlib
from argparse import Namespace
from pathlib import Path

from lampd.cli.common import present, refuse_overwriting, settings_for
from lampd.cli.history import opened_journal
from lampd.daemon.assembly import build_slot, configured_model
from lampd.errors import BadInput, LampError, Unavailable
from lampd.files import MODELS, write_whole
from lampd.settings import Settings
from lampd.training.corpus import CorpusLine, labels_of, read_corpus, with_one_spelling
from lampd.training.merging import extracted, key_of
from lampd.training.scoring import evaluated
from lampd.understand.distilled.model import DistilledModel, LoadedClassifier, read_model
from lampd.understand.distilled.slot import INTENT, ROLES, ClassifierRole


def _own_test_set(role: ClassifierRole) -> Path:
    return MODELS / "corpus" / f"{role.name}-test.jsonl"


def _role_of(classes: tuple[str, ...] | list[str]) -> ClassifierRole | None:
    return next((role for role in ROLES.values() if role.fits(classes)), None)


def _corrections(settings: Settings) -> list[CorpusLine]:
    """Returns the owner's corrections.

    They come from the journal and, for requests that have left it, from the model in use.
    """
    with opened_journal(settings) as journal:
        said = extracted(journal)
    known, loaded = set(map(key_of, said)), build_slot(INTENT, settings).loaded
    learnt = loaded.model.corrections.items() if loaded else ()
    earlier = (CorpusLine(text=text, label=label, corrected=True) for text, label in learnt)
    return [line for line in earlier if key_of(line) not in known] + [
        line for line in said if line.corrected
    ]


def _lines_to_learn(args: Namespace, settings: Settings) -> list[CorpusLine]:
    given = read_corpus(*args.corpus) if args.corpus else []
    if given and not args.with_own:
        return given
    role = _role_of(labels_of(given)) or ROLES[args.role]
    lines = read_corpus(*sorted((MODELS / "corpus" / role.name).glob("*.jsonl"))) + given
    if role is INTENT:
        lines += _corrections(settings)
    last_word = {key_of(line): line for line in lines if line.corrected}
    return with_one_spelling([line for line in lines if last_word.get(key_of(line), line) is line])


def _classifier_in_use(role: ClassifierRole, settings: Settings) -> LoadedClassifier:
    slot = build_slot(role, settings)
    if slot.loaded is None:
        raise BadInput(slot.problem)
    return slot.loaded


def _where_it_is_used(role: ClassifierRole, settings: Settings) -> list[Path]:
    places = (configured_model(role, settings), settings.state_dir / role.file_name)
    return [place for place in places if place]


def _model_to_replace(
    out: Path, role: ClassifierRole | None, settings: Settings
) -> DistilledModel | None:
    """Returns the model that writing to `out` would replace.

    A broken model that is in use counts as none, since it is no loss.
    """
    is_in_use = role and out.resolve() in map(Path.resolve, _where_it_is_used(role, settings))
    if role and is_in_use:
        with contextlib.suppress(BadInput):
            return (read_model(out) if out.exists() else _classifier_in_use(role, settings)).model
    elif out.is_file() and out.stat().st_size:
        try:
            return read_model(out).model
        except BadInput as error:
            raise BadInput(
                f"{out} is there, and is no model. To replace it, add --force."
            ) from error
    return None


def train(args: Namespace) -> None:
    settings = settings_for(args)
    refuse_overwriting(args.out, *(args.corpus or ()), args.test)
    lines = _lines_to_learn(args, settings)
    role = _role_of(labels_of(lines))
    if args.out is None and role is None and len(labels_of(lines)) == 2:
        raise BadInput("The lamp has no use for these labels. Name a file with --out.")
    test_file = args.test or (role and _own_test_set(role))
    test = read_corpus(test_file) if test_file else None
    try:
        from lampd.training import distillation
    except ImportError as error:
        raise Unavailable(
            "Training needs scikit-learn.", "Run `make trainer`, or `pip install 'lampd[train]'`."
        ) from error

    model, held_out, folds, by_group = distillation.train(lines)
    out = args.out or _where_it_is_used(role or INTENT, settings)[0]
    accuracy = evaluated(model, test).accuracy if test else None
    before = None
    if current := None if args.force else _model_to_replace(out, role, settings):
        if {name.casefold() for name in current.classes} != {c.casefold() for c in model.classes}:
            raise BadInput(f"{out} is a model for other labels. To replace it, add --force.")
        before = evaluated(current, test).accuracy if test else None
    if accuracy is not None and before is not None and accuracy < before:
        raise LampError(
            f"The new model gets {accuracy:.2%} of {test_file} right, and the current one "
            f"{before:.2%}, so that one stays. To replace it all the same, add --force."
        )
    write_whole(out, [model.model_dump_json(exclude_defaults=True), "\n"])
    corrections = sum(line.corrected for line in lines)
    present(
        args,
        {
            "cv_accuracy": held_out.accuracy,
            "f1": held_out.f1,
            "unsure": held_out.unsure,
            "sure_accuracy": held_out.sure_accuracy,
            "thresholds": dict(zip(model.classes, model.thresholds, strict=True)),
            "folds": folds,
            "by_group": by_group,
            "lines": len(lines),
            "corrections": corrections,
            "test_accuracy": accuracy,
            "out": str(out),
        },
        f"Learnt from {len(lines)} lines; corrections among them: {corrections}.",
        f"In {folds}-fold cross-validation{' by group' * by_group}: {held_out}.",
        *([] if accuracy is None else [f"On {test_file}: {accuracy:.1%} right."]),
        f"Wrote {out}.",
    )


def evaluate(args: Namespace) -> None:
    loaded = (
        read_model(args.model)
        if args.model
        else _classifier_in_use(ROLES[args.role], settings_for(args))
    )
    role = _role_of(loaded.model.classes)
    if not (corpus := args.corpus or (role and _own_test_set(role))):
        raise BadInput("lampd has no test set for this model's labels. Name one with --corpus.")
    scores = evaluated(loaded.model, read_corpus(corpus))
    predictions = [{"label": label, "confidence": p} for label, p, _ in scores.predictions]
    present(
        args,
        scores._asdict() | {"predictions": predictions, "model_hash": loaded.digest},
        f"{loaded.path} ({loaded.digest}) on the {len(predictions)} lines of {corpus}:",
        f"{scores}.",
    )
