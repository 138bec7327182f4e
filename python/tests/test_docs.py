import doctest
import importlib
import pkgutil
from pathlib import Path

import hotstrat
import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/tutorial.md"])
def test_a_page_does_what_it_shows(page):
    text = (ROOT / page).read_text(encoding="utf-8").replace("\n```", "\n\n```")
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0))
    assert result.attempted > 0 and result.failed == 0


def test_the_docstrings_do_what_they_show():
    modules = [importlib.import_module(f"hotstrat.{module.name}") for module in pkgutil.iter_modules(hotstrat.__path__)]
    results = [doctest.testmod(module) for module in [hotstrat, *modules]]
    assert sum(result.attempted for result in results) > 0 and not any(result.failed for result in results)
