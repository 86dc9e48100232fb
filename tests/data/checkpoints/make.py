"""Writes the Delta logs beside this file, one for each shape of checkpoint. Needs pyarrow.

Each has a checkpoint at version 5, no earlier commit, and a commit 6 that removes file 0, replaces the deletion vector
of file 1, removes file 2 under a vector that it does not have, and adds one file.
"""

import json
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

HERE = Path(__file__).parent
UUID = "3a0d65cd-4056-49b8-937b-95f9e3ee90e5"
TEXT, TEXTS, MAP = pa.string(), pa.list_(pa.string()), pa.map_(pa.string(), pa.string())
I32, I64 = pa.int32(), pa.int64()


def struct(**fields: object) -> object:
    return pa.struct(list(fields.items()))


VECTOR = struct(storageType=TEXT, pathOrInlineDv=TEXT, offset=I32, sizeInBytes=I32, cardinality=I64)
ACTIONS = {
    "add": struct(
        path=TEXT, partitionValues=MAP, size=I64, modificationTime=I64, dataChange=pa.bool_(), deletionVector=VECTOR
    ),
    "remove": struct(path=TEXT, dataChange=pa.bool_()),
    "metaData": struct(
        id=TEXT, format=struct(provider=TEXT, options=MAP), schemaString=TEXT, partitionColumns=TEXTS, configuration=MAP
    ),
    "protocol": struct(minReaderVersion=I32, minWriterVersion=I32, readerFeatures=TEXTS, writerFeatures=TEXTS),
    "sidecar": struct(path=TEXT, sizeInBytes=I64, modificationTime=I64),
    "checkpointMetadata": struct(version=I64),
}
FEATURES = ["v2Checkpoint", "deletionVectors"]
FIELDS = [{"name": name, "type": "string", "nullable": True, "metadata": {}} for name in ("id", "day", "region")]
CONFIGURATION: list[dict[str, object]] = [
    {
        "protocol": {
            "minReaderVersion": 3,
            "minWriterVersion": 7,
            "readerFeatures": FEATURES,
            "writerFeatures": FEATURES,
        }
    },
    {
        "metaData": {
            "id": UUID,
            "format": {"provider": "parquet", "options": {}},
            "schemaString": json.dumps({"type": "struct", "fields": FIELDS}),
            "partitionColumns": ["day", "region"],
            "configuration": {"delta.randomPrefixLength": "4", "team": "données"},
        }
    },
]


def action(kind: str, number: int, offset: int = 0) -> dict[str, object]:
    file: dict[str, object] = {"path": f"f{number}", "partitionValues": {"day": "mon", "region": None}}
    file |= {"size": 1, "modificationTime": 1, "dataChange": True}
    if offset:
        vector = {"storageType": "u", "pathOrInlineDv": "vBn[lx{q8@P<9BNH/isA", "offset": offset}
        file["deletionVector"] = vector | {"sizeInBytes": 36, "cardinality": 2}
    return {kind: file}


def adds(count: int) -> list[dict[str, object]]:
    return [action("add", number, offset=int(number == 1)) for number in range(count)]


def write(table: str, name: str, rows: list[dict[str, object]], **options: object) -> int:
    path = HERE / table / "_delta_log" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    if name.endswith(".json"):
        path.write_text("".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows))
    else:
        pq.write_table(
            pa.Table.from_pylist(rows, pa.schema(list(ACTIONS.items()))), path, store_schema=False, **options
        )
    return path.stat().st_size


def main() -> None:
    stem = f"{5:020}.checkpoint"
    tombstone = action("remove", 99999)
    write(
        "large", f"{stem}.parquet", [*adds(20000), tombstone, *CONFIGURATION], row_group_size=12000, compression="zstd"
    )
    for part, rows in enumerate(([*adds(4)[:2], CONFIGURATION[0]], [*adds(4)[2:], CONFIGURATION[1]]), 1):
        write("multi-part", f"{stem}.{part:010}.{2:010}.parquet", rows)
    for table, name in (("v2-json", f"{UUID}.json"), ("v2-parquet", f"{UUID}.parquet"), ("v2-classic-name", "parquet")):
        rows = [{"checkpointMetadata": {"version": 5}}, *CONFIGURATION]
        for sidecar, files in (("a.parquet", adds(4)[:3]), ("b.parquet", [adds(4)[3], tombstone])):
            size = write(table, f"_sidecars/{sidecar}", files)
            rows.append({"sidecar": {"path": sidecar, "sizeInBytes": size, "modificationTime": 1}})
        write(table, f"{stem}.{name}", rows)
    changes = [
        action("remove", 0),
        action("add", 1, 9),
        action("remove", 1, 1),
        action("remove", 2, 7),
        action("add", -1),
    ]
    for table in ("large", "multi-part", "v2-json", "v2-parquet", "v2-classic-name"):
        write(table, f"{6:020}.json", changes)


if __name__ == "__main__":
    main()
