"""The words around a picture, in the scenario's vocabulary."""

from actions.language import vocabulary_of
from actions.settings import Settings
from actions.wording.phrases import Phrases
from policies.core.episode import Episode
from policies.core.scenes import GridScene, RoomsScene, Scene
from policies.robot import Robot

_CAUSES = {
    "best": "My best move",
    "tie": "One of my best moves",
    "drawn": "Drawn by its probability",
    "explored": "Picked at random",
    "commanded": "As you asked",
    "unknown": "I do not know why",
}


def last_move(robot: Robot, settings: Settings, episode: Episode) -> str:
    """In the first person, as the vocabulary's phrases are."""
    if not episode.moves:
        return "No move yet."
    move = episode.moves[-1]
    verb = Phrases(vocabulary_of(robot.scenario), settings).made(move)
    did = f"tried to {verb.do} but slipped" if move.slipped else verb.did
    flaw = " My model of the world says that this outcome is impossible." * move.impossible
    return f"Move {len(episode.moves)}: I {did}. {_CAUSES[move.cause]}.{flaw}"


def place(robot: Robot, episode: Episode, scene: Scene) -> str:
    """How to finish "I am ...". A state can say less than its scene does."""
    if isinstance(scene, GridScene):
        x, y = scene.robot
        if scene.heading is not None:
            facing = ("right", "up", "left", "down")[scene.heading // 90]
            return f"in column {x}, row {y}, facing {facing}"
        if scene.terrain == "cliff" and scene.ground(x, y) == "hazard":
            return f"over the cliff, {vocabulary_of(robot.scenario).where(scene.state(x, y))}"
    return vocabulary_of(robot.scenario).where(episode.state)


def conditions(robot: Robot, scene: Scene) -> str:
    """What a visitor should know of the world, whatever its introduction says."""
    mission = scene.mission if isinstance(scene, GridScene) else ""
    notes = [f"Mission: {mission}."] if mission else []
    world = robot.scenario.world
    shares = [share for share in (robot.slip, world.ground_slip) if share]
    if shares:
        on_ground = isinstance(scene, GridScene | RoomsScene)
        lead = "The ground is slippery" if on_ground else "The robot can slip"
        often = f"{shares[0]:.0%} of" if len(shares) == 1 and shares[0] >= 0.01 else "some"
        notes.append(f"{lead}: {often} moves go another way than meant.")
    return " ".join(notes)


def moves_count(robot: Robot, episode: Episode) -> str:
    left = robot.moves_left(episode)
    count = len(episode.moves) if left is None else left
    return f"{count:,} move{'' if count == 1 else 's'} {'made' if left is None else 'left'}"
