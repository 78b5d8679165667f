"""The project keeps its own promises: its shape, its docs and its packaging."""

import ast
import re
import shutil
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from tests.harness import (
    COURSE,
    EMBER,
    LINE,
    ROOT,
    Folder,
    Terminal,
    copy_tree,
    environment,
    needs_unix,
)

SOURCE = ROOT / "src/ember_cli"
LAYERS = ["errors", "kit", "course", "workspace", "execution", "tutor", "grading", "authoring"]
LAYERS += ["classroom", "output", "tui", "cli", "__main__"]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def imports(path):
    nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    return [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]


def imported_by(path):
    """Our own files that it imports: at its top, in a function, or only for type hints."""
    for node in imports(path):
        if level := getattr(node, "level", 0):
            base = path.parents[level - 1].joinpath(*(node.module or "").split("."))
            for alias in node.names:
                files = (base / f"{alias.name}.py", base.with_suffix(".py"), base / "__init__.py")
                yield next(filter(Path.is_file, files))


def layer(path):
    return LAYERS.index(path.relative_to(SOURCE).parts[0].removesuffix(".py"))


def test_imports_run_one_way_and_in_no_circle():
    graph = {
        path: set(imported_by(path)) - {SOURCE / "__init__.py"} for path in SOURCE.rglob("*.py")
    }
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph)
    for path, used in graph.items():
        assert all(layer(other) <= layer(path) for other in used), path
        assert SOURCE / "tui/app.py" not in used or layer(path) == LAYERS.index("cli")


def test_only_one_file_asks_which_system_this_is():
    asks = re.compile(r"os\.name|sys\.platform|(has|get)attr\((os|signal|subprocess),")
    found = [path.name for path in SOURCE.rglob("*.py") if asks.search(path.read_text("utf-8"))]
    assert found == ["system.py"]


def test_the_library_needs_only_numpy_and_that_not_before_part_three():
    plain = {gap.file for lesson in COURSE.lessons[:16] for gap in lesson.gaps}
    for file in COURSE.solutions.files:
        for node in imports(COURSE.solution_path(file)):
            if not getattr(node, "level", 0):
                name = (getattr(node, "module", None) or node.names[0].name).split(".")[0]
                assert name in sys.stdlib_module_names or (name == "numpy" and file not in plain)


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [p for p in PAGES if "```console" in p.read_text("utf-8")], ids=lambda p: p.name
)
@needs_unix
def test_the_commands_in_the_docs_work(page, tmp_path):
    blocks = re.findall(r"```console\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    script = "\n".join(re.findall(r"(?m)^\$ (.*)", "".join(blocks)))
    env = environment(PATH=f"{Path(EMBER).parent}:{environment()['PATH']}")
    done = subprocess.run(
        ["sh", "-ec", script], cwd=tmp_path, env=env, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


def test_the_docs_links_and_syllabus_are_true():
    for page in PAGES:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
    syllabus = (ROOT / "docs/syllabus.md").read_text("utf-8")
    for lesson in COURSE.lessons:
        gaps = ", ".join(f"`{gap.name}`" for gap in lesson.gaps)
        assert f"| {lesson.number} | {lesson.title} | {gaps}" in syllabus


@pytest.fixture
def clone(tmp_path):
    """The project as git has it, with a library that is surely blank."""
    root = tmp_path / "clone"
    copy_tree(ROOT, root, ignore=shutil.ignore_patterns(".*", "ember", "__pycache__", "uv.lock"))
    Folder(root).run("dev", "sync")
    for args in (["init"], ["add", "."], ["commit", "-m", "all"]):
        Folder(root).git(*args)
    return Folder(root)


@pytest.mark.slow
def test_the_readmes_first_command_opens_the_first_gap(clone):
    command = re.search(r"(?m)^python3 .* ember watch$", PAGES[0].read_text("utf-8"))[0]
    with Terminal(clone, "-c", command, command="sh") as terminal:
        terminal.patience = 600
        terminal.see("L01.predict_line is still to do")


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_outside_the_checkout(clone, tmp_path, source):
    def uv(*args):
        subprocess.run([sys.executable, "-m", "uv", "-q", *args], cwd=tmp_path, check=True)

    uv("build", "--wheel", clone.root, "-o", "dist")
    uv("venv", "env", "--python", sys.executable)
    what = next(tmp_path.glob("dist/*.whl")) if source == "wheel" else f"git+{clone.root.as_uri()}"
    uv("pip", "install", "--python", "env", what)
    shutil.rmtree(clone.root)
    (packages,) = tmp_path.glob("env/lib/*/site-packages")
    assert not {"ember", "solutions", "exercises", "versions", "info.toml"} & {
        p.name for p in packages.iterdir()
    }
    ember, student = str(tmp_path / "env/bin/ember"), Folder(tmp_path / "work")
    subprocess.run([ember, "init", student.root], check=True)
    with Terminal(student, "watch", command=ember) as terminal:
        terminal.see("L01.predict_line is still to do")
        student.put(predict_line=LINE)
        terminal.see("L01.predict_line passed")
