"""Starting the app."""

import runpy
import socket
import sys
from pathlib import Path

from explorer.cli.files import tell
from explorer.text.messages import Message

LOOPBACK, EVERY_INTERFACE = "127.0.0.1", "0.0.0.0"
ROOM_PORT = 8501
ELSEWHERE = "192.0.2.1"  # reserved for documentation by RFC 5737, so it is nobody's address


def serve(room: bool, port: int | None) -> None:
    """Run the app until it is stopped. With `room`, other computers on the network can reach it."""
    if room:
        port = port or ROOM_PORT  # left to itself, Streamlit moves to a free port, and the address below would be wrong
        note = Message(
            "Anyone on this network can now connect, with no password, at {address} "
            "and upload files to this computer. The connection is not encrypted. Ctrl-C stops it.",
            address=f"http://{own_address(ELSEWHERE)}:{port}",
        )
        tell(Message("note: {message}", message=note))
    sys.argv = ["streamlit", *streamlit_arguments(room, port)]
    runpy.run_module("streamlit", run_name="__main__")


def streamlit_arguments(room: bool, port: int | None) -> list[str]:
    """Return Streamlit's flags, which beat the user's own configuration. The theme comes from beside the script."""
    flags = {
        "server.address": EVERY_INTERFACE if room else LOOPBACK,
        # With no address to print, Streamlit would ask a public service for this computer's.
        "browser.serverAddress": LOOPBACK,
        "browser.gatherUsageStats": "false",
        "server.showEmailPrompt": "false",
        "server.fileWatcherType": "none",
        **({"server.port": port} if port else {}),
    }
    return ["run", str(app_script()), *(f"--{name}={value}" for name, value in flags.items())]


def app_script() -> Path:
    """A wheel holds a copy of the checkout's `app.py` and `.streamlit/`: see pyproject.toml."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "app" / "app.py"
    return installed if installed.exists() else package.parent / "app.py"


def own_address(towards: str) -> str:
    """Return this computer's address on the route to another. Connecting a UDP socket sends nothing."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect((towards, 9))
        except OSError:  # a network with no router
            return socket.gethostname()
        return probe.getsockname()[0]
