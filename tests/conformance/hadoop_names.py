#!/usr/bin/env python3
"""Add the settings that Hadoop's jars name to the list, so that a real one is never taken for a typo."""

import argparse
import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

LIST = Path(__file__).resolve().parents[2] / "resources/engines/spark/hadoop-names.json"
JARS = re.compile(r"hadoop-(aws|azure|client-api)-|gcs-connector-")
CLASSES = re.compile(r"org/apache/hadoop/fs/(s3a|azure)|com/google/cloud/hadoop/(fs|util)|core-default")
# A text constant of a class file is the byte 1, its length and the text. Google's share a prefix that is added later.
CONSTANT = re.compile(rb"\x01\x00(.)((?:fs\.(?:s3a|azure|gs)|\.auth|\.token|\.proxy|\.http)\.[\w.-]+)", re.DOTALL)


def names_in(jar: Path) -> Iterator[str]:
    with zipfile.ZipFile(jar) as archive:
        for member in filter(CLASSES.search, archive.namelist()):
            content = archive.read(member)
            yield from (name.decode() for name in re.findall(rb"<name>(fs\.(?:s3a|azure|gs)\.[\w.-]+)<", content))
            for length, text in CONSTANT.findall(content):
                name = text[: length[0]].decode()
                if len(name) == length[0] and (name.startswith("fs.") or "google" in member):
                    yield name if name.startswith("fs.") else f"fs.gs{name}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="the jars folder of each Spark")
    jars = [jar for folder in parser.parse_args().folders for jar in folder.iterdir() if JARS.match(jar.name)]
    found = {name for jar in jars for name in names_in(jar) if ".capability." not in name}
    names = sorted(found | set(json.loads(LIST.read_text())["names"]))
    LIST.write_text(json.dumps({"names": names}, indent=0) + "\n")


if __name__ == "__main__":
    main()
