"""Spark settings from a seed: a working spark-defaults.conf, then a few changes of the kinds that admins make."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

from hadoop_servers import HOME, PLAIN, SECURE
from recorder import AZURE_KEYS, S3_SECRETS

S3A, ABFS = "org.apache.hadoop.fs.s3a.", "org.apache.hadoop.fs.azurebfs.oauth2."
ACCOUNT, OTHER_ACCOUNT = (f"{name}.dfs.core.windows.net" for name in AZURE_KEYS)
PROVIDERS = [
    *(S3A + name for name in ("SimpleAWSCredentialsProvider", "TemporaryAWSCredentialsProvider") * 2),
    S3A + "AnonymousAWSCredentialsProvider",
    S3A + "auth.IAMInstanceCredentialsProvider",
    S3A + "IAMInstanceCredentialsProvider",
    S3A + "SimpleAwsCredentialsProvider",
    S3A + "BasicAWSCredentialsProvider",
    "com.amazonaws.auth.EnvironmentVariableCredentialsProvider",
    "com.amazonaws.auth.DefaultAWSCredentialsProviderChain",
    "com.amazonaws.auth.EC2ContainerCredentialsProviderWrapper",
    "software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider",
    "software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider",
    "software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider",
]
ENDPOINTS = [
    *(f"minio.test:{PLAIN}", f"minio.test:{SECURE}", f"https://minio.test:{SECURE}", f"http://minio.test:{PLAIN}/"),
    *(HOME, "minio.test", "s3.amazonaws.com", "s3.eu-central-1.amazonaws.com", "https://s3.eu-west-1.amazonaws.com"),
    *("", f"http://minio test:{PLAIN}", f"s3a://minio.test:{PLAIN}"),
]
SERVICE_PRINCIPAL = {
    "auth.type": "OAuth",
    "oauth.provider.type": ABFS + "ClientCredsTokenProvider",
    "oauth2.client.id": "fake-client",
    "oauth2.client.secret": "fake-secret-client",
    "oauth2.client.endpoint": f"{HOME}/tenant/token",
}
SAS = "sv=2024-11-04&sp=rl&se=2099-01-01T00%3A00%3A00Z&sig=fake-signature"


@dataclass
class Case:
    uri: str
    hadoop: dict[str, str]  # written after "spark.hadoop."
    is_spark_3: bool
    lines: dict[str, str] = field(default_factory=dict)  # written as they are
    env: dict[str, str] = field(default_factory=dict)

    def text(self) -> str:
        lines = {f"spark.hadoop.{key}": value for key, value in self.hadoop.items()} | self.lines
        return "".join(f"{key} {value}\n" for key, value in ({"spark.master": "local"} | lines).items())

    def take(self, draw: random.Random) -> tuple[str, str]:
        """Removes a key of the file system, other than the one that names its class."""
        keys = [key for key in self.hadoop if not key.endswith(".impl")]
        key = draw.choice(keys) if keys else "fs.defaultFS"
        return key, self.hadoop.pop(key, "file:///")


Change = Callable[[Case, random.Random], object]


def setting(key: str, *values: str) -> Change:
    return lambda case, draw: case.hadoop.update({key: draw.choice(values)})


def misspell(case: Case, draw: random.Random) -> None:
    key, value = case.take(draw)
    name = key.removesuffix(f".{ACCOUNT}")
    head, _, last = name.rpartition(".")
    spellings = [head + last, f"{head}_{last}", f"{head}.{last.title()}", name[:-1], name.replace("fs.s3a.", "fs.s3.")]
    case.hadoop[draw.choice(spellings) + key.removeprefix(name)] = value


def lose_prefix(case: Case, draw: random.Random) -> None:
    key, value = case.take(draw)
    case.lines[draw.choice(["", "spark.", "hadoop.", "spark.hadoop.spark.hadoop."]) + key] = value


def look_up(case: Case, draw: random.Random) -> None:
    key, value = case.take(draw)
    name = f"LAKE_{len(case.env)}"
    form = draw.choice(["${env.NAME}", "${env.NAME}", "${env.UNSET:-VALUE}", "${env:NAME}", "${env.UNSET}"])
    case.hadoop[key] = form.replace("NAME", name).replace("VALUE", value)
    case.env[name] = value


def quote(case: Case, draw: random.Random) -> None:
    key, value = case.take(draw)
    case.hadoop[key] = draw.choice([f'"{value}"', ""])


def set_log_store(case: Case, draw: random.Random) -> None:
    scheme = case.uri.split(":")[0]
    for key in draw.sample(
        [f"logStore.{scheme}.impl", f"logstore.{scheme}.impl", "logStore.hdfs.impl", "logStore.class"], 2
    ):
        if draw.random() < 0.7:
            case.lines[f"spark.delta.{key}"] = "io.delta.storage.LocalLogStore"


def name_providers(case: Case, draw: random.Random) -> None:
    case.hadoop["fs.s3a.aws.credentials.provider"] = ", ".join(draw.sample(PROVIDERS, draw.choice([1, 1, 2, 3])))


def assume_role(case: Case, draw: random.Random) -> None:
    case.hadoop["fs.s3a.aws.credentials.provider"] = S3A + "auth.AssumedRoleCredentialProvider"
    if draw.random() < 0.8:
        case.hadoop["fs.s3a.assumed.role.arn"] = "arn:aws:iam::123456789012:role/lake"
    if draw.random() < 0.4:
        case.hadoop["fs.s3a.assumed.role.credentials.provider"] = draw.choice(PROVIDERS)


def give_bucket_keys(case: Case, draw: random.Random) -> None:
    bucket = draw.choice(["lake", "lake", "lake", "logs", "lake.fs.s3a"])
    pair = {"access.key": "key-b", "secret.key": S3_SECRETS["key-b"]}
    others = {"endpoint": f"https://minio.test:{SECURE}", "endpoint.region": "us-east-2", "path.style.access": "false"}
    for name, value in draw.choice([pair, pair, dict([draw.choice([*pair.items(), *others.items()])])]).items():
        case.hadoop[f"fs.s3a.bucket.{bucket}.{name}"] = value


def set_variables(case: Case, draw: random.Random) -> None:
    pair = {"AWS_ACCESS_KEY_ID": "key-c", "AWS_SECRET_ACCESS_KEY": S3_SECRETS["key-c"]}
    token = {"AWS_SESSION_TOKEN": "fake-token-c"}
    others = [token, {"AWS_ACCESS_KEY_ID": "key-c"}, {"AWS_REGION": "eu-central-1"}, {"AWS_ENDPOINT_URL": HOME}]
    case.env |= draw.choice([pair, pair, pair | token, pair | token, *others])


def drop_pair(case: Case, _: random.Random) -> None:
    case.hadoop = {
        key: value for key, value in case.hadoop.items() if key not in ("fs.s3a.access.key", "fs.s3a.secret.key")
    }


def change_scheme(case: Case, draw: random.Random) -> None:
    scheme = draw.choice(["s3", "s3", "s3n"])
    case.uri = f"{scheme}://lake/orders"
    if draw.random() < 0.6:
        case.hadoop[f"fs.{scheme}.impl"] = S3A + "S3AFileSystem"


def encrypt(case: Case, draw: random.Random) -> None:
    name = draw.choice(["encryption.algorithm", "server-side-encryption-algorithm"])
    case.hadoop[f"fs.s3a.{name}"] = draw.choice(["AES256", "SSE-KMS", "aws:kms", "SSE-S3", "sse-kms"])
    if draw.random() < 0.5:
        case.hadoop["fs.s3a.encryption.key"] = "alias/fake-key"


def azure_suffix(draw: random.Random) -> str:
    others = [".acctone", ".acctone.blob.core.windows.net", f".{OTHER_ACCOUNT}", f".lake.{ACCOUNT}"]
    return draw.choice(["", "", f".{ACCOUNT}", f".{ACCOUNT}", f".{ACCOUNT}", *others])


def azure_setting(name: str, *values: str) -> Change:
    return lambda case, draw: case.hadoop.update({f"fs.azure.{name}{azure_suffix(draw)}": draw.choice(values)})


def move_to_account(case: Case, draw: random.Random) -> None:
    key, value = case.take(draw)
    case.hadoop[key.removesuffix(f".{ACCOUNT}") + azure_suffix(draw)] = value


def choose_gcs_auth(case: Case, draw: random.Random) -> None:
    prefix = draw.choice(["fs.gs", "fs.gs", "google.cloud"])
    if case.is_spark_3:  # Its connector, 2.2, has switches where later ones have a type.
        case.hadoop[f"{prefix}.auth.service.account.enable"] = draw.choice(["true", "false"])
        case.hadoop[f"{prefix}.auth.null.enable"] = draw.choice(["true", "false"])
    else:
        types = [
            "COMPUTE_ENGINE",
            "UNAUTHENTICATED",
            "SERVICE_ACCOUNT_JSON_KEYFILE",
            "USER_CREDENTIALS",
            "SERVICE_ACCOUNT",
        ]
        case.hadoop[f"{prefix}.auth.type"] = draw.choice([*types, "service_account_json_keyfile"])


COMMON: list[Change] = [misspell, lose_prefix, look_up, quote, set_log_store, Case.take]
CHANGES: dict[str, list[Change]] = {
    "s3a": [
        *(name_providers, give_bucket_keys, set_variables, setting("fs.s3a.endpoint", *ENDPOINTS)) * 2,
        *(assume_role, drop_pair, change_scheme, encrypt),
        setting("fs.s3a.session.token", "fake-token-a"),
        setting("fs.s3a.path.style.access", "false", "TRUE", "yes"),
        setting("fs.s3a.connection.ssl.enabled", "false", "False", "true", "0"),
        setting("fs.s3a.endpoint.region", "us-east-2", "auto"),
        setting("fs.s3a.connection.maximum", "200", "many"),
        setting("fs.s3a.connection.establish.timeout", "5000", "30s"),
    ],
    "abfss": [
        *(move_to_account, azure_setting("account.auth.type", "SharedKey", "OAuth", "SAS", "oauth", "Custom")) * 2,
        azure_setting("account.key", *AZURE_KEYS.values(), "fake-secret-plain"),
        azure_setting("sas.fixed.token", SAS),
        azure_setting("account.oauth2.msi.tenant", "fake-tenant"),
        azure_setting("account.oauth2.refresh.token", "fake-refresh"),
        azure_setting(
            "account.oauth.provider.type",
            *(f"{ABFS}{kind}TokenProvider" for kind in ("Msi", "WorkloadIdentity", "RefreshTokenBased", "ClientCred")),
        ),
    ],
    "gs": [choose_gcs_auth, choose_gcs_auth, setting("google.cloud.auth.service.account.json.keyfile", "account.json")],
}


def working(draw: random.Random, is_spark_3: bool) -> Case:
    kind = draw.choice(["minio"] * 4 + ["aws"] * 2 + ["key", "principal", "principal", "sas", "gcs", "gcs"])
    if kind in ("minio", "aws"):
        keys = {"access.key": "key-a", "secret.key": S3_SECRETS["key-a"]}
        minio = {"endpoint": f"http://minio.test:{PLAIN}", "path.style.access": "true"}
        keys |= minio if kind == "minio" else {"endpoint.region": "eu-west-1"}
        return Case("s3a://lake/orders", {f"fs.s3a.{name}": value for name, value in keys.items()}, is_spark_3)
    if kind == "gcs":
        keys = {"impl": "com.google.cloud.hadoop.fs.gcs.GoogleHadoopFileSystem"}
        keys |= {"auth.service.account.json.keyfile": "account.json"}
        keys |= {} if is_spark_3 else {"auth.type": "SERVICE_ACCOUNT_JSON_KEYFILE"}
        return Case("gs://lake/orders", {f"fs.gs.{name}": value for name, value in keys.items()}, is_spark_3)
    keys = {
        "key": {"account.key": AZURE_KEYS["acctone"]},
        "principal": {f"account.{name}": value for name, value in SERVICE_PRINCIPAL.items()},
        "sas": {"account.auth.type": "SAS", "sas.fixed.token": SAS},
    }[kind]
    suffix = draw.choice(["", f".{ACCOUNT}"])
    hadoop = {f"fs.azure.{name}{suffix}": value for name, value in keys.items()}
    return Case(f"abfss://lake@{ACCOUNT}/orders", hadoop, is_spark_3)


def generate(seed: int, is_spark_3: bool) -> Case:
    draw = random.Random(seed)
    case = working(draw, is_spark_3)
    changes = CHANGES[case.uri.split(":")[0]]
    for _ in range(draw.choice([1, 1, 2, 2, 3])):
        draw.choice(draw.choice([COMMON, changes, changes]))(case, draw)
    return case
