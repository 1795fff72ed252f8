#!/usr/bin/env python3
"""The `likeness` command, for use from a checkout."""

from cbirsite.cli import main

if __name__ == "__main__":
    main()
