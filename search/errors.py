class Refusal(Exception):
    """A query that cannot be answered. The message tells the visitor why."""

    status = 400
    headers: dict[str, str] = {}


class UnknownExample(Refusal):
    status = 404


class TooLarge(Refusal):
    status = 413


class Overloaded(Refusal):
    status = 503
    headers = {"Retry-After": "2"}
