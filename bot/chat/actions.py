"""What a button and its slash command share: call one use case, and show the result."""

from bot.chat.exchange import Exchange
from bot.chat.layouts import guides, panels
from bot.chat.layouts.parts import GREY, box, layout
from bot.chat.layouts.turn import turn_message
from bot.chat.permissions import require_posting, why_not_here
from bot.chat.text import plain
from bot.runs import looking, starting, voting
from bot.runs.ending import Ended
from bot.runs.pacing import Pacing
from bot.runs.starting import Road, Started
from engine.rules.intents import Setting


async def start(exchange: Exchange, road: Road, pacing: Pacing) -> None:
    require_posting(exchange.interaction)
    await _announce(
        exchange, await starting.start_run(exchange.services, exchange.move, road, pacing)
    )


async def rematch(exchange: Exchange, run_id: str) -> None:
    require_posting(exchange.interaction)
    await _announce(exchange, await starting.rematch(exchange.services, exchange.move, run_id))


async def vote(exchange: Exchange, option: str, run_id: str | None, turn: int | None) -> None:
    receipt = await voting.vote(exchange.services, exchange.move, option, run_id, turn)
    board, label = receipt.board, plain(receipt.entry.label)
    if exchange.interaction.message:
        await exchange.update_turn(board)
        if receipt.unchanged and not receipt.closed:
            await exchange.say(f"Your vote for **{label}** was already counted, and still stands.")
    elif board.run.solo:
        await exchange.show(turn_message(board))
    else:
        await exchange.say(f"Your vote for **{label}** is counted.")
    if receipt.closed:
        await exchange.courier.dispatch()
    if cause := why_not_here(exchange.interaction):
        await exchange.say(f"The next turn will have to wait. {cause}")
    if receipt.first_ever:
        await exchange.say(guides.PRIMER)


async def vote_standing(
    exchange: Exchange, setting: Setting, choice: str, run_id: str | None = None
) -> None:
    panel = await voting.vote_standing(exchange.services, exchange.move, setting, choice, run_id)
    await exchange.show_in_place(panels.settings_panel(panel))


async def show_settings(exchange: Exchange, run_id: str | None = None) -> None:
    panel = await looking.look(exchange.services, exchange.move, run_id)
    await exchange.show(panels.settings_panel(panel))


async def show_turn(exchange: Exchange, run_id: str | None = None) -> None:
    board = (await looking.look(exchange.services, exchange.move, run_id)).board
    await exchange.show_in_place(turn_message(board))
    if message_id := board.turn.message_id:
        worth_checking = exchange.courier.revisions.doubt(message_id, exchange.services.now())
    else:
        worth_checking = not why_not_here(exchange.interaction)
    if worth_checking:
        await looking.check_channel(exchange.services, board.run)
        await exchange.courier.dispatch()


async def catch_up(exchange: Exchange, run_id: str | None = None) -> None:
    caught = await looking.catch_up(exchange.services, exchange.move, run_id)
    await exchange.show(panels.catch_up_panel(caught))


async def show_journal(exchange: Exchange, page: int | None, run_id: str | None = None) -> None:
    run, days = await looking.journal(exchange.services, exchange.move, run_id)
    await exchange.show_in_place(panels.journal_panel(run, days, page))


async def report_end(exchange: Exchange, ended: Ended) -> None:
    run = ended.run
    where = "Your run" if run.solo else f"Run `{run.id}` in <#{run.channel_id}>"
    await exchange.hand_over(f"{where} has been ended. This is its save.", run, ended.save)
    await exchange.courier.dispatch()


async def _announce(exchange: Exchange, started: Started) -> None:
    text = guides.started_text(started.run)
    if exchange.on_private_message:
        await exchange.update(layout(box(GREY, text)))
    else:
        await exchange.say(text)
    if old := started.replaced:
        note = "The run that was here had stalled, so it has been ended. This is its save."
        await exchange.hand_over(note, old.run, old.save)
    await exchange.courier.dispatch()
