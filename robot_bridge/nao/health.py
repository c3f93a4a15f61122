"""Nao's Autonomous Life, battery and motors. A robot that lacks a service passes its check."""

from collections.abc import Callable

from robot_bridge.errors import BridgeError
from robot_bridge.nao.link import Connection

LOW_BATTERY = 20  # Percent.
POSTURE_SECONDS = 30.0  # For standing up or crouching.
_LIFE = "ALAutonomousLife"


def life_is_on(connection: Connection) -> bool:
    return connection.offers(_LIFE) and connection.call(_LIFE, "getState") != "disabled"


def switch_life_off(connection: Connection, until: Callable[[], object] = lambda: False) -> None:
    """Left on, it turns Nao towards faces, and its chatbot talks over ours. Nao then crouches."""
    if life_is_on(connection):
        connection.run(_LIFE, "setState", "disabled", seconds=POSTURE_SECONDS, until=until)


def check_battery(connection: Connection) -> str:
    if not connection.offers("ALBattery"):
        return "This robot reports no battery."
    charge = connection.call("ALBattery", "getBatteryCharge")
    if charge <= LOW_BATTERY:
        raise BridgeError(
            f"Nao's battery is at {charge}%. Charge it: it may fall when it runs out."
        )
    return f"The battery is at {charge}%."


def check_motors(connection: Connection) -> str:
    if not connection.offers("ALBodyTemperature"):
        return "This robot reports no temperatures."
    # Nothing, or a level from 0 (negligible) to 2 (critical) and the parts that it applies to.
    level, parts = connection.call("ALBodyTemperature", "getTemperatureDiagnosis") or (0, [])
    if level:
        raise BridgeError(
            f"Nao's motors are hot ({', '.join(parts)}). End the session, and let it rest "
            "until they have cooled."
        )
    return "No motor is hot."
