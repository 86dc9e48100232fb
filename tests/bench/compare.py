"""Times tablewright beside pylance and deltalake on the tables of make_large.py, and prints a Markdown table.

It exits 1 if a target is missed, or if the two sides disagree about a table.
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
    Work("Lance, 100,000 fragments: configuration", "lance-fragments", "config", 15),
    Work("Lance, 100,000 fragments: files per base", "lance-fragments", "files", 25),
    Work("Delta, 2,000 commits: configuration", "delta-commits", "config", 4),
    Work("Delta, 2,000 commits: live files", "delta-commits", "files", 4),
    Work("Delta, checkpoint of 100,000 files: configuration", "delta-checkpoint", "config", 5),
    Work("Delta, checkpoint of 100,000 files: live files", "delta-checkpoint", "files", 5),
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


def theirs(tools: Path, tables: Path, work: Work) -> Run:
    kind = work.table.split("-")[0]
    task = "config" if work.task == "check" else work.task
    python, worker = tools / f"{kind}-peer/bin/python", Path(__file__).with_name("peer_worker.py")
    runs = [run([str(python), "-B", str(worker), kind, task, str(tables / work.table)]) for _ in range(PEER_RUNS)]
    millis = min(one.millis if work.whole_process else one.report()["millis"] for one in runs)
    return Run(millis, min(one.mebibytes for one in runs), runs[0].output)


def agree(our: Any, their: Any) -> bool:
    files = our.get("primary_data_files", 0) + sum(base.get("data_files", 0) for base in our["bases"])
    facts = our | {"columns": len(our["columns"]), "live_files": our.get("live_files", files)}
    return all(facts[key] == their[key] for key in ("version", "columns", "properties", "live_files") if key in their)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("program", "tools", "tables", "tenfold_tables"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()

    print("| work | ours | peer | ratio | target | memory, ours / peer | tenfold input |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    missed = []
    for work in WORK:
        our, their = ours(args.program, args.tables, work), theirs(args.tools, args.tables, work)
        ratio = their.millis / our.millis
        growth = ours(args.program, args.tenfold_tables, work).millis / our.millis
        print(
            f"| {work.title} | {our.millis:.1f} ms | {their.millis:.0f} ms | {ratio:.1f}× | {work.target}× "
            f"| {our.mebibytes:.0f} / {their.mebibytes:.0f} MiB | {growth:.1f}× |",
            flush=True,
        )
        if work.task != "check" and not agree(our.report(), their.report()["result"]):
            missed.append(f"{work.title}: the results differ")
        if ratio < work.target or growth > GROWTH or our.mebibytes > MEMORY_SHARE * their.mebibytes:
            missed.append(f"{work.title}: a target is missed")
    print(*missed, sep="\n", file=sys.stderr)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
