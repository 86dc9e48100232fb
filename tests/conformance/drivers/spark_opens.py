"""Reads a spark-defaults.conf as spark-submit does, and asks Hadoop for a path with it, for spark_options.py.

It runs in the folder that holds the recorder's trust store, hosts file and key files.
"""

import os
from pathlib import Path

from json_lines import Json, serve
from spark_session import start_session

FOLDER, HOME = Path.cwd(), os.environ["RECORDER"]
# These lie beneath each case's settings: no retries, and each token service and identity at the recorder.
DEFAULTS = {
    "fs.s3a.retry.limit": "0",
    "fs.s3a.attempts.maximum": "1",
    "fs.s3a.connection.timeout": "15000",
    "fs.s3a.assumed.role.sts.endpoint": "sts.eu-west-1.amazonaws.com",
    "fs.s3a.assumed.role.sts.endpoint.region": "eu-west-1",
    "fs.azure.io.retry.max.retries": "0",
    "fs.azure.ssl.channel.mode": "Default_JSSE",
    "fs.azure.oauth.token.fetch.retry.max.retries": "0",
    "fs.azure.account.oauth2.msi.endpoint": f"{HOME}/token",
    "fs.azure.account.oauth2.msi.authority": HOME,
    "fs.azure.account.oauth2.refresh.token.endpoint": f"{HOME}/token",
    "fs.azure.account.oauth2.token.file": "identity.jwt",
    "fs.gs.token.server.url": f"{HOME}/token",
    "fs.gs.storage.root.url": f"{HOME}/",
    "fs.gs.http.max.retry": "0",
    "fs.gs.block.size": "67108864",  # Google's connector cannot parse Hadoop 3.5's default, which is for its own.
}
os.environ.update(
    AWS_EC2_METADATA_DISABLED="true",
    AWS_CONTAINER_CREDENTIALS_FULL_URI=f"{HOME}/container",
    GCE_METADATA_HOST=HOME.removeprefix("http://"),
)
spark = start_session(
    f"-Djdk.net.hosts.file={FOLDER}/hosts",
    f"-Djavax.net.ssl.trustStore={FOLDER}/trust",
    "-Djavax.net.ssl.trustStorePassword=public",
    "--add-opens=java.base/java.util=ALL-UNNAMED",
)
java: Json = spark._jvm
spark_core, hadoop = java.org.apache.spark, java.org.apache.hadoop


def jvm_environment() -> Json:
    """The map behind System.getenv(), so that one JVM can serve cases with different variables."""
    field = java.Class.forName("java.lang.ProcessEnvironment").getDeclaredField("theUnmodifiableEnvironment")
    field.setAccessible(True)
    inner = java.Class.forName("java.util.Collections$UnmodifiableMap").getDeclaredField("m")
    inner.setAccessible(True)
    variables = java.java.util.HashMap(java.System.getenv())
    inner.set(field.get(None), variables)
    return variables


def spark_conf(text: str) -> Json:
    (FOLDER / "spark-defaults.conf").write_text(text)
    words = java.PythonUtils.toSeq(["--properties-file", "spark-defaults.conf", "job.py"])
    arguments = spark_core.deploy.SparkSubmitArguments(words, java.PythonUtils.toScalaMap({}))
    return spark_core.SparkConf(False).setAll(arguments.sparkProperties().toList())


def log_store(conf: Json, configuration: Json, path: Json) -> str:
    settings = spark_core.SparkEnv.get().conf()
    keys = [pair._1() for pair in conf.getAll()]
    before = settings.clone()
    try:
        for key in keys:
            settings.set(key, conf.get(key))
        store = getattr(getattr(spark_core.sql.delta.storage, "LogStore$"), "MODULE$").apply(settings, configuration)
        if store.getClass().getSimpleName() == "DelegatingLogStore":
            store = store.getDelegate(path)
        if store.getClass().getSimpleName() == "LogStoreAdaptor":
            store = store.logStoreImpl()
        return str(store.getClass().getName())
    finally:
        for key in keys:
            settings.set(key, before.get(key)) if before.contains(key) else settings.remove(key)


def open_path(request: Json) -> Json:
    conf = spark_conf(request["conf"])
    for key, value in DEFAULTS.items():
        conf.setIfMissing(f"spark.hadoop.{key}", value)
    configuration = spark_core.deploy.SparkHadoopUtil.get().newConfiguration(conf)
    path = hadoop.fs.Path(request["uri"])
    answer = {}
    try:
        answer["log_store"] = log_store(conf, configuration, path)
        system = hadoop.fs.FileSystem.newInstance(path.toUri(), configuration)
        try:
            system.open(path).read()
        finally:
            system.close()
    except Exception as error:
        answer["ended"] = str(getattr(error, "java_exception", None) or error)
    return answer


def act(request: Json) -> Json:
    VARIABLES.putAll(request["env"])
    try:
        return open_path(request)
    finally:
        for name in request["env"]:
            VARIABLES.remove(name)


VARIABLES = jvm_environment()
serve(act)
