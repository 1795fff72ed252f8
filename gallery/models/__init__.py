from gallery.models.bin import BinnedItem
from gallery.models.covers import Cover
from gallery.models.imports import Batch, Job, Remark, Source, Tombstone
from gallery.models.items import Attribution, ExtraField, Item, ItemQuerySet, Tagging, Visibility
from gallery.models.journal import Change, Revision
from gallery.models.pictures import Original, Picture
from gallery.models.publishing import FormerAddress, LedgerProgress, Publication
from gallery.models.site import Site
from gallery.models.suggestions import Suggestion, SuggestionPolicy, Verdict
from gallery.models.terms import Category, Creator, Subject, SubjectLabel, Term, TreeTerm
from gallery.models.tokens import ApiToken

__all__ = [
    "ApiToken",
    "Attribution",
    "Batch",
    "BinnedItem",
    "Category",
    "Change",
    "Cover",
    "Creator",
    "ExtraField",
    "FormerAddress",
    "Item",
    "ItemQuerySet",
    "Job",
    "LedgerProgress",
    "Original",
    "Picture",
    "Publication",
    "Remark",
    "Revision",
    "Site",
    "Source",
    "Subject",
    "SubjectLabel",
    "Suggestion",
    "SuggestionPolicy",
    "Tagging",
    "Term",
    "Tombstone",
    "TreeTerm",
    "Verdict",
    "Visibility",
]
