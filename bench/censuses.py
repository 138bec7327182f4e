"""Censuses, beside nauty where it has the same job."""

from __future__ import annotations

import shutil

from measure import hotstrat, print_costs, print_ratios, require, run


def main() -> None:
    names = [name for prefix in ("nauty-", "") if shutil.which(name := f"{prefix}geng")]
    if not names:
        raise SystemExit("the census benchmark needs nauty")
    peer = run(["sh", "-c", f"{names[0]} -q 6 | {names[0].replace('geng', 'directg')} -q"])
    ours = hotstrat("census", "digraphs", 6)
    require(ours.row()["digraphs"] == peer.out.count("\n"), "digraphs 6")
    print_ratios("nauty, writing only", [("`digraphs 6`", peer.cpu, ours.cpu)])
    print_costs([(f"`{family}`", hotstrat("census", *family.split())) for family in ("regions 3", "subtraction 5")])


def long() -> None:
    families = ("digraphs 7", "regions 4", "subtraction 8")
    print_costs([(f"`{family}`, on 2", hotstrat("census", *family.split(), threads=2)) for family in families])
