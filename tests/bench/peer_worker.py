"""Child process of compare.py: peer_worker.py FORMAT TASK TABLE.

Imports are kept to a minimum because the whole process is timed. Only metadata is read.
"""

from __future__ import annotations

import json
import sys
import time
from collections import Counter


def read_lance(table: str, task: str) -> dict[str, object]:
    import lance

    dataset = lance.dataset(table)
    result: dict[str, object] = {"version": dataset.version}
    # The native object skips a Python wrapper for each base and fragment.
    native = dataset._ds
    if task == "config":
        result["columns"] = len(dataset.schema)
        result["properties"] = dataset.config()
        result["bases"] = {base.id: base.path for base in native.base_paths().values()}
    else:
        counts = Counter(file.base_id for part in native.get_fragments() for file in part.data_files())
        result["live_files"] = sum(counts.values())
        result["files_per_base"] = {"root" if key is None else key: n for key, n in counts.items()}
    return result


def read_delta(table: str, task: str) -> dict[str, object]:
    import deltalake

    snapshot = deltalake.DeltaTable(table)
    result: dict[str, object] = {"version": snapshot.version()}
    if task == "config":
        result["columns"] = len(snapshot.schema().fields)
        result["properties"] = snapshot.metadata().configuration
        result["min_reader_version"] = snapshot.protocol().min_reader_version
    else:
        result["live_files"] = len(snapshot.file_uris())
    return result


def main() -> None:
    kind, task, table = sys.argv[1:4]
    module = __import__("lance" if kind == "lance" else "deltalake")
    start = time.perf_counter()
    result = (read_lance if kind == "lance" else read_delta)(table, task)
    millis = (time.perf_counter() - start) * 1e3
    name = "pylance" if kind == "lance" else "deltalake"
    print(json.dumps({"peer": f"{name} {module.__version__}", "millis": millis, "result": result}))


if __name__ == "__main__":
    main()
