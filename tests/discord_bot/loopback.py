"""Stands in for Discord's HTTP side, on loopback."""

import json
import queue
import threading
from contextlib import contextmanager
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import NamedTuple

SECRET = "s3cret-part"


class Received(NamedTuple):
    path: str
    payload: dict
    file: str


class Mock:
    def __init__(self, origin):
        self.origin, self.webhook = origin, f"{origin}/api/webhooks/1/{SECRET}"
        self.answers = []  # (status, headers, body) for the next requests; after them, all is well
        self.accepted = queue.Queue()
        self.requests = 0

    def all_accepted(self):
        return [self.accepted.get() for _ in range(self.accepted.qsize())]


@contextmanager
def mock_discord():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            mock.requests += 1
            status, headers, body = mock.answers.pop(0) if mock.answers else (200, {}, {"id": "1"})
            if status == 200:
                mock.accepted.put(Received(self.path, *_parts(self.headers["Content-Type"], sent)))
            self.send_response(status)
            for name, value in ({"Content-Type": "application/json"} | headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def do_GET(self):
            self.do_POST()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        mock = Mock(f"http://127.0.0.1:{server.server_port}")
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        try:
            yield mock
        finally:
            server.shutdown()
            thread.join()


def _parts(kind, sent):
    if kind == "application/json":
        return json.loads(sent), ""
    payload, file = message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + sent).get_payload()
    return json.loads(payload.get_payload(decode=True)), file.get_payload(decode=True).decode()
