"""The processes of a run, each on a loopback port of its own, and the disk that holds Quern's state."""

import os
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil
import psycopg

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = Path(os.environ.get("QUERN_CACHE", ROOT / ".cache")) / "servers/bin"
LONGEST_START = 120


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@dataclass
class Process:
    command: list[str]
    log: Path
    is_ready: Callable[[], bool]
    environment: dict[str, str] = field(default_factory=dict)
    child: subprocess.Popen[bytes] = field(init=False)

    def start(self) -> None:
        with self.log.open("ab") as log:
            environment = os.environ | self.environment
            self.child = subprocess.Popen(
                self.command, cwd="/", env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        deadline = time.monotonic() + LONGEST_START
        while not self.is_ready():
            if self.child.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise SystemExit(f"{self.log.stem} did not start:\n{self.log.read_text()[-2000:]}")
            time.sleep(0.1)

    def signal(self, number: signal.Signals) -> list[psutil.Process]:
        """Each PostgreSQL backend leads a session of its own, so the family is signalled one by one."""
        if self.child.poll() is not None:
            return []
        parent = psutil.Process(self.child.pid)
        # Stopped first, so that it makes no child that would be missed.
        parent.suspend()
        family = [*parent.children(recursive=True), parent]
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.send_signal(number)
        return family

    def kill(self) -> None:
        family = self.signal(signal.SIGKILL)
        self.child.wait()
        psutil.wait_procs(family, timeout=5)

    def stop(self) -> None:
        """Lets it free what a kill would leave behind, such as shared memory."""
        self.signal(signal.SIGCONT)
        self.child.send_signal(signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            self.child.wait(20)
        self.kill()


def program(name: str) -> str:
    if not (PROGRAMS / name).exists():
        raise SystemExit(f"{name} is not installed; run: scripts/servers start && scripts/servers stop")
    return str(PROGRAMS / name)


def postgres(folder: Path, port: int) -> tuple[Process, str]:
    """With its URL."""
    data, url = folder / "postgres", f"postgres://quern@127.0.0.1:{port}/postgres"
    data.mkdir()
    as_user = []
    if os.getuid() == 0:
        # PostgreSQL refuses to run as root. The capability lets `nobody` read programs in root's home.
        shutil.chown(data, "nobody")
        as_user = ["setpriv", "--reuid=nobody", "--clear-groups"]
        if subprocess.run([*as_user, "test", "-x", program("postgres")], check=False).returncode:
            as_user += ["--inh-caps=+dac_override", "--ambient-caps=+dac_override"]
    initdb = [
        program("initdb"),
        "-D",
        str(data),
        "-U",
        "quern",
        "--auth=trust",
        "--encoding=UTF8",
        "--no-sync",
    ]
    subprocess.run([*as_user, *initdb], cwd="/", check=True, stdout=subprocess.DEVNULL)

    def is_ready() -> bool:
        with suppress(psycopg.OperationalError), psycopg.connect(url):
            return True
        return False

    serve = [program("postgres"), "-D", str(data), "-h", "127.0.0.1", "-p", str(port), "-k", ""]
    return Process([*as_user, *serve], folder / "postgres.log", is_ready), url


def mongo(folder: Path, port: int) -> tuple[Process, str]:
    """With its URL."""
    data = folder / "mongo"
    data.mkdir()
    serve = [program("mongod"), "--dbpath", str(data), "--bind_ip", "127.0.0.1", "--port", str(port)]
    serve += ["--nounixsocket", "--quiet", "--wiredTigerCacheSizeGB", "0.25"]
    return Process(serve, folder / "mongo.log", lambda: listens(port)), f"mongodb://127.0.0.1:{port}"


class SmallDisk:
    """A tmpfs over a folder, in a mount namespace that only commands started through `enter` see."""

    def __init__(self, folder: Path, megabytes: int) -> None:
        folder.mkdir()
        mounted = folder / "mounted"
        script = f'mount -t tmpfs -o size={megabytes}m none "$0" && touch "$1" && exec sleep infinity'
        holder = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, str(folder), str(mounted)]
        self.holder = Process(
            holder, folder.with_name("disk.log"), lambda: self.seen_inside(mounted).exists()
        )
        self.holder.start()
        self.filler = self.seen_inside(folder / "filler")
        self.enter = [
            "nsenter",
            f"--target={self.holder.child.pid}",
            "--user",
            "--mount",
            "--preserve-credentials",
        ]

    def seen_inside(self, path: Path) -> Path:
        return Path(f"/proc/{self.holder.child.pid}/root{path}")

    def fill(self) -> None:
        with self.filler.open("wb", buffering=0) as filler, suppress(OSError):
            while True:
                filler.write(bytes(1 << 16))

    def free(self) -> None:
        self.filler.unlink()
