"""Times `tablewright scan` beside `ruff check` on a generated repository, and prints a Markdown table.

It exits 1 if a target is missed, or if a job is not found.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TIME_SHARE = 0.5
MOST_MEGABYTES = 200
GROWTH = 13  # of the time, for ten times the files
RUNS = 5
FILES_PER_PACKAGE = 100  # One of them holds a job.

HEAD = """import logging
import os
from datetime import datetime, timedelta

from pkg_{package}.settings import STORAGE_OPTIONS

log = logging.getLogger(__name__)
"""
PART = '''

class Ledger{n}:
    """Keeps the balance of one account, at a glance."""

    def __init__(self, name: str, opening: float = 0.0) -> None:
        self.name = name or os.environ.get("LEDGER_{n}", "main")
        self.entries = [(datetime.now(), opening)]

    def balance(self, days: int = {n}) -> float:
        since = datetime.now() - timedelta(days=days)
        amounts = [amount for moment, amount in self.entries if moment >= since]
        if not amounts:
            log.warning("%s has no entries in %s", self.name, STORAGE_OPTIONS["AWS_REGION"])
            return 0.0
        return sum(amounts)
'''
SETTINGS = """import os

STORAGE_OPTIONS = {
    "AWS_REGION": "eu-west-1",
    "AWS_ACCESS_KEY_ID": os.environ["KEY_ID"],
    "AWS_SECRET_ACCESS_KEY": os.environ["SECRET"],
}
"""
JOB = """

def save_{package}(name, frame):
    from deltalake import write_deltalake

    options = dict(STORAGE_OPTIONS, timeout="30s")
    if endpoint := os.getenv("ENDPOINT"):
        options["AWS_ENDPOINT_URL"] = endpoint
    write_deltalake(f"s3://lake/{{name}}", frame, storage_options=options)
"""
CALLER = """

def publish(frame):
    from pkg_{package}.load_{package} import save_{package}

    save_{package}("orders", frame)
"""


def make_repository(root: Path, files: int) -> None:
    for package in range(files // FILES_PER_PACKAGE):
        folder = root / f"pkg_{package}"
        folder.mkdir(parents=True)
        plain = HEAD.format(package=package) + "".join(PART.format(n=n) for n in range(8))
        (folder / "__init__.py").write_text("")
        (folder / "settings.py").write_text(SETTINGS)
        (folder / f"load_{package}.py").write_text(plain + JOB.format(package=package))
        (folder / "publish.py").write_text(plain + CALLER.format(package=package))
        for module in range(FILES_PER_PACKAGE - 4):
            (folder / f"module_{module}.py").write_text(plain)


def run(command: list[str]) -> tuple[float, float, bytes]:
    """The wall time in milliseconds, the peak memory in megabytes and the output."""
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        child = subprocess.Popen(command, stdout=output)
        _, status, usage = os.wait4(child.pid, 0)
        millis = (time.perf_counter() - start) * 1e3
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode not in (0, 1):
            sys.exit(f"{' '.join(command)} exited with {child.returncode}")
        output.seek(0)
        return millis, usage.ru_maxrss * 1024 / 1e6, output.read()


def best(command: list[str]) -> tuple[float, float, bytes]:
    return min(run(command) for _ in range(RUNS))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("ruff")
    parser.add_argument("--files", type=int, default=10_000)
    args = parser.parse_args()

    # Outside the project, whose .gitignore and ruff.toml would apply to anything within it.
    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small"), Path(scratch, "large")
        make_repository(small, args.files)
        make_repository(large, 10 * args.files)
        millis, megabytes, output = best([args.program, "scan", str(small), "--json"])
        ruff = best([args.ruff, "check", "--no-cache", "--quiet", str(small)])[0]
        large_millis, large_megabytes, large_output = best([args.program, "scan", str(large), "--json"])
    growth = large_millis / millis

    print("| work | ours | ruff | share of its time | memory | tenfold input |")
    print("|---|--:|--:|--:|--:|--:|")
    print(f"| `scan` of {args.files:,} files | {millis:.0f} ms | {ruff:.0f} ms | {millis / ruff:.2f} ", end="")
    print(f"| {megabytes:.0f} MB | {growth:.1f}×, {large_megabytes:.0f} MB |")
    missed = []
    for files, found in ((args.files, output), (10 * args.files, large_output)):
        if [job["uri"] for job in json.loads(found)["jobs"]] != ["s3://lake/orders"] * (files // FILES_PER_PACKAGE):
            missed.append(f"scan: not every job in {files:,} files was found with what its caller passes")
    if millis > TIME_SHARE * ruff or max(megabytes, large_megabytes) > MOST_MEGABYTES or growth > GROWTH:
        missed.append("scan: a target is missed")
    print(*missed, sep="\n", file=sys.stderr)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
