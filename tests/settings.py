import atexit
import os
import shutil
import tempfile

os.environ["LIKENESS_HOME"] = tempfile.mkdtemp(prefix="likeness-tests-")
atexit.register(shutil.rmtree, os.environ["LIKENESS_HOME"], ignore_errors=True)

from cbirsite.settings import *  # noqa: E402, F403

if not os.environ.get("LIKENESS_DATABASE"):
    # A file, so that the threads of a live server each have a connection of their own.
    DATABASES["default"]["TEST"] = {"NAME": HOME / "test.sqlite3"}  # noqa: F405
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"  # noqa: F405
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
