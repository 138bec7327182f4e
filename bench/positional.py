"""Maker-Breaker games, beside the same search with only a table, forced blocks, Beck's cut-off and ordering."""

from __future__ import annotations

from measure import hotstrat, print_costs, print_ratios, require

NOT_PLAIN = "supersets,symmetry,domination,twins,zones,carriers,exchanges,components,pairings,tilings,probes"
BOARDS = [("7x4", 4, "1:1"), ("8x4", 4, "1:1"), ("6x6", 5, "1:1"), ("6x5", 5, "2:2"), ("8x3", 3, "1:2")]


def board(size: str, line: int, rate: str = "1:1") -> list[object]:
    return ["positional", "--board", size, "--line", line, "--rate", rate]


def main() -> None:
    ratios = []
    for size, line, rate in BOARDS:
        case, game = f"{size}, line {line}, {rate}", board(size, line, rate)
        plain, ours = hotstrat(*game, "--without", NOT_PLAIN), hotstrat(*game)
        require(plain.row()["winner"] == ours.row()["winner"], case)
        ratios.append((case, plain.cpu, ours.cpu))
    print_ratios("Plain search", ratios)
    print_costs([(f"{size}, line 3, 1:3", hotstrat(*board(size, 3, "1:3"))) for size in ("7x7", "12x12")])
    small = [("3..6", "2..3", 3), ("4..6", 4, 3), (5, 5, 3), (7, 3, 3), ("4..6", 3, 4), ("4..5", 4, 4), (5, 3, 5)]
    runs = [hotstrat("census", "lines", "--width", w, "--height", h, "--line", k) for w, h, k in small]
    boards = sum(one.out.count("\n") for one in runs)
    print(f"\nPrices and turns of {boards} small boards: {sum(one.cpu for one in runs):.3f} s")


def long() -> None:
    cases: dict[str, list[object]] = {
        "Qubic": ["positional", "--game", "cube(4,3)"],
        "7x7, line 5": board("7x7", 5),
        "14x3, line 3, 1:2": board("14x3", 3, "1:2"),
    }
    print_costs([(f"{case}, on {n}", hotstrat(*game, threads=n)) for case, game in cases.items() for n in (1, 2)])
