import pytest

from actions.dialogue.conversation import Conversation
from policies.errors import UserError

FORMAT_1 = """{"settings":{"scenario":"island","seed":4,"start":"3,0","explore":null,"slip":null,
"estimator":"memory","style":"human","audience":"lay","reasons":null},"episode":{"seed":4,
"start":"3,0","moves":[{"before":"3,0","action":"south","after":"3,1","cause":"best",
"slipped":false,"ending":null}]},"asked":{"kind":"why_not","action":null,"foil":"east"},"depth":0,
"offered":[],"walking":null,"format":1}"""


def test_a_conversation_in_format_1_opens_whole():
    conversation = Conversation.from_slot(FORMAT_1)
    assert conversation.episode.state == "3,1"
    assert (conversation.settings.estimator, conversation.focus.foil) == ("memory", ("east",))
    assert Conversation.from_slot(conversation.to_slot()) == conversation


@pytest.mark.parametrize(
    ("stored", "cause"), [('{"format": 99}', "newer"), (FORMAT_1[:80], "damaged")]
)
def test_one_that_cannot_be_read_says_why(stored, cause):
    with pytest.raises(UserError, match=cause):
        Conversation.from_slot(stored)
