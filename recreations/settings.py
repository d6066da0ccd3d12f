"""Settings. All that an operator changes is an environment variable: see docs/settings.md."""

import gc
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF

from puzzles.engines import limits
from puzzles.engines.cores import all_cores
from puzzles.engines.folders import IN_CHECKOUT, ROOT
from puzzles.subjects import KINDS, PLUGINS
from recreations import assets, environment
from recreations.schools.sign_in import providers
from recreations.secret import generated_secret

# At the default of 700 objects, collecting takes a tenth of a page's time and a sixth of start-up.
gc.set_threshold(20_000)
django_stubs_ext.monkeypatch()  # lets Django's classes take type arguments
env = environment.checked()

ASSETS = ROOT if IN_CHECKOUT else Path(__file__).parent
DATA: Path = env["RECREATIONS_DATA"]
DATA.mkdir(mode=0o700, parents=True, exist_ok=True)

DEBUG = env.get("RECREATIONS_DEBUG", False)
SECRET_KEY = env.get("RECREATIONS_SECRET_KEY") or generated_secret(DATA / "secret-key")

INSTALLED_APPS = [
    "recreations.operations",
    "recreations.pages",
    "recreations.accounts",
    "recreations.articles",
    "recreations.labs",
    *(f"recreations.subjects.{kind}" for kind in KINDS),
    "recreations.gallery",
    "recreations.sheets",
    "recreations.learning",
    "recreations.classroom",
    "recreations.schools",
    "puzzles",
    "puzzles.jobs",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "rest_framework",
    "rest_framework.authtoken",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "recreations.operations.middleware.answer_probes",
    "recreations.operations.middleware.CompressText",
    "django.middleware.security.SecurityMiddleware",
    "recreations.operations.middleware.PolicyForPages",
    "recreations.operations.static_files.Files",
    "recreations.operations.middleware.log_requests",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "recreations.pages.robots.crawler_headers",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "recreations.accounts.tabs.PublishUser",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "recreations.pages.errors.ExplainRefusals",
    "django.middleware.csrf.CsrfViewMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "recreations.accounts.middleware.DenyPupilsAccountPages",
    "recreations.classroom.contests.entry.CloseLabsToContestants",
    "recreations.accounts.middleware.ExplainNoMail",
    "recreations.accounts.signing_in.RedirectMissingLanding",
]
ROOT_URLCONF = "recreations.urls"
WSGI_APPLICATION = "recreations.wsgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Address and transport

PUBLIC_URL: str = env.get("RECREATIONS_URL", "")
_public = urlsplit(PUBLIC_URL)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.get("RECREATIONS_HOSTS", [])]
if _public.hostname:
    ALLOWED_HOSTS.append(_public.hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
WEB_PROCESSES: int = env.get("RECREATIONS_WEB_PROCESSES", 2)
PROXY_COUNT = ALLAUTH_TRUSTED_PROXY_COUNT = env.get("RECREATIONS_PROXIES", 0)
if PROXY_COUNT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
if _public.scheme == "https":
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = env.get("RECREATIONS_HSTS_SECONDS", 365 * 86400)
    # These two ask for includeSubDomains and preload, which would bind a school's other hosts.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:", "blob:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
CSRF_FAILURE_VIEW = "recreations.pages.errors.csrf_failure"
# Escaping can triple a file. The file itself is held to its own limit when it is read.
DATA_UPLOAD_MAX_MEMORY_SIZE = 3 * limits.UPLOAD_BYTES.value + limits.MIB
FILE_UPLOAD_MAX_MEMORY_SIZE = DATA_UPLOAD_MAX_MEMORY_SIZE  # it is read whole in any case
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

# Data

DATABASES: dict[str, dict[str, Any]] = {
    "default": env.get("DATABASE_URL")
    or {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA / "recreations.sqlite3"}
}
_database = DATABASES["default"]
_database |= {"CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True}
if "sqlite" in _database["ENGINE"]:
    _database["ENGINE"] = "recreations.operations.sqlite"
    # Without these, concurrent writers fail at once with "database is locked".
    _database["OPTIONS"] = {"transaction_mode": "IMMEDIATE", "timeout": 20}
else:
    _database.setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
    # Only puzzles/services/prepared.py asks for prepared statements, and this allows them.
    _database["OPTIONS"].setdefault("prepare_threshold", 5)

# For allauth's rate limits. In the database they hold across machines, and while Redis is down.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    },
    # Each process's own, for the parts of pages that are the same for everyone.
    # Django's {% cache %} uses this name.
    "template_fragments": {
        "BACKEND": "django.core.cache.backends."
        + ("dummy.DummyCache" if DEBUG else "locmem.LocMemCache")
    },
}
STORAGES: dict[str, dict[str, Any]] = {
    "default": {
        "BACKEND": "puzzles.services.storage.AtomicFolder",
        "OPTIONS": {"location": env.get("RECREATIONS_FILES", DATA / "files")},
    },
    "staticfiles": {"BACKEND": "recreations.operations.static_files.Storage"},
}
if _bucket := env.get("RECREATIONS_S3_BUCKET"):
    STORAGES["default"] = {
        "BACKEND": "puzzles.services.bucket.Bucket",
        "OPTIONS": {
            "bucket_name": _bucket,
            "endpoint_url": env.get("RECREATIONS_S3_ENDPOINT"),
        },
    }

BACKUPS_KEPT: int = env.get("RECREATIONS_BACKUPS_KEPT", 14)

# Jobs

JOB_SLOTS: int = env.get("RECREATIONS_JOB_SLOTS", 1)
JOB_THREADS: int = env.get("RECREATIONS_JOB_THREADS", all_cores())
JOB_LEASE_SECONDS: int = env.get("RECREATIONS_JOB_LEASE_SECONDS", 30)
WARM_KERNELS: bool = env.get("RECREATIONS_WARM_KERNELS", True)
REDIS_URL: str = env.get("REDIS_URL", "")
if REDIS_URL:
    CELERY_BROKER_URL = REDIS_URL
    # A frozen Redis must not hold up the request that is only trying to wake a worker.
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "socket_timeout": 1,
        "socket_connect_timeout": 1,
        "max_retries": 0,
    }
else:
    CELERY_BROKER_URL = "django://localhost"
    CELERY_BROKER_TRANSPORT = "puzzles.jobs.transport:Transport"
# Named for the database, so that sites that share a Redis do not take each other's messages.
CELERY_TASK_DEFAULT_QUEUE = f"jobs-{Path(_database['NAME']).stem}"
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
# With any prefetch limit, an acknowledgement lost with Redis wedges a busy worker for good.
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_REDIRECT_STDOUTS = False

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "django.contrib.auth.backends.ModelBackend",
    "allauth.account.auth_backends.AuthenticationBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "puzzles:mine"
SESSION_ENGINE = "recreations.accounts.sessions"
SESSION_COOKIE_AGE = 60 * 86400
SIGNUP_IS_OPEN: bool = env.get("RECREATIONS_SIGNUP", True)
GUESTS_ARE_WELCOME: bool = env.get("RECREATIONS_GUESTS", True)
ACCOUNT_ADAPTER = "recreations.accounts.adapter.Adapter"
ACCOUNT_FORMS = {
    "login": "recreations.accounts.forms.LoginForm",
    "signup": "recreations.accounts.forms.SignupForm",
}
ACCOUNT_PREVENT_ENUMERATION = "strict"  # a registered address is accepted like any other
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_USER_DISPLAY = str  # the user name of a school account is made up
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
# A whole school shares one address, so the tight limits are per account.
ACCOUNT_RATE_LIMITS = {
    "signup": "300/10m/ip",
    "login": "600/m/ip",
    "login_failed": "600/10m/ip,10/5m/key",
    "reset_password": "100/10m/ip,5/10m/key",
    "reset_password_from_key": "100/m/ip",
}
SCHOOL_PROVIDERS = providers.configured(env)
SOCIALACCOUNT_ADAPTER = "recreations.schools.sign_in.adapter.Adapter"
SOCIALACCOUNT_REQUESTS_TIMEOUT = 15
MAIL_IS_SENT = "EMAIL_URL" in env
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
vars().update(env.get("EMAIL_URL", {}))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.get("RECREATIONS_FROM_EMAIL", "recreations@localhost")
CONTACT: str = env.get("RECREATIONS_CONTACT", "")

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [root / "templates" for root in [ASSETS, *PLUGINS]],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "recreations.pages.context.site",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "puzzles.templatetags.formatting",
                "recreations.pages.templatetags.ui",
            ],
        },
    }
]
FORM_RENDERER = "recreations.pages.forms.Renderer"
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ru", "Русский")]
LANGUAGE_COOKIE_AGE = 365 * 86400
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [root / "locale" for root in [ASSETS, *PLUGINS]]
TIME_ZONE = env.get("RECREATIONS_TIME_ZONE", "UTC")
STATICFILES_DIRS = [root / "static" for root in [ASSETS, *PLUGINS]]
STATIC_URL = "/static/" if DEBUG else f"/static/{assets.digest(STATICFILES_DIRS)}/"
WHITENOISE_USE_FINDERS = True
if not DEBUG:
    WHITENOISE_IMMUTABLE_FILE_TEST = "."  # all of them, since the hash is in the folder's name

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "rest_framework.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "puzzles.api.paging.UncountedPages",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "puzzles.api.errors.explain",
    "PAGE_SIZE": 50,
    "UNICODE_JSON": False,  # a refusal may quote text that UTF-8 cannot hold
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Recreations",
    "DESCRIPTION": (
        "Save puzzles, and ask questions of them. To write, get "
        "a token from `POST /api/v1/token/` or [your account](/accounts/), and send the header "
        "`Authorization: Token …`."
    ),
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": ["puzzles.api.schema.add_analyses", "puzzles.api.schema.add_refusals"],
}

LOG_AS_JSON = env.get("RECREATIONS_LOG") == "json"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "json": {"()": "recreations.operations.logs.JsonFormatter"},
        "plain": {"format": "%(asctime)s %(levelname)s %(message)s", "datefmt": "%H:%M:%S"},
    },
    "filters": {"routes": {"()": "recreations.operations.logs.HideAddresses"}},
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "filters": ["routes"],
            "formatter": "json" if LOG_AS_JSON else "plain",
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
        "puzzles": {"level": "INFO" if LOG_AS_JSON else "WARNING"},
        "recreations": {"level": "INFO" if LOG_AS_JSON else "WARNING"},
    },
}
