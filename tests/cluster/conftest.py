"""Portals of several machines, which share servers and no disk. `scripts/test-servers` runs these tests."""

import contextlib
import secrets

import psycopg
import pytest

from tests.cluster.postgres import Postgres
from tests.cluster.servers import Redis, seaweed
from tests.whole.portal import Portal


class Cluster:
    def __init__(self, folder, postgres, s3):
        self._folder, (self._variables, self.s3) = folder, s3
        self.name = f"portal{secrets.token_hex(4)}"
        self.database = postgres.create_database(self.name)
        self.s3.create_bucket(Bucket=self.name)
        self.redis = Redis(folder)
        self.running = contextlib.ExitStack()

    def machine(self, name, **settings):
        shared = {"DATABASE": self.database, "REDIS": self.redis.url, "BUCKET": f"s3://{self.name}/portal"}
        machine = Portal(self._folder / name, **shared | {"SECRET_KEY": self.name * 4} | settings)
        machine.environment |= self._variables
        return machine

    def worker(self, name):
        log = self.running.enter_context((self._folder / f"{name}.log").open("w"))
        process = self.running.enter_context(self.machine(name).start("worker", stdout=log))
        self.running.callback(process.kill)
        return process

    def server(self, name):
        machine = self.machine(name)
        self.running.enter_context(machine.serving("--no-worker"))
        return machine

    def sql(self, statement):
        with psycopg.connect(self.database, autocommit=True) as connection:
            answer = connection.execute(statement)
            return answer.fetchall() if answer.description else None

    def keys(self, folder):
        listed = self.s3.list_objects_v2(Bucket=self.name, Prefix=f"portal/{folder}/")
        return [entry["Key"].removeprefix("portal/") for entry in listed.get("Contents", [])]


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def s3(tmp_path_factory):
    with seaweed(tmp_path_factory.mktemp("s3")) as server:
        yield server


@pytest.fixture
def cluster(tmp_path, postgres, s3):
    cluster = Cluster(tmp_path, postgres, s3)
    cluster.redis.start()
    try:
        with cluster.running:
            yield cluster
    finally:
        cluster.redis.kill()
    for log in tmp_path.glob("*.log"):
        assert "Traceback" not in log.read_text(), log.read_text()
