#!/usr/bin/env python3
"""Load what `tablewright export --as spark` writes into a real Spark, and check who signs its first request."""

import argparse
import json
import re
import subprocess
import sys
from pathlib import Path

import recorder
import spark_maps
from spark_options import running_spark

AWKWARD = "fake#se=cr:et \\ü!$x"  # each of these means something in a properties file


def exported(binary: Path, uri: str, options: dict[str, str], secrets: str) -> tuple[str, dict[str, str]]:
    """The text of the export, and the variables that it looks up."""
    Path("options.json").write_text(json.dumps(options))
    table = ["--new", "delta", "--location", uri, "--engine", "spark", "-f", "options.json"]
    command = [str(binary), "export", *table, "--as", "spark", "--secrets", secrets]
    text = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    look_ups = re.findall(r"^spark\.hadoop\.(\S+) \$\{env\.(\w+)\}$", text, re.MULTILINE)
    return text, {variable: options[key] for key, variable in look_ups}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="one that has Spark")
    parser.add_argument("--binary", type=Path, default=Path("build/bin/tablewright"))
    args = parser.parse_args()
    binary, failures = args.binary.resolve(), 0
    recorder.S3_SECRETS["key-awkward"] = AWKWARD
    minio = {"fs.s3a.endpoint": "http://minio.test:9000", "fs.s3a.path.style.access": "true"}
    pair = {"fs.s3a.bucket.lake.access.key": "key-awkward", "fs.s3a.bucket.lake.secret.key": AWKWARD}
    account_key = {f"fs.azure.account.key.{spark_maps.ACCOUNT}": recorder.AZURE_KEYS["acctone"]}
    cases = [
        ("s3a://lake/orders", minio | pair, "key-awkward"),
        (f"abfss://lake@{spark_maps.ACCOUNT}/orders", account_key, "acctone"),
    ]
    with running_spark(args.python) as open_with:
        for uri, options, signer in cases:
            for secrets in ("inline", "env"):
                conf, env = exported(binary, uri, options, secrets)
                outcome = open_with({"uri": uri, "conf": conf, "env": env})
                failures += outcome.get("sent", {}).get("signer") != signer or bool(env) != (secrets == "env")
                print(f"{uri}, secrets {secrets}: {outcome}")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
