from django.urls import path
from django.views.generic import View

urlpatterns = [path("items/<slug:slug>", View.as_view(), name="item")]
