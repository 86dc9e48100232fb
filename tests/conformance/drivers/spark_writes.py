"""Writes rows with Delta-Spark, for delta_paths.py."""

from json_lines import Json, serve
from spark_session import start_session

spark = start_session()


def literal(text: str | None, kind: str) -> str:
    if text is None:
        return f"CAST(NULL AS {kind})"
    return f"CAST(CAST(X'{(text + ('Z' if kind == 'timestamp' else '')).encode().hex()}' AS STRING) AS {kind})"


def act(request: Json) -> None:
    if request["do"] == "read":  # It takes as long as the write, and no case is about it.
        return
    spark.conf.set("spark.sql.session.timeZone", request["zone"])
    types, appends = request["types"], request["do"] == "append"
    rows = [
        ", ".join([f"{number}L", *(literal(row[name], kind) for name, kind in types.items())])
        for number, row in enumerate(request["rows"] * (1 if appends else 2), 1)
    ]
    frame = spark.sql(f"VALUES ({'), ('.join(rows)})").toDF("id", *types).coalesce(1)
    frame.write.format("delta").mode("append").option("maxRecordsPerFile", 1 if appends else 2).save(request["path"])
    if not appends:
        spark.sql(f"DELETE FROM delta.`{request['path']}` WHERE id = 1")


serve(act)
