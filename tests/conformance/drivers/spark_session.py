"""A Spark session with Delta that starts quickly and stays on loopback."""

import os

from pyspark.sql import SparkSession

SETTINGS = {
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.log.level": "OFF",
    "spark.sql.shuffle.partitions": "1",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.adaptive.enabled": "false",
    "spark.databricks.delta.snapshotPartitions": "1",
    "spark.sql.extensions": "io.delta.sql.DeltaSparkSessionExtension",
    "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.delta.catalog.DeltaCatalog",
}


def start_session(*java_options: str) -> SparkSession:
    options = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", *java_options]
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", SPARK_LOCAL_HOSTNAME="localhost", LC_ALL="C.UTF-8")
    os.environ["JAVA_TOOL_OPTIONS"] = " ".join(options)
    return SparkSession.builder.master("local[1]").config(map=SETTINGS).getOrCreate()
