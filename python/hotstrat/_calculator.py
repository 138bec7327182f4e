"""The notation, the built-in games and certificates."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from . import _native
from ._game import Game, GameLike, calculate
from ._graphs import Graph
from ._players import LEFT, Outcome, Player
from ._positional import Hypergraph

Names = list[tuple[str, _native.Value | _native.Graph]]


def to_native(names: dict[str, Any]) -> Names:
    def is_graph(value: object) -> bool:
        return isinstance(value, Graph | dict | list) or hasattr(value, "edges")

    return [(name, Graph(value)._graph if is_graph(value) else Game(value)._value) for name, value in names.items()]


def from_native(answer: Any) -> Any:
    if isinstance(answer, list):
        return [from_native(item) for item in answer]
    kinds: dict[type, Any] = {_native.Value: Game, _native.Graph: Graph, _native.Board: Hypergraph}
    if isinstance(answer, tuple):
        return Outcome(*answer)
    return kinds[type(answer)](answer) if type(answer) in kinds else answer


def evaluate(expression: str, /, **names: Any) -> Any:
    """What an expression in the notation comes to, with games and graphs for its names.

    >>> evaluate("cool(g, 1) > 1", g=Game("{3|1}"))
    True
    """
    return from_native(calculate(expression, to_native(names)))


def explain(expression: str, /, **names: Any) -> str:
    """The steps from a short game or a stopper, as it is typed, to its canonical form."""
    return str(evaluate(f"explain({expression}\n)", **names))


class Position:
    """A position of a built-in game, or a sum of them, whose value is worked out only if it is asked for.

    >>> Position("domineering(6, 6)").outcome()
    <Outcome.N: 'N'>
    """

    def __init__(self, expression: str, /, **names: Any) -> None:
        self.expression = expression
        self._names = to_native(names)

    def _with(self, expression: str, names: Names) -> Position:
        position = Position(expression)
        position._names = names
        return position

    def _ask(self, function: str, more: str = "") -> Any:
        return from_native(calculate(f"{function}(({self.expression}\n){more})", self._names))

    def __repr__(self) -> str:
        return f"Position({self.expression!r})"

    def __neg__(self) -> Position:
        return self._with(f"-({self.expression})", self._names)

    def __add__(self, other: Position | GameLike) -> Position:
        if not isinstance(other, Position):
            return self._with(f"({self.expression}) + ({Game(other)})", self._names)
        if any(dict(self._names).get(name, value) is not value for name, value in other._names):
            raise ValueError("the two positions use one name for different things")
        return self._with(f"({self.expression}) + ({other.expression})", self._names + other._names)

    def __radd__(self, other: GameLike) -> Position:
        return self if isinstance(other, int) and other == 0 else self + other

    def __sub__(self, other: Position | GameLike) -> Position:
        return self + (-other if isinstance(other, Position) else -Game(other))

    def value(self) -> Game:
        """The exact value, on all cores."""
        return Game(self._ask("canonical_form"))

    def outcome(self) -> Outcome:
        """Who wins, by search."""
        return Outcome(self._ask("outcome"))

    def misere_outcome(self) -> Outcome:
        """Who wins if a player who cannot move wins."""
        return Outcome(self._ask("misere_outcome"))

    def best_moves(self, player: Player = LEFT) -> list[Position]:
        """The positions by moving to which `player` wins."""
        return [Position(move) for move in self._ask("best_moves", ", L" if Player(player) is LEFT else ", R")]


def verify(certificate: str | bytes | os.PathLike[str]) -> list[str]:
    """Checks the certificates in a text or at a `Path`, and gives their claims. A false one raises `InvalidInput`."""
    if isinstance(certificate, os.PathLike):
        return _native.verify(Path(certificate).read_bytes())
    return _native.verify(certificate.encode() if isinstance(certificate, str) else certificate)
