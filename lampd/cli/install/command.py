"""``lampd install`` and ``lampd uninstall`` carry out a plan, or show it in a dry run."""

import sys
from argparse import Namespace

from lampd.cli.common import present
from lampd.cli.install.machine import changing
from lampd.cli.install.plan import Plan
from lampd.cli.install.program_copy import ProgramCopy
from lampd.cli.install.steps import install_plan, uninstall_plan
from lampd.files import SERVICE


def install(args: Namespace) -> None:
    _carry_out(args, install_plan(SERVICE, ProgramCopy.running()))


def uninstall(args: Namespace) -> None:
    _carry_out(args, uninstall_plan(SERVICE))


def _carry_out(args: Namespace, plan: Plan) -> None:
    steps = [step.description for step in plan.steps]
    result = {"dry_run": args.dry_run, "steps": steps, "unit": plan.unit, "notes": plan.notes}
    if args.dry_run:
        numbered = [f"{number:>2}. {step}" for number, step in enumerate(steps, 1)]
        unit = ["", f"# {SERVICE.unit}", plan.unit.rstrip()] if plan.unit else []
        heading = ["A dry run: nothing is changed. The steps would be:"]
        present(args, result, *(heading + numbered + unit if steps else plan.notes))
        return
    if steps:
        with changing(SERVICE):
            for step in plan.steps:
                print(step.description, file=sys.stderr, flush=True)
                step.take()
    present(args, result, *plan.notes)
