"""Give option maps to a real library, and write down where each store's requests went and what signed them.

The record is a line of JSON for each map, after a first one with the working maps that the others are changes of. A
line holds only what differs from its working map. tst_options.cpp holds tablewright to it.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import maps
import recorder

DRIVERS = Path(__file__).resolve().parent / "drivers"
FORMATS = {"pylance": "lance", "lancedb": "lance", "lancedb-node": "lance", "deltalake": "delta", "polars": "delta"}
OPENS = 14  # a race between two values goes unseen once in 8,192 maps
PATIENCE = 120  # seconds for one open
SINK = f"http://127.0.0.1:{recorder.ELSEWHERE}"
# Whatever would ask for the host's identity, or for another host, reaches the recorder instead.
FENCE = {
    "AWS_EC2_METADATA_DISABLED": "true", "AWS_EC2_METADATA_SERVICE_ENDPOINT": SINK, "AWS_METADATA_ENDPOINT": SINK,
    "AZURE_MSI_ENDPOINT": SINK, "IDENTITY_ENDPOINT": SINK, "GCE_METADATA_HOST": SINK[7:], "GCE_METADATA_IP": SINK[7:],
    "HTTP_PROXY": SINK, "HTTPS_PROXY": SINK, "NO_PROXY": "127.0.0.1",
}  # fmt: skip


class Library:
    def __init__(self, name: str, folder: Path) -> None:
        self.name, self.folder, self.seen = name, folder, recorder.start()
        self.process: subprocess.Popen[str] | None = None
        # The key signs for a service account. The certificate spares each new client reading the system's hundreds.
        request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key.pem -out trusted.pem"
        subprocess.run(request.split(), cwd=folder, check=True, capture_output=True)
        self.private_key = json.dumps((folder / "key.pem").read_text())[1:-1]
        (folder / "certificates").mkdir()

    def start(self, variables: dict[str, str]) -> subprocess.Popen[str]:
        passed = ("PATH", "NODE_PATH", "PYTHONPATH", "PYTHONPYCACHEPREFIX")
        env = FENCE | {name: os.environ[name] for name in passed if name in os.environ}
        env |= {"SSL_CERT_FILE": str(self.folder / "trusted.pem"), "SSL_CERT_DIR": str(self.folder / "certificates")}
        command = [sys.executable, str(DRIVERS / "python.py"), self.name]
        if self.name == "lancedb-node":
            command, env = ["node", str(DRIVERS / "lancedb.js")], env | variables
        pipe, quiet = subprocess.PIPE, subprocess.DEVNULL
        return subprocess.Popen(command, env=env, cwd=self.folder, stdin=pipe, stdout=pipe, stderr=quiet, text=True)

    def ask(self, request: dict[str, Any] | None) -> dict[str, str] | None:
        """The errors of one open, by store; None once the case has ended."""
        if request and not self.process:
            self.process = self.start(request["env"])
        assert self.process and self.process.stdin and self.process.stdout
        print(json.dumps(request), file=self.process.stdin, flush=True)
        if line := self.process.stdout.readline():
            errors: dict[str, str] | None = json.loads(line)
            return errors
        self.process.wait()
        self.process = None
        return None

    def observe(self, case: maps.Case) -> dict[str, Any]:
        """By store, each thing that it did in some open; a null where it sent nothing."""
        request: dict[str, Any] = {"namespace": f"http://127.0.0.1:{recorder.NAMESPACE}", "patience": PATIENCE}
        request |= vars(case)
        for part in ("options", "env"):
            request[part] = {key: text.replace("PRIVATE-KEY", self.private_key) for key, text in request[part].items()}
        request["options"] = self.spell(request["options"])
        recorder.Handler.description = {"location": case.uri, "storage_options": request["options"]}
        outcomes: dict[str, set[recorder.Seen | None]] = {}
        refusal = ""
        for _ in range(OPENS if case.may_race() else 1):
            self.seen.clear()
            errors = self.ask(request)
            if errors is None:
                sys.exit(f"{self.name} died or gave no answer for {case}")
            for store in sorted({"primary", *errors}):
                sent = {seen for seen in self.seen.get(store, ()) if seen.port != recorder.ELSEWHERE}
                outcomes.setdefault(store, set()).update(sent or {None})
                refusal = refusal or ("" if sent else errors.get(store, "no request"))
        self.ask(None)
        stores = {store: sorted(seen, key=str) for store, seen in sorted(outcomes.items())}
        return {"sent": stores} | ({"refusal": gist(refusal)} if refusal else {})

    def spell(self, options: dict[str, str]) -> dict[str, str]:
        """For TypeScript, about half of the shared keys are put in camelCase."""
        if self.name != "lancedb-node":
            return options
        return {
            re.sub("_([a-z])", lambda found: found[1].upper(), key) if len(key) % 2 and "." not in key else key: value
            for key, value in options.items()
        }


def gist(error: str) -> str:
    """Without the paths of the library's own source or of this run's folder, and without timings."""
    return re.sub(r",? (location: )?/\S+| in [\d.]+\S?s\b", "", error.splitlines()[0])[:160]


def changes(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    """As a JSON merge patch."""
    return {key: after.get(key) for key in before | after if before.get(key) != after.get(key)}


def record(library: Library, seeds: range, abilities: set[str], landmarks: bool) -> Iterator[dict[str, Any]]:
    table_format = FORMATS[library.name]
    usual: dict[str, dict[str, Any]] = {}
    for kind in ["s3", "azure", "gcs", *(["bases"] if "bases" in abilities else [])]:
        case = maps.working(table_format, kind)
        usual[kind] = {"uri": case.uri, "options": library.spell(case.options)} | library.observe(case)
    if "refusal" in usual["s3"]:
        sys.exit(f"{library.name} does not read the working map: {usual['s3']['refusal']}")
    yield {"format": table_format, "bases": maps.BASES, "working": usual}
    cases = list(maps.landmarks(table_format)) if landmarks else []
    cases += [(f"seed {seed}", *maps.generate(table_format, seed, abilities)) for seed in seeds]
    for name, kind, case in cases:
        seen = library.observe(case)
        line = {
            "uri": case.uri if case.uri != usual[kind]["uri"] else None,
            "options": changes(usual[kind]["options"], library.spell(case.options)),
            "env": case.env,
            "bindings": case.bindings,
            "vended": case.vended,
            "sent": changes(usual[kind]["sent"], seen["sent"]),
            "refusal": seen.get("refusal"),
        }
        yield {"id": name, "from": kind} | {field: value for field, value in line.items() if value}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", choices=FORMATS, help="found through PYTHONPATH or NODE_PATH")
    parser.add_argument("--seed", type=int, default=0, help="of the first generated map")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--can", default="", help="what the release takes, of bases,bindings,vended")
    parser.add_argument("--no-landmarks", action="store_true")
    args = parser.parse_args()
    recorder.leave_the_network()
    with tempfile.TemporaryDirectory() as folder:
        library, seeds = Library(args.library, Path(folder)), range(args.seed, args.seed + args.count)
        for line in record(library, seeds, set(args.can.split(",")), not args.no_landmarks):
            print(json.dumps(line, separators=(",", ":")), flush=True)


if __name__ == "__main__":
    main()
