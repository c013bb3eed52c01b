"""A Discord that fails."""

from collections import Counter

from aiohttp import web

from tests.faults.audit import subject_of
from tests.faults.launcher import SPEED
from tests.standins.api import refusal, reply
from tests.standins.loopback import Loopback

FAULTS = ("429", "500", "503", "reset", "reply lost", "500 after success")
SPOILED = 0.15


class FailingDiscord(Loopback):
    def __init__(self, dice):
        super().__init__()
        self.failing = True
        self.injected = Counter()
        self._dice = dice
        self._to_come = []
        self.subjects = []
        """What each message that was ever posted was for."""
        self.channels.on_post = lambda message: self.subjects.append(subject_of(message))

    def forget_nonces(self):
        """As after a long outage. Without the history nothing else could prevent a double."""
        for nonce, key in list(self.channels.nonces.items()):
            if int(self.messages[key]["channel_id"]) not in self.without_history:
                del self.channels.nonces[nonce]

    async def meddle(self, request, answer):
        exchange = self.exchange_of(request)
        in_play = exchange or "channel_id" in request.match_info
        if not (self.failing and in_play and self._dice.random() < SPOILED):
            return answer()
        self._to_come = self._to_come or self._dice.sample(FAULTS, len(FAULTS))
        fault = self._to_come.pop()
        self.injected[fault] += 1
        if exchange:
            exchange.interrupted = True
        if fault in ("reply lost", "500 after success"):
            answer()
        if fault in ("reset", "reply lost"):
            request.transport.abort()
            return web.Response()
        if fault == "429":
            return reply({"retry_after": 1 / SPEED, "global": False}, 429, Via="1.1 loopback")
        return refusal(int(fault[:3]), 0)
