from importlib import import_module

from allauth.socialaccount.models import SocialApp, SocialToken
from django.contrib import admin

# Providers come from the settings alone, and no tokens are kept.
import_module("allauth.socialaccount.admin")
admin.site.unregister([SocialApp, SocialToken])
