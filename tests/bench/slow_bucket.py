"""MinIO on loopback, behind a relay that holds each request back as a distant region would."""

from __future__ import annotations

import asyncio
import contextlib
import json
import socket
import subprocess
import threading
import time
from collections.abc import Awaitable, Callable
from pathlib import Path

DELAY_SECONDS = 0.02


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


def options_for(port: int) -> dict[str, str]:
    return {
        "aws_endpoint": f"http://127.0.0.1:{port}",
        "allow_http": "true",
        "aws_region": "us-east-1",
        "aws_access_key_id": "bench",
        "aws_secret_access_key": "made-up-secret",
    }


async def relay(
    source: asyncio.StreamReader, sink: asyncio.StreamWriter, before: Callable[[], Awaitable[None]]
) -> None:
    with contextlib.suppress(ConnectionError), contextlib.closing(sink):
        while data := await source.read(1 << 20):
            await before()
            sink.write(data)


class SlowBucket(contextlib.AbstractContextManager["SlowBucket"]):
    def __init__(self, minio: Path, folder: Path) -> None:
        self._port, front = free_port(), free_port()
        self._requests: list[tuple[float, float]] = []  # When each was sent, and when its answer began.
        self.direct_options, self.options = options_for(self._port), options_for(front)
        self.option_file = folder / "options.json"
        self.option_file.write_text(json.dumps(self.options))
        environment = {"MINIO_ROOT_USER": "bench", "MINIO_ROOT_PASSWORD": "made-up-secret", "MINIO_UPDATE": "off"}
        self._server = subprocess.Popen(
            [minio, "server", folder / "minio", "--address", f"127.0.0.1:{self._port}"],
            env=environment | {"MINIO_BROWSER": "off", "HOME": str(folder)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        loop = asyncio.new_event_loop()
        loop.run_until_complete(asyncio.start_server(self._serve, "127.0.0.1", front, backlog=256))
        threading.Thread(target=loop.run_forever, daemon=True).start()
        while self._server.poll() is None:
            with contextlib.suppress(ConnectionError), socket.create_connection(("127.0.0.1", self._port)):
                break
            time.sleep(0.1)

    def __exit__(self, *_: object) -> None:
        self._server.kill()
        self._server.wait()

    def round_trips_since(self, start: float) -> int:
        """The longest run of requests of which each was sent only after the one before had been answered."""
        trips, answered = 0, start
        for sent, done in sorted(self._requests, key=lambda request: request[1]):
            if sent >= answered:
                trips, answered = trips + 1, done
        return trips

    async def _serve(self, client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
        sent: list[float] = []

        async def hold_back() -> None:
            sent.append(time.perf_counter())
            await asyncio.sleep(DELAY_SECONDS)

        async def note_answer() -> None:
            if sent:
                self._requests.append((sent.pop(), time.perf_counter()))

        await asyncio.gather(relay(client, to_server, hold_back), relay(server, to_client, note_answer))
