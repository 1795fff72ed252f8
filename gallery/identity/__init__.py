"""The institution's name, logo, colour and about page."""
