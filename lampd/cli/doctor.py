"""``lampd doctor``: runs every check, and exits non-zero if one finds a fault."""

from argparse import Namespace
from dataclasses import asdict

from lampd.cli.common import present, settings_for
from lampd.doctor import examine


def doctor(args: Namespace) -> None:
    findings = []
    for finding in examine(settings_for(args)):
        findings.append(finding)
        if not args.json:  # as they come: a self-test takes seconds
            print(finding, flush=True)
    is_well = all(finding.state != "fault" for finding in findings)
    if args.json:
        present(args, {"success": is_well, "checks": [asdict(finding) for finding in findings]})
    if not is_well:
        raise SystemExit(1)
