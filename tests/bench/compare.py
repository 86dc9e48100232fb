"""Times tablewright beside pylance, deltalake and the Rust kernel on the tables of make_large.py.

It prints a Markdown table. It exits 1 if a target is missed, or if the two sides disagree about a table.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

MEMORY_SHARE = 0.5
GROWTH = 13  # of the time, for ten times the input
OUR_RUNS = 7
PEER_RUNS = 3


@dataclass(frozen=True)
class Work:
    title: str
    table: str
    task: str  # "config", "files" or "check"
    target: int
    whole_process: bool = False  # The table is so small that starting is all there is, so the peer's start counts.


WORK = (
    Work("Lance, 100,000 fragments: configuration", "lance-fragments", "config", 20),
    Work("Lance, 100,000 fragments: files per base", "lance-fragments", "files", 20),
    Work("Delta, 2,000 commits: configuration", "delta-commits", "config", 5),
    Work("Delta, 2,000 commits: live files", "delta-commits", "files", 5),
    Work("Delta, checkpoint of 100,000 files: configuration", "delta-checkpoint", "config", 3),
    Work("Delta, checkpoint of 100,000 files: live files", "delta-checkpoint", "files", 3),
    Work("Lance, 10,000 versions", "lance-versions", "files", 10, whole_process=True),
    Work("Lance, 1,000 bases", "lance-bases", "files", 10, whole_process=True),
    Work("Delta, 2,000 columns", "delta-wide", "config", 10, whole_process=True),
    Work("`check` of 1,000 bases and 10,000 keys", "lance-bases", "check", 2, whole_process=True),
)


@dataclass(frozen=True)
class Run:
    millis: float
    mebibytes: float
    output: bytes

    def report(self) -> Any:
        return json.loads(self.output)


def run(command: list[str]) -> Run:
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        child = subprocess.Popen(command, stdout=output, env={"AWS_EC2_METADATA_DISABLED": "true"})
        _, status, usage = os.wait4(child.pid, 0)
        millis = (time.perf_counter() - start) * 1e3
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode not in ((0, 1) if "check" in command else (0,)):
            sys.exit(f"{' '.join(command)} exited with {child.returncode}")
        output.seek(0)
        return Run(millis, usage.ru_maxrss / 1024, b"" if "check" in command else output.read())


def ours(program: Path, tables: Path, work: Work) -> Run:
    table = tables / work.table
    words = {
        "config": ["inspect", str(table)],
        "files": ["inspect", str(table), "--files"],
        "check": ["check", str(table), "-f", str(table / "options.json")],
    }[work.task]
    return min((run([str(program), *words, "--json"]) for _ in range(OUR_RUNS)), key=lambda one: one.millis)


def best_of(command: list[str], work: Work) -> Run:
    runs = [run(command) for _ in range(PEER_RUNS)]
    millis = min(one.millis if work.whole_process else one.report()["millis"] for one in runs)
    return Run(millis, min(one.mebibytes for one in runs), runs[0].output)


def peers(kernel: Path | None, tables: Path, work: Work) -> list[Run]:
    """Each library's best run, the fastest first. The kernel has no process that a user would start."""
    kind = work.table.split("-")[0]
    words = ["config" if work.task == "check" else work.task, str(tables / work.table)]
    commands = [[sys.executable, "-B", str(Path(__file__).with_name("peer_worker.py")), kind, *words]]
    if kernel and kind == "delta" and not work.whole_process:
        commands.append([str(kernel), *words])
    return sorted((best_of(command, work) for command in commands), key=lambda one: one.millis)


def agree(our: Any, their: Any) -> bool:
    files = our.get("primary_data_files", 0) + sum(base.get("data_files", 0) for base in our["bases"])
    facts = our | {"columns": len(our["columns"]), "live_files": our.get("live_files", files)}
    return all(facts[key] == their[key] for key in ("version", "columns", "properties", "live_files") if key in their)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("program", "tables", "tenfold_tables"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--kernel", type=Path, help="the program that tests/bench/kernel builds")
    args = parser.parse_args()

    print("| work | ours | peers | ratio to the fastest | target | memory, ours / its | tenfold input |")
    print("|---|--:|---|--:|--:|--:|--:|")
    missed = []
    for work in WORK:
        our, theirs = ours(args.program, args.tables, work), peers(args.kernel, args.tables, work)
        fastest = theirs[0]
        ratio = fastest.millis / our.millis
        growth = ours(args.program, args.tenfold_tables, work).millis / our.millis
        times = ", ".join(f"{peer.report()['peer']}: {peer.millis:.0f} ms" for peer in theirs)
        print(
            f"| {work.title} | {our.millis:.1f} ms | {times} | {ratio:.1f}× | {work.target}× "
            f"| {our.mebibytes:.0f} / {fastest.mebibytes:.0f} MiB | {growth:.1f}× |",
            flush=True,
        )
        if work.task != "check" and not all(agree(our.report(), peer.report()["result"]) for peer in theirs):
            missed.append(f"{work.title}: the results differ")
        for target, met in (
            ("speed", ratio >= work.target),
            ("growth", growth <= GROWTH),
            ("memory", our.mebibytes <= MEMORY_SHARE * fastest.mebibytes),
        ):
            missed += [] if met else [f"{work.title}: the target for {target} is missed"]
    print(*missed, sep="\n", file=sys.stderr)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
