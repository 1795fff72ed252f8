"""IIIF: the Image API and the Presentation API, both in version 3."""
