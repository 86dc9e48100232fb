# SPDX-License-Identifier: MIT
"""Works on local tables with the library that the argument names: one JSON request a line, and one reply for each."""

import json
import os
import sys
from datetime import datetime
from importlib import import_module
from pathlib import Path
from typing import Any

Json = Any


def new_row(extra: list[str] | None) -> Any:
    """The row with id 4, and a lawful value for the second column, which is given by its name and type."""
    pa = import_module("pyarrow")
    variant = pa.struct([pa.field(name, pa.binary(), nullable=False) for name in ("metadata", "value")])
    values = {
        "long": pa.array([8]),
        "timestamp_ntz": pa.array([datetime(2026, 1, 1)], pa.timestamp("us")),
        "variant": pa.array([{"metadata": b"\x01\x00\x00", "value": b"\x0c\x04"}], variant),
    }
    return pa.table({"id": [4]} | ({extra[0]: values[extra[1]]} if extra else {}))


class Deltalake:
    def __init__(self) -> None:
        self.deltalake = import_module("deltalake")

    def read(self, path: str) -> Json:
        return self.deltalake.DeltaTable(path).to_pyarrow_table()["id"].to_pylist()

    def append(self, path: str, extra: list[str] | None) -> None:
        self.deltalake.write_deltalake(path, new_row(extra), mode="append")

    def read_otherwise(self, path: str) -> Json:
        result = self.deltalake.QueryBuilder().register("t", self.deltalake.DeltaTable(path)).execute("select * from t")
        pa = import_module("pyarrow")
        rows = pa.Table.from_batches(result.fetchall()) if hasattr(result, "fetchall") else pa.table(result.read_all())
        return rows["id"].to_pylist()

    def append_otherwise(self, path: str, extra: list[str] | None) -> None:
        self.deltalake.write_deltalake(path, new_row(extra), mode="append", engine="rust")

    def edit(self, path: str, properties: dict[str, str]) -> None:
        self.deltalake.DeltaTable(path).alter.set_table_properties(properties, raise_if_not_exists=False)

    def run(self, script: str) -> None:
        exec(script, {})


class Polars:
    def __init__(self) -> None:
        self.polars = import_module("polars")

    def read(self, path: str) -> Json:
        return self.polars.read_delta(path)["id"].to_list()

    def append(self, path: str, extra: list[str] | None) -> None:
        self.polars.from_arrow(new_row(extra)).write_delta(path, mode="append")


class Spark:
    """One core, no compiled queries and no spare partitions: the tables have three rows."""

    SETTINGS = {
        "spark.sql.extensions": "io.delta.sql.DeltaSparkSessionExtension",
        "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.delta.catalog.DeltaCatalog",
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:ReservedCodeCacheSize=256m",
        "spark.driver.memory": "2g",
        "spark.driver.host": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.shuffle.partitions": "1",
        "spark.sql.adaptive.enabled": "false",
        "spark.sql.codegen.wholeStage": "false",
        "spark.sql.ui.explainMode": "simple",
        "spark.sql.maxPlanStringLength": "100",
        "spark.databricks.delta.snapshotPartitions": "1",
        "spark.databricks.delta.writeChecksumFile.enabled": "false",
    }
    LITERALS = {"long": "8L", "timestamp_ntz": "TIMESTAMP_NTZ '2026-01-01 00:00:00'", "variant": "parse_json('4')"}

    def __init__(self) -> None:
        builder = import_module("pyspark.sql").SparkSession.builder.master("local[1]")
        for key, value in (self.SETTINGS | {"spark.driver.extraClassPath": os.environ["CLASSPATH"]}).items():
            builder = builder.config(key, value)
        self.spark = builder.getOrCreate()
        self.spark.sparkContext.setLogLevel("OFF")

    def read(self, path: str) -> Json:
        return [row["id"] for row in self.spark.read.format("delta").load(path).select("id").collect()]

    def append(self, path: str, extra: list[str] | None) -> None:
        more = f", {self.LITERALS[extra[1]]} AS {extra[0]}" if extra else ""
        self.spark.sql(f"SELECT 4L AS id{more}").write.format("delta").mode("append").save(path)

    def edit(self, path: str, properties: dict[str, str]) -> None:
        assignments = ", ".join(f"'{key}' = '{value}'" for key, value in properties.items())
        self.spark.sql(f"ALTER TABLE delta.`{path}` SET TBLPROPERTIES ({assignments})")

    def run(self, script: str) -> None:
        code = "".join(line for line in script.splitlines(keepends=True) if not line.startswith("--"))
        for statement in filter(str.strip, code.split(";\n")):
            self.spark.sql(statement).collect()


class Pylance:
    def __init__(self) -> None:
        self.lance = import_module("lance")

    def read(self, path: str) -> Json:
        return self.lance.dataset(path).to_table()["id"].to_pylist()

    def append(self, path: str, extra: None) -> None:
        self.lance.write_dataset(new_row(extra), path, mode="append")

    def default_file_version(self, path: str) -> Json:
        return getattr(self.lance.write_dataset(new_row(None), path), "data_storage_version", "0.1")

    def create(self, path: str, options: Json, then: str) -> None:
        rows = import_module("pyarrow").table({"id": [1, 2, 3]})
        dataset = self.lance.write_dataset(rows, path, **options)
        exec(then, {"lance": self.lance, "dataset": dataset, "path": path})

    def run(self, script: str) -> None:
        exec(script, {})


class Lancedb:
    def __init__(self) -> None:
        self.lancedb = import_module("lancedb")

    def open(self, path: str) -> Any:
        return self.lancedb.connect(str(Path(path).parent)).open_table(Path(path).stem)

    def read(self, path: str) -> Json:
        return self.open(path).to_arrow()["id"].to_pylist()

    def append(self, path: str, extra: None) -> None:
        self.open(path).add(new_row(extra))


def main() -> None:
    libraries = {"delta-rs": Deltalake, "polars": Polars, "spark": Spark, "lance": Pylance, "lancedb": Lancedb}
    library = libraries[sys.argv[1]]()
    print(json.dumps({"value": "started"}), flush=True)
    for line in sys.stdin:
        request = json.loads(line)
        try:
            reply = {"value": getattr(library, request.pop("do"))(**request)}
        except BaseException as error:  # a Rust panic is no Exception
            reply = {"error": f"{type(error).__name__}: {getattr(error, 'java_exception', error)}"}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
