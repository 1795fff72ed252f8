"""One reader for each format. Importing them sets libvips up for the whole process."""

import logging

import pyvips

# The operation cache would keep files open, and answer from a file that has since been replaced.
pyvips.cache_set_max(0)
# Callers already decode one picture on each core.
pyvips.concurrency_set(1)
# These remark on every odd tag. A file that cannot be read is reported by name, with a plain reason.
for library in ("pyvips", "tifffile"):
    logging.getLogger(library).setLevel(logging.CRITICAL)
