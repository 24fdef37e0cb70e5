"""pyreadstat in a process of its own: one damaged byte can crash it, and would take the whole app along."""

import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

from explorer.interruption import checkpoint

_PROGRAM = """
import io, pickle, sys, pyreadstat
reader, raw, keywords = pickle.load(sys.stdin.buffer)
data, about = getattr(pyreadstat, reader)(io.BytesIO(raw), output_format="dict", **keywords)
pickle.dump((data, vars(about)), sys.stdout.buffer)
"""


def readstat(reader: str, raw: bytes, **keywords: Any) -> tuple[dict[str, list[Any]], dict[str, Any]]:
    """Return the columns and the metadata that this function of pyreadstat reads, or raise ChildProcessError."""
    command, pipe = [sys.executable, "-P", "-c", _PROGRAM], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as process, ThreadPoolExecutor(1) as pool:
        try:
            exchange = pool.submit(process.communicate, pickle.dumps((reader, raw, keywords)))
            while wait([exchange], timeout=0.1).not_done:
                checkpoint()
        finally:
            process.kill()
    answer, complaint = exchange.result()
    if process.returncode:
        raise ChildProcessError(complaint.decode(errors="replace"))
    return pickle.loads(answer)
