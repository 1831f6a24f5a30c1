"""`accuracy` after a run on the CPU, which cannot measure an approximate instruction."""

from pathlib import Path

from made_results import CLANG, CPU, NVCC, ONE, Made, save, sweep, tiebreak


def test_it_counts_the_sweeps_that_it_leaves_out(tmp_path: Path) -> None:
    within = sweep(thinned=True, error=1.5)
    beyond = sweep(thinned=True, error=3, mismatches=1, differs=[0])
    beyond = beyond.replace(ONE, f"{ONE} within 2 ulp")
    tests = Made([within], NVCC), Made([within], CLANG, varied=[beyond])
    save(tmp_path / "results.json", *tests, device=CPU)

    both = tiebreak("accuracy", root=tmp_path)
    assert both.status == 0 and NVCC in both.out and CLANG not in both.out
    assert "only a GPU can measure are left out: 1" in both.err

    assert tiebreak("accuracy", "--filter", NVCC, root=tmp_path).err == ""

    none = tiebreak("accuracy", "--filter", CLANG, root=tmp_path)
    assert none.status == 2 and "only a GPU can measure" in none.err
