"""A program that hosts a climb with no screen, and plays it from two phones over HTTP. It prints the log."""

import asyncio
import json
import sys

from support.games import scene
from support.phones import post
from support.web import request
from topout.climb import phones
from topout.climb.controller import Controller
from topout.climb.session import Session
from topout.web.host import Host

CLIMBERS = [{"name": name, "height": 20, "hp": 300, "athletics": 5} for name in ("Ana", "Bo")]


def play(address):
    """Ana lets go, Bo catches her, and both tap their large buttons until none is left."""

    def ask(**body):
        return json.loads(post(address, body)[1])

    with request(f"{address}events") as stream:
        messages = (json.loads(line[5:]) for line in iter(stream.readline, b"") if line.startswith(b"data: {"))
        seatings = (message["seats"] for message in messages if "seats" in message)
        secrets = [ask(type="sit", who=seat["who"], name=seat["name"])["secret"] for seat in next(seatings)]
        first = "letgo 0 0"
        for seats in filter(lambda seats: all(seat["ticket"] for seat in seats), seatings):
            if not (seat := next((seat for seat in seats if seat["controls"]["main"]), None)):
                return
            main = seat["controls"]["main"]
            tap = {"button": first or main["id"], "total": "22" if main["roll"] and not first else ""}
            assert ask(type="tap", secret=secrets[seat["who"]], version=seat["version"], **tap)["outcome"] == "done"
            first = ""


async def main():
    phones.SECONDS_TO_REACT = 0  # These hands are not slow.
    host = Host()
    controller = Controller(Session.begin(scene("5e", climber=CLIMBERS, section=[{"length": 60, "dc": 10}]), 1))
    host.open_climb(controller)
    host.let_players_act(True)
    host.sharing.start(port=0)
    while not host.sharing.status.address:
        assert not host.sharing.status.error
        await asyncio.sleep(0.01)
    await asyncio.to_thread(play, host.sharing.status.address)
    print(*(entry.sentence for entry in controller.session.save.log(controller.session.now.log_end)), sep="\n")
    host.close_climb(controller)
    await host.close()
    print("Textual:", any(name.startswith("textual") for name in sys.modules))


asyncio.run(main())
