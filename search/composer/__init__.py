"""The page on which a visitor arranges a layout, and the ways in which other pages show one."""
