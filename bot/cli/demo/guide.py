"""Kai's welcome to the demo, and starting the game whose name the visitor types in the channel."""

from simcord import InteractionResult, ResponseMessage

from bot.chat.ui.text import escape
from bot.cli.demo.cast import Cast
from engine.errors import SettingsError
from engine.language.messages import _, any_of
from engine.pack.translation.translation import translation_of
from engine.story.formatting import joined

MAX_GAMES_NAMED = 8
MIN_OPEN = "3s"
"""A turn stays open this long, so that a click cannot close it before Kai has joined the crew."""


class Guide:
    def __init__(self, cast: Cast) -> None:
        self._cast = cast
        self._games = cast.simulation.bot.services.games
        self._last_read_id = 0

    async def welcome(self, seed: str | None) -> int:
        """Greet the visitor and start the first run. Return the id of the greeting."""
        cast = self._cast
        greeting = await cast.kai.send(cast.channel, self._greeting())
        started = await self._start_run(**({} if seed is None else {"seed": seed}))
        if started.response and await cast.open_turn():
            # The private confirmation would push the first turn off a phone's screen.
            cast.simulation.env.backend.delete_message(cast.channel.id, started.response.id)
        return greeting.id

    async def answer(self) -> None:
        """Start the game that the visitor's new message names, or else say which games exist."""
        cast, message = self._cast, self._new_message()
        if message is None:
            return
        try:
            pack = self._games.named(message.content.strip("`'\"«» .¡!"))
        except SettingsError:
            hint = _(
                "We are simulated, and know only the games' names. Send {names} to start that "
                "game, or type `/` for commands.",
                names=self._game_names(),
            )
            await cast.kai.send(cast.channel, hint, reply_to=message)
            return
        if await cast.open_turn():
            title = translation_of(pack, cast.locale.language).content.title
            reason = _("Switching to {game}.", game=title)
            await cast.ana.slash(cast.channel, "trail-mod end", reason=reason)
        await self._start_run(pack=pack.content.name)

    async def _start_run(self, **options: str) -> InteractionResult:
        """Start a live run in the visitor's name, which makes the visitor its host."""
        cast = self._cast
        return await cast.visitor.slash(
            cast.channel, "trail start", tempo="live", min_open=MIN_OPEN, **options
        )

    def _new_message(self) -> ResponseMessage | None:
        """Return the visitor's latest message, or None if it has been returned before."""
        cast = self._cast
        authors = {account.id for account in cast.visitor_accounts}
        messages = cast.simulation.env.backend.messages.get(cast.channel.id, {})
        latest_id = max((m.id for m in messages.values() if m.author_id in authors), default=0)
        if latest_id <= self._last_read_id:
            return None
        self._last_read_id = latest_id
        return ResponseMessage(cast.simulation.env, messages[latest_id])

    def _game_names(self) -> str:
        names = list(self._games.installed)[:MAX_GAMES_NAMED]
        return any_of(f"**{escape(name)}**" for name in names)

    def _greeting(self) -> str:
        welcome = _(
            "**Welcome!** Scroll down and click an option. The first turn waits for you. Ana, Ben "
            "and I are simulated: we vote after you, and you have a few seconds to change your "
            "vote."
        )
        switching = _("To switch games, send {names} as a message.", names=self._game_names())
        # Translators: "Viewing as" is a control of the simulator, which is always in English.
        controls = _(
            "Type `/` for commands. **Viewing as** has a moderator (try `/trail-mod list`) and a "
            "solo run."
        )
        has_other_games = len(self._games.installed) > 1
        return joined((welcome, switching if has_other_games else None, controls), "\n")
