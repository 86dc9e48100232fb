# SPDX-License-Identifier: MIT
"""Runs the scripts that tablewright exports, and then their reverses, on real tables with a real library.

It fails where the protocol differs from the prediction, where a script runs on a table that has moved on, or where a
reverse that was offered does not give every client its rights back.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import delta_tables as delta
from libraries import Library

Json = Any
FORMATS = {"spark": "sql", "delta-rs": "delta-rs", "lance": "pylance"}
AWKWARD = ["--property", "team 'x'=a\"b\\c ${d} é\nnext"]
LANCE_EDITS = {"config": AWKWARD, "base": ["--base", "3={path}.base"], "both": [*AWKWARD, "--base", "1={path}.base"]}


@dataclass
class Trial:
    name: str
    path: Path
    before: Json
    predicted: Json
    forward: str
    reverse: str | None  # nothing where none is offered


class Tablewright:
    def __init__(self, program: Path, engine: str) -> None:
        self.program, self.engine = program, engine

    def run(self, command: str, path: Path, *more: str) -> subprocess.CompletedProcess[str]:
        words = [str(self.program), command, str(path), "--engine", self.engine, *more]
        done = subprocess.run(words, capture_output=True, text=True)
        if done.returncode > 1:
            sys.exit(done.stderr)
        return done

    def json(self, command: str, path: Path, *more: str) -> Json:
        return json.loads(self.run(command, path, "--json", *more).stdout)

    def state(self, path: Path) -> Json:
        return self.json("clients", path) | {"properties": self.json("inspect", path)["properties"]}

    def trial(self, name: str, path: Path, edits: list[str]) -> Trial:
        export = [*edits, "--as", FORMATS[self.engine.partition("@")[0]]]
        forward = self.run("export", path, *export, "--force").stdout
        reverse = self.run("export", path, *export, "--reverse").stdout or None
        return Trial(name, path, self.state(path), self.json("clients", path, *edits), forward, reverse)


def prepare(library: Library, tablewright: Tablewright, root: Path, only: str) -> list[Trial]:
    trials = []
    if library.name == "lance":
        paths = {name: root / f"{name}.lance" for name in LANCE_EDITS}
        library.ask([{"do": "create", "path": str(path), "options": {}, "then": ""} for path in paths.values()])
        for name, path in paths.items():
            trials.append(
                tablewright.trial(name, path, [word.replace("{path}", str(path)) for word in LANCE_EDITS[name]])
            )
        return trials
    cases = {"awkward text": ("legacy-1-2", AWKWARD)}
    for edit in (edit for edit in delta.EDITS if re.search(only, edit)):
        table, properties = delta.parse_edit(edit)
        cases[edit] = (table, [f"--property={key}={value}" for key, value in properties.items()])
    for index, (name, (table, edits)) in enumerate(cases.items()):
        delta.create(delta.TABLES[table], path := root / f"it's `{index}`")
        trials.append(tablewright.trial(name, path, edits))
    return trials


def faults_of_forward(trial: Trial, reply: Json, now: Json) -> list[str]:
    faults = []
    if now["protocol"] != trial.predicted["protocol"]:
        faults.append(f"left {now['protocol']}, not {trial.predicted['protocol']}")
    if trial.predicted["edit"] != "breaks" and ("error" in reply) != (trial.predicted["edit"] == "refused"):
        faults.append(f"predicted {trial.predicted['edit']}, but got {str(reply)[:300]}")
    if AWKWARD[1].partition("=")[0] in trial.forward.replace("\\'", "'"):
        key, _, value = AWKWARD[1].partition("=")
        faults += [] if now["properties"].get(key) == value else [f"stored {now['properties']}"]
    return faults


def faults_of_reverse(trial: Trial, reply: Json, now: Json) -> list[str]:
    """The script itself says that a dropped feature leaves checkpointProtection, which stops other writers."""
    protected = "checkpointProtection" in now["protocol"].get("writer_features", [])
    rights = ["read"] if protected and "checkpointProtection" in (trial.reverse or "") else ["read", "write"]
    faults = [f"the reverse failed: {reply['error'][:300]}"] if "error" in reply else []
    for before, after in zip(trial.before["clients"], now["clients"], strict=True):
        if any((before[right], after[right]) == ("yes", "no") for right in rights):
            return [*faults, f"after the reverse, {now['protocol']} still locks out {after['client']}"]
    stored = trial.before["properties"]
    return faults + [f"the reverse left {key} changed" for key in stored if now["properties"].get(key) != stored[key]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", metavar="NAME@VERSION")
    parser.add_argument("--tablewright", type=Path, required=True)
    parser.add_argument("--cache", type=Path, required=True, help="where the libraries are installed")
    parser.add_argument("--only", default="", metavar="PATTERN", help="only the Delta edits that match")
    arguments = parser.parse_args()
    library = Library(arguments.engine, arguments.cache.resolve())
    tablewright = Tablewright(arguments.tablewright.resolve(), arguments.engine)
    faults: list[str] = []

    def run(scripts: list[str]) -> list[Json]:
        return library.ask([{"do": "run", "script": script} for script in scripts])

    with tempfile.TemporaryDirectory() as scratch:
        trials = prepare(library, tablewright, Path(scratch), arguments.only)
        for trial, reply in zip(trials, run([trial.forward for trial in trials]), strict=True):
            faults += [
                f"{trial.name}: {fault}" for fault in faults_of_forward(trial, reply, tablewright.state(trial.path))
            ]
        if library.name != "spark" and "reviewed" not in run([trials[0].forward])[0].get("error", ""):
            faults.append("a script ran a second time, although the table had moved on")
        undone = [trial for trial in trials if trial.reverse and trial.predicted["edit"] != "refused"]
        for trial, reply in zip(undone, run([trial.reverse or "" for trial in undone]), strict=True):
            faults += [
                f"{trial.name}: {fault}" for fault in faults_of_reverse(trial, reply, tablewright.state(trial.path))
            ]
    print(*faults, f"{arguments.engine}: {len(trials)} scripts, {len(undone)} reverses, {len(faults)} faults", sep="\n")
    sys.exit(1 if faults else 0)


if __name__ == "__main__":
    main()
