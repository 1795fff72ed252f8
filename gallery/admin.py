from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import Group, User
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from gallery.accounts.admin import AccountAdmin
from gallery.accounts.token_admin import TokenAdmin
from gallery.curation.batches import BatchAdmin
from gallery.curation.bin import BinAdmin
from gallery.curation.items import ItemAdmin
from gallery.curation.terms import CategoryAdmin, CreatorAdmin, ExtraFieldAdmin, SubjectAdmin
from gallery.identity.admin import SiteAdmin
from gallery.models import ApiToken, Batch, BinnedItem, Category, Creator, ExtraField, Item, Site, Subject

admin.site.site_header = admin.site.site_title = lazy(lambda: Site.get().title, str)()
admin.site.index_title = _("Look after the collection")
admin.site.enable_nav_sidebar = False
admin.site.empty_value_display = ""

admin.site.register(Item, ItemAdmin)
admin.site.register(BinnedItem, BinAdmin)
admin.site.register(Category, CategoryAdmin)
admin.site.register(Subject, SubjectAdmin)
admin.site.register(Creator, CreatorAdmin)
admin.site.register(ExtraField, ExtraFieldAdmin)
admin.site.register(Batch, BatchAdmin)
admin.site.register(ApiToken, TokenAdmin)
admin.site.register(Site, SiteAdmin)

apps.get_app_config("auth").verbose_name = _("Accounts")
admin.site.unregister([User, Group])
admin.site.register(User, AccountAdmin)
