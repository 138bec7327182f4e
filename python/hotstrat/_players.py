"""The players, and who wins."""

from __future__ import annotations

from enum import Enum


class Player(str, Enum):
    """Left, who likes positive values, or Right."""

    LEFT = "left"
    RIGHT = "right"

    @property
    def opponent(self) -> Player:
        """The other player."""
        return Player.RIGHT if self is Player.LEFT else Player.LEFT

    def __str__(self) -> str:
        return self.value


LEFT, RIGHT = Player.LEFT, Player.RIGHT


class Outcome(str, Enum):
    """Who wins: Left, Right, the next player, the previous one, or nobody. The last four are drawn for one starter."""

    L = "L"
    R = "R"
    N = "N"
    P = "P"
    D = "D"
    P_HAT = "PHat"
    P_CHECK = "PCheck"
    N_HAT = "NHat"
    N_CHECK = "NCheck"

    def winner(self, first: Player) -> Player | None:
        """The winner when `first` starts, or None for a draw."""
        return WINNERS[self][Player(first) is RIGHT]

    def __str__(self) -> str:
        return self.value


WINNERS: dict[Outcome, tuple[Player | None, Player | None]] = {
    Outcome.L: (LEFT, LEFT),
    Outcome.R: (RIGHT, RIGHT),
    Outcome.N: (LEFT, RIGHT),
    Outcome.P: (RIGHT, LEFT),
    Outcome.D: (None, None),
    Outcome.P_HAT: (None, LEFT),
    Outcome.P_CHECK: (RIGHT, None),
    Outcome.N_HAT: (LEFT, None),
    Outcome.N_CHECK: (None, RIGHT),
}
