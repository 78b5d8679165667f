"""What file events bring, with the regular comparing of contents turned off."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from ember_cli.course.snapshot import Snapshot
from ember_cli.workspace import saves
from tests.harness import PATIENCE
from tests.saving import SAVES

IN_A_FOLDER = pytest.param(
    "ember/projects/museum.py",
    marks=pytest.mark.skipif("WINEPREFIX" in os.environ, reason="Wine tells nothing of folders."),
)


@pytest.mark.parametrize("save", SAVES)
@pytest.mark.parametrize("name", ["ember/basics.py", IN_A_FOLDER])
def test_events_alone_bring_each_style_of_save(tmp_path, monkeypatch, save, name):
    (path := tmp_path / name).parent.mkdir(parents=True)
    path.write_bytes(b"before")
    known, watched = Snapshot.read(tmp_path / "ember"), saves.Saves(tmp_path / "ember")
    monkeypatch.setattr(saves, "COMPARE_SECONDS", 10 * PATIENCE)
    monkeypatch.setattr(Snapshot, "read", lambda folder: known)
    watched.start()
    with ThreadPoolExecutor() as pool:
        try:
            seen = pool.submit(any, (it.files == {name: b"after"} for it in watched.since(known)))
            save(path, b"after")
            assert seen.result(PATIENCE)
        finally:
            watched.stop()
