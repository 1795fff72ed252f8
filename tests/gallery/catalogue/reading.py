from gallery.catalogue.mapping import guess_mapping
from gallery.catalogue.records import read_records
from gallery.catalogue.rows import Row
from gallery.catalogue.tables import Table


def table_of(headers, *rows):
    return Table(list(headers), [Row(line, list(cells)) for line, cells in enumerate(rows, start=2)])


def records_of(headers, *rows):
    table = table_of(headers, *rows)
    return read_records(table, guess_mapping(table))


def column(header, *cells):
    """The records of a table with one column."""
    return records_of([header], *([cell] for cell in cells))
