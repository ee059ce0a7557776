"""The examples of the manual, run as they stand."""

import doctest
import re
import runpy
from pathlib import Path

import pytest

import wuzi

CHECKOUT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_run(page: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (CHECKOUT / page).read_text("utf-8"), re.DOTALL)
    assert blocks
    Path("examples.py").write_text("".join(blocks), "utf-8")
    runpy.run_path("examples.py")


def test_the_example_of_the_package_runs() -> None:
    results = doctest.testmod(wuzi)
    assert results.attempted and not results.failed


def test_the_installed_package_has_the_version_of_the_engine() -> None:
    assert f'\nversion = "{wuzi.__version__}"\n' in (CHECKOUT / "Cargo.toml").read_text("utf-8")
    assert CHECKOUT not in Path(wuzi.__file__).parents
