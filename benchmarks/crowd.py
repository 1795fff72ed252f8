"""Many visitors at once, while the portal imports a folder. It adds those pictures to the home.

    python -m benchmarks.crowd HOME FOLDER [--visitors 50] [--minutes 5]

A visitor opens a page, loads its first thumbnails, and looks at it for 2 to 10 seconds. One page in four is a
search, of any kind.
"""

import argparse
import random
import re
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import requests

from benchmarks.measuring import median_and_p95, megabytes, timed_get
from benchmarks.visits import Visits
from tests.whole.portal import Portal, children_of

THUMBNAIL = re.compile(r'src="(/pictures/[^"]+\.jpg)"')
THUMBNAILS_IN_VIEW = 6
SEARCHING_SHARE = 0.25


class Crowd:
    def __init__(self, portal: Portal) -> None:
        self._portal, visits = portal, Visits(portal)
        self._features = {"Browsing": visits.browsing(), "Searching": visits.searching()}
        self.seconds: dict[str, list[float]] = defaultdict(list)
        self.errors: list[str] = []

    def warm_up(self) -> None:
        for features in self._features.values():
            for feature in features:
                self._portal.http.get(self._portal.url + feature.address())

    def visit(self, seed: int, until: float) -> None:
        draw, http = random.Random(seed), requests.Session()
        http.trust_env = False
        while time.sleep(draw.uniform(2, 10)) or time.monotonic() < until:
            kind = "Searching" if draw.random() < SEARCHING_SHARE else "Browsing"
            page = self._get(http, kind, draw.choice(self._features[kind]).address())
            for path in THUMBNAIL.findall(page.text)[:THUMBNAILS_IN_VIEW]:
                self._get(http, "Thumbnails", path)

    def _get(self, http: requests.Session, kind: str, path: str) -> requests.Response:
        seconds, response = timed_get(http, self._portal.url + path)
        self.seconds[kind].append(seconds)
        if not response.ok:
            self.errors.append(f"{response.status_code} {path}")
        return response


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("home", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--visitors", type=int, default=50)
    parser.add_argument("--minutes", type=int, default=5)
    options = parser.parse_args()
    portal = Portal(options.home, models=True)
    crowd = Crowd(portal)
    with portal.serving(options.folder) as server, ThreadPoolExecutor(options.visitors) as pool:
        crowd.warm_up()
        until = time.monotonic() + 60 * options.minutes
        visitors = [pool.submit(crowd.visit, seed, until) for seed in range(options.visitors)]
        for minute in range(1, options.minutes + 1):
            time.sleep(60)
            [(pictures,)] = portal.rows("SELECT count(*) FROM gallery_picture")
            memory = [megabytes(pid) for pid in (server.pid, *children_of(server.pid))]
            print(f"Minute {minute}: {pictures:,} pictures. MB of server, worker and import: {memory}")
        for visitor in visitors:
            visitor.result()
    crowd.seconds["All pages"] = crowd.seconds["Browsing"] + crowd.seconds["Searching"]
    for kind, seconds in sorted(crowd.seconds.items()):
        print(f"{kind}: {len(seconds):,} requests, median / p95 {median_and_p95(seconds)} ms")
    print(f"{len(crowd.errors)} errors", *crowd.errors[:10], sep="\n")


if __name__ == "__main__":
    main()
