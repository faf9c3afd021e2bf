"""``lampd doctor`` runs the checks, and exits non-zero if one finds a fault."""

from argparse import Namespace
from dataclasses import asdict

from lampd.cli.common import present, settings_for
from lampd.cli.doctor.checks import checks_named
from lampd.cli.doctor.runner import examine_all


def doctor(args: Namespace) -> None:
    checks, settings = checks_named(args.checks), settings_for(args)
    findings = []
    for finding in examine_all(checks, settings):
        findings.append(finding)
        if not args.json:  # A self-test takes seconds, so each finding is printed as it arrives.
            print(finding, flush=True)
    faults = [finding.name for finding in findings if finding.state == "fault"]
    present(
        args,
        {"success": not faults, "checks": [asdict(finding) for finding in findings]},
        f"\nTo mend: {', '.join(faults)}." if faults else "\nNo faults.",
    )
    if faults:
        raise SystemExit(1)
