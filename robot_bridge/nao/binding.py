"""The qi package, which not every platform has."""

import platform
import sys
from typing import Any

from robot_bridge.errors import BridgeError

# qi's threads abort the process if they are still releasing Python objects when it exits.
SETTLING_SECONDS = 0.1


def load_qi() -> Any:
    try:
        import qi
    except ImportError as error:
        if (sys.platform, platform.machine()) == ("linux", "x86_64"):
            raise BridgeError("Nao needs the qi package: pip install qi==3.1.5.") from error
        raise BridgeError(
            "Nao needs the qi package, which for Python 3.10 exists only for x86-64 Linux. "
            "Run robowhy on such a computer to use Nao. Here, --speak uses this computer's voice."
        ) from error
    qi.logging.setLevel(qi.logging.SILENT)  # It logs to standard output, which --json owns.
    return qi
