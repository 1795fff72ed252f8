"""Restores a backup into an empty home. The rows arrive in one transaction, after all their files."""

import os
import tarfile
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction

from gallery import disk, locks, storage
from gallery.models import Category, Creator, Item, Original, Subject
from gallery.recycling import remove_unused_originals
from gallery.sequences import batched
from search import snapshots, upkeep
from search.backup import archive, schema
from search.backup.archive import Closing, Damaged, Member, Opening, UnusableBackup
from search.backup.tables import tables_of
from search.patterns.models import Pattern
from search.words import index as text_index

SIGNS_OF_USE = (Item, Original, User, Category, Subject, Creator, Pattern)
"""Whatever else people make needs one of these. Merely serving an empty home makes none."""
FILES_PER_QUERY = 500


class HomeInUse(Exception):
    def __init__(self, contents: object) -> None:
        super().__init__(
            f"This home holds data ({contents}), and a restore overwrites nothing. Point LIKENESS_HOME at a "
            "new folder, and any LIKENESS_DATABASE and LIKENESS_BUCKET at empty ones."
        )


def restore(file: Path, on_progress: Callable[[int, int], object] = lambda done, total: None) -> Opening:
    """Raises UnusableBackup or HomeInUse, and has then changed nothing."""
    # Empty while files arrive. Once the rows are in, it names the backup, until the indexes are built.
    mark = settings.HOME / "locks" / "restoring"
    with locks.exclusive("restore"), file.open("rb") as source:
        opening, members = archive.open_backup(source)
        if not (mark.exists() and mark.read_text() == opening.made_at and sign_of_use()):
            if not schema.is_known(opening.migrations):
                raise UnusableBackup(archive.TOO_NEW)
            _require_no_rows()
            if not mark.exists() and any(storage.under(_originals_folder())):
                raise HomeInUse("files in originals/")
            mark.write_text("")

            def with_progress(member: Member) -> Member:
                on_progress(source.tell() // 10**6, os.fstat(source.fileno()).st_size // 10**6)
                return member

            try:
                _unpack(opening, map(with_progress, members))
            except Exception:
                _remove_strays()
                mark.unlink()
                raise
            mark.write_text(opening.made_at)
        for name, content in opening.translations.items():
            if not (settings.HOME / name).exists():
                disk.write_whole(settings.HOME / name, content)
        _finish()
        mark.unlink()
    return opening


def sign_of_use() -> str:
    """Something that the home holds. Empty if it holds nothing."""
    used = (model for model in SIGNS_OF_USE if model._default_manager.exists())
    return next((str(model._meta.verbose_name_plural) for model in used), "")


def _require_no_rows() -> None:
    if contents := sign_of_use():
        raise HomeInUse(contents)


def _unpack(opening: Opening, members: Iterator[Member]) -> None:
    count, unsound = 0, set()
    try:
        while (member := next(members, None)) and (named := archive.ORIGINAL.fullmatch(member.name)):
            count += 1
            if not _keep_original(member, Original(sha256=named[1], extension=named[2])):
                unsound.add(named[1])
        if count and hasattr(os, "sync"):
            # Once for all, as flushing each of a million files would take an hour.
            os.sync()
        with connection.constraint_checks_disabled(), transaction.atomic():
            _require_no_rows()
            closing = _load_rows(opening, chain([member] if member else [], members))
            if count != closing.originals or not unsound <= set(closing.damaged):
                raise Damaged("an original is not as it was saved")
    except (tarfile.TarError, IntegrityError) as error:
        raise Damaged(error) from error


def _keep_original(member: Member, original: Original) -> bool:
    with storage.passing_through(original.path), disk.scratch_path() as copy:
        is_sound = member.copy_to(copy) == original.sha256
        storage.keep(copy, original.path)
    return is_sound


def _load_rows(opening: Opening, members: Iterator[Member]) -> Closing:
    tables, counts = tables_of(schema.go_back_to(opening.migrations)), Counter[str]()
    for name, columns in opening.columns.items():
        if name not in tables or set(columns) != tables[name].fields.keys():
            raise UnusableBackup(f"The backup's table {name} is not as this version of Likeness knows it.")
    with schema.refilling(list(tables.values())):
        for member in members:
            if member.name == archive.CLOSING:
                closing = member.parse(Closing)
                break
            if not (named := archive.ROWS.fullmatch(member.name)) or named[1] not in opening.columns:
                raise Damaged(f"{member.name} does not belong in it")
            counts[named[1]] += tables[named[1]].load(opening.columns[named[1]], member.read())
        else:
            raise Damaged("it ends too soon")
        if counts != Counter(closing.rows):
            raise Damaged("some rows are missing")
    for name, last in closing.last_ids.items():
        schema.count_on_from(tables[name], last)
    return closing


def _finish() -> None:
    ContentType.objects.clear_cache()
    with locks.exclusive("migrate"):
        settings.READY_MARK.unlink(missing_ok=True)
        call_command("migrate", verbosity=0)
        settings.READY_MARK.touch()
    schema.tune()
    remove_unused_originals()
    _remove_strays()
    text_index.rebuild()
    upkeep.refresh_indexes()
    snapshots.rebuild()


def _remove_strays() -> None:
    """Files of no row: all after a failure, and otherwise those deleted while the backup was written."""
    stored = (kept.path for kept in storage.under(_originals_folder()))
    for some in batched(stored, FILES_PER_QUERY):
        known = set(Original.objects.filter(pk__in=[path.stem for path in some]).values_list("pk", flat=True))
        for path in some:
            if path.stem not in known:
                storage.remove(path)


def _originals_folder() -> Path:
    return settings.HOME / "originals"
