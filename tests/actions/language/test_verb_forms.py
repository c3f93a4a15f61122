from dataclasses import astuple

import pytest

from actions.language.inflection import inflected, participle, verb_for
from actions.wording.grammar import in_the_past


@pytest.mark.parametrize(
    ("name", "forms"),
    [
        ("left", "move left/moved left/moving left"),
        ("EAST", "move to the east/moved to the east/moving east"),
        ("north-east", "move north east/moved north east/moving north east"),
        ("pickup", "pick up/picked up/picking up"),
        ("PushLeft", "push left/pushed left/pushing left"),
        ("hit", "hit/hit/hitting"),
        ("stick", "stick/stuck/sticking"),
        ("noop", "do nothing/did nothing/doing nothing"),
        ("fire_main", "fire main/fired main/firing main"),
        ("2", "take action 2/took action 2/taking action 2"),
        ("-1", "take action -1/took action -1/taking action -1"),
        ("action_3", "take action 3/took action 3/taking action 3"),
        ("warp", 'take the action "warp"/took the action "warp"/taking the action "warp"'),
    ],
)
def test_a_bare_name_gets_grammatical_forms(name, forms):
    assert "/".join(astuple(verb_for(name))[:3]) == forms


@pytest.mark.parametrize(
    "forms",
    [
        "carry/carried/carrying",
        "stay/stayed/staying",
        "tie/tied/tying",
        "free/freed/freeing",
        "open/opened/opening",
        "mix/mixed/mixing",
        "stop/stopped/stopping",
        "use/used/using",
        "be/was/being",
        "patrol/patrolled/patrolling",
    ],
)
def test_spelling_rules(forms):
    assert "/".join(astuple(inflected(forms.split("/")[0]))[:3]) == forms


@pytest.mark.parametrize(
    "forms",
    [
        "draw a card/drew a card/drawing a card/drawn a card",
        "forget/forgot/forgetting/forgotten",
        "ride/rode/riding/ridden",
        "hide/hid/hiding/hidden",
        "shake/shook/shaking/shaken",
        "blow/blew/blowing/blown",
        "wake/woke/waking/woken",
        "quit/quit/quitting/quit",
        "lie down/lay down/lying down/lain down",
        "unplug/unplugged/unplugging/unplugged",
        "zorp/zorped/zorping/zorped",
    ],
)
def test_irregular_and_unknown_verbs_have_all_four_forms(forms):
    assert "/".join(astuple(inflected(forms.split("/")[0]))) == forms


@pytest.mark.parametrize(
    ("did", "done"),
    [
        ("drew a card", "drawn a card"),
        ("saw it", "seen it"),
        ("fell over", "fallen over"),
        ("found it", "found it"),
        ("was still", "been still"),
        ("travelled east", "travelled east"),
        ("quickly left", "quickly left"),
    ],
)
def test_a_past_that_the_user_typed_gives_its_participle(did, done):
    assert participle(did) == done


@pytest.mark.parametrize(
    ("clause", "past"),
    [
        ("the door leads outside and I cannot see", "the door led outside and I could not see"),
        ("the lead is short", "the lead was short"),
        ("a cube lies here", "a cube lay here"),
        ("the pole leans left", "the pole leans left at that point"),
    ],
)
def test_a_clause_is_put_in_the_past(clause, past):
    assert in_the_past(clause) == past
