# SPDX-License-Identifier: MIT
"""Lets real clients read, append to and edit one tiny table for each feature, and records it in tests/data/clients."""

import argparse
import re
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import delta_tables as delta
import records
from libraries import Library

Json = Any

NEWEST_LANCE = "lance@15.0.0"
BASE = "dataset.add_bases([lance.DatasetBasePath(path + '.base', 'hot')])"
CONFIG = "dataset.update_config({'team': 'search'})"
# The file version, more options of write_dataset, and what is done next.
LANCE_TABLES: dict[str, tuple[str, Json, str]] = {
    **{f"file-{version}": (version, {}, "") for version in ["0.1", "2.0", "2.1", "2.2"]},
    "deletions": ("0.1", {}, "dataset.delete('id = 2')"),
    "config": ("0.1", {}, CONFIG),
    "config-removed": ("0.1", {}, CONFIG + "; dataset.update_config({'team': None})"),
    "stable-row-ids": ("0.1", {"enable_stable_row_ids": True}, ""),
    "v2-manifest-names": ("0.1", {"enable_v2_manifest_paths": True}, ""),
    "unused-base": ("2.0", {}, BASE),
}


def verdicts(root: Path, **steps: tuple[Json, str]) -> Json:
    """Takes each step's reply with its fault. `wrong` is a call that raised nothing, and yet did not do its work."""
    outcome, errors = {}, {}
    for step, (reply, fault) in steps.items():
        outcome[step] = "no" if "error" in reply else "wrong" if fault else "yes"
        if (text := reply.get("error", fault)) and not step.endswith("_otherwise"):
            errors[step] = re.sub(r"(/\S+){3,}", "PATH", " ".join(text.replace(str(root), "").split()))[:160]
    return outcome | ({"errors": errors} if errors else {})


def rows_fault(reply: Json, rows: list[int]) -> str:
    return "" if sorted(reply.get("value") or [], key=str) == rows else f"gave {reply.get('value')} for {rows}"


def append_request(do: str, table: delta.Table, folder: Path) -> Json:
    return {"do": do, "path": str(folder), "extra": table.extra and [table.extra_name, table.extra[0]]}


def commit_fault(table: delta.Table, folder: Path) -> str:
    mapped_name = table.id_metadata.get("delta.columnMapping.physicalName", "")
    commit = "".join(delta.commits(folder)[1:])
    return next((f"the commit lacks {text}" for text in ('"add"', table.owed, mapped_name) if text not in commit), "")


def observe_delta(library: Library, root: Path, only: str) -> dict[str, Json]:
    """deltalake has a second way to read and had a second writer, and some tables take an edit but no append."""
    ways = ["", "_otherwise"] if library.name == "delta-rs" else [""]
    tables = {name: table for name, table in delta.TABLES.items() if re.search(only, name)}
    altered = [name for name in tables if library.name == "delta-rs" or (library.name == "spark" and "stored" in name)]
    requests = []
    for name, table in tables.items():
        for way in ways:
            delta.create(table, folder := root / f"{name}{way}")
            requests += [{"do": f"read{way}", "path": str(folder)}, append_request(f"append{way}", table, folder)]
        if name in altered:
            delta.create(table, folder := root / f"{name}_alter")
            requests.append({"do": "edit", "path": str(folder), "properties": {"team": "search"}})
    replies = iter(library.ask(requests))
    outcomes = {}
    for name, table in tables.items():
        steps = {}
        for way in ways:
            read, appended = next(replies), next(replies)
            steps[f"read{way}"] = (read, rows_fault(read, table.rows()))
            steps[f"append{way}"] = (appended, commit_fault(table, root / f"{name}{way}"))
        if name in altered:
            reply = next(replies)
            steps["alter"] = ({} if len(delta.commits(root / f"{name}_alter")) > 1 else reply, "")
        outcomes[name] = verdicts(root, **steps)
    return outcomes


def observe_edits(library: Library, root: Path, only: str) -> dict[str, Json]:
    edits = {edit: root / f"edit-{index}" for index, edit in enumerate(delta.EDITS) if re.search(only, edit)}
    requests = []
    for edit, folder in edits.items():
        name, properties = delta.parse_edit(edit)
        delta.create(delta.TABLES[name], folder)
        requests.append({"do": "edit", "path": str(folder), "properties": properties})
    outcomes = {}
    for (edit, folder), reply in zip(edits.items(), library.ask(requests), strict=True):
        stored = delta.newest(folder, "metaData")["configuration"]
        outcomes[edit] = verdicts(root, edit=(reply, "")) | {
            "committed": len(delta.commits(folder)) > 1,
            "protocol": delta.newest(folder, "protocol"),
            "mapping": stored.get("delta.columnMapping.mode"),
        }
    return outcomes


def observe_lance(library: Library, root: Path, newest: Library) -> dict[str, Json]:
    """An append counts only if the newest Lance can then read all the rows."""
    paths = {name: str(root / f"{name}.lance") for name in LANCE_TABLES}
    defaults = {"enable_v2_manifest_paths": False}
    made = newest.ask(
        [
            {
                "do": "create",
                "path": paths[name],
                "options": defaults | {"data_storage_version": file} | more,
                "then": then,
            }
            for name, (file, more, then) in LANCE_TABLES.items()
        ]
    )
    if failures := [reply["error"] for reply in made if "error" in reply]:
        sys.exit(failures[0])
    for name, path in paths.items():
        if not (kept := records.FOLDER / "lance-tables" / name / "_versions").exists():
            manifest = max(Path(path).glob("_versions/*.manifest"), key=lambda each: each.stat().st_mtime_ns)
            kept.mkdir(parents=True)
            shutil.copy(manifest, kept)
    reads = [{"do": "read", "path": path} for path in paths.values()]
    replies = library.ask(reads + [{"do": "append", "path": path, "extra": None} for path in paths.values()])
    outcomes = {}
    for name, read, appended, after in zip(paths, replies, replies[len(paths) :], newest.ask(reads), strict=False):
        rows = [1, 3] if name == "deletions" else [1, 2, 3]
        fault = after.get("error") or rows_fault(after, [*rows, 4])
        outcomes[name] = verdicts(root, read=(read, rows_fault(read, rows)), append=(appended, fault))
    if library.name == "lance":
        default = library.ask([{"do": "default_file_version", "path": str(root / "default")}])[0]
        outcomes["default"] = {"file_version": default["value"]}
    return outcomes


def observe(library: Library, root: Path, only: str) -> dict[str, dict[str, Json]]:
    """The outcomes, by the name of their record."""
    if library.name in ("lance", "lancedb"):
        return {library.name: observe_lance(library, root, Library(NEWEST_LANCE, library.cache))}
    found = {library.name: observe_delta(library, root, only)}
    if library.name in ("spark", "delta-rs"):
        found[f"{library.name}-edits"] = observe_edits(library, root, only)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clients", nargs="+", metavar="NAME@VERSION")
    parser.add_argument("--cache", type=Path, required=True, help="where the libraries are installed")
    parser.add_argument("--only", default="", metavar="PATTERN", help="only the Delta cases that match")
    arguments = parser.parse_args()
    tables = [{"case": name, "actions": delta.configuration_of(table)} for name, table in delta.TABLES.items()]
    records.save(records.FOLDER / "delta-tables.json", tables)
    for client in arguments.clients:
        library = Library(client, arguments.cache.resolve())
        with tempfile.TemporaryDirectory() as scratch:
            for name, outcomes in observe(library, Path(scratch), arguments.only).items():
                if outcomes.get("legacy-1-2", {}).get("errors"):
                    sys.exit(f"{client} fails on the plainest table: {outcomes['legacy-1-2']['errors']}")
                records.record(name, library.version, outcomes)
                print(f"{name} {library.version}: {len(outcomes)} cases", flush=True)


if __name__ == "__main__":
    main()
