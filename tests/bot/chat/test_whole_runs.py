"""Each kind of user does their job from start to end."""

import re

from bot.runs.schedule.durations import DAY, HOUR
from engine.rules.mechanics.score import score
from engine.rules.saves import read_save
from engine.rules.share_codes import read_seed, seed_fingerprint


def default_of(message):
    label = re.search(r"no votes: (.+)", message.text)[1]
    return next(c for c in message.options if message.buttons[c].removeprefix("☠ ") == label)


async def test_a_crew_of_three_votes_its_way_to_the_summary(server):
    crew = (server.ana, server.ben, server.kai)
    await server.start_with_a_crew_of_three(seed="4", min_open="1s")
    while (turn := server.latest()).options:
        agreed = default_of(turn)
        for player, pick in zip(crew, (agreed, -1, agreed), strict=True):
            await player.click(turn, pick)
        await server.wait(1)

    run, posts = await server.run(), server.posts()
    assert run.status == "finished"
    assert len(posts) == run.turn > 20
    assert not any(post.buttons for post in posts[:-1])
    assert seed_fingerprint(4) in posts[0].text

    summary = posts[-1]
    save = read_save((await server.moderator().command("trail-mod export")).messages[0].file)
    *_, (state, _) = save.turns()
    assert state.ending.title in summary.text
    assert f"score {score(state):,}" in summary.text
    assert f"Ana ({run.turn - 1}), Ben ({run.turn - 1}), Kai ({run.turn - 1})" in summary.text
    assert read_seed(re.search("`(.+)`", summary.text)[1]).seed == 4
    assert "Unranked, because its seed was typed" in summary.text

    story = "\n".join(post.text for post in posts)
    spans = re.findall(r"^Days? (\d+)(?:–(\d+))?(?: · (\d+) mi\b)?", story, re.MULTILINE)
    told = [day for first, last, _ in spans for day in range(int(first), int(last or first) + 1)]
    assert told == list(range(1, state.day + 1))
    assert sum(int(miles or 0) for *_, miles in spans) == round(state.miles)

    await server.kai.click(summary, "Rematch")
    rematch = await server.run()
    assert (rematch.host_id, rematch.schedule.min_open, rematch.ranking.unranked_because) == (
        server.kai.id,
        1,
        None,
    )
    assert rematch.setup.seed != run.setup.seed
    assert len(server.latest().options) == 6


async def test_a_solo_player_reaches_an_ending_in_one_message(server):
    sol = server.loner()
    await sol.command("trail start", seed="4")
    [message] = server.posts(sol.channel)
    while message.options:
        assert not re.search(r"no votes:|closes <t|won \d+ to", message.text)
        await sol.click(message, 0)

    assert server.posts(sol.channel) == [message]
    assert not server.requests("PATCH")
    assert "Rematch" in message.buttons.values()
    assert (await server.run(sol.channel)).status == "finished"


async def test_a_moderator_finds_a_stalled_run_and_ends_it_from_another_channel(server):
    await server.start_with_a_crew_of_three(tempo="campaign")
    for wait in (12 * HOUR, 12 * HOUR, 3 * DAY):
        await server.wait(wait)
    parked = server.latest()
    busy = server.new_channel()
    await server.ben.at(busy).command("trail start", tempo="campaign")
    moderator = server.moderator().at(busy)
    run_id = parked.options[0].split(":")[1]

    listed = (await moderator.command("trail-mod list")).text.splitlines()
    assert re.match(f"`{run_id}` <#{server.channel.id}> · stalled", listed[1])
    assert "active" in listed[3]
    assert run_id in await moderator.suggestions("trail-mod end", "run", "stall")

    answer = await moderator.command("trail-mod end", run=run_id, reason="Nobody is playing")
    assert len(list(read_save(answer.private[0].file).turns())) == 3
    assert f"<@{moderator.id}> ended it" in server.latest().text
    assert "Nobody is playing" in server.latest().text
    assert not parked.buttons
    assert (await server.run(busy)).status == "open"
    assert "has begun" in (await server.start()).text
