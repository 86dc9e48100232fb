# SPDX-License-Identifier: MIT
"""Writes each client's resources/engines/NAME/features.json from the record of its runs.

A requirement takes its answers from the one table that shows it. The tests then check that these answers, combined,
give what the client did with every other table too.
"""

import json
from pathlib import Path
from typing import Any

import delta_tables as delta
import records
from libraries import numbers

Json = Any
ENGINES = Path(__file__).resolve().parents[3] / "resources/engines"

DELTA_WITNESSES = {
    "any table": "legacy-1-2",
    "reader version 2": "legacy-2-2",
    "reader version 3": "no-features-reader-3",
    "later reader version": "legacy-4-7",
    **{f"writer version {version}": f"legacy-1-{version}" for version in range(3, 7)},
    "writer version 7": "no-features",
    "later writer version": "legacy-1-8",
    **{
        name.removesuffix("-listed"): name for name in delta.TABLES if name.endswith("-listed") and "future" not in name
    },
    **{
        name: f"{name}-on"
        for name in "catalogManaged clustering icebergCompatV1 icebergCompatV2 icebergCompatV3 rowTracking".split()
    },
    "deletionVectors": "deletionVectors-used",
    "unknown reader feature": "futureReaderFeature-listed",
    "unknown writer feature": "futureWriterFeature-listed",
    "misplaced feature list": "invalid-empty-lists",
    "reader version 3 without writer version 7": "invalid-reader-3-writer-2",
    "feature for readers alone": "invalid-reader-only-feature",
    "feature for writers alone": "invalid-writer-only-feature",
    "rowTracking without domainMetadata": "invalid-rowTracking-alone",
    "mapped columns without columnMapping": "invalid-mapped-columns",
}
# These are kept only where they differ from the table beside them.
DELTA_REFINEMENTS = {
    **{
        f"{name} in use": (f"{name}-on", f"{name}-listed")
        for name in """appendOnly changeDataFeed checkConstraints generatedColumns inCommitTimestamp invariants
            typeWidening v2Checkpoint""".split()
    },
    **{f"{name} in use": (f"{name}-used", f"{name}-listed") for name in ["timestampNtz", "variantType"]},
    "columnMapping in use": ("columnMapping-reader-2", "legacy-2-5"),
    "columnMapping in use, by version": ("legacy-columnMapping-name", "legacy-2-5"),
    "columnMapping by id": ("legacy-columnMapping-id", "legacy-columnMapping-name"),
    **{
        f"{name} in use, by version": (f"legacy-{name}-on", f"legacy-1-{version}")
        for name, version in {
            "invariants": 2,
            "checkConstraints": 3,
            "changeDataFeed": 4,
            "generatedColumns": 4,
            "identityColumns": 6,
        }.items()
    },
    **{f"{name[7:]} without the feature": (name, "legacy-1-2") for name in delta.TABLES if name.startswith("stored-")},
}
LANCE_WITNESSES = {
    **{f"file version {version}": f"file-{version}" for version in ["0.1", "2.0", "2.1", "2.2"]},
    "deletion files": "deletions",
    "stable row ids": "stable-row-ids",
    "table config": "config",
    "base paths": "unused-base",
    "V2 manifest names": "v2-manifest-names",
}
HEADS: dict[str, dict[str, str]] = {
    "delta-rs": {
        # Before 1.0 a commit has the crate's version, whose minor line is the wheel's from 0.17 on.
        "signature": r"^delta-rs[.:](?:py-([\d.]*\d)|(0\.(?:1[7-9]|2[0-5])\.\d+))",
        "other_read": "QueryBuilder does read it, unlike to_pyarrow_table.",
        "other_append": 'write_deltalake does append with engine="rust".',
    },
    "spark": {"signature": r"Delta-Lake/(\d+\.\d+\.\d+)"},
    "kernel": {},
    "kernel-java": {"signature": r"^Kernel-(\d+\.\d+\.\d+)"},
    "polars": {},
    "lance": {"signature": r"^lance (\d+\.\d+\.\d+)"},
    "lancedb": {},
}


def steps(rows: list[Json], case: str, step: str) -> Json:
    """The answer from each version on at which it changes, or the one answer of all versions."""
    changes: dict[str, str] = {}
    for row in (row for row in rows if row["case"] == case):
        answer = row.get(step, row.get("append"))
        answer = "otherwise" if answer == "no" and row.get(f"{step}_otherwise") == "yes" else answer
        if answer not in list(changes.values())[-1:]:
            changes[row["versions"].split()[0]] = answer
    return changes if len(changes) > 1 else changes.popitem()[1]


def features(name: str) -> Json:
    rows = json.loads((records.FOLDER / f"{name}.json").read_text())
    lance = name.startswith("lance")
    versions = sorted({version for row in rows for version in row["versions"].split()}, key=numbers)
    found: Json = {"format": "lance" if lance else "delta", **HEADS[name], "versions": " ".join(versions)}
    for step in (step for step in ("read", "append", "alter") if any(step in row for row in rows)):
        found[step] = {
            key: steps(rows, case, step) for key, case in (LANCE_WITNESSES if lance else DELTA_WITNESSES).items()
        }
        for key, (case, beside) in ({} if lance else DELTA_REFINEMENTS).items():
            if steps(rows, case, step) != steps(rows, beside, step):
                found[step][key] = steps(rows, case, step)
    return found | ({"file_version": steps(rows, "default", "file_version")} if name == "lance" else {})


def render(value: Json, depth: int = 0) -> str:
    """A line for each requirement."""
    if not isinstance(value, dict) or depth == 2:
        return json.dumps(value)
    lines = [f"{'  ' * (depth + 1)}{json.dumps(key)}: {render(each, depth + 1)}" for key, each in value.items()]
    return "{\n" + ",\n".join(lines) + "\n" + "  " * depth + "}"


def main() -> None:
    for name in (name for name in HEADS if (records.FOLDER / f"{name}.json").exists()):
        (ENGINES / name / "features.json").write_text(render(features(name)) + "\n")


if __name__ == "__main__":
    main()
