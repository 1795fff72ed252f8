"""A library's IIIF server on loopback, and the documents that it publishes."""

import io
import json
import re
import zlib
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from tests.pictures import blotches


class Library:
    """`answers` maps a path to a document, to bytes, or to a function of the request's handler."""

    def __init__(self, url):
        self.url = url
        self.answers = {}
        self.asked = []
        self.agents = set()

    def publish(self, path, answer):
        self.answers[path] = answer
        return self.url + path

    def picture(self, name):
        return self.publish(f"/{name}.jpg", jpeg(name))

    def service(self, name):
        """An image service of version 2, which gives a small picture whatever is asked."""
        info = {"@context": "http://iiif.io/api/image/2/context.json", "width": 4000, "height": 3000}
        self.publish(f"/{name}/info.json", info)
        self.publish(f"/{name}/full/2048,/0/default.jpg", jpeg(name))
        return {"@id": f"{self.url}/{name}", "profile": "http://iiif.io/api/image/2/level2.json"}

    def manifest(self, name, *bodies, metadata=None, **properties):
        """In version 3, with a canvas for each body."""
        bodies = bodies or [image(self.picture(name))]
        canvases = [
            {"id": f"{self.url}/{name}/canvas/{number}", "items": [{"items": [{"body": body}]}]}
            for number, body in enumerate(bodies)
        ]
        entries = [{"label": {"en": [k]}, "value": {"none": v}} for k, v in (metadata or {}).items()]
        document = {"type": "Manifest", "label": {"en": [name]}, "metadata": entries, "items": canvases}
        return self.publish(f"/{name}/manifest.json", document | properties)

    def collection(self, name, *members):
        items = [{"id": url, "type": "Manifest" if "manifest" in url else "Collection"} for url in members]
        return self.publish(f"/{name}", {"type": "Collection", "label": {"en": [name]}, "items": items})

    def pictures_asked(self):
        return [path for path in self.asked if re.search(r"\.jpg|info\.json", path)]


def image(url):
    return {"id": url, "type": "Image"}


def jpeg(name):
    blotches(zlib.crc32(name.encode())).resize((96, 72)).save(saved := io.BytesIO(), "JPEG")
    return saved.getvalue()


def reply(status, body=b"", **headers):
    def send(handler):
        handler.send_response(status)
        for name, value in ({"Content_Length": len(body)} | headers).items():
            handler.send_header(name.replace("_", "-"), str(value))
        handler.end_headers()
        handler.wfile.write(body)

    return send


def in_turn(*answers):
    waiting = list(answers)
    return lambda handler: waiting.pop(0)(handler)


@contextmanager
def serving(host="127.0.0.1", port=0):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            library.asked.append(self.path)
            library.agents.add(self.headers["User-Agent"])
            answer = library.answers.get(self.path, reply(404))
            if not callable(answer):
                answer = reply(200, answer if isinstance(answer, bytes) else json.dumps(answer).encode())
            with suppress(ConnectionError):
                answer(self)

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer((host, port), Handler) as server:
        library = Library(f"http://{host}:{server.server_port}")
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield library
        finally:
            server.shutdown()
