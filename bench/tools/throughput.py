"""A one-row PostgreSQL tool over MCP, from many clients that each wait for a reply before they call again.

The clients are plain sockets on one thread, since an HTTP library would cost more than the servers do.
"""

import re
import select
import socket
import statistics
import time

from contenders import Server, tool_call
from stores import HOTELS

CLIENTS = 32
LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


class Client:
    def __init__(self, server: Server, first_id: int) -> None:
        headers = "".join(f"{name}: {value}\r\n" for name, value in server.open_session().items())
        self.head = f"POST /mcp HTTP/1.1\r\nHost: 127.0.0.1\r\n{headers}Content-Length: %d\r\n\r\n".encode()
        self.body = tool_call("hotel_by_id", {"id": "ID"}).replace(b'"ID"', b"%d")
        self.socket = socket.create_connection(("127.0.0.1", server.port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.hotel, self.sent_at, self.reply = first_id, 0.0, b""

    def send(self) -> None:
        self.hotel = self.hotel % HOTELS + 1
        body = self.body % self.hotel
        self.sent_at, self.reply = time.perf_counter(), b""
        self.socket.sendall(self.head % len(body) + body)

    def receive(self) -> bool:
        """Whether the reply is now whole. It must hold the row that was asked for."""
        received = self.socket.recv(65536)
        self.reply += received
        head, _, body = self.reply.partition(b"\r\n\r\n")
        length = LENGTH.search(head)
        if received and (not body or (length and len(body) < int(length[1]))):
            return False
        if b'Or %d\\"' % self.hotel not in body:
            raise SystemExit(f"a call failed: {self.reply!r}")
        return True


def measure(server: Server, seconds: float) -> dict[str, float]:
    clients = {it.socket.fileno(): it for it in (Client(server, 300 * number) for number in range(CLIENTS))}
    waits: list[float] = []
    with select.epoll() as ready:
        started, cpu_before = time.perf_counter(), server.cpu_seconds()
        for descriptor, client in clients.items():
            ready.register(descriptor, select.EPOLLIN)
            client.send()
        while clients:
            for descriptor, _ in ready.poll():
                client = clients[descriptor]
                if not client.receive():
                    continue
                now = time.perf_counter()
                waits.append(now - client.sent_at)
                if now - started < seconds:
                    client.send()
                else:
                    clients.pop(descriptor).socket.close()
    percentiles = statistics.quantiles(waits, n=100)
    return {
        "calls a second": len(waits) / (time.perf_counter() - started),
        "p50 ms": percentiles[49] * 1e3,
        "p99 ms": percentiles[98] * 1e3,
        "server CPU µs a call": (server.cpu_seconds() - cpu_before) / len(waits) * 1e6,
        "peak MB": server.peak_megabytes(),
    }
