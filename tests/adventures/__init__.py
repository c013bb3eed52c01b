"""Small packs that use every optional mechanic between them.

`door` is the smallest pack. `inquiry` has a hub, a mystery with a liar, and documents. `delve` has
a map with a home, a transfer, and score as its objective. `convoy` is a road trip with forks,
characters, knacks, taking the fall, ambitions and standing orders.
"""

from pathlib import Path

from engine.pack.loading import load_pack

FOLDER = Path(__file__).parent
ADVENTURES = {name: load_pack(FOLDER / name) for name in ("door", "inquiry", "delve", "convoy")}
DOOR, INQUIRY, DELVE, CONVOY = ADVENTURES.values()
