"""Time every feature of a running portal, as a page and through the API, one request at a time.

python -m benchmarks.pages HOME [--requests 40] [--only WORD]
"""

import argparse
import time
from pathlib import Path

import requests

from benchmarks.measuring import median_and_p95, megabytes, timed_get
from benchmarks.visits import Feature, Visits
from tests.whole.portal import Portal

WARMING_REQUESTS = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("home", type=Path)
    parser.add_argument("--requests", type=int, default=40)
    parser.add_argument("--only", default="", help="the features whose name holds this")
    options = parser.parse_args()
    portal = Portal(options.home, models=True)
    visits = Visits(portal)

    started = time.perf_counter()
    with portal.serving("--no-worker") as server:
        for name, path in (("front page", "/"), ("search by words", "/api/search?q=ship")):
            portal.http.get(portal.url + path).raise_for_status()
            print(f"From the start to the first {name}: {time.perf_counter() - started:.1f} s")
        print(f"\n| {visits.size:,} items; median / p95 in ms | First | Page | API | Server MB |")
        print("|---|--:|--:|--:|--:|")
        for feature in visits.browsing() + visits.searching() + visits.publishing():
            if options.only.lower() in feature.name.lower():
                try:
                    print(_row(portal, feature, options.requests), f"{megabytes(server.pid):,} |", flush=True)
                except requests.HTTPError as error:
                    print(f"| {feature.name} | {error} | | | |")


def _row(portal: Portal, feature: Feature, count: int) -> str:
    def ask(prefix: str) -> float:
        seconds, response = timed_get(portal.http, portal.url + prefix + feature.address())
        response.raise_for_status()
        return seconds

    first, *_ = [ask("") for _ in range(WARMING_REQUESTS)]
    page = median_and_p95([ask("") for _ in range(count)])
    api = median_and_p95([ask("/api") for _ in range(count)]) if feature.has_api else ""
    return f"| {feature.name} | {1000 * first:.0f} | {page} | {api} |"


if __name__ == "__main__":
    main()
