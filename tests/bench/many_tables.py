"""Times `check --all` beside a loop that only opens each table, on disk and on MinIO with a delay on each request.

It also counts the round trips in a row that opening one table takes. The Python that runs it must have deltalake,
pylance and pyarrow. It prints Markdown tables, and exits 1 if a target is missed.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import formats
from compare import GROWTH, Run, run
from slow_bucket import SlowBucket

DISK_TARGET = 20
BUCKET_TARGET = 8
MEMORY_MEBIBYTES = 500
COMMITS = 5
PEER = Path(__file__).with_name("many_tables_peer.py")


def write_delta(table: Path) -> None:
    fields = [formats.delta_field("id", "long"), formats.delta_field("name", "string")]
    start = [formats.delta_protocol(), formats.delta_metadata(fields, {"delta.appendOnly": "true"})]
    for version in range(COMMITS):
        add = formats.delta_add(f"part-{version}.parquet")
        formats.write_commit(table, version, [*(start if version == 0 else []), add])


def write_lance(table: Path) -> None:
    schema, layout = formats.lance_schema([("id", "int64"), ("name", "string")]), formats.lance_file_layout(2)
    for version in range(1, COMMITS + 1):
        fragments = [formats.lance_fragment(number, f"{number}.lance", layout, None) for number in range(version)]
        message = formats.lance_message(version, schema, fragments, version - 1, [], {})
        formats.write(formats.manifest_path(table, version), formats.lance_manifest(message))


def write_lake(root: Path, kind: str, count: int) -> list[str]:
    names = [f"team{number % 20}/t{number}" + (".lance" if kind == "lance" else "") for number in range(count)]
    for name in names:
        (write_lance if kind == "lance" else write_delta)(root / name)
    return names


def check_all(program: Path, root: str, options: list[str], count: int) -> Run:
    command = [str(program), "check", "--all", root, *options, "--json"]
    tables = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["tables"]
    if len(tables) != count:
        sys.exit(f"{len(tables)} of {count} tables were found under {root}")
    return min((run(command) for _ in range(3)), key=lambda one: one.millis)


def peer(task: str, uris: list[str], options: dict[str, str]) -> float:
    """The milliseconds of its calls alone, without its start and import."""
    request = json.dumps({"task": task, "uris": uris, "options": options})
    done = subprocess.run([sys.executable, "-B", PEER], input=request, text=True, check=True, capture_output=True)
    return float(done.stdout)


def compare_estates(program: Path, folder: Path, bucket: SlowBucket, count: int) -> bool:
    print("| tables | ours | a loop that opens each | ratio | target |\n|---|--:|--:|--:|--:|")
    met, notes = True, []
    for kind in ("delta", "lance"):
        names = write_lake(folder / kind, kind, count)
        peer("upload", [str(folder / kind), f"lake/{kind}"], bucket.direct_options)
        for place, root, options, flags, target in (
            ("disk", str(folder / kind), {}, [], DISK_TARGET),
            ("MinIO", f"s3://lake/{kind}", bucket.options, ["-f", str(bucket.option_file)], BUCKET_TARGET),
        ):
            ours = check_all(program, root, flags, count).millis
            theirs = peer(kind, [f"{root}/{name}" for name in names], options)
            title = f"{count:,} {kind.title()}, on {place}"
            print(f"| {title} | {ours:.0f} ms | {theirs:.0f} ms | {theirs / ours:.1f}× | {target}× |")
            met = met and theirs / ours >= target
        write_lake(folder / f"{kind}-tenfold", kind, 10 * count)
        tenfold = check_all(program, str(folder / f"{kind}-tenfold"), [], 10 * count)
        growth = tenfold.millis / check_all(program, str(folder / kind), [], count).millis
        notes.append(f"{10 * count:,} {kind.title()} tables: {growth:.1f}× the time, in {tenfold.mebibytes:.0f} MiB.")
        met = met and growth <= GROWTH and tenfold.mebibytes < MEMORY_MEBIBYTES
    print("", *notes, "", sep="\n")
    return met


def compare_opening(program: Path, folder: Path, bucket: SlowBucket) -> bool:
    print("| opening on MinIO | our round trips | the peer's | ours, whole process | the peer's call |")
    print("|---|--:|--:|--:|--:|")
    write_delta(folder / "one/checkpointed")
    peer("checkpoint", [str(folder / "one/checkpointed")], {})
    peer("upload", [str(folder / "one"), "lake/one"], bucket.direct_options)
    met = True
    for title, kind, uri in (
        ("Lance", "lance", "s3://lake/lance/team0/t0.lance"),
        (f"Delta, {COMMITS} commits", "delta", "s3://lake/delta/team0/t0"),
        ("Delta, a checkpoint", "delta", "s3://lake/one/checkpointed"),
    ):
        ours, theirs = [], []
        for _ in range(5):
            start = time.perf_counter()
            millis = run([str(program), "inspect", uri, "-f", str(bucket.option_file), "--json"]).millis
            ours.append((millis, bucket.round_trips_since(start)))
            start = time.perf_counter()
            millis = peer(kind, [uri], bucket.options)
            theirs.append((millis, bucket.round_trips_since(start)))
        (our_time, our_trips), (their_time, their_trips) = min(ours), min(theirs)
        print(f"| {title} | {our_trips} | {their_trips} | {our_time:.0f} ms | {their_time:.0f} ms |")
        met = met and our_trips <= their_trips and our_time <= their_time
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("minio", type=Path)
    parser.add_argument("--tables", type=int, default=1000)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, SlowBucket(args.minio, Path(scratch)) as bucket:
        met = compare_estates(args.program, Path(scratch), bucket, args.tables)
        return 0 if compare_opening(args.program, Path(scratch), bucket) and met else 1


if __name__ == "__main__":
    sys.exit(main())
