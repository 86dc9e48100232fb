#!/usr/bin/env python3
"""Give generated spark-defaults.conf files to a real Spark, and record the first request that each one leads to.

To hold tablewright to fresh seeds, record them into a folder and run `test_conformance spark` with TW_SPARK_RECORDS
set to that folder.
"""

import argparse
import json
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import hadoop_servers
import spark_maps
from driver import Driver
from recorder import leave_the_network

DRIVER = Path(__file__).resolve().parent / "drivers/spark_opens.py"


@contextmanager
def running_spark(python: str) -> Iterator[Callable[[dict[str, Any]], dict[str, Any]]]:
    """Gives a function that opens a request's `uri` with its `conf` and `env`. It works in a temporary folder."""
    leave_the_network()
    with tempfile.TemporaryDirectory() as folder:
        first = hadoop_servers.start(Path(folder))
        os.chdir(folder)
        os.environ["RECORDER"] = hadoop_servers.HOME
        spark = Driver([python, str(DRIVER)])

        def open_with(request: dict[str, Any]) -> dict[str, Any]:
            first.clear()
            answer = spark.ask(request)
            answer = answer.get("value") or {"ended": answer["error"]}
            return (
                {"sent": dict(first), "log_store": answer["log_store"]} if first else {"refused": answer["ended"][:120]}
            )

        yield open_with
        spark.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="as --engine names it, with Delta-Spark's version")
    parser.add_argument("python", help="one that has that Spark")
    parser.add_argument("out", type=Path)
    parser.add_argument("--seed", type=int, default=0, help="of the first file")
    parser.add_argument("--count", type=int, default=200)
    args = parser.parse_args()
    out, lines = args.out.resolve(), []
    with running_spark(args.python) as open_with:
        for seed in range(args.seed, args.seed + args.count):
            case = spark_maps.generate(seed, args.engine.startswith("spark@3"))
            request = {"uri": case.uri, "conf": case.text(), "env": case.env}
            lines.append(json.dumps({"seed": seed} | request | open_with(request), separators=(",", ":")))
    out.write_text(f'{{"engine":"{args.engine}","cases":[\n' + ",\n".join(lines) + "\n]}\n")


if __name__ == "__main__":
    main()
