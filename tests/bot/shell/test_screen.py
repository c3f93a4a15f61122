import pytest
from rich.text import Text

from bot.shell.screen import Screen


@pytest.mark.parametrize(("wide", "beside"), [(20, True), (70, False)])
def test_the_status_goes_below_a_picture_that_leaves_it_no_room(wide, beside, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    Screen()._world(Text(f"{'#' * wide}\n" * 2), ["move 12 of 100: its first choice"])
    [line] = [line for line in capsys.readouterr().out.splitlines() if "move 12" in line]
    assert "move 12 of 100: its first choice" in line
    assert ("#" in line) == beside
