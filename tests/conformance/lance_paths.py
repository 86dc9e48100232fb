#!/usr/bin/env python3
"""Let the pylance on PYTHONPATH write to a dataset with several bases, and record the folder of each new data file.

The cases and their outcomes share one file. To add a case, add a line without outcomes and record each version again.
"""

import json
import sys
import tempfile
from pathlib import Path

import lance
import pyarrow as pa
from recorder import leave_the_network
from write_records import Json, update_record

RECORD = Path(__file__).resolve().parents[1] / "data/paths/lance-writes.json"


def rows(first: int, count: int) -> Json:
    numbers = list(range(first, first + count))
    return pa.table({"id": numbers, "a": numbers, "b": numbers})


def create(case: Json, root: Path) -> Json:
    """Two rows in each of two files, which lie in the first base if there is one."""
    bases = [
        lance.DatasetBasePath(str(root / base["path"]), name=base["name"], is_dataset_root=base["dataset_root"])
        for base in case["bases"]
    ]
    placing = {"initial_bases": bases, "target_bases": [case["bases"][0]["name"]]} if bases else {}
    if not case.get("clone"):
        return lance.write_dataset(rows(0, 4), root / "t", max_rows_per_file=2, **placing)
    return lance.write_dataset(rows(0, 4), root / "source", max_rows_per_file=2).shallow_clone(str(root / "t"), 1)


def merge(dataset: Json, case: Json, source: Json, targets: list[str]) -> None:
    builder = dataset.merge_insert("id").when_matched_update_all()
    if case["operation"] == "merge-insert":
        builder = builder.when_not_matched_insert_all()
    if targets:
        builder = builder.target_bases(targets)
    if "all_bases" in case:
        builder = builder.target_all_bases(case["all_bases"])
    builder.execute(source)


def operate(dataset: Json, case: Json, root: Path) -> None:
    targets = [str(root / name[1:]) if name.startswith("/") else name for name in case.get("targets", [])]
    placing: Json = {"target_bases": targets} if targets else {}
    placing |= {"target_all_bases": case["all_bases"]} if "all_bases" in case else {}
    match case["operation"]:
        case "append" | "overwrite":
            lance.write_dataset(
                rows(10, case["files"]), dataset, mode=case["operation"], max_rows_per_file=1, **placing
            )
        case "merge-insert":
            merge(dataset, case, rows(3, 2), targets)
        case "merge-columns":
            merge(dataset, case, rows(3, 1).drop(["b"]), targets)
        case "update":
            dataset.update({"a": "a + 1"}, where="id = 3")
        case "compaction":
            dataset.optimize.compact_files()
        case "add-columns":
            dataset.add_columns({"c": "a + 1"})


def outcome_of(case: Json) -> Json:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        try:
            dataset = create(case, root)
            before = set(root.rglob("*.lance"))
            operate(dataset, case, root)
        except (OSError, ValueError, TypeError, AttributeError) as error:
            print(f"{case['id']}: {error}"[:200], file=sys.stderr)
            return {"fails": True}
        added = {path.name: path.parent.relative_to(root) for path in set(root.rglob("*.lance")) - before}
        files = [file.path for part in lance.dataset(root / "t").get_fragments() for file in part.metadata.files]
        return {"folders": [str(added[name]) for name in files if name in added]}


if __name__ == "__main__":
    leave_the_network()
    outcomes = {case["id"]: outcome_of(case) for case in json.loads(RECORD.read_text())}
    update_record(RECORD, f"lance@{lance.__version__}", outcomes)
