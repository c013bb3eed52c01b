"""The demo's channel as it plays: its clock, its guide and its simulated members."""

from bot.cli.demo.cast import Cast, clock_speed
from bot.cli.demo.guide import Guide
from bot.cli.demo.simulated_members import SimulatedMembers
from engine.language.locales import using

TICK = 0.5
"""How many real seconds pass between steps of the simulation."""


class DemoChannel:
    def __init__(self, cast: Cast, members_seed: int | None = None) -> None:
        self._cast = cast
        self._guide = Guide(cast)
        self._members = SimulatedMembers(cast, members_seed)

    async def open(self, seed: str | None) -> int:
        """Greet the visitor and start the first run. Return the id of the greeting."""
        with using(self._cast.locale):
            greeting_id = await self._guide.welcome(seed)
            await self._members.act()
        return greeting_id

    async def tick(self) -> None:
        """Advance the simulated clock by one step, and let the simulated members respond."""
        view = await self._cast.open_turn()
        await self._cast.simulation.pass_time(TICK * (clock_speed(view.run) if view else 1))
        with using(self._cast.locale):
            await self._guide.answer()
            await self._members.act()
