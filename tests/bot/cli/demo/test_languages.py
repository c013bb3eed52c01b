async def test_the_bot_is_told_the_locales_of_the_person_and_the_server(server, monkeypatch):
    seen = []

    async def on_interaction(interaction):
        seen.append((interaction.locale.value, interaction.guild_locale.value))

    await server.world.restart()
    monkeypatch.setattr(server.world.bot, "on_interaction", on_interaction, raising=False)
    await server.set_locale("fr")
    await server.ana.speaking("es-419").command("trail help")
    await server.ben.command("trail help")
    assert seen == [("es-419", "fr"), ("en-US", "fr")]
