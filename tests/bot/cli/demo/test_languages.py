import pytest

from bot.cli.demo.session import set_up_server
from bot.store.queries import runs
from engine.language.locales import Locale, using
from engine.pack.loading import load_pack
from tests.bot.cli.demo.conftest import Visit

SPANISH = Locale.of("es")


@pytest.mark.parametrize("other_packs", [[load_pack("whiteout")]], ids=["whiteout"])
async def test_a_visitor_is_guided_answered_and_joined_in_their_language(server):
    await server.set_locale("es-ES")
    with using(SPANISH):
        visit = Visit(server)
    await visit.channel.open(seed="1")
    assert "envía capitol o whiteout" in visit.posts[0].text
    await visit.say("hola")
    assert "Somos una simulación" in visit.posts[-1].text
    await visit.say("¡Viento blanco!")
    assert any("Cambiamos a Viento blanco." in post.text for post in visit.posts)
    await visit.play_first_turn()
    run = await visit.run()
    assert (run.locale, run.turn) == (SPANISH, 2)
    in_spanish = await visit.you.command("trail help")
    assert in_spanish.text != (await visit.you.speaking("en-US").command("trail help")).text


@pytest.mark.parametrize("locale", [SPANISH, Locale("en", "metric")])
async def test_every_run_that_the_demo_starts_has_its_language_and_units(server, locale):
    world = server.world
    with using(locale):
        await set_up_server(world, "1", port=0)
    async with world.bot.services.database.read() as db:
        found = [await runs.open_in_channel(db, each) for each in world.env.backend.channels]
    assert [run.locale for run in found if run] == [locale] * 3
