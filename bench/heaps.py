"""Heap games. Each period is held against the published one."""

from __future__ import annotations

from measure import hotstrat, print_costs, require

PERIODS = {".16": (105_351, 149_459), ".56": (326_640, 144), ".376": (2_268_248, 4), ".354": (10_061_916, 1180)}


def main() -> None:
    costs = []
    for code, published in PERIODS.items():
        one = hotstrat("octal", code)
        require((one.row()["preperiod"], one.row()["period"]) == published, code)
        costs.append((f"{code}, with its proof", one))
    costs.append((".007 to heap 100,000", hotstrat("octal", ".007", "--heaps", 100_000)))
    for heap in 10_000, 100_000:
        one = hotstrat("eval", f"partizan_subtraction([1,2,3], [1,2,3,4,5], {heap}).birthday")
        costs.append((f"{{1,2,3}} v {{1,2,3,4,5}}, which never repeats, to heap {heap:,}", one))
    print_costs(costs)
