"""Settings. Whatever an operator may change comes from a LIKENESS_ environment variable."""

from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from csp.constants import NONE, SELF
from platformdirs import user_data_dir

from cbirsite.assets import edition_of
from cbirsite.database import postgresql_at, sqlite_in
from cbirsite.home import open_home, secret_key_of
from cbirsite.language import share_translation

django_stubs_ext.monkeypatch()
env = environ.Env()
env.prefix = "LIKENESS_"
MEGA = 1_000_000

HOME = Path(env.str("HOME", user_data_dir("likeness"))).expanduser().resolve()
READY_MARK = HOME / "locks" / "migrated"
BUCKET: str = env.str("BUCKET", "").rstrip("/")
REDIS: str = env.str("REDIS", "")
CACHE_BYTES: int = env.int("CACHE_MB", 10_000) * MEGA
open_home(HOME, BUCKET)
# Machines that share a database and a bucket must also agree on the key, or sessions would break at random.
IS_SHARED = bool(BUCKET and env.str("DATABASE", ""))
SECRET_KEY = env.str("SECRET_KEY") if IS_SHARED else env.str("SECRET_KEY", "") or secret_key_of(HOME)
DEBUG = env.bool("DEBUG", False)
SITE_NAME: str = env.str("NAME", "Likeness")
LANGUAGE_CODE: str = env.str("LANGUAGE", "en-gb")
LOCALE_PATHS = [HOME / "locale"]
share_translation(LANGUAGE_CODE, LOCALE_PATHS[0])
TIME_ZONE: str = env.str("TIME_ZONE", "UTC")
CATALOGUE_ENCODINGS: list[str] = env.list("ENCODINGS", default=["utf_8", "utf_16", "cp1252"])

MAX_PIXELS: int = env.int("MAX_MEGAPIXELS", 2000) * MEGA
MAX_UPLOAD_BYTES: int = env.int("MAX_UPLOAD_MB", 4000) * MEGA
MAX_ARCHIVE_BYTES: int = env.int("MAX_ARCHIVE_MB", 200_000) * MEGA
MAX_DOWNLOAD_BYTES: int = env.int("MAX_DOWNLOAD_MB", 200) * MEGA
MAX_CATALOGUE_ROWS: int = env.int("MAX_ROWS", 2_000_000)
MAX_QUERY_LENGTH: int = env.int("MAX_QUERY_LENGTH", 1000)
MAX_EXAMPLE_BYTES: int = env.int("MAX_EXAMPLE_MB", 50) * MEGA
MAX_EXAMPLE_PIXELS: int = env.int("MAX_EXAMPLE_MEGAPIXELS", 220) * MEGA
MAX_MODEL_QUERIES: int = env.int("MAX_MODEL_QUERIES", 16)
EXAMPLE_LIFETIME_HOURS: int = env.int("EXAMPLE_HOURS", 24)
ANNOY_FROM: int = env.int("ANNOY_FROM", 20_000)
ESTIMATE_FROM: int = env.int("ESTIMATE_FROM", 50_000)

PUBLIC_URL: str = env.str("URL", "").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or PUBLIC_URL)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
BEHIND_HTTPS = PUBLIC_URL.startswith("https://")
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = BEHIND_HTTPS
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = BEHIND_HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if BEHIND_HTTPS else 0
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
TRUSTED_PROXY: str = env.str("PROXY", "127.0.0.1" if PUBLIC_URL else "")
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "blob:", "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

INSTALLED_APPS = [
    "search",
    "gallery",
    # The admin loads with the addresses, so commands start without it.
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "gallery.compression.CompressText",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "gallery.curation.full_disk.ExplainFullDisk",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "gallery.accounts.tokens.act_as_token_holder",
    "gallery.audience.keep_staff_pages_private",
    "gallery.wakeups.wake_after_edits",
    "gallery.openweb.redirects.follow_former_addresses",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "cbirsite.urls"

# A wheel carries the templates and static files inside this package; a checkout has them beside it.
PACKAGE = Path(__file__).parent
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
TEMPLATE_SOURCES = [
    "django.template.loaders.filesystem.Loader",
    "django.template.loaders.app_directories.Loader",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "loaders": [("gallery.templating.Loader", TEMPLATE_SOURCES)],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "gallery.selection.keeping.for_templates",
            ],
        },
    }
]
STATIC_URL = f"/static/{edition_of(ASSETS / 'static')}/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0 if DEBUG else 365 * 24 * 3600
FILE_UPLOAD_TEMP_DIR = HOME / "scratch"
# The form of an item has a few fields for each of its pages.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
DATA_UPLOAD_MAX_NUMBER_FILES = 500

DATABASES = {"default": postgresql_at(url) if (url := env.str("DATABASE", "")) else sqlite_in(HOME)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:index"
# Name and address together, so that a stranger elsewhere cannot lock a curator out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_ENABLE_ADMIN = False
AXES_LOCKOUT_TEMPLATE = "admin/curation/locked_out.html"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "ERROR"},
        "pyvips": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
