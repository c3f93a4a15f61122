from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event

import pytest

from robot_bridge.errors import BridgeError
from robot_bridge.floor_plan import read_floor_plan
from robot_bridge.nao.legs import Halt, Legs, WalkFailed
from robot_bridge.nao.margins import Margins

PLAN = read_floor_plan(
    {
        "hall": {"x": [-0.5, 0.5], "y": [-0.5, 0.5], "facing": 0},
        "ahead": {"x": [0.5, 3.5], "y": [-0.5, 0.5], "facing": 0},
        "left": {"x": [-0.5, 0.5], "y": [0.5, 1.5], "facing": 90},
        "behind": {"x": [-1.5, -0.5], "y": [-0.5, 0.5], "facing": 180},
    }
)
VERSIONS = pytest.mark.parametrize("version", ["2.1", "2.8"])


def failure_of(legs, before="hall", after="ahead", halt=None, ready=None):
    with pytest.raises(WalkFailed) as failure:
        legs.walk(before, after, halt or Halt(), ready)
    return failure.value


def interrupted(nao, legs, mishap, halt=None):
    with ThreadPoolExecutor() as thread:
        failure = thread.submit(failure_of, legs, halt=halt)
        nao.until("walks")
        mishap()
        return failure.result()


def assert_stopped_short(nao):
    assert len(nao.happened("stops")) == 1
    assert nao.pose()[0] < 2


@VERSIONS
def test_it_walks_to_the_middle_of_each_room(linked, version):
    nao, link = linked("--naoqi", version)
    legs = Legs(link, PLAN)
    for before, after, pose in [
        ("hall", "left", (0, 1, 90)),
        ("left", "left", (0, 1, 90)),
        ("left", "hall", (0, 0, 0)),
        ("hall", "behind", (-1, 0, 180)),  # A half turn is just beyond what moveTo takes.
    ]:
        legs.walk(before, after, Halt())
        assert nao.pose() == pose
    assert link.connection().call("ALAutonomousLife", "getState") == "disabled"


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("touch", "you touched my head"),
        ("fall", "I fell over"),
        ("place", "my feet left the ground"),
    ],
)
def test_a_touch_a_fall_or_a_lift_ends_the_walk(linked, order, reason):
    nao, link = linked(speed=1)
    failure = interrupted(nao, Legs(link, PLAN), lambda: nao.tell(order))
    assert failure.reason == reason
    assert_stopped_short(nao)


@VERSIONS
def test_a_halt_stops_the_robot_itself(linked, version):
    nao, link = linked("--naoqi", version, speed=1)
    halt = Halt()
    assert interrupted(nao, Legs(link, PLAN), lambda: halt("told"), halt).reason == "told"
    assert_stopped_short(nao)


def test_a_halt_before_the_walk_begins_prevents_it(linked):
    nao, link = linked()
    halt = Halt()
    halt("told")
    assert failure_of(Legs(link, PLAN), halt=halt, ready=Event().wait).reason == "told"
    assert nao.happened("walks") == []


def test_a_walk_that_takes_too_long_is_stopped(linked):
    nao, link = linked(speed=0.1)
    assert failure_of(Legs(link, PLAN, slack=0.005)).reason == "the walk took too long"
    assert_stopped_short(nao)


@VERSIONS
@pytest.mark.parametrize(("then", "pose"), [("ahead", (2, 0, 0)), ("left", (0, 1, 90))])
def test_a_failed_walk_goes_on_from_where_it_stopped(linked, version, then, pose):
    nao, link = linked("--naoqi", version)
    legs = Legs(link, PLAN, margins=Margins(leg=2))
    nao.tell("fail")
    assert failure_of(legs).reason == "I could not finish the walk"
    assert nao.pose() == (1, 0, 0)
    legs.walk("hall", then, Halt())
    assert nao.pose() == pose


def test_odometry_shows_a_short_walk_that_naoqi_2_1_does_not_report(linked):
    nao, link = linked("--naoqi", "2.1", speed=1)
    stop_behind_our_back = partial(link.connection().call, "ALMotion", "stopMove")
    failure = interrupted(nao, Legs(link, PLAN), stop_behind_our_back)
    assert failure.reason == "I could not finish the walk"


def test_a_fallen_robot_walks_again_only_when_it_has_been_stood_up(linked):
    nao, link = linked()
    legs = Legs(link, PLAN)
    nao.tell("fail")
    failure_of(legs)
    nao.tell("fall")
    assert failure_of(legs).reason == "I am lying down"
    nao.tell("place")
    legs.walk("hall", "ahead", Halt())
    assert nao.pose() == (2, 0, 0)


def test_only_a_lift_or_the_operators_word_shows_that_it_was_carried_back(linked):
    nao, link = linked()
    legs = Legs(link, PLAN)
    legs.walk("hall", "ahead", Halt())
    for _ in range(3):
        assert "carry me back" in failure_of(legs, "hall", "left").reason
    assert nao.pose() == (2, 0, 0)
    legs.confirm_placed()
    legs.walk("hall", "left", Halt())
    assert nao.pose() == (2, 1, 90)


def test_a_jolt_or_a_lift_from_before_the_request_is_not_being_carried_back(linked):
    nao, link = linked()
    legs = Legs(link, PLAN)
    legs.walk("hall", "ahead", Halt())
    nao.tell("place 2 0 0")
    assert "carry me back" in failure_of(legs, "hall", "left").reason
    nao.tell("jolt")
    assert "carry me back" in failure_of(legs, "hall", "left").reason
    assert nao.pose() == (2, 0, 0)


def test_short_legs_keep_a_drifting_robot_on_course(linked):
    nao, link = linked("--drift", 1)
    Legs(link, PLAN).walk("hall", "ahead", Halt())
    x, y, facing = nao.pose()
    assert (x, y) == pytest.approx((2, 0), abs=0.06)
    assert 0 < facing < 12


def test_too_much_drift_ends_the_walk_unless_the_legs_are_shorter(linked):
    nao, link = linked("--drift", 2)
    assert "0.08 m and 14 degrees off" in str(failure_of(Legs(link, PLAN)).fault)
    nao.tell("place")
    Legs(link, PLAN, margins=Margins(leg=0.1)).walk("hall", "ahead", Halt())
    assert nao.pose()[:2] == pytest.approx((2, 0), abs=0.08)


def test_a_robot_that_freezes_mid_walk_stops_when_it_thaws(linked):
    nao, link = linked(speed=1, patience=1.5)
    failure = interrupted(nao, Legs(link, PLAN), lambda: nao.tell("freeze"))
    assert failure.reason == "I lost my connection"
    assert "has not answered" in str(failure.fault)
    print("thaw", file=nao.process.stdin, flush=True)
    assert nao.until("stops")["x"] < 2


def test_it_walks_and_feels_touch_again_after_a_restart(linked):
    nao, link = linked(speed=1)
    legs = Legs(link, PLAN)
    assert interrupted(nao, legs, nao.lose_power).reason == "I lost my connection"
    restarted, _ = linked(port=nao.port, speed=1)
    assert "carry me back" in failure_of(legs).reason
    restarted.tell("place")
    assert interrupted(restarted, legs, lambda: restarted.tell("touch")).reason.endswith("head")


def test_it_will_not_walk_without_its_touch_sensors(linked):
    nao, link = linked("--without", "ALMemory")
    assert "no ALMemory service" in str(failure_of(Legs(link, PLAN)).fault)
    assert nao.happened("walks") == []


@pytest.mark.parametrize(("version", "answer"), [("2.1", None), ("2.8", True)])
def test_the_virtual_nao_keeps_each_versions_answers_and_limits(linked, version, answer):
    connection = linked("--naoqi", version)[1].connection()
    assert connection.call("ALMotion", "wakeUp") is answer
    assert connection.call("ALMotion", "moveTo", 0.1, 0.0, 0.0) is answer
    assert connection.call("ALMotion", "stopMove") is answer
    with pytest.raises(BridgeError, match="theta must lie between"):
        connection.call("ALMotion", "moveTo", 0.0, 0.0, 3.1416)
