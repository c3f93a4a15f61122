"""The facts of its world, what one move can lead to, and routes through or round a place."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from actions.language.requests import Earlier, Request
from policies.core.suppositions import Event
from tests.actions.visitor import Visitor
from tests.brute_force import BruteForce
from tests.dialogues import DIALOGUES
from tests.support import ROOT

ORCHARD, MUSEUM = DIALOGUES / "orchard.yml", DIALOGUES / "museum.yml"
LAKE = ROOT / "benchmarks" / "frozen_lake.yml"
CELLS = st.sampled_from([f"{x},{y}" for x in range(4) for y in range(4) if (x, y) != (3, 3)])


def brute(visitor):
    return BruteForce.at(visitor.robot, visitor.episode)


@pytest.mark.parametrize(
    ("scenario", "label", "words"),
    [
        (ORCHARD, "goal/layout", "5 cells wide and 4 high, with three hazards and two walls"),
        (MUSEUM, "goal/layout", "eight places: the foyer, the cloakroom"),
        ("arm", "goal/limit", "at most 22 moves"),
        ("island", "goal/start", "at random, in one of 15 places"),
        (MUSEUM, "goal/start", "the same place each time"),
        (ORCHARD, "goal/walls", "leaves me where I am"),
        ("island", "goal/walls", "no wall here"),
        (ORCHARD, "locate/dangers", "three hazards. I fall into a pond if I get to position 4,0"),
        (
            MUSEUM,
            "locate/dangers",
            "the vault. That takes one move from the gallery or the balcony",
        ),
        ("navigation", "locate/dangers", "I can end up outside from the front left room"),
        ("arm", "locate/dangers", "only danger is that I drop a cube on the wrong table"),
        (ORCHARD, "locate/nearest", "three moves away, at position 0,3"),
        ("island", "out_of_scope/form", "a table"),
    ],
)
def test_the_facts_of_its_world(scenario, label, words):
    assert words in Visitor(scenario).says(label, "well?").text


def test_a_set_start_is_not_called_random():
    assert "the same place" in Visitor(start="1,1").says("goal/start", "random?").text


@pytest.mark.parametrize("label", ["check", "locate"])
def test_a_hazard_beside_it_is_found_whatever_the_question_was_taken_for(label):
    reply = Visitor(ORCHARD, start="2,1").says(label, "is there [a pond below you](thing)?")
    assert "moving south means that I fall into a pond, at position 2,2" in reply.text


@pytest.mark.parametrize("label", ["exploring/off", "out_of_scope/untold"])
def test_what_it_cannot_change_or_does_not_know_is_declined(label):
    assert Visitor().says(label, "well?").status == "declined"


@settings(max_examples=10)
@given(CELLS, st.sampled_from(["north", "south", "east", "west"]))
def test_the_outcomes_of_a_move_and_the_chance_of_picking_it(start, move):
    visitor = Visitor("island", start=start, slip=0.3)
    case, shares = brute(visitor), Counter()
    for way in case.ways(start, move):
        shares[way.ending or way.to] += way.chance
    told = visitor.says("chance/outcomes", f"where might [{move}](action) end?").chances.values()
    assert {round(p, 9) for p in told} == {round(p, 9) for p in shares.values()}
    picked = visitor.says("chance/choice", f"will you pick [{move}](action)?").chances
    assert picked[f"picks {move}"] == pytest.approx(case.probabilities()[move])


def test_other_outcomes_are_those_of_the_move_that_was_made():
    visitor = Visitor(LAKE)
    visitor.order("down")
    text = visitor.says("chance/outcomes", "where else could you have ended up?").text
    assert "before my last move, if I move down" in text
    assert text.endswith("If I do not slip, I end up on square 4.")


def test_a_move_into_the_edge_is_explained_by_where_it_can_slip():
    visitor = Visitor(LAKE)
    visitor.ask("step")
    assert "66.7% that I stay as I am" in visitor.says("why/pointless", "why did you?").text


def test_with_no_slips_a_policy_that_counts_on_them_goes_in_circles():
    reply = Visitor(LAKE).says("shortfall", "why zero [with no slips](no_slip)?")
    assert (reply.chances["overall"], "round in circles" in reply.text) == (0, True)


def test_the_value_of_a_state_is_its_highest_q_value():
    visitor = Visitor("island", start="1,1")
    q = visitor.robot.q(visitor.episode)
    assert visitor.says("chance/value", "V(s)?").facts["q"] == max(q.values())


@pytest.mark.parametrize(("scenario", "explore"), [(MUSEUM, 0.5), (ORCHARD, 0.8), (LAKE, 0.2)])
def test_the_safest_way_allows_for_its_random_moves(scenario, explore):
    visitor = Visitor(scenario, explore=explore)
    case, values = brute(visitor), Counter()
    for _ in range(case.left):
        worths = {
            state: [
                sum(w.chance * (w.ending == "success" if w.ending else values[w.to]) for w in ways)
                for ways in (case.ways(state, action) for action in visitor.robot.actions)
            ]
            for state in case.live
        }
        values = {s: (1 - explore) * max(w) + explore * sum(w) / len(w) for s, w in worths.items()}
    facts = visitor.says("optimal/safer", "is there a safer way?").facts
    assert facts["best"]["probability"] == pytest.approx(values[case.state])
    assert facts["own"]["probability"] == pytest.approx(case.success())


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("a way that avoids [the gallery](avoid)?", "without passing the gallery takes five moves"),
        ("a way that avoids [the shop](avoid)?", "no way to reach the exit without passing"),
        ("a way through [the library](via)?", "by way of the library takes five moves"),
        ("the way to [the library](to)?", "to get to the library takes two moves"),
    ],
)
def test_the_shortest_way_to_through_or_round_a_place(words, told):
    assert told in Visitor(MUSEUM).says("duration/shortest", words).text


@pytest.mark.parametrize(("room", "passes"), [("gallery", "passes"), ("library", "does not pass")])
def test_whether_its_route_passes_a_place(room, passes):
    visitor = Visitor(MUSEUM)
    reply = visitor.says("plan", f"does your route pass [the {room}](via)?")
    assert f"route {passes} the {room}" in reply.text
    chance = brute(visitor).event(Event(enters=frozenset([room])))
    assert reply.chances["event"] == pytest.approx(chance)


@pytest.mark.parametrize(
    ("label", "words", "left"),
    [("step/piece", "sort one", 5), ("step", "sort [two](count) more cubes", 4)],
)
def test_the_arm_sorts_as_many_cubes_as_it_is_told_to(label, words, left):
    visitor = Visitor("arm", explore=0)
    visitor.says(label, words)
    assert len(visitor.episode.moves) == 3 * (6 - left)
    assert f"{6 - left} of the 6 cubes sorted" in visitor.says("where/progress", "done?").text


def test_a_cube_on_the_wrong_table_is_not_sorted():
    visitor = Visitor("arm")
    visitor.order("grab", "drop")
    assert "I had none of the 6 cubes sorted" in visitor.says("where/progress", "done?").text


def test_a_task_with_no_pieces_takes_no_order_for_one():
    reply = Visitor().says("step/piece", "put that one away")
    assert (reply.status, reply.moved) == ("declined", False)


def test_progress_elsewhere_is_in_moves_from_the_goal():
    visitor = Visitor(MUSEUM)
    visitor.order("forward", "sideways")
    text = visitor.says("where/progress", "how close did you get?").text
    assert "I was three moves from reaching the exit, against four moves at the start" in text


@pytest.mark.parametrize(
    ("words", "state"),
    [
        ("Carry on to the exit.", "exit"),
        ("Take a step closer to the exit.", "gallery"),
        ("Let's see the cloakroom, then.", "cloakroom"),
        ("Can I see the library? Please go there.", "library"),
        ("Go on, but don't go into the vault.", "gallery"),
    ],
)
def test_a_step_goes_to_the_place_that_it_names(words, state):
    visitor = Visitor(MUSEUM, explore=0)
    visitor.says("step", words)
    assert visitor.episode.state == state


def test_do_that_after_its_plan_carries_out_the_plan():
    visitor = Visitor("navigation", explore=0)
    visitor.says("plan", "what is your plan?")
    visitor.says("command", "go on and do [that](same)")
    assert visitor.episode.ending == "success"


def test_instead_after_its_plan_is_about_the_move_to_come():
    visitor = Visitor(ORCHARD, start="2,0")
    visitor.order("south")
    visitor.says("plan", "what next?")
    request = Request("chance", moves=("south",), when=Earlier(), words="and south instead?")
    assert visitor.request(request).chances["south"] == 0


def test_a_figure_quoted_in_a_remark_is_no_condition():
    reply = Visitor().says("what_if", "97, that's short odds. What if you go [north](action)?")
    assert reply.status == "answered"


def test_the_highest_after_the_lowest_is_the_best_place():
    visitor = Visitor(ORCHARD)
    visitor.says("places/worst", "which cell is worst?")
    other_end = visitor.says("review/highest", "You gave me the lowest. And the highest?")
    assert other_end.text == Visitor(ORCHARD).says("places/best", "which is best?").text


def test_plainer_words_after_its_training_are_not_about_an_older_answer():
    visitor = Visitor()
    visitor.says("chance", "your chances?")
    visitor.says("out_of_scope/training", "how did you learn?")
    assert "trial and error" in visitor.says("more/simpler", "simpler").text


def test_what_is_left_is_counted_by_colour():
    visitor = Visitor("arm", start="1,3,red,middle")
    assert "2 red and 3 blue to go" in visitor.says("where", "how many reds are left?").text


def test_a_bad_place_is_explained_by_its_fatal_moves():
    visitor = Visitor(LAKE)
    visitor.says("places/worst", "the worst square?")
    text = visitor.says("why", "why [square 6](to)?").text
    assert "There, moving left or moving right means that I fall into a hole" in text


def test_where_moves_slip_the_risk_of_the_move_itself_is_given():
    reply = Visitor(LAKE, start="4").says("chance", "will you [fall](fails) going [down](action)?")
    assert reply.chances["event"] == pytest.approx(1 / 3)


def test_the_worst_place_on_its_route_is_on_its_route():
    visitor = Visitor(ORCHARD)
    facts = visitor.says("places/worst", "the worst bit of your route?").facts
    assert set(facts["states"]) <= set(visitor.robot.route(visitor.episode).states)
    assert facts["among"] == 7


@pytest.mark.parametrize(
    ("label", "words", "told"),
    [
        ("why/bare", "why?", "From here going forward has"),
        ("why", "why go [upstairs](action)?", "From the gallery, with six moves left, going up"),
    ],
)
def test_why_after_its_plan_weighs_the_move_where_the_plan_makes_it(label, words, told):
    visitor = Visitor(MUSEUM)
    visitor.says("plan", "your plan?")
    assert visitor.says(label, words).text.startswith(told)


def test_that_path_is_the_one_just_given():
    visitor = Visitor(MUSEUM)
    visitor.says("duration/shortest", "a way round [the gallery](avoid)?")
    visitor.says("step", "take this path please")
    assert (visitor.episode.ending, visitor.episode.moves[0].after) == ("success", "cloakroom")


def test_a_way_can_keep_out_of_two_places():
    words = "a way round [the gallery](avoid) and [the library](avoid)?"
    assert "no way" in Visitor(MUSEUM).says("duration/shortest", words).text


def test_a_ban_is_met_by_an_order_for_another_move():
    ban, order = Request("stop", foil=("west",)), Request("command", moves=("east",))
    assert Visitor().request(ban, order).text == Visitor().request(order).text


def test_more_moves_after_running_out_go_on_from_where_it_stopped():
    visitor = Visitor("navigation")
    visitor.order("stay", "stay", "right", "left")
    reply = visitor.says("what_if", "would [two more](limit) moves have done it?")
    case = replace(brute(visitor), left=2)
    assert reply.chances == pytest.approx({"overall": case.success()})


def test_its_estimators_are_compared_whatever_was_said_before():
    visitor = Visitor()
    visitor.says("places/worst", "the worst place?")
    assert "by introspection" in visitor.says("confidence", "what do your estimators say?").text


def test_near_misses_and_the_hazard_that_ended_the_run():
    visitor = Visitor(ORCHARD)
    visitor.order("east", "east")
    assert "never just one move" in visitor.says("review/near", "any near misses?").text
    visitor.order("south", "south")
    assert "into a pond at position 2,1" in visitor.says("review/near", "and now?").text
    assert "got to position 2,2" in visitor.says("why_ended", "which pond?").text


def test_the_reward_of_a_run_is_the_sum_over_its_moves():
    visitor = Visitor("arm", explore=0)
    visitor.says("step/to_end", "finish")
    assert visitor.says("review/reward", "your score?").facts["total"] == pytest.approx(5 * 0.4 + 1)
    visitor = Visitor("island", start="0,0")
    visitor.order("east", "north")
    assert visitor.says("review/reward", "your score?").facts["total"] == -1


def test_it_keeps_trying_until_it_leaves_its_square():
    visitor = Visitor(LAKE)
    visitor.says("step/to_end", "keep trying until you get off this square")
    *stays, leaves = visitor.episode.moves
    assert ({move.after for move in stays} <= {"0"}, leaves.after) == (True, "4")


def test_whether_its_route_passes_the_rooms_just_named():
    visitor = Visitor(MUSEUM)
    visitor.says("locate/dangers", "where is the danger?")
    text = visitor.says("plan", "does your route pass through either of those?").text
    assert "passes the balcony or the gallery" in text


@pytest.mark.parametrize(
    ("label", "words", "told"),
    [
        ("where", "whats in the vault", "I set off the alarm"),
        ("goal/whereabouts", "which room is the exit in?", "one move from the shop"),
        ("duration/shortest", "how much slack?", "leaves three moves to spare"),
        ("chance", "is your probability of success exactly [1](exactly)?", "85.6%"),
        ("command", "go [forward](action), but only if it is sunny", "I have not moved"),
    ],
)
def test_short_questions_in_a_house_of_rooms(label, words, told):
    assert told in Visitor(MUSEUM).says(label, words).text


def test_that_corner_is_the_one_just_named():
    visitor = Visitor()
    visitor.says("places/worst", "the worst place?")
    assert "From position 0,0," in visitor.says("plan", "your route from [that corner](at)?").text


@pytest.mark.parametrize(
    ("label", "words", "told"),
    [
        ("out_of_scope", "what is a pond", "three hazards"),
        ("chance", "odds that you [blunder into a pond](unknown)?", "8.4% probability that I fall"),
        ("plan", "what is your first move, and why?", "my own first choice is moving east"),
        ("record/runs", "of 2 runs, the chance that they all succeed?", "two new runs in a row"),
    ],
)
def test_short_questions_on_a_grid(label, words, told):
    assert told in Visitor(ORCHARD).says(label, words).text
