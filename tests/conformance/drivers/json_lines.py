"""The conversation that the drivers hold with a recorder: one line of JSON in, one line out."""

import json
import os
import sys
from collections.abc import Callable
from typing import Any

Json = Any
ANSWERS = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)  # What a library prints must not pass for an answer.


def serve(act: Callable[[Json], Json]) -> None:
    print(json.dumps({"value": "started"}), file=ANSWERS, flush=True)
    for line in sys.stdin:
        try:
            answer = {"value": act(json.loads(line))}
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # A panic in Rust is no Exception.
            answer = {"error": str(error)}
        print(json.dumps(answer), file=ANSWERS, flush=True)
