import pytest
from hypothesis import settings

from ember_cli.course.targets import find
from ember_cli.execution.runner import Runner
from ember_cli.grading.cache import Cache
from ember_cli.grading.judge import Judge
from ember_cli.grading.progress import judging
from ember_cli.workspace.workspace import Workspace
from tests.harness import COURSE, Folder, copy_tree

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Of a test that runs the real command on several cases, only the first counts as quick."""
    seen = set()
    for item in items:
        if {"fresh_workspace", "fresh_course"} & set(item.fixturenames):
            if item.function in seen:
                item.add_marker("slow")
            seen.add(item.function)


def copy_of(template, target):
    return Folder(copy_tree(template, target))


@pytest.fixture(scope="session")
def fresh_workspace(tmp_path_factory):
    """It has worked out the first gaps' known mistakes, which would cost each test a second."""
    root = tmp_path_factory.mktemp("fresh")
    Folder(root).run("init")
    with judging(Workspace.open(root)) as judge:
        for gap in COURSE.gaps[:4]:
            judge.known_mistakes(gap)
    return root


@pytest.fixture
def student(fresh_workspace, tmp_path):
    """A new workspace, on a path that has tripped other tools."""
    return copy_of(fresh_workspace, tmp_path / ".venv" / "café work")


@pytest.fixture(scope="session")
def finished(fresh_workspace, tmp_path_factory):
    """Every gap is solved, and all but the projects judged. No test may change it."""
    student = copy_of(fresh_workspace, tmp_path_factory.mktemp("finished") / "work")
    student.solve_all()
    student.run("check", *(gap.id for gap in COURSE.gaps if not COURSE.lab_of(gap).is_project))
    return student


@pytest.fixture
def graduate(finished, tmp_path):
    return copy_of(finished.root, tmp_path / "work")


@pytest.fixture(scope="session")
def fresh_course(tmp_path_factory):
    course = Folder(tmp_path_factory.mktemp("course"))
    course.run("dev", "new", ".")
    course.run("dev", "new", "--lesson", 'Twice "more"')
    return course.root


@pytest.fixture
def teacher(fresh_course, tmp_path):
    """A course of two lessons, each with a gap called double."""
    return copy_of(fresh_course, tmp_path / "course")


@pytest.fixture(scope="session")
def judge():
    with Runner(COURSE.root) as runner:
        yield Judge(COURSE, runner, Cache(COURSE))


@pytest.fixture
def verdict(judge):
    """The verdict of a gap in the finished library, with some bodies replaced."""

    def of(name, body=None, **others):
        bodies = others | ({} if body is None else {name: body})
        library = COURSE.solutions.with_bodies({find(COURSE, n)[0]: b for n, b in bodies.items()})
        return judge.verdict(library, find(COURSE, name)[0])

    return of
