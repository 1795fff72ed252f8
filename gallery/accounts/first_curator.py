def invitation_path() -> str | None:
    return None
