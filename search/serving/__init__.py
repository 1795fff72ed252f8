"""The production web server, and its background processes."""
