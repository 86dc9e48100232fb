#!/usr/bin/env python3
"""Let a real Delta writer append to one small table for each case, and record where its file landed.

The cases and their outcomes share one file. To add a case, add a line without outcomes and record each writer again.
"""

import argparse
import json
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from urllib.parse import unquote

from driver import Driver
from recorder import leave_the_network
from write_records import Json, update_record

RECORD = Path(__file__).resolve().parents[1] / "data/paths/delta-writes.json"
UUID = r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"


def protocol_for(case: Json) -> Json:
    """The one that the case names, or else one that lists just the features that it needs."""
    if "protocol" in case:
        return {"minReaderVersion": case["protocol"][0], "minWriterVersion": case["protocol"][1]}
    properties = case.get("properties", {})
    needs = {
        "columnMapping": properties.get("delta.columnMapping.mode", "none") != "none",
        "deletionVectors": "delta.enableDeletionVectors" in properties,
        "timestampNtz": any(column["type"] == "timestamp_ntz" for column in case["columns"]),
        "changeDataFeed": "delta.enableChangeDataFeed" in properties,
    }
    features = [feature for feature, needed in needs.items() if needed]
    readers = [feature for feature in features if feature != "changeDataFeed"]
    if not features:
        return {"minReaderVersion": 1, "minWriterVersion": 2}
    protocol = {"minReaderVersion": 3 if readers else 1, "minWriterVersion": 7, "writerFeatures": features}
    return protocol | ({"readerFeatures": readers} if readers else {})


def create(case: Json, table: Path) -> None:
    protocol, properties = protocol_for(case), dict(case.get("properties", {}))
    mapped = "columnMapping" in protocol.get("writerFeatures", []) or protocol["minReaderVersion"] == 2
    fields = []
    for number, column in enumerate([{"name": "id", "type": "long"}, *case["columns"]], 1):
        physical = column.get("physical_name", column["name"])
        mapping = {"delta.columnMapping.id": number, "delta.columnMapping.physicalName": physical} if mapped else {}
        fields.append({"name": column["name"], "type": column["type"], "nullable": True, "metadata": mapping})
    if mapped:
        properties["delta.columnMapping.maxColumnId"] = str(len(fields))
    metadata = {
        "id": "00000000-0000-4000-8000-000000000001",
        "format": {"provider": "parquet", "options": {}},
        "schemaString": json.dumps({"type": "struct", "fields": fields}),
        "partitionColumns": [column["name"] for column in case["columns"]],
        "configuration": properties,
        "createdTime": 1,
    }
    (table / "_delta_log").mkdir()
    (table / f"_delta_log/{0:020}.json").write_text(
        f"{json.dumps({'protocol': protocol})}\n{json.dumps({'metaData': metadata})}\n"
    )


def full_value(column: Json) -> Json:
    """A decimal with all the digits of its scale, without which the kernel does not parse it."""
    scale = re.fullmatch(r"decimal\(\d+,(\d+)\)", column["type"])
    return f"{Decimal(column['value']):.{scale[1]}f}" if scale else column["value"]


def generalised(path: str) -> str:
    """With UUID for the random name, a question mark for each character of a prefix, and the counters at zero."""
    path = re.sub(
        r"c\d{3}(?=\.)", "c000", re.sub(r"(?<=-)\d{5}(?=-UUID)", "00000", re.sub(UUID + r"(?![^/]*/)", "UUID", path))
    )
    return re.sub(r"^(_change_data/)?([0-9A-Za-z]+)/", lambda found: f"{found[1] or ''}{'?' * len(found[2])}/", path)


def outcome_of(table: Path, action: Json) -> Json:
    stored = unquote(action["path"])
    if not (table / stored).is_file():
        raise RuntimeError(f"{action['path']} is in the log, and not on disk")
    return {
        "stored": generalised(stored),
        "logged": generalised(action["path"]),
        "values": dict(sorted(action["partitionValues"].items())),
    }


def outcomes_in(table: Path, kind: str, count: int) -> list[Json]:
    if kind == "deletion-vector":
        vectors = [{"stored": generalised(str(path.relative_to(table)))} for path in table.rglob("deletion_vector_*")]
        return vectors or [{}]
    lines = max((table / "_delta_log").glob("*.json")).read_text().split("\n")
    actions = [json.loads(line).get("add" if kind == "data" else "cdc") for line in lines if line]
    files = [action for action in actions if action]
    if count > 1:
        files.sort(key=lambda action: json.loads(action["stats"])["minValues"]["id"])
    return [outcome_of(table, action) for action in files[:count]] or [{}]


class Writer(Driver):
    def write(self, cases: list[Json]) -> list[Json]:
        """One commit with a row for each case, which differ only in their values. A commit that fails is halved."""
        kind = cases[0].get("kind", "data")
        rows = [{column["name"]: full_value(column) for column in case["columns"]} for case in cases]
        with tempfile.TemporaryDirectory() as folder:
            create(cases[0], Path(folder))
            types = {column["name"]: column["type"] for column in cases[0]["columns"]}
            request = {"do": "append" if kind == "data" else kind, "path": folder, "types": types}
            answer = self.ask(request | {"values": rows[0], "rows": rows, "zone": cases[0].get("zone", "UTC")})
            # A writer can also fail after its commit, when it loads what it wrote.
            if "error" in answer and (kind != "data" or len(list(Path(folder).glob("_delta_log/*.json"))) == 1):
                if len(cases) > 1:
                    return self.write(cases[: len(cases) // 2]) + self.write(cases[len(cases) // 2 :])
                print(f"{cases[0]['id']}: {answer['error'][:200]!r}", file=sys.stderr)
                return [{"fails": True}]
            if isinstance(
                answer.get("value"), str
            ):  # The kernel names a deletion vector's file, and leaves the writing.
                return [{"stored": generalised(answer["value"].removeprefix(f"file://{folder}/"))}]
            outcomes = outcomes_in(Path(folder), kind, len(cases))
            if len(cases) == 1 and kind == "data" and "error" in self.ask({"do": "read", "path": folder}):
                outcomes[0]["unreadable"] = True
            return outcomes


def batches(cases: list[Json], together: bool) -> Iterator[list[Json]]:
    groups: dict[str, list[Json]] = {}
    for case in cases:
        columns = [(column["name"], column["type"]) for column in case["columns"]]
        is_plain = together and set(case) <= {"id", "columns", "outcomes"}
        groups.setdefault(str(columns) if is_plain else case["id"], []).append(case)
    yield from groups.values()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("writer", help="as --writer names it, with its version")
    parser.add_argument("command", nargs="+", help="starts its driver")
    parser.add_argument("--together", action="store_true", help="write many values in one commit, to save time")
    parser.add_argument("--only", default="", help="the cases whose id matches this pattern")
    args = parser.parse_args()
    leave_the_network()
    os.environ["TZ"] = "UTC"
    writer = Writer(args.command)
    outcomes: dict[str, Json] = {}
    for batch in batches(
        [case for case in json.loads(RECORD.read_text()) if re.search(args.only, case["id"])], args.together
    ):
        outcomes |= {case["id"]: outcome for case, outcome in zip(batch, writer.write(batch), strict=True)}
    writer.close()
    update_record(RECORD, args.writer, outcomes)


if __name__ == "__main__":
    main()
