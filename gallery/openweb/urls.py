from django.urls import path

from gallery.openweb import crawlers

# A sitemap may only list addresses at or below its own folder, so they all lie at the top.
urlpatterns = [
    path("robots.txt", crawlers.robots, name="robots"),
    path("sitemap.xml", crawlers.sitemap_index, name="sitemap"),
    path("sitemap-entrances.xml", crawlers.entrances, name="sitemap-entrances"),
    path("sitemap-items-<int:page>.xml", crawlers.items, name="sitemap-items"),
    *(
        path(f"sitemap-{kind}-<int:page>.xml", crawlers.terms, {"kind": kind}, name=f"sitemap-{kind}")
        for kind in crawlers.TERMS
    ),
]
