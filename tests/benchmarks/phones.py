"""A room full of phones, on loopback. It runs in a process of its own, apart from what is measured."""

import asyncio
import json
import random
import secrets
import time
from dataclasses import dataclass, field

PATIENCE = 10  # seconds, after which a request counts as lost


@dataclass
class Tally:
    seconds: list = field(default_factory=list)  # from when each action was due until its answer
    changed: int = 0
    refused: int = 0  # the floor had moved on; that is an answer too
    lost: int = 0
    dropped_streams: int = 0
    views: dict = field(default_factory=dict)  # what each phone shows in the end


class Phone:
    def __init__(self, port, secret):
        self.port, self.secret, self.me = port, secret, None

    async def _ask(self, method, path, body=""):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port, limit=2**20)
        writer.write(
            f"{method} /api{path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\nConnection: close\r\n"
            f"Authorization: Bearer {self.secret}\r\nIdempotency-Key: {secrets.token_hex(16)}\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        return reader, writer

    async def post(self, path, body):
        reader, writer = await self._ask("POST", path, json.dumps(body))
        head, _, answer = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
        return int(head.split()[1]), json.loads(answer)

    async def listen(self):
        reader, writer = await self._ask("GET", "/events")
        try:
            while line := await reader.readline():
                if line == b"event: me\n":
                    self.me = json.loads((await reader.readline())[6:])
        finally:
            writer.close()

    @property
    def is_asked(self):
        call, report = self.me["call"], self.me["report"]
        return bool((call and not call["answered"]) or (report and not report["answered"]))

    def next_action(self, rng):
        me = self.me
        if me["call"] and not me["call"]["answered"]:
            return "ready", {}
        if me["report"] and not me["report"]["answered"]:
            return "report", {"ranks": me["report"]["versions"][0]["ranks"], "game": me["seat"]["game"]}
        if me["state"] == "playing" and not me["report"] and rng.random() < 0.3:
            ranks = [1] + [2] * (len(me["seat"]["teams"]) - 1)
            return "report", {"ranks": ranks, "game": me["seat"]["game"]}
        if me["state"] == "away":
            return "state", {"state": "ready"}
        if me["state"] == "ready" and not me["seat"] and rng.random() < 0.4:
            return "state", {"state": "away"}
        category = rng.choice(sorted(me["preferences"]))
        others = [word for word in ("ok", "like", "best") if word != me["preferences"][category]]
        return "preferences", {"preferences": {category: rng.choice(others)}}


def crowd(port, code, size, per_second, seconds, pipe):
    """Sends "joined", waits for a word, acts, sends "done", waits for another, and sends the `Tally`."""
    pipe.send(asyncio.run(_crowd(port, code, size, per_second, seconds, pipe)))


async def _crowd(port, code, size, per_second, seconds, pipe):
    async def meet(word):
        pipe.send(word)
        await asyncio.to_thread(pipe.recv)

    door, rng, tally = Phone(port, code), random.Random(8), Tally()
    phones = [
        Phone(port, (await door.post("/join", {"name": f"Player {n}"}))[1]["token"]) for n in range(size)
    ]
    streams = [asyncio.create_task(phone.listen()) for phone in phones]
    while not all(phone.me for phone in phones):
        await asyncio.sleep(0.05)
    await meet("joined")
    start, actions = time.perf_counter(), []
    for number in range(per_second * seconds):  # on schedule, whether or not the earlier ones are answered
        due = start + number / per_second
        await asyncio.sleep(due - time.perf_counter())
        asked = [phone for phone in phones if phone.is_asked] if number % 2 else []
        actions.append(asyncio.create_task(_act(rng.choice(asked or phones), rng, due, tally)))
    await asyncio.gather(*actions)
    await meet("done")
    tally.dropped_streams = sum(stream.done() for stream in streams)
    tally.views = {phone.me["id"]: (phone.me["state"], phone.me["preferences"]) for phone in phones}
    return tally


async def _act(phone, rng, due, tally):
    path, body = phone.next_action(rng)
    try:
        status, answer = await asyncio.wait_for(
            phone.post(f"/players/{phone.me['id']}/{path}", body), PATIENCE
        )
    except (OSError, IndexError):
        status, answer = None, {}
    tally.seconds.append(time.perf_counter() - due)
    tally.changed += bool(answer.get("changed"))
    tally.refused += status == 409
    tally.lost += status not in (200, 409)
