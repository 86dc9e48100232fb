"""The records of write paths: a case on each line, with each outcome and the writers that had it."""

import json
from pathlib import Path
from typing import Any

Json = Any


def remember(case: Json, writer: str, outcome: Json) -> bool:
    """Returns whether the writer had done something else before."""
    by_writer = {
        name: {key: value for key, value in known.items() if key != "writers"}
        for known in case.get("outcomes", [])
        for name in known["writers"]
    }
    changed = by_writer.get(writer, outcome) != outcome
    groups: dict[str, list[str]] = {}
    for name, known in sorted((by_writer | {writer: outcome}).items()):
        groups.setdefault(json.dumps(known), []).append(name)
    case["outcomes"] = [{"writers": names} | json.loads(known) for known, names in groups.items()]
    return bool(changed)


def update_record(record: Path, writer: str, outcomes: dict[str, Json]) -> None:
    cases = json.loads(record.read_text())
    changed = [case["id"] for case in cases if case["id"] in outcomes and remember(case, writer, outcomes[case["id"]])]
    record.write_text("[\n" + ",\n".join(json.dumps(case, separators=(",", ":")) for case in cases) + "\n]\n")
    print(f"{writer}: {len(outcomes)} writes; changed: {', '.join(changed) or 'none'}")
