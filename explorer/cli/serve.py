"""Starting the app."""

import ipaddress
import runpy
import socket
import sys
from pathlib import Path

from explorer.cli.files import tell
from explorer.text.messages import Message

LOOPBACK, EVERY_INTERFACE = "127.0.0.1", "0.0.0.0"
ROOM_PORT = 8501
ELSEWHERE = "192.0.2.1"  # reserved for documentation by RFC 5737, so it is nobody's address


def serve(room: bool, port: int | None, tables: Path | None = None, language: str | None = None) -> None:
    """Run the app until it is stopped. With `room`, other computers on the network can reach it.

    Streamlit runs in this process, so the app finds what is read from the folder of `tables`.
    """
    from explorer.lessons.served import SERVED
    from explorer.lessons.served_folder import serve_folder

    SERVED.language = language
    for warning in serve_folder(tables) if tables else ():
        tell(Message("warning: {message}", message=warning))
    if room:
        port = port or ROOM_PORT  # left to itself, Streamlit moves to a free port, and the address below would be wrong
        SERVED.room = f"http://{own_address(ELSEWHERE)}:{port}"
        note = Message(
            "Anyone on this network can now connect, with no password, at {address} "
            "and upload files to this computer. The connection is not encrypted. Ctrl-C stops it.",
            address=SERVED.room,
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
            return interface_address() or socket.gethostname()
        return probe.getsockname()[0]


def interface_address() -> str | None:
    """Return the address of a connected interface. A self-assigned one is the last resort."""
    import psutil

    connected = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        ipaddress.IPv4Address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in connected and entry.family == socket.AF_INET
    ]
    best = min((each for each in found if not each.is_loopback), key=lambda each: each.is_link_local, default=None)
    return str(best) if best else None
