"""Where each kill falls. Every trap walks through its steps first; then most are at random."""

from tests.faults.traps import LAST_STEP

TRAPPED = 0.25
MOST_MISSES = 30


class Schedule:
    def __init__(self, dice, kinds):
        self._dice = dice
        self._next_step = dict.fromkeys(kinds, 0)
        self.unwalked = set(kinds)
        self._misses = 0

    def next_trap(self):
        if not self.unwalked and self._dice.random() > TRAPPED:
            return None
        kind = self._dice.choice(sorted(self.unwalked or self._next_step))
        return kind, self._next_step[kind]

    def record(self, trap, step):
        """Returns the kill's name. A trap that was not sprung in time is laid again."""
        if step is None:
            self._misses += bool(trap)
            assert self._misses < MOST_MISSES, f"The bot no longer reaches the trap {trap}."
            return "at random"
        kind, self._misses = trap[0], 0
        self._next_step[kind] += 1
        if step == LAST_STEP:
            self._next_step[kind] = 0
            self.unwalked.discard(kind)
        return f"{kind}, after {step}"
