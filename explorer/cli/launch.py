"""Starting the app on a tree that a Python program holds. The app runs in a child process, which ends with the program.

The tree and its rows go to the child through its standard input, so they touch no disk, and no file is ever unpickled.
"""

import atexit
import os
import pickle
import secrets
import socket
import subprocess
import sys
import threading
import time
import webbrowser
from contextlib import suppress
from pathlib import Path

from explorer.cli.files import tell
from explorer.cli.serve import LOOPBACK, serve
from explorer.errors import InputError
from explorer.lessons.served import SERVED
from explorer.pipeline.explored import Explored
from explorer.text.messages import Message

PATIENCE = 120  # seconds for the app to start

_RUNNING: set["RunningApp"] = set()  # an app must outlive its view, as after `explore(model).open()`


class RunningApp:
    def __init__(self, explored: Explored, port: int | None = None, language: str | None = None) -> None:
        """Without a `language`, the app speaks the browser's."""
        port, key = _free_port(port), secrets.token_hex(16)  # so that other users of this computer cannot guess it
        self.address = f"http://{LOOPBACK}:{port}/?table={key}" + (f"&language={language}" if language else "")
        self._child = subprocess.Popen(
            [sys.executable, "-m", __name__, str(port)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            cwd=Path(__file__).parents[2],  # where the package is found, even if it is not installed
            env=os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"},
            start_new_session=True,  # interrupting a notebook's cell must not stop it
        )
        assert self._child.stdin
        with suppress(BrokenPipeError):
            pickle.dump({key: explored}, self._child.stdin)
            self._child.stdin.flush()
        self._await_port(port)
        _RUNNING.add(self)
        if hasattr(sys.modules["__main__"], "__file__") and not sys.flags.interactive:
            atexit.register(self._outlive_script)

    def show(self) -> None:
        webbrowser.open(self.address)

    def stop(self) -> None:
        atexit.unregister(self._outlive_script)
        _RUNNING.discard(self)
        self._child.kill()
        self._child.communicate()

    def _await_port(self, port: int) -> None:
        deadline = time.monotonic() + PATIENCE
        while self._child.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), socket.create_connection((LOOPBACK, port)):
                return
            time.sleep(0.1)
        self.stop()
        refusal = Message("The app did not start. Run '{command}' in a terminal to see why.")
        raise InputError(refusal.filled(command="tree-explorer serve"))

    def _outlive_script(self) -> None:
        tell(Message("The app runs at {address} until you press Ctrl-C.", address=self.address))
        with suppress(KeyboardInterrupt):
            self._child.wait()


def _free_port(wanted: int | None) -> int:
    try:
        with socket.create_server((LOOPBACK, wanted or 0)) as probe:
            return probe.getsockname()[1]
    except (OSError, OverflowError):
        raise InputError(Message("The port {port} is not free. Choose another, or none.", port=str(wanted))) from None


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)  # returns once the parent's end of the pipe is closed
    os._exit(0)


if __name__ == "__main__":
    SERVED.opened = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    serve(room=False, port=int(sys.argv[1]))
