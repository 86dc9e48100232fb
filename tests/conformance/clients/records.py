# SPDX-License-Identifier: MIT
"""What each client did, as the tests replay it. Neighbouring versions that did the same share a line."""

import json
from itertools import groupby
from pathlib import Path
from typing import Any

from libraries import numbers

Json = Any
FOLDER = Path(__file__).resolve().parents[2] / "data/clients"


def save(path: Path, rows: list[Json]) -> None:
    path.write_text("[\n" + ",\n".join(json.dumps(row) for row in rows) + "\n]\n")


def without_errors(outcome: Json) -> Json:
    return {key: value for key, value in outcome.items() if key != "errors"}


def record(name: str, version: str, outcomes: dict[str, Json]) -> None:
    """Adds one version's outcomes to the record of this name."""
    path = FOLDER / f"{name}.json"
    cases: dict[str, dict[str, Json]] = {}
    for row in json.loads(path.read_text()) if path.exists() else []:
        cases.setdefault(row.pop("case"), {}).update(dict.fromkeys(row.pop("versions").split(), row))
    for case, outcome in outcomes.items():
        cases.setdefault(case, {})[version] = outcome
    rows = []
    for case, by_version in cases.items():
        ordered = sorted(by_version.items(), key=lambda entry: numbers(entry[0]))
        for _, group in groupby(ordered, key=lambda entry: without_errors(entry[1])):
            alike = dict(group)
            rows.append({"case": case, "versions": " ".join(alike), **list(alike.values())[-1]})
    save(path, rows)
