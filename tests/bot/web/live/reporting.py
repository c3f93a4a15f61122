"""A live robot and a visitor in this process, on a real store, with no Rasa between."""

from dataclasses import replace

import msgspec

from actions.dialogue.turn import Turn, take_turn
from actions.robots import follow
from actions.settings import Settings
from bot.web.live.feed import Feed
from policies.live.reports import Report
from tests.actions.visitor import labelled


def report(episode, move, before, action, to, **more):
    return {"episode": episode, "move": move, "from": before, "action": action, "to": to, **more}


def walk(episode, *steps, **last):
    """Reports from states and actions in turn. `last` are further keys of the last one."""
    moves = [report(episode, n // 2 + 1, *steps[n : n + 3]) for n in range(0, len(steps) - 1, 2)]
    return [*moves[:-1], moves[-1] | last]


class Live:
    def __init__(self, archive, scenario="island", **settings):
        self.settings = Settings(str(scenario), live=True, **settings)
        self.feed = Feed(follow(self.settings), archive)
        self.feed.catch_up()
        self.runs, self.conversation = self.feed.following.runs, None

    def send(self, *reports):
        return self.feed.report(msgspec.convert(reports, list[Report]))

    def says(self, label, text, at=None):
        """About the present, or about `at`: a run's name and its moves by then."""
        moment = (self.runs.by_name[at[0]], at[1]) if at else self.runs.latest
        turn = replace(Turn(self.settings), moment=moment and (moment[0].number, moment[1]))
        reply, self.conversation = take_turn(
            turn, self.conversation, [labelled(label, text)], may_move=True
        )
        return reply

    def why(self, at=None):
        return self.says("why", "why did you do that?", at)
