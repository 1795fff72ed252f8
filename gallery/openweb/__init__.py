"""What crawlers, link previews and people who cite a work need of the portal."""
