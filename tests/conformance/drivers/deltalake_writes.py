"""Writes rows with deltalake, for delta_paths.py."""

import re

import deltalake
import pyarrow as pa
from json_lines import Json, serve

TYPES = {"integer": "int32", "long": "int64", "short": "int16", "byte": "int8", "boolean": "bool", "date": "date32"}


def column_of(text: str | None, kind: str) -> Json:
    values = pa.array([text], pa.string())
    if kind.startswith("decimal"):
        return values.cast(pa.decimal128(*map(int, re.findall(r"\d+", kind))))
    if kind.startswith("timestamp"):
        return values.cast(pa.timestamp("us")).cast(pa.timestamp("us", "UTC" if kind == "timestamp" else None))
    return values.cast(TYPES.get(kind, kind))


def act(request: Json) -> None:
    path = request["path"]
    if request["do"] == "read":
        table = deltalake.DeltaTable(path)
        if not deltalake.__version__.startswith("0."):
            deltalake.QueryBuilder().register("t", table).execute("select * from t").read_all()
        return
    row = {name: column_of(text, request["types"][name]) for name, text in request["values"].items()}
    rows = pa.concat_tables(pa.table({"id": [number]} | row) for number in (1, 2))
    deltalake.write_deltalake(path, rows, mode="append", partition_by=list(row) or None)
    if request["do"] != "append":
        deltalake.DeltaTable(path).delete("id = 1")


serve(act)
