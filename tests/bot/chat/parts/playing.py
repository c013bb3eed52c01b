"""Reading a member's part from their panel."""

import re


async def part_of(player):
    """Return the name of the player's character and the title of their ambition."""
    text = (await player.command("trail me part")).text
    found = re.search(r"You play (\w+)", text), re.search(r"ambition is (.+?):", text)
    return tuple(each and each[1] for each in found)


def knack_of(character, turn):
    return next((each for each in turn.options if f":{character.lower()}_at_" in each), None)
