"""Child process of many_tables.py. It reads a task from standard input, and prints the milliseconds that it took."""

from __future__ import annotations

import json
import sys
import time

import deltalake
import lance
import pyarrow.fs


def main() -> None:
    request = json.load(sys.stdin)
    task, uris, options = request["task"], request["uris"], request["options"]
    start = time.perf_counter()
    if task == "upload":
        store = pyarrow.fs.S3FileSystem(
            access_key=options["aws_access_key_id"],
            secret_key=options["aws_secret_access_key"],
            region=options["aws_region"],
            endpoint_override=options["aws_endpoint"],
            allow_bucket_creation=True,
        )
        store.create_dir(uris[1])
        pyarrow.fs.copy_files(uris[0], uris[1], destination_filesystem=store)
    elif task == "checkpoint":
        deltalake.DeltaTable(uris[0]).create_checkpoint()
    elif task == "delta":
        for uri in uris:
            deltalake.DeltaTable(uri, storage_options=options or None)
    else:
        session = lance.Session()  # It keeps one client for all of a bucket's datasets.
        for uri in uris:
            lance.dataset(uri, storage_options=options or None, session=session)
    print((time.perf_counter() - start) * 1e3)


if __name__ == "__main__":
    main()
