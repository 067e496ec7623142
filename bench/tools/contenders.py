"""Quern and MCP Toolbox, each serving one `tools.yaml` on loopback."""

import json
import os
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from toolbox_server.main import get_binary_path

NAMES = ["quern", "toolbox"]
VERSION = "2025-06-18"
HEADERS = {
    "Content-Type": "application/json",
    "Accept": "application/json, text/event-stream",
    "MCP-Protocol-Version": VERSION,
}


class CallFailed(Exception):
    pass


def tool_call(tool: str, arguments: dict[str, Any]) -> bytes:
    params = {"name": tool, "arguments": arguments}
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}).encode()


@dataclass
class Server:
    port: int
    pid: int

    def connect(self) -> HTTPConnection:
        return HTTPConnection("127.0.0.1", self.port, timeout=60)

    def open_session(self) -> dict[str, str]:
        """Shakes hands as a client does, and gives the headers for its later requests."""
        params = {
            "protocolVersion": VERSION,
            "capabilities": {},
            "clientInfo": {"name": "bench", "version": "1"},
        }
        headers, connection = dict(HEADERS), self.connect()
        opening: dict[str, Any] = {"id": 0, "method": "initialize", "params": params}
        for message in [opening, {"method": "notifications/initialized"}]:
            connection.request("POST", "/mcp", json.dumps({"jsonrpc": "2.0", **message}), headers)
            reply = connection.getresponse()
            reply.read()
            if session := reply.getheader("Mcp-Session-Id"):
                headers["Mcp-Session-Id"] = session
        connection.close()
        return headers

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def peak_megabytes(self) -> float:
        return int(Path(f"/proc/{self.pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


def rows(connection: HTTPConnection, tool: str, arguments: dict[str, Any]) -> list[Any]:
    connection.request("POST", "/mcp", tool_call(tool, arguments), HEADERS)
    reply = json.loads(connection.getresponse().read())
    if "error" in reply or reply["result"].get("isError"):
        raise CallFailed(reply)
    return [json.loads(block["text"]) for block in reply["result"]["content"]]


@contextmanager
def serving(name: str, quern: Path, config: Path) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    # Neither logs each request. Quern audits each call, which cannot be turned off.
    quiet_toolbox = ["--disable-version-check", "--log-level", "WARN"]
    command = {
        "quern": [quern, "serve", "--listen", f"127.0.0.1:{port}"],
        "toolbox": [get_binary_path(), "--address", "127.0.0.1", "--port", str(port), *quiet_toolbox],
    }[name]
    project = config.parent.parent
    log = project / f"{name}.log"
    with log.open("w") as output:
        process = subprocess.Popen([*command, "--config", config], cwd=project, stdout=output, stderr=output)
    try:
        while not is_listening(port):
            if process.poll() is not None:
                raise SystemExit(f"{name} did not start:\n{log.read_text()}")
            time.sleep(0.05)
        yield Server(port, process.pid)
    finally:
        process.terminate()
        process.wait()


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
