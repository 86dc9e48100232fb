"""Opens a table with the library that the argument names, once for each line of standard input; replies with errors.

A null ends a case, in either direction. Each case has a process of its own, since libraries read some variables only
once, and that process is forked, since importing them takes longer than all the opens.
"""

import importlib
import json
import os
import signal
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

Request = dict[str, Any]
ROWS = range(1, 5)  # each lies in the base of that id


def read(open_table: Callable[[], Any], take: Callable[[Any, int], object] | None = None) -> dict[str, str]:
    try:
        table = open_table()
    except BaseException as error:  # a Rust panic is no Exception
        return {"primary": f"{type(error).__name__}: {error}"}
    if take is None:
        return {}
    errors = {}
    for row in ROWS:
        try:
            take(table, row)
        except BaseException as error:
            errors[str(row)] = f"{type(error).__name__}: {error}"
    return errors


def with_pylance(lance: Any, request: Request) -> dict[str, str]:
    arguments = {"uri": request["uri"], "storage_options": request["options"]}
    if request["vended"]:
        namespace = importlib.import_module("lance.namespace").RestNamespace(uri=request["namespace"])
        arguments = {"namespace_client": namespace, "table_id": ["t"]}
    if request["bindings"]:
        arguments["base_store_params"] = request["bindings"]
    return read(partial(lance.dataset, **arguments), lambda table, row: table.take([row]))


def with_lancedb(lancedb: Any, request: Request) -> dict[str, str]:
    database, _, name = request["uri"].removesuffix(".lance").rpartition("/")
    return read(
        lambda: lancedb.connect(database, storage_options=request["options"]).open_table(name),
        lambda table, row: table.take_offsets([row]).to_arrow(),
    )


def with_deltalake(deltalake: Any, request: Request) -> dict[str, str]:
    return read(partial(deltalake.DeltaTable, request["uri"], storage_options=request["options"]))


def with_polars(polars: Any, request: Request) -> dict[str, str]:
    uri = request["uri"].replace("/orders", "/stocked")
    return read(partial(polars.read_delta, uri, storage_options=request["options"]))


def serve(attempt: Callable[[Request], dict[str, str]], request: Request) -> None:
    os.environ.update(request["env"])
    while request:
        signal.alarm(request["patience"])
        print(json.dumps(attempt(request)), flush=True)
        request = json.loads(sys.stdin.readline())


def main() -> None:
    module, attempt = {
        "pylance": ("lance", with_pylance),
        "lancedb": ("lancedb", with_lancedb),
        "deltalake": ("deltalake", with_deltalake),
        "polars": ("polars", with_polars),
    }[sys.argv[1]]
    library = importlib.import_module(module)
    while line := sys.stdin.readline():
        if os.fork() == 0:
            serve(partial(attempt, library), json.loads(line))
            os._exit(0)
        os.wait()
        print("null", flush=True)


main()
