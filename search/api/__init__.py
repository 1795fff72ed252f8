"""The JSON API, its OpenAPI description, and the page that is made from that."""
