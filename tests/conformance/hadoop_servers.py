"""Loopback stand-ins for the stores, token services and host identities that Hadoop's file systems reach.

A store notes its first request and denies it. A token service hands out a token that says what was asked for.
"""

import base64
import json
import socket
import ssl
import subprocess
import threading
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import recorder

PLAIN, SECURE = 9000, 9443
HOME = f"http://127.0.0.1:{PLAIN}"
STS = "sts.eu-west-1.amazonaws.com"
REGIONS = ("eu-west-1", "eu-central-1", "us-east-1", "us-east-2")
S3_HOSTS = ["minio.test", "s3.amazonaws.com", *(f"s3.{region}.amazonaws.com" for region in REGIONS)]
# The JVM resolves these names to loopback from a file, and knows no others.
HOSTS = [
    "localhost",
    STS,
    *S3_HOSTS,
    *(f"lake.{host}" for host in S3_HOSTS),
    *(f"{account}.{service}.core.windows.net" for account in recorder.AZURE_KEYS for service in ("dfs", "blob")),
]
LATER = "2099-01-01T00:00:00Z"


class Handler(recorder.Handler):
    first: dict[str, Any] = {}
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)

    def setup(self) -> None:
        """Every port takes both, since no file says whether a port speaks TLS."""
        if self.request.recv(1, socket.MSG_PEEK) == b"\x16":
            self.request = self.tls.wrap_socket(self.request, server_side=True)
        super().setup()

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("content-length", 0))).decode(errors="replace")
        form = dict(parse_qsl(body))
        if url.path == "/container":
            self.send_json({"AccessKeyId": "host", "SecretAccessKey": "host", "Token": "host", "Expiration": LATER})
        elif form.get("Action") == "AssumeRole":
            self.send_role()
        elif url.path.endswith("/token"):
            lifetime = {"expires_in": 3600} | ({"expires_on": 4070908800} if "api-version" in url.query else {})
            self.send_json({"access_token": grant_of(form), "token_type": "Bearer"} | lifetime)
        else:
            self.note(url.path, dict(parse_qsl(url.query, keep_blank_values=True)))
            self.reply(403)

    do_HEAD = do_PUT = do_POST = do_GET

    def note(self, path: str, query: dict[str, str]) -> None:
        seen = self.signature(0, path, query)._asdict() | {"port": None}
        if seen["identity"] == "host":
            seen = {"credential": "ambient", "region": seen["region"]}
        elif seen["credential"] == "bearer-token":
            seen = {"credential": seen["token"]}
        scheme = "https" if isinstance(self.connection, ssl.SSLSocket) else "http"
        if not self.first:
            self.first.update({"address": f"{scheme}://{self.headers['host']}"} | {k: v for k, v in seen.items() if v})

    def send_json(self, value: dict[str, Any]) -> None:
        self.reply(200, json.dumps(value).encode(), {"Content-Type": "application/json", "Metadata-Flavor": "Google"})

    def send_role(self) -> None:
        """The role goes by the name of the key that assumed it."""
        key = self.headers["authorization"].split("Credential=")[1].split("/")[0]
        fields = {"AccessKeyId": key, "SecretAccessKey": "role", "SessionToken": "role", "Expiration": LATER}
        inner = "".join(f"<{name}>{text}</{name}>" for name, text in fields.items())
        result = f"<AssumeRoleResult><Credentials>{inner}</Credentials></AssumeRoleResult>"
        self.reply(200, f"<AssumeRoleResponse>{result}</AssumeRoleResponse>".encode())


def grant_of(form: dict[str, str]) -> str:
    if "client_assertion" in form:
        return "workload-identity"
    if "assertion" in form:
        return "service-account"
    if "refresh_token" in form or "password" in form:
        return "user-login"
    return "client-secret" if "client_secret" in form else "ambient"


def make_keys(folder: Path) -> None:
    """A certificate for HOSTS, a trust store that holds it, and the files that the settings name."""
    names = ",".join(["IP:127.0.0.1", *(f"DNS:{host}" for host in HOSTS)])
    commands = [
        f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=t -addext subjectAltName={names} -keyout key -out cert",
        "keytool -importcert -noprompt -file cert -keystore trust -storepass public",
    ]
    for command in commands:
        subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    account = {"type": "service_account", "client_id": "1", "client_email": "job@example.test", "private_key_id": "1"}
    account |= {"private_key": (folder / "key").read_text(), "token_uri": f"{HOME}/token"}
    (folder / "account.json").write_text(json.dumps(account))
    (folder / "identity.jwt").write_bytes(base64.b64encode(b"fake-assertion"))
    (folder / "hosts").write_text(f"127.0.0.1 {' '.join(HOSTS)} {socket.gethostname()}\n")


def start(folder: Path) -> dict[str, Any]:
    """Serves until the process ends. Returns the first request to a store; the caller clears it."""
    make_keys(folder)
    Handler.tls.load_cert_chain(folder / "cert", folder / "key")
    for port in (80, 443, PLAIN, SECURE):
        server = recorder.Server(("127.0.0.1", port), Handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
    return Handler.first
