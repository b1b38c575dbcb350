"""A GM at the real screen and players at their phones, whose hands take up to two seconds, by a fake clock.

Each person is a generator. It looks, decides, yields the seconds that its hand or its network takes, and then acts,
while the others have gone on. To bring a new key under test, add a row to `KEYS`. New buttons are tapped as they are.
"""

import heapq
from collections import Counter
from typing import NamedTuple

from support.phones import Pipe
from topout.climb.intents import Cancel, Perform, Reply, Take, TypedLine
from topout.climb.phone_messages import Sit, Tap
from topout.ui.screens.play.questions import FallQuestion, ResultQuestion, RollQuestion
from topout_rules import Table, parse

SLOWEST = 1.99


class Seen(NamedTuple):
    """What was on the GM's screen when they decided."""

    table: Table
    selected: int
    question: object
    version: int


def as_it_stood(seen, intent, version):
    return version == seen.version


def for_the_selected(line):
    def is_meant(seen, intent, version):
        if isinstance(intent, Perform):
            return intent.command == parse(seen.table, line, seen.selected)[0]
        return isinstance(intent, Take | TypedLine) and version == seen.version

    return is_meant


def for_that_question(seen, intent, version):
    return isinstance(intent, Reply | Cancel) and intent.question == seen.question.id


KEYS = {
    None: [
        (6, " ", as_it_stood),
        (2, "12<enter>", as_it_stood),
        (1, "a", as_it_stood),
        (1, "u", as_it_stood),
        (2, "s4<enter>", for_the_selected("struck 4")),
        (1, "e", for_the_selected("end")),
        (1, ":letgo<enter>", for_the_selected("letgo")),
        (1, ":try hops free<enter>", for_the_selected("try hops free")),
        (1, "Nlook<enter>", for_the_selected("note look")),
        (1, "<down>", None),
    ],
    "roll": [(2, "*", for_that_question), (2, "12<enter>", for_that_question), (1, "<escape>", for_that_question)],
    "fall": [(3, " ", for_that_question), (1, "<escape>", for_that_question)],
}
"""By the kind of question that is open: a weight, the keys, and whether what they did is what was meant."""
_IN_ANY_OTHER_QUESTION = [(1, "<escape>", for_that_question)]


class SlowHands:
    def __init__(self, gm, random):
        self.gm, self.random, self.pipe = gm, random, Pipe(gm)
        self.controller, self.counts, self.trail, self.done = gm.screen.controller, Counter(), [], []
        submit = self.controller.submit

        def noting(who, intent, version):
            if is_done := submit(who, intent, version):
                self.done.append((who, intent, version))
            return is_done

        self.controller.submit = noting

    async def play(self, seconds):
        self.pipe.host.let_players_act(True)
        for climber in self.gm.state.climbers:
            self.pipe.secrets[climber.id] = (await self.pipe.send(Sit(climber.id, climber.name))).secret
        people = [self.the_gm(), *map(self.a_player, self.pipe.secrets)]
        waiting = [(0.0, place) for place in range(len(people))]
        while self.pipe.now < seconds and not Table(self.gm.state).over:
            at, place = heapq.heappop(waiting)
            await self.pipe.catch_up()
            self.pipe.wait(at - self.pipe.now)
            heapq.heappush(waiting, (at + await anext(people[place]), place))
        for person in people:
            await person.aclose()

    async def the_gm(self):
        screen, prompt = self.gm.screen, self.gm.screen.prompt
        while True:
            yield self.random.uniform(0, 4)
            question = self.controller.question
            seen = Seen(Table(self.gm.state), screen.desk.selected, question, self.controller.version)
            rows = KEYS.get(question and question.kind, _IN_ANY_OTHER_QUESTION)
            [(_, keys, is_meant)] = self.random.choices(rows, [row[0] for row in rows])
            yield self.random.uniform(0, SLOWEST)
            self.done, is_overtaken = [], self.controller.version != seen.version
            await self.gm.type(keys)
            self.trail.append((self.pipe.now, "GM", keys, self.done, self.gm.notice))
            for _, intent, version in self.done:
                assert is_meant, "It took a step"
                assert is_meant(seen, intent, version), "It did something else"
            has_asked = prompt.question and not isinstance(
                prompt.question, RollQuestion | FallQuestion | ResultQuestion
            )
            is_idle = is_meant is None or keys == "<escape>" or screen.view.finished
            assert self.done or self.gm.notice or has_asked or is_idle, "It did nothing, and did not say why"
            self.counts["key", is_overtaken, bool(self.done)] += 1
            if has_asked:
                await self.gm.type("<escape>")
            prompt.field.clear()
            await self.gm.settle()

    async def a_player(self, who):
        while True:
            yield self.random.uniform(0.4, 3)
            if not (seen := self._seat(who)) or not seen.controls.buttons:
                continue
            place = self.random.choice([0, 0, 0, self.random.randrange(len(seen.controls.buttons))])
            meant, finger = seen.controls.buttons[place], self.random.uniform(0, SLOWEST)
            yield finger
            # The finger lands on whatever is in that place by now. The page would hold still, but is not relied on.
            if not (seat := self._seat(who)) or not seat.controls.buttons[place:]:
                continue
            button = seat.controls.buttons[place]
            total, blank = self.random.choice(["", "12"]) if button.roll else "", "3" if button.question else ""
            tap = Tap(self.pipe.secrets[who], seat.version, button.id, total, blank, id=str(self.random.random()))
            yield self.random.choice([0, self.random.uniform(0, SLOWEST - finger)])
            self.done, before, now = [], self.controller.version, self._seat(who)
            receipt = await self.pipe.send(tap)
            self.trail.append((self.pipe.now, seen.name, meant.label, button.label, receipt))
            if receipt.outcome == "done":
                assert (now.controls.buttons[place], [one[0] for one in self.done]) == (meant, [who])
            else:
                assert (bool(receipt.words), self.controller.version) == (True, before)
            self.counts["tap", receipt.outcome] += 1
            if self.random.random() < 0.3:  # The reply is lost, and the page asks again.
                yield self.random.uniform(0, SLOWEST)
                before = self.controller.version
                assert (await self.pipe.send(tap), self.controller.version) == (receipt, before)
                self.counts["lost reply"] += 1

    def _seat(self, who):
        return next((seat for seat in self.pipe.seating.seats if seat.who == who), None)
