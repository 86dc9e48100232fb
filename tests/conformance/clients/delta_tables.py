# SPDX-License-Identifier: MIT
"""One tiny Delta table for each protocol and feature, and the property edits that are tried on them."""

import json
import struct
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

Json = Any

FOR_READERS = """catalogManaged columnMapping deletionVectors futureReaderFeature geospatial timestampNtz typeWidening
    typeWidening-preview v2Checkpoint vacuumProtocolCheck variantShredding variantShredding-preview variantType
    variantType-preview""".split()


@dataclass
class Table:
    """The values 1, 2 and 3 in the column `id`, in one file, under the given protocol."""

    protocol: tuple[int, int] | str | dict[str, Json]  # two versions, features between spaces, or the whole action
    properties: dict[str, str] = field(default_factory=dict)  # without "delta."
    id_metadata: Json = field(default_factory=dict)
    extra: tuple[str, Json] | None = None  # the type and metadata of a second column, which the file lacks
    extra_name: str = "extra"
    add: Json = field(default_factory=dict)
    domains: dict[str, Json] = field(default_factory=dict)
    owed: str = ""  # text that a lawful append must put in its commit

    def rows(self) -> list[int]:
        return [1, 3] if "deletionVector" in self.add else [1, 2, 3]


def mapped(protocol: tuple[int, int] | str, mode: str, more: dict[str, str] | None = None) -> Table:
    properties = {"columnMapping.mode": mode, "columnMapping.maxColumnId": "1"} | (more or {})
    return Table(protocol, properties, {"delta.columnMapping.id": 1, "delta.columnMapping.physicalName": "col-1"})


def action(reader: int, writer: int, readers: list[str] | None, writers: list[str] | None) -> dict[str, Json]:
    lists = {"readerFeatures": readers, "writerFeatures": writers}
    versions = {"minReaderVersion": reader, "minWriterVersion": writer}
    return versions | {name: features for name, features in lists.items() if features is not None}


SECOND_ROW_GONE = {
    "storageType": "i",
    "pathOrInlineDv": "^Bg9^0rr910000000000iXQKl0rr91000005c8Xg0rr91",
    "sizeInBytes": 34,
    "cardinality": 1,
}
IDENTITY = {
    f"delta.identity.{key}": value
    for key, value in {"start": 1, "step": 1, "highWaterMark": 3, "allowExplicitInsert": True}.items()
}
GENERATED = ("long", {"delta.generationExpression": "id * 2"})
INVARIANT = {"delta.invariants": json.dumps({"expression": {"expression": "id > 0"}})}
WIDENED = {"delta.typeChanges": [{"fromType": "integer", "toType": "long", "tableVersion": 0}]}
ROW_IDS = {
    "enableRowTracking": "true",
    "rowTracking.materializedRowIdColumnName": "_id",
    "rowTracking.materializedRowCommitVersionColumnName": "_at",
}
TRACKED: Json = {
    "add": {"baseRowId": 0, "defaultRowCommitVersion": 0},
    "domains": {"delta.rowTracking": {"rowIdHighWaterMark": 2}},
    "owed": "baseRowId",
}
TIMESTAMPS = {"enableInCommitTimestamps": "true"}
VECTORS = {"enableDeletionVectors": "true"}
LISTED = """allowColumnDefaults appendOnly changeDataFeed checkConstraints checkpointProtection collations
    columnMapping geospatial deletionVectors domainMetadata futureReaderFeature futureWriterFeature generatedColumns
    identityColumns inCommitTimestamp invariants materializePartitionColumns timestampNtz typeWidening
    typeWidening-preview v2Checkpoint vacuumProtocolCheck variantType variantType-preview""".split()
VERSIONS = [(1, 1), (1, 2), (1, 3), (1, 4), (1, 5), (2, 2), (2, 5), (1, 6), (2, 6), (1, 8), (4, 7)]

TABLES: dict[str, Table] = {
    **{f"legacy-{reader}-{writer}": Table((reader, writer)) for reader, writer in VERSIONS},
    "legacy-invariants-on": Table((1, 2), id_metadata=INVARIANT),
    "legacy-checkConstraints-on": Table((1, 3), {"constraints.positive": "id > 0"}),
    "legacy-changeDataFeed-on": Table((1, 4), {"enableChangeDataFeed": "true"}),
    "legacy-generatedColumns-on": Table((1, 4), extra=GENERATED),
    "legacy-columnMapping-name": mapped((2, 5), "name"),
    "legacy-columnMapping-id": mapped((2, 5), "id"),
    "legacy-identityColumns-on": Table((1, 6), id_metadata=IDENTITY),
    "no-features": Table(""),
    "no-features-reader-3": Table(action(3, 7, [], [])),
    **{f"{feature}-listed": Table(feature) for feature in LISTED},
    "appendOnly-on": Table("appendOnly", {"appendOnly": "true"}),
    "invariants-on": Table("invariants", id_metadata=INVARIANT),
    "checkConstraints-on": Table("checkConstraints", {"constraints.positive": "id > 0"}),
    "changeDataFeed-on": Table("changeDataFeed", {"enableChangeDataFeed": "true"}),
    "generatedColumns-on": Table("generatedColumns", extra=GENERATED),
    "columnMapping-name": mapped("columnMapping", "name"),
    "columnMapping-reader-2": replace(mapped("", "name"), protocol=action(2, 7, None, ["columnMapping"])),
    "deletionVectors-on": Table("deletionVectors", VECTORS),
    "deletionVectors-used": Table("deletionVectors", VECTORS, add={"deletionVector": SECOND_ROW_GONE}),
    "timestampNtz-used": Table("timestampNtz", extra=("timestamp_ntz", {})),
    "variantType-used": Table("variantType", extra=("variant", {})),
    "variantShredding-listed": Table("variantShredding variantType"),
    "variantShredding-preview-listed": Table("variantShredding-preview variantType"),
    "v2Checkpoint-on": Table("v2Checkpoint", {"checkpointPolicy": "v2"}),
    "typeWidening-on": Table("typeWidening", {"enableTypeWidening": "true"}, WIDENED),
    "inCommitTimestamp-on": Table("inCommitTimestamp", TIMESTAMPS, owed="inCommitTimestamp"),
    "rowTracking-on": Table("domainMetadata rowTracking", ROW_IDS, **TRACKED),
    "clustering-on": Table("clustering domainMetadata", domains={"delta.clustering": {"clusteringColumns": [["id"]]}}),
    "icebergCompatV1-on": mapped("columnMapping icebergCompatV1", "name", {"enableIcebergCompatV1": "true"}),
    "icebergCompatV2-on": mapped("columnMapping icebergCompatV2", "name", {"enableIcebergCompatV2": "true"}),
    "icebergCompatV3-on": replace(
        mapped(
            "columnMapping domainMetadata icebergCompatV3 rowTracking",
            "name",
            ROW_IDS | {"enableIcebergCompatV3": "true"},
        ),
        **TRACKED,
    ),
    "catalogManaged-on": Table(
        "catalogManaged inCommitTimestamp vacuumProtocolCheck", TIMESTAMPS, owed="inCommitTimestamp"
    ),
    # What deltalake's own edits leave behind.
    "invalid-empty-lists": Table(action(1, 2, [], [])),
    "invalid-reader-list": Table(action(1, 7, [], [])),
    "invalid-reader-3-writer-2": Table(action(3, 2, [], None)),
    "invalid-reader-only-feature": Table(action(3, 7, ["timestampNtz"], [])),
    "invalid-writer-only-feature": Table(action(1, 7, None, ["timestampNtz"])),
    "invalid-rowTracking-alone": Table("rowTracking"),
    "invalid-mapped-columns": mapped((1, 2), "name"),
    "stored-generatedColumns": Table("", extra=GENERATED),
    "stored-invariants": Table("", id_metadata=INVARIANT),
    "stored-appendOnly": Table((1, 1), {"appendOnly": "true"}),
    "stored-deletionVectors": Table((1, 2), VECTORS),
    "stored-changeDataFeed": Table((1, 2), {"enableChangeDataFeed": "true"}),
    "stored-v2Checkpoint": Table((1, 2), {"checkpointPolicy": "v2"}),
    "stored-rowTracking": Table((1, 2), {"enableRowTracking": "true"}),
    "stored-inCommitTimestamp": Table((1, 2), {"enableInCommitTimestamps": "true"}),
    "stored-typeWidening": Table((1, 2), {"enableTypeWidening": "true"}),
    "stored-columnMapping": Table((1, 2), {"columnMapping.mode": "name"}),
    "change-type-column": Table((1, 2), extra=("long", {}), extra_name="_change_type"),
}

COMMON_EDITS = """appendOnly=true enableChangeDataFeed=true enableDeletionVectors=true columnMapping.mode=name
    enableRowTracking=true checkpointPolicy=v2 enableInCommitTimestamps=true enableTypeWidening=true""".split()
RARE_EDITS = """checkpointInterval=20 checkpointInterval=often enableDeletionVectors=TRUE enableDeletionVectors=false
    enableDeletionVectors=yes enableChangeDataFeed=yes columnMapping.mode=id minReaderVersion=2 minReaderVersion=3
    minReaderVersion=4 minWriterVersion=1 minWriterVersion=3 minWriterVersion=5 minWriterVersion=7
    minReaderVersion=2,minWriterVersion=5 minReaderVersion=3,minWriterVersion=7 feature.timestampNtz=supported
    feature.changeDataFeed=supported feature.columnMapping=supported feature.clustering=supported
    feature.madeUp=supported enableIcebergCompatV2=true enableIcebergCompatV2=true,columnMapping.mode=name
    enableIcebergCompatV2=true,columnMapping.mode=name,enableDeletionVectors=true enableVariantShredding=true
    enableDeletionVectors=true,checkpointPolicy=v2 enableDeletionVectors=true,enableChangeDataFeed=true
    enableDeletionVectors=true,enableRowTracking=true enableChangeDataFeed=true,columnMapping.mode=name
    enableDeletionVectors=true,compatibility.symlinkFormatManifest.enabled=true targetFileSize=1000000 madeUp=1
    constraints.positive=true logRetentionDuration=interval+1+days""".split()
# Each is "TABLE EDIT,EDIT", with a plus sign for a space.
EDITS = [
    *[f"legacy-1-2 {edit}" for edit in COMMON_EDITS + RARE_EDITS],
    *[f"timestampNtz-used {edit}" for edit in [*COMMON_EDITS, "minWriterVersion=4"]],
    *[f"no-features {edit}" for edit in [*COMMON_EDITS[1:5], "minReaderVersion=3"]],
    *[f"legacy-1-1 {edit}" for edit in COMMON_EDITS[:3]],
    *[f"legacy-generatedColumns-on {edit}" for edit in COMMON_EDITS[2:4]],
    *[f"legacy-columnMapping-name {edit}" for edit in [*COMMON_EDITS[:3], COMMON_EDITS[6], "columnMapping.mode=none"]],
    *[f"stored-{name} checkpointInterval=20" for name in ["deletionVectors", "v2Checkpoint", "columnMapping"]],
    "legacy-invariants-on enableDeletionVectors=true",
    "legacy-checkConstraints-on enableDeletionVectors=true",
    "legacy-changeDataFeed-on enableDeletionVectors=true",
    "legacy-1-6 checkpointInterval=20",
    "legacy-1-4 minWriterVersion=7",
    "legacy-1-2 ENABLEDELETIONVECTORS=true",
    "legacy-1-2 dataSkippingStatsColumns=missing",
    "legacy-1-2 columnMapping.mode=name,compatibility.symlinkFormatManifest.enabled=true",
    "inCommitTimestamp-listed enableInCommitTimestamps=true",
    "stored-changeDataFeed checkpointInterval=20",
    "stored-v2Checkpoint enableDeletionVectors=true",
    "deletionVectors-on enableDeletionVectors=false",
    "deletionVectors-on checkpointPolicy=v2",
    "deletionVectors-on enableIcebergCompatV2=true,columnMapping.mode=name",
    "v2Checkpoint-on checkpointInterval=20",
    "domainMetadata-listed checkpointInterval=20",
    "change-type-column enableChangeDataFeed=true",
]


def parse_edit(edit: str) -> tuple[str, dict[str, str]]:
    """The table's name, and the properties to set."""
    name, _, assignments = edit.partition(" ")
    pairs = [assignment.replace("+", " ").partition("=") for assignment in assignments.split(",")]
    return name, {f"delta.{key}": value for key, _, value in pairs}


def parquet(column: str) -> bytes:
    """One required INT64 column with field id 1, in one plain page. The literals are Thrift's compact encoding."""
    name = bytes([len(column)]) + column.encode()
    page = bytes.fromhex("1500 1530 1530 2c 1506 1500 1506 1506 00 00") + struct.pack("<3q", 1, 2, 3)
    size = bytes([0x16, 2 * len(page)])
    schema = bytes.fromhex("1502 192c 4801 74 1502 00 1504 2500 18") + name + bytes.fromhex("5502 00")
    chunk = bytes.fromhex("2608 1c 1504 191500 1918") + name + bytes.fromhex("1500 1606") + size * 2
    footer = schema + bytes.fromhex("1606 191c 191c") + chunk + bytes.fromhex("2608 00 00") + size
    footer += bytes.fromhex("1606 00 00")
    return b"PAR1" + page + footer + struct.pack("<I", len(footer)) + b"PAR1"


def protocol_of(table: Table) -> dict[str, Json]:
    if isinstance(table.protocol, dict):
        return table.protocol
    if isinstance(table.protocol, tuple):
        return action(*table.protocol, None, [] if table.protocol[1] == 7 else None)
    readers = [feature for feature in table.protocol.split() if feature in FOR_READERS]
    return action(3 if readers else 1, 7, readers or None, table.protocol.split())


def configuration_of(table: Table) -> list[Json]:
    """The protocol and metaData actions."""
    columns = [("id", "long", table.id_metadata), *([(table.extra_name, *table.extra)] if table.extra else [])]
    fields = [{"name": name, "type": kind, "nullable": True, "metadata": more} for name, kind, more in columns]
    metadata = {
        "id": "00000000-0000-4000-8000-000000000001",
        "format": {"provider": "parquet", "options": {}},
        "partitionColumns": [],
        "createdTime": 1,
        "schemaString": json.dumps({"type": "struct", "fields": fields}, separators=(",", ":")),
        "configuration": {f"delta.{key}": value for key, value in table.properties.items()},
    }
    return [{"protocol": protocol_of(table)}, {"metaData": metadata}]


def create(table: Table, folder: Path) -> None:
    data = parquet(table.id_metadata.get("delta.columnMapping.physicalName", "id"))
    add = {"path": "a.parquet", "partitionValues": {}, "size": len(data), "modificationTime": 1, "dataChange": True}
    timed = table.owed == "inCommitTimestamp"
    actions = [{"commitInfo": {"inCommitTimestamp": 1, "timestamp": 1, "txnId": "first"}}] if timed else []
    actions += [*configuration_of(table), {"add": add | {"stats": '{"numRecords":3}'} | table.add}]
    for name, value in table.domains.items():
        actions.append({"domainMetadata": {"domain": name, "configuration": json.dumps(value), "removed": False}})
    (folder / "_delta_log").mkdir(parents=True)
    (folder / "a.parquet").write_bytes(data)
    lines = [json.dumps(each, separators=(",", ":")) + "\n" for each in actions]
    (folder / f"_delta_log/{0:020}.json").write_text("".join(lines))


def commits(folder: Path) -> list[str]:
    return [path.read_text() for path in sorted(folder.glob(f"_delta_log/{'?' * 20}.json"))]


def newest(folder: Path, kind: str) -> Json:
    """The action of this kind that is in force, with sorted lists and without nulls."""
    actions = [json.loads(line) for commit in commits(folder) for line in commit.splitlines()]
    found = [each[kind] for each in actions if kind in each][-1]
    return {
        key: sorted(value) if isinstance(value, list) else value for key, value in found.items() if value is not None
    }
