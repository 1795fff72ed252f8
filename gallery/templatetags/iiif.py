"""IIIF addresses, for templates."""

from django import template
from django.http import HttpRequest

from gallery.audience import Audience
from gallery.iiif.addresses import image_service_path
from gallery.models import Picture

register = template.Library()


@register.simple_tag
def image_service(request: HttpRequest, picture: Picture) -> str:
    return image_service_path(picture, Audience.of(request))
