import numpy as np

from ember.saving import load, save
from ember_cli.kit.checks import expect, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show
from exercises.support.drawn_models import drawn_array, dtypes_of


def round_trip(state, path):
    save(state, path)
    loaded = load(path)
    require(
        isinstance(loaded, dict),
        f"load returned an object of type {type(loaded).__name__}, not a dict.",
    )
    return loaded


def test_taxi(tmp_path):
    """The taxi's weight and bias come back in a real dict."""
    state = {"weight": np.array([[2.5]], np.float32), "bias": np.array([3], np.float32)}
    expect("the taxi's state, saved and loaded", round_trip(state, tmp_path / "taxi.npz"), state)


def test_names_and_shapes(tmp_path):
    """Dotted names and all shapes survive, with the path as a string."""
    state = {"0.weight": np.arange(6.0).reshape(2, 3), "0.bias": np.ones(2), "steps": np.array(7)}
    expect("three arrays, saved and loaded", round_trip(state, str(tmp_path / "net.npz")), state)


def test_dtypes(tmp_path):
    """Each array comes back with the dtype that it was saved with."""
    state = {dtype: np.ones(2, dtype) for dtype in ("float32", "float64", "int64")}
    loaded = round_trip(state, tmp_path / "mixed.npz")
    dtypes = [str(getattr(array, "dtype", "no array")) for array in loaded.values()]
    expect("the dtypes after loading", sorted(dtypes), list(state))


def test_independent_of_the_file(tmp_path):
    """The loaded numbers stay when the file is emptied."""
    path, state = tmp_path / "net.npz", {"bias": np.array([4.0, 9.0])}
    loaded = round_trip(state, path)
    path.write_bytes(b"")
    expect("the loaded state, after the file was emptied", loaded, state)


def test_no_pickle(tmp_path):
    """A file that holds pickled objects raises ValueError."""
    path, refused = tmp_path / "pickled.npz", False
    np.savez(path, weight=np.array([{"harmless": 1}], dtype=object))
    try:
        load(path)
    except ValueError:
        refused = True
    require(refused, "A file with a pickled object was accepted. It should raise a ValueError.")


@generated(cases=8)
def test_generated(draw, tmp_path):
    """Many more state dicts come back as they were saved."""
    names = draw.shuffled(["weight", "0.weight", "gain", "net.1.entry", "_hidden", "arr_0"])
    state = {name: drawn_array(draw, draw.shape(0, 3)) for name in names[: draw.count(0, 3)]}
    path = tmp_path / draw.choice(["net.npz", "net.v2", "net"])
    loaded = round_trip(state, draw.choice([path, str(path)]))
    path.unlink()
    what = f"{show(state)}, saved as {path.name} and loaded"
    expect(what, loaded, state, rel=0, tol=0)
    expect(f"{what}: the dtypes", dtypes_of(loaded), dtypes_of(state))
