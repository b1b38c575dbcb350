"""Phones with no browser: at a live climb, or posting to a server."""

import json
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

from support.games import scene
from support.systems import PATIENCE
from topout.climb.controller import SECONDS_TO_REACT, Controller
from topout.climb.intents import GM, Next, Reply, TypedLine
from topout.climb.phone_messages import Here, Receipt, Sit, Tap
from topout.climb.phones import Phones
from topout.climb.session import Session
from topout.web.sharing import Answer, Call, Seats, Status

HIGH = [{"name": name, "height": 20, "hp": 300} for name in ("Ana", "Bo", "Cy")]


class Party:
    def __init__(self, seated=("Ana", "Bo", "Cy"), table_dice=False, seed=1, session=None, **keys):
        self.now, self.secrets = 0.0, {}
        self.phones = Phones(lambda: self.now)
        self.open(
            session or Session.unsaved(scene(**{"climber": HIGH, "rules": "5e", "roll_each": "move", **keys}), seed),
            table_dice,
        )
        for name in seated:
            self.sit(name)

    def open(self, session, table_dice=False):
        self.controller = Controller(session, table_dice)
        self.phones.open_climb(self.controller)
        self.controller.open()

    def __getitem__(self, name):
        return next(seat for seat in self.phones.seating().seats if seat.name == name)

    def sit(self, name):
        receipt = self.phones.answer(Sit(self[name].who, name))
        self.secrets[receipt.ticket] = receipt.secret
        return receipt

    def request(self, name, button=None, **more):
        """A tap on the large button, or on the one whose label starts so, by a player who has had a good look."""
        self.look()
        seat = self[name]
        chosen = next(b for b in seat.controls.buttons if b.label.startswith(button)) if button else seat.controls.main
        return Tap(self.secrets[seat.ticket], seat.version, chosen.id, **more)

    def look(self):
        awake = self.phones.awake
        self._wait(SECONDS_TO_REACT, [seat for seat in self.phones.seating().seats if seat.who in awake])

    def tap(self, name, button=None, **more):
        return self.phones.answer(self.request(name, button, **more))

    def wait(self, seconds, awake=()):
        self._wait(seconds, [seat for seat in self.phones.seating().seats if seat.name in awake] if awake else [])

    def _wait(self, seconds, awake_seats):
        self.now += seconds
        self.phones.answer(Here(tuple(self.secrets[seat.ticket] for seat in awake_seats)))
        self.phones.roll_for_those_away()

    def gm(self, *lines):
        for line in lines:
            self.submit(TypedLine(line) if line else Next())

    def gm_replies(self, option="", rolls=()):
        self.submit(Reply(self.controller.question.id, option, rolls=rolls))

    def submit(self, intent):
        assert self.controller.submit(GM, intent, self.controller.version)

    @property
    def asked(self):
        return [seat.name for seat in self.phones.seating().seats if seat.controls.main]

    @property
    def session(self):
        return self.controller.session

    @property
    def news(self):
        return " ".join(entry.text for entry in self.session.now.entries)


def post(address, body, **headers):
    """As the page does, but for `headers`, where None leaves one out. Returns the status and the body."""
    parts = urlsplit(address)
    headers = {"Origin": f"http://{parts.netloc}", "Content-Type": "application/json"} | headers
    sent = body if isinstance(body, bytes) else json.dumps(body).encode()
    with closing(HTTPConnection(parts.hostname, parts.port, timeout=PATIENCE)) as connection:
        connection.request("POST", f"{parts.path}act", sent, {key: value for key, value in headers.items() if value})
        with connection.getresponse() as response:
            return response.status, response.read()


class StandInApp:
    """It gives every request the same receipt. Set its `server`."""

    def __init__(self):
        self.heard, self.receipt = [], Receipt("done")

    def __call__(self, call):
        self.heard.append(call.request)
        if self.receipt:
            self.server.hear(Answer(call.number, self.receipt))


class Pipe:
    """In place of the sharing process, between phones and the real app. Both go by its clock."""

    def __init__(self, gm):
        self.gm, self.host, self.secrets, self.now = gm, gm.app.host, {}, 0.0
        self.seating = self.receipt = None
        self.host.sharing.send = self._receive
        self.host.sharing.status = Status("http://127.0.0.1:1/token/", token="token")

    def _receive(self, message):
        if isinstance(message, Seats):
            self.seating = message.seating
        elif isinstance(message, Answer):
            self.receipt = message.receipt

    def seat(self, who):
        return self.seating.seats[who]

    def wait(self, seconds=SECONDS_TO_REACT):
        """With every phone awake."""
        self.now += seconds
        self.host.sharing.on_call(Call(0, Here(tuple(self.secrets.values()))))

    async def catch_up(self):
        await self.gm.until(lambda: self.seating == self.host.phones.seating())

    async def send(self, request):
        for owner in filter(None, (self.gm.screen.desk, self.host.phones)):
            owner.clock = lambda: self.now
        self.host.sharing.on_call(Call(0, request))
        await self.gm.settle()
        return self.receipt

    async def tap(self, who, button="", **typed):
        await self.catch_up()
        self.wait()
        seat = self.seat(who)
        return await self.send(Tap(self.secrets[who], seat.version, button or seat.controls.main.id, **typed))
