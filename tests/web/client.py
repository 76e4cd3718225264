"""A plain HTTP client for a server on loopback."""

import http.client
import json
import secrets
import time
from typing import NamedTuple

from console.desk.lan import access


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        assert self.status == 200, self.body
        return json.loads(self.body)

    @property
    def error(self):
        return json.loads(self.body)["error"]


class Client:
    def __init__(self, port, secret=None, player=None):
        self.port, self.secret, self.player = port, secret, player

    def using(self, secret, player=None):
        return Client(self.port, secret, player)

    def open(self, method, path, body=None, headers=()):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=10)
        authorization = {"Authorization": f"Bearer {self.secret}"} if self.secret else {}
        connection.request(method, path, body, authorization | dict(headers))
        return connection

    def send(self, method, path, body=None, headers=()):
        connection = self.open(method, path, body, headers)
        try:
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())
        finally:
            connection.close()

    def get(self, path):
        return self.send("GET", f"/api{path}")

    def post(self, path, key=None, /, **body):
        return self.send("POST", f"/api{path}", json.dumps(body), {"Idempotency-Key": key} if key else {})

    def act(self, path, key=None, /, **body):
        """For the client's own player."""
        return self.post(f"/players/{self.player}/{path}", key, **body)

    def join(self, name):
        joined = self.post("/join", secrets.token_hex(16), name=name).json
        return self.using(joined["token"], joined["player"])

    @property
    def me(self):
        return self.get("/me").json

    def events(self):
        return Stream(self.open("GET", "/api/events"))


class Stream:
    def __init__(self, connection):
        self._connection = connection
        self.response = connection.getresponse()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.response.close()
        self._connection.close()

    def until(self, wanted, test=lambda value: True):
        """The first such event, or None if the stream ends before it."""
        deadline = time.monotonic() + 20
        while line := self.response.readline():
            assert time.monotonic() < deadline, f"no such '{wanted}' event came"
            value = json.loads(self.response.readline().removeprefix(b"data: "))
            self.response.readline()
            if line == f"event: {wanted}\n".encode() and test(value):
                return value
        return None


def bot_key(desk, name="Lobby bot"):
    key = access.new_key()
    access.add_key(desk, name, key)
    return key


def staff_key(desk, name="Kim"):
    key = access.new_staff_key()
    access.add_key(desk, name, key)
    return key
