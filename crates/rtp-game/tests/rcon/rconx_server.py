"""Answers `N TEXT` with the text N times. Prints its address, and ends with standard input."""

import os
import socket
import sys
import threading

from rconx import RconServer


def repeat(command, _connection):
    count, text = command.content.split(b" ", 1)
    return text * int(count)


with socket.create_server(("127.0.0.1", 0)) as probe:
    port = probe.getsockname()[1]
server = RconServer("127.0.0.1", port, authentication="right", command_handler=repeat)
threading.Thread(target=lambda: (sys.stdin.read(), os._exit(0)), daemon=True).start()
server.serve(on_started=lambda: print(f"127.0.0.1:{port}"))
