"""What a store makes of reports: new ones, repeats, gaps, conflicts and other servers'."""

import pytest

from bot.web.archive import open_archive
from policies.errors import UserError
from policies.files import live_store
from policies.live.reports import Conflict, Unfit
from policies.live.runs import Moment
from policies.scenarios.loader import load_scenario
from tests.bot.web.live.reporting import Live, report, walk

TO_THE_GOAL = walk("a", "3,0", "south", "3,1", "south", "3,2", "south", "3,3")


def test_two_servers_continue_each_others_runs_and_a_repeat_changes_nothing(store):
    with open_archive(store) as first, open_archive(store) as second:
        one, other = Live(first), Live(second)
        assert one.send(TO_THE_GOAL[0])["stored"] == 1
        assert other.send(TO_THE_GOAL[1])["stored"] == 1
        assert one.send(TO_THE_GOAL[1])["stored"] == 0
        other.send(report("b", 1, "0,0", "east", "1,0"))
        done = {"episode": "a", "move": 3, "ending": "success", "stored": 1, "flaws": []}
        assert one.send(*TO_THE_GOAL, TO_THE_GOAL[2]) == done
        assert other.send(TO_THE_GOAL[2] | {"ending": "success"})["stored"] == 0
        restarted = Live(first).runs
    assert restarted.length == 4
    assert [move.after for move in restarted.by_name["a"].moves] == ["3,1", "3,2", "3,3"]
    assert [run.name for run in restarted.newest(9)] == ["b", "a"]
    assert [run.name for run in restarted.newest(9, before=restarted.by_name["b"])] == ["a"]


@pytest.mark.parametrize(
    ("sent", "kind", "cause"),
    [
        (report("b", 3, "1,0", "east", "2,0"), Conflict, "gap: .* move 2 has not been reported"),
        (report("c", 2, "1,0", "east", "2,0"), Conflict, "gap: .* move 1 has not been reported"),
        (report("b", 1, "0,0", "south", "0,1"), Conflict, "stored: 'east' from '0,0' to '1,0'"),
        (report("b", 1, "0,0", "east", "1,0", q=[1, 2, 3, 4]), Conflict, "other `features` or"),
        (report("b", 2, "2,2", "east", "3,2"), Conflict, "from '2,2', .* that led to '1,0'"),
        (report("a", 4, "3,2", "east", "4,2"), Conflict, "ended in success with move 3"),
        (report("b", 2, "1,0", "eest", "2,0"), Unfit, "no action called 'eest'. Did you mean 'ea"),
        (report("b", 2, "1,0", 4, "2,0"), Unfit, "no action called '4'"),
        (report("b", 2, "1,0", "east", "9,9"), Unfit, "no state called '9,9'"),
        (report("c", 1, "3,3", "north", "3,2"), Unfit, "a run ends there"),
        (report("b", 2, "1,0", "east", "2,0", q=[1, 2]), Unfit, "2 values, but there are 4"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_what_came_before(archive, sent, kind, cause):
    live = Live(archive)
    with pytest.raises(kind, match=cause):
        live.send(*TO_THE_GOAL, report("b", 1, "0,0", "east", "1,0"), sent)
    assert Live(archive).runs.length == 4


def test_states_and_actions_may_be_given_as_a_program_holds_them(archive):
    live = Live(archive)
    live.send(report(7, 1, [3, 0], 1, "(3, 1)"), report("7", 2, [3.0, 1.0], "south", "3,2"))
    moves = live.runs.by_name["7"].moves
    assert [(move.before, move.action, move.impossible) for move in moves] == [
        ("3,0", "south", False),
        ("3,1", "south", False),
    ]


def test_only_the_latest_frames_are_kept(store, monkeypatch):
    monkeypatch.setattr(live_store, "FRAMES_KEPT", 2)
    with open_archive(store) as archive:
        live = Live(archive)
        live.send(*(move | {"image": f"frame {move['move']}"} for move in TO_THE_GOAL))
        frames = [live.feed.frame(Moment(live.runs.by_name["a"], n)) for n in range(4)]
    assert frames == [None, None, "frame 2", "frame 3"]


def test_runs_of_an_earlier_world_are_hidden_but_kept(archive, tmp_path):
    Live(archive).send(*walk("near", "0,0", "east", "1,0"), *TO_THE_GOAL)
    smaller = tmp_path / "island.yml"
    smaller.write_text('world: {grid: "S . G"}\nagent: {train: {episodes: 50}}')
    live = Live(archive, smaller)
    assert live.why().to_json()["live"] == {"episode": "near", "move": 1}
    with pytest.raises(Conflict, match="another version of the scenario"):
        live.send(report("a", 1, "0,0", "east", "1,0"))
    assert set(Live(archive).runs.by_name) == {"near", "a"}


def test_a_scenario_reads_the_store_as_its_log(store, tmp_path):
    def logged(name, more=""):
        path = tmp_path / f"{name}.yml"
        path.write_text(f"world: {{logs: '{store}'{more}}}")
        return load_scenario(str(path)).world.log

    with open_archive(store) as archive:
        fall, unfinished = (
            report("b", 1, "3,0", "east", "4,0"),
            report("c", 1, "3,0", "west", "2,0"),
        )
        Live(archive).send(TO_THE_GOAL[0], fall, *TO_THE_GOAL[1:], unfinished)
        log = logged("past")
        assert (log.runs, log.unfinished, log.succeeded.tolist()) == (2, 1, [True, False])

        Live(archive, "arm").send(report("a", 1, "3,3,none,middle", "left", "3,3,none,left"))
        with pytest.raises(UserError, match=r"'arm', 'island'. Give its name as `robot`"):
            logged("unsure")
        assert logged("named", ", robot: island").runs == 2
