"""An S3 bucket, whose keys are paths in the home. Its failures are OSErrors, as a disk's are."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from django.conf import settings

if TYPE_CHECKING:
    from types_boto3_s3 import S3Client


def upload(file: Path, path: Path) -> None:
    with _reaching() as (client, name):
        client.upload_file(str(file), name, _key(path))


def download(path: Path, file: Path) -> None:
    with _reaching() as (client, name):
        client.download_file(name, _key(path), str(file))


def written_at(path: Path) -> float:
    with _reaching() as (client, name):
        return client.head_object(Bucket=name, Key=_key(path))["LastModified"].timestamp()


def listing(folder: Path, prefix: str = "") -> Iterator[tuple[Path, float]]:
    start = f"{_key(folder)}/"
    with _reaching() as (client, name):
        for page in client.get_paginator("list_objects_v2").paginate(Bucket=name, Prefix=start + prefix):
            for entry in page.get("Contents", []):
                yield folder / entry["Key"].removeprefix(start), entry["LastModified"].timestamp()


def delete(path: Path) -> None:
    """Delete the file, or all the files of the folder."""
    with _reaching() as (client, name):
        for doomed in [*(inner for inner, _ in listing(path)), path]:
            client.delete_object(Bucket=name, Key=_key(doomed))


def _key(path: Path) -> str:
    return f"{urlsplit(settings.BUCKET).path}/{path.relative_to(settings.HOME).as_posix()}".lstrip("/")


@contextmanager
def _reaching() -> Iterator[tuple["S3Client", str]]:
    from boto3.exceptions import Boto3Error
    from botocore.exceptions import BotoCoreError, ClientError

    try:
        yield _client(), urlsplit(settings.BUCKET).netloc
    except (Boto3Error, BotoCoreError, ClientError) as error:
        is_absent = isinstance(error, ClientError) and error.response["Error"]["Code"] in ("404", "NoSuchKey")
        raise (FileNotFoundError if is_absent else OSError)(f"{settings.BUCKET}: {error}") from error


@cache
def _client() -> "S3Client":
    """The address and the credentials come from the usual AWS_ variables."""
    import boto3
    from botocore.config import Config

    return boto3.Session().client("s3", config=Config(retries={"mode": "standard"}, max_pool_connections=32))
