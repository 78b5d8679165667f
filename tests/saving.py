"""The ways in which editors save a file."""

import time


def save_in_place(path, content):
    path.write_bytes(content)


def save_by_rename(path, content):
    path.with_suffix(".py.tmp").write_bytes(content)
    path.with_suffix(".py.tmp").replace(path)


def save_by_remove(path, content):
    path.unlink()
    time.sleep(0.01)
    path.write_bytes(content)


def save_with_a_backup_elsewhere(path, content):
    path.replace(path.parent.parent / "backup")
    path.write_bytes(content)


def save_by_halves(path, content):
    with path.open("wb", buffering=0) as file:
        for half in (content[: len(content) // 2], content[len(content) // 2 :]):
            time.sleep(0.01)
            file.write(half)


SAVES = [
    save_in_place,
    save_by_rename,
    save_by_remove,
    save_with_a_backup_elsewhere,
    save_by_halves,
]
