# SPDX-License-Identifier: MIT
"""Installs one version of a client, and talks to it."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

Json = Any
HERE = Path(__file__).resolve().parent

# Dozens of versions share two sets of dependencies, so that each costs only its own wheel.
COMMON = "pydantic deprecation tqdm overrides packaging typing_extensions"
DEPENDENCIES = {
    "arrow-old": f"pyarrow==16.1.0 numpy<2 pyarrow-hotfix attrs cachetools requests retry {COMMON}",
    "arrow-new": f"pyarrow numpy arro3-core deprecated lance-namespace {COMMON}",
}
# Polars opens and commits through the deltalake beside it, and older LanceDB through pylance: these are of their time.
DELTALAKE_OF_POLARS = [("1.0", "0.18.2"), ("1.20", "0.24.0"), ("1.30", "0.25.5"), ("1.38", "1.5.0"), ("2.0", "1.7.0")]
PYLANCE_OF_LANCEDB = {"0.14.0": "0.18.2", "0.20.0": "0.23.2"}
# From this version of Delta on: pyspark, and Delta's artifact.
SPARK_OF_DELTA = [
    ("2.4", ("3.4.4", "delta-core_2.12")),
    ("3.0", ("3.5.10", "delta-spark_2.12")),
    ("4.0", ("4.0.1", "delta-spark_2.13")),
    ("4.1", ("4.0.1", "delta-spark_4.0_2.13")),
    ("4.4", ("4.2.0", "delta-spark_4.2_2.13")),
]


def numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".")]


def at_version(steps: list[tuple[str, Json]], version: str) -> Json:
    return [value for since, value in steps if numbers(since) <= numbers(version)][-1]


class Library:
    """One client at one version. It is installed under `cache` when it is made, which needs the network."""

    def __init__(self, client: str, cache: Path) -> None:
        self.name, _, self.version = client.partition("@")
        self.cache = cache
        self.command = [sys.executable, str(HERE / "client_driver.py"), self.name]
        self.jars = ""
        self.packages = self.install()

    def install(self) -> list[Path]:
        if self.name == "kernel":
            self.command = [os.environ["KERNEL_DRIVER"], "lockout"]
            return []
        if self.name == "kernel-java":
            self.jars = self.maven("delta-kernel-api") + os.pathsep + self.maven("delta-kernel-defaults")
            self.command = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", str(HERE / "KernelDriver.java")]
            return []
        if self.name == "spark":
            pyspark, artifact = at_version(SPARK_OF_DELTA, self.version)
            self.jars = self.maven(artifact)
            return [self.pip(f"pyspark-{pyspark}", f"pyspark=={pyspark}")]
        if self.name == "polars":
            polars = self.pip(f"polars-{self.version}", f"polars=={self.version}")
            return [polars, *self.wheel("deltalake", at_version(DELTALAKE_OF_POLARS, self.version))]
        if self.name == "lancedb" and self.version in PYLANCE_OF_LANCEDB:
            return [self.wheel("lancedb", self.version)[0], *self.wheel("pylance", PYLANCE_OF_LANCEDB[self.version])]
        return self.wheel({"delta-rs": "deltalake", "lance": "pylance"}.get(self.name, self.name), self.version)

    def pip(self, folder: str, requirements: str) -> Path:
        if not (self.cache / folder).exists():
            options = ["install", "--quiet", "--no-compile", "--target", str(self.cache / folder)]
            subprocess.run([sys.executable, "-m", "pip", *options, *requirements.split()], check=True)
        return self.cache / folder

    def wheel(self, package: str, version: str) -> list[Path]:
        shared = "arrow-old" if package != "lancedb" and numbers(version) < [0, 30] else "arrow-new"
        own = self.pip(f"{package}-{version}", f"--no-deps --only-binary=:all: {package}=={version}")
        return [own, self.pip(shared, DEPENDENCIES[shared])]

    def maven(self, artifact: str) -> str:
        folder = self.cache / f"{artifact}-{self.version}"
        if not (folder / "jars").exists():
            folder.mkdir(parents=True, exist_ok=True)
            name = f"<artifactId>{artifact}</artifactId><version>{self.version}</version>"
            (folder / "pom.xml").write_text(
                f"<project><modelVersion>4.0.0</modelVersion><groupId>lockout</groupId>{name}<dependencies>"
                f"<dependency><groupId>io.delta</groupId>{name}</dependency></dependencies></project>"
            )
            subprocess.run(
                ["mvn", "-q", "dependency:copy-dependencies", "-DoutputDirectory=jars"], cwd=folder, check=True
            )
        # Spark brings its own Hadoop, Jackson and logging.
        jars = folder.glob("jars/*.jar" if self.name == "kernel-java" else "jars/[du]*.jar")
        return os.pathsep.join(map(str, jars))

    def ask(self, requests: list[Json]) -> list[Json]:
        """One reply for each request, starting the driver again after a request that killed it."""
        offline = ["unshare", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
        environment = os.environ | {
            "PYTHONPATH": os.pathsep.join(map(str, self.packages)),
            "CLASSPATH": self.jars,
            "SPARK_LOCAL_IP": "127.0.0.1",
            "RUST_BACKTRACE": "0",
        }
        replies: list[Json] = []
        while waiting := requests[len(replies) :]:
            lines = "".join(json.dumps(request) + "\n" for request in waiting)
            with tempfile.TemporaryDirectory() as scratch:
                done = subprocess.run(
                    offline + self.command, input=lines, capture_output=True, text=True, env=environment, cwd=scratch
                )
            answered = [json.loads(line) for line in done.stdout.splitlines() if line.startswith('{"')]
            if not answered:
                sys.exit(f"{self.name} {self.version} does not start: {done.stderr[-1500:]}")
            replies += answered[1:]  # the first line only says that it started
            replies += [{"error": f"died with status {done.returncode}"}] if len(replies) < len(requests) else []
        return replies
