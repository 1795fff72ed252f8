"""A real Redis, and SeaweedFS as S3, each on loopback and in a folder of its own."""

import contextlib
import json
import socket
import subprocess

import boto3
import redis
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from tests.whole.portal import free_port, wait_until

CREDENTIALS = {"accessKey": "likeness", "secretKey": "only-for-these-tests"}


class Redis:
    """It saves nothing, so a restart empties it."""

    def __init__(self, folder):
        self._folder, self._port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self._port}"
        self.client = redis.Redis.from_url(self.url)

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self._port), "--save", ""]
        self._process = subprocess.Popen(command, cwd=self._folder, stdout=subprocess.DEVNULL)
        wait_until(self._answers)

    def kill(self):
        self._process.kill()
        self._process.wait()

    def _answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self._port)) == 0


@contextlib.contextmanager
def seaweed(folder):
    """Yields the AWS_ variables that lead to it, and a client."""
    parts = [f"{part}.port{kind}" for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")]
    ports = {part: free_port() for part in parts}
    identity = {
        "name": "likeness",
        "credentials": [CREDENTIALS],
        "actions": ["Admin", "Read", "Write", "List"],
    }
    (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
    options = ports | {
        "ip": "127.0.0.1",
        "dir": folder,
        "s3.config": folder / "s3.json",
        "s3.port.iceberg": 0,
    }
    options |= {"master.peers": "none", "master.telemetry": "false", "master.volumeSizeLimitMB": 64}
    options |= {"volume.max": 100, "volume.minFreeSpace": "100MiB"}
    options |= {f"{part}.localSocket": folder / f"{part}.sock" for part in ("filer", "s3")}
    variables = {
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{ports['s3.port']}",
        "AWS_ACCESS_KEY_ID": CREDENTIALS["accessKey"],
        "AWS_SECRET_ACCESS_KEY": CREDENTIALS["secretKey"],
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "NO_PROXY": "127.0.0.1",
        "no_proxy": "127.0.0.1",
    }
    client = boto3.client(
        "s3",
        endpoint_url=variables["AWS_ENDPOINT_URL"],
        aws_access_key_id=CREDENTIALS["accessKey"],
        aws_secret_access_key=CREDENTIALS["secretKey"],
        region_name="us-east-1",
        config=Config(proxies={}, retries={"total_max_attempts": 1}),
    )

    def answers():
        assert server.poll() is None, (folder / "log").read_text()
        with contextlib.suppress(BotoCoreError, ClientError):
            return client.list_buckets()

    command = ["weed", "server", "-s3", *(f"-{name}={value}" for name, value in options.items())]
    with (folder / "log").open("w") as log, subprocess.Popen(command, cwd=folder, stderr=log) as server:
        try:
            wait_until(answers)
            yield variables, client
        finally:
            server.kill()
