"""A project over four stores and a model, with Quern serving it."""

import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import parts
import psycopg
from model import Model

import data

STATE_DISK_MEGABYTES = 256
SAVING = threading.RLock()


@dataclass(frozen=True)
class Options:
    quern: Path
    patience: int
    """Seconds that a query or a question may take."""
    state_in_postgres: bool
    has_small_disk: bool
    keep: bool


@dataclass(frozen=True)
class Stage:
    options: Options
    project: Path
    url: str
    quern: parts.Process
    postgres: parts.Process
    mongo: parts.Process
    model: Model
    disk: parts.SmallDisk | None
    store_ports: tuple[int, int]

    def restart_quern(self) -> None:
        """Quern rightly refuses to start on a broken save, so a good one is held in place."""
        with SAVING:
            write_settings(self.project, 0)
            self.quern.start()


def write_settings(project: Path, edition: int, more: str = "") -> None:
    text = Path(__file__).with_name("tools.yaml").read_text().replace("EDITION", str(edition))
    saved = project / "config/.saving"
    with SAVING:
        saved.write_text(text + more)
        saved.rename(project / "config/tools.yaml")


@contextmanager
def running(options: Options) -> Iterator[Stage]:
    with ExitStack() as cleanup:
        folder = Path(tempfile.mkdtemp(prefix="quern-faults-"))
        folder.chmod(0o755)
        if options.keep:
            print(f"the project and the logs are in {folder}")
        else:
            cleanup.callback(shutil.rmtree, folder)

        store_ports = parts.free_port(), parts.free_port()
        postgres, postgres_url = parts.postgres(folder, store_ports[0])
        mongo, mongo_url = parts.mongo(folder, store_ports[1])
        for store in postgres, mongo:
            store.start()
            cleanup.callback(store.stop)
        model = Model()
        cleanup.callback(model.shutdown)

        project = folder / "project"
        shutil.copytree(parts.ROOT / "config/catalogs", project / "config/catalogs")
        write_settings(project, 0)
        data.load(postgres_url, mongo_url, project / "data")
        environment = {
            "POSTGRES_URL": postgres_url,
            "MONGO_URL": mongo_url,
            "MODEL_URL": model.url,
            "PATIENCE": str(options.patience),
            "STATE_URL": "",
        }
        if options.state_in_postgres:
            with psycopg.connect(postgres_url, autocommit=True) as admin:
                admin.execute("CREATE DATABASE state")
            environment["STATE_URL"] = postgres_url.removesuffix("postgres") + "state"
        disk = parts.SmallDisk(project / ".quern", STATE_DISK_MEGABYTES) if options.has_small_disk else None
        if disk:
            cleanup.callback(disk.holder.kill)

        port = parts.free_port()
        serve = [
            str(options.quern.absolute()),
            "serve",
            "--project",
            str(project),
            "--listen",
            f"127.0.0.1:{port}",
        ]
        command = disk.enter + serve if disk else serve
        quern = parts.Process(command, folder / "quern.log", lambda: parts.listens(port), environment)
        quern.start()
        cleanup.callback(quern.stop)
        yield Stage(
            options, project, f"http://127.0.0.1:{port}", quern, postgres, mongo, model, disk, store_ports
        )
