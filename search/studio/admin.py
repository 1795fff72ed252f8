from django.contrib import admin
from django.http import HttpRequest
from django.urls import URLPattern

from search.patterns.models import Pattern, Training
from search.studio import urls
from search.studio.patterns import PatternAdmin

admin.site.register(Pattern, PatternAdmin)


@admin.register(Training)
class TrainingAdmin(admin.ModelAdmin[Training]):
    def get_urls(self) -> list[URLPattern]:
        return urls.training()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
