"""A student's own table: reading it as it was saved, fitting it, and writing predictions."""

import csv
import io
import json
import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ember_cli.errors import EmberError
from ember_cli.kit.milestone import File, Refusal
from ember_cli.workspace.documents import read_document
from exercises.support.exchanges import read_exchanges
from exercises.support.figures import Figures, number
from exercises.support.sheets import Sheet, read_sheet, with_last_column

RNG = random.Random(0)
TOWNS = {"Zürich": 4000, "Besançon": 0, "Leeds": -1500}
HOMES = [
    (town, area, round(12 * area + TOWNS[town] + RNG.gauss(0, 100), 2))
    for town, area in ((RNG.choice([*TOWNS]), round(RNG.uniform(30, 1500), 1)) for _ in range(120))
]
CLEAN = "Town,Area,Price\n" + "".join(f"{town},{area},{price}\n" for town, area, price in HOMES)
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
SAVED = {
    "semicolons and decimal commas": EUROPEAN.encode("cp1252"),
    "tabs in UTF-16": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "a byte-order mark and old line ends": CLEAN.replace("\n", "\r").encode("utf-8-sig"),
    "a title": f"Price, by town\n\nExported on Monday;;\n{CLEAN}".encode(),
    "empty rows and columns": CLEAN.replace("\n", ",,\n,,,,\n\n").encode(),
    "names in another case": CLEAN.replace("Town,Area,Price", " TOWN ,area,PRICE").encode(),
    "a total and a note": f"{CLEAN}Total,1,2\nPrices in francs\n".encode(),
    "thousands, currency and another order": "\n".join(
        ["Price,Town,Area", *(f'"${p:,.2f}",{t.upper()},"{a:,}"' for t, a, p in HOMES)]
    ).encode(),
    "row numbers and a constant": "\n".join(
        [
            ",id,Town,Area,Price,Unit",
            *(f"{n},{n * 7},{t},{a},{p},m" for n, (t, a, p) in enumerate(HOMES)),
        ]
    ).encode(),
}


def fit(student, *args, data=CLEAN, target="price"):
    (student.root / "homes.csv").write_bytes(data if isinstance(data, bytes) else data.encode())
    options = ["--data", "homes.csv", "--target", target, "--hidden=4", "--json", *args]
    return json.loads(student.run("train", "table", *options, status=None).stdout)


def predicted(student, text):
    (student.root / "new.csv").write_text(text, encoding="utf-8")
    assert fit(student, "--predict=new.csv", "--out=out.csv")["reached"]
    return (student.root / "out.csv").read_text("utf-8-sig")


@pytest.mark.thorough
@pytest.mark.parametrize("way", SAVED)
def test_a_number_is_fitted_and_any_way_of_saving_gives_the_same(graduate, way):
    clean = fit(graduate)
    assert clean["metric"] == "RMSE"
    assert clean["value"] < 200 < 4000 < clean["baseline"]
    assert fit(graduate, data=SAVED[way])["value"] == clean["value"]


@pytest.mark.parametrize(("target", "least"), [([], 0.8), (["--target=species"], 0.95)])
def test_classes_of_the_shipped_table(graduate, target, least):
    result = json.loads(graduate.run("train", "table", *target, "--json").stdout)
    assert result["metric"] == "accuracy"
    assert result["value"] >= least > 0.6 > result["baseline"]


def test_a_target_that_is_pure_noise_is_missed(graduate):
    rows = "".join(f"{RNG.random()},name {n},{RNG.random()}\n" for n in range(300))
    assert fit(graduate, data=f"a,b,price\n{rows}")["reached"] is False


def test_new_rows_get_a_last_column_in_their_own_spelling_and_stay_text(graduate):
    text = predicted(graduate, "note;AREA;town\n=1+1;100,5;zürich\n-3,5;;Oslo\n@x;1.000,0;Leeds\n")
    header, *rows = csv.reader(io.StringIO(text), delimiter=";")
    assert header == ["note", "AREA", "town", "prediction"]
    assert [row[0] for row in rows] == ["'=1+1", "-3,5", "'@x"]
    first, unknown, last = (float(row[-1].replace(",", ".")) for row in rows)
    assert (first, last) == pytest.approx((5206, 10500), abs=300)
    assert math.isfinite(unknown)


@pytest.mark.thorough
def test_what_the_output_held_before_is_kept_and_no_input_is_overwritten(graduate):
    (graduate.root / "out.csv").write_text("my notes")
    predicted(graduate, "Town,Area\nLeeds,50\n")
    assert graduate.kept() == "my notes"
    for name in ("new.csv", "homes.csv"):
        assert "being read" in fit(graduate, "--predict=new.csv", "--out", name)["error"]["message"]


@pytest.mark.parametrize(
    ("data", "args", "words"),
    [
        (CLEAN.replace("Price", "Cost"), [], "no column 'price'. It has: Town, Area, Cost"),
        (CLEAN.replace("Area", "price"), [], "two columns named"),
        (CLEAN + "Leeds,about 9,3\n", [], "Line 122 of homes.csv has 'about 9'"),
        (CLEAN + "Leeds,9,5,3\n", [], "Line 122 of homes.csv has 4 cells"),
        (CLEAN + '"Leeds,9,3\nLeeds,9,3\n', [], "from line 122 on. Is a quote left open?"),
        ("a;price\n" + "".join(f"{n};1.{n:03}\n" for n in range(40)), [], "`--decimal point`"),
        (CLEAN[:200], [], "It takes 20"),
        (b"PK\x03\x04\0\0\x08\0\xff\x81" * 9, [], "Save it as text or CSV"),
        (CLEAN, ["--predict=homes.csv"], "Give both"),
        (CLEAN, ["--predict=homes.csv", "--out=no/where.csv"], "No file can be written"),
        (CLEAN, ["--kind=class"], "120 different values"),
        (CLEAN, ["--ignore=town,area"], "no other column"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 50 else "",
)
def test_a_table_that_cannot_be_used_is_refused_with_the_cause(graduate, data, args, words):
    assert words in fit(graduate, *args, data=data)["error"]["message"]


@given(st.decimals(-(10**9), 10**9, places=3), st.sampled_from(["", ",", " ", "\u202f", "'"]))
def test_a_number_is_read_in_either_spelling(value, between):
    written = f"{value:,}".replace(",", between)
    assert number(written, ".") == float(value)
    assert number(written.translate(str.maketrans(",.", ".,")), ",") == float(value)


@pytest.mark.parametrize(
    ("cells", "wanted"),
    [
        (["1.234", "12,5"], [1234, 12.5]),
        (["1,234", "12.5"], [1234, 12.5]),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["(3.5)", "−2", "50%", "1e-3", "€ 4"], [-3.5, -2, 0.5, 0.001, 4]),
    ],
)
def test_other_cells_settle_what_one_means(cells, wanted):
    sheet = Sheet("t", ";", ["a"], [[cell] for cell in cells], [0] * len(cells))
    assert Figures(sheet, ["a"], None).numbers("a").tolist() == wanted


CELLS = st.text('ab,;"\n 1', max_size=5).map(lambda text: f"x{text}y")


@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=6), st.sampled_from(",;\t|"))
def test_any_cells_come_back_from_a_written_table(rows, delimiter):
    sheet = Sheet("t", delimiter, ["one"], [[first] for first, _ in rows], [])
    text = with_last_column(sheet, "two", [last for _, last in rows])
    assert read_sheet(File("t", text), ["two"]).rows == [list(row) for row in rows]


@given(st.text('ab1,;"\n\t {}[]:', max_size=40))
def test_no_text_does_worse_than_be_refused(text):
    with pytest.raises(Refusal):
        read_exchanges(File("t", text))
    try:
        sheet = read_sheet(File("t", text), ["a"])
    except Refusal:
        return
    assert {len(row) for row in sheet.rows} == {len(sheet.header)}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_document_is_decoded_as_it_was_saved(tmp_path, encoding):
    rng = random.Random(1)
    words = [
        "café",
        "Größe",
        "€5",
        "“so”",
        "año",
        "º",
        "a",
        "1,5",
        ";",
        "\n",
        "Ærø",
        "½",
        "m²",
        "É",
    ]
    for _ in range(300):
        text = "x,y\n" + " ".join(rng.choices(words, k=rng.choice([1, 3, 30, 900])))
        (tmp_path / "text").write_bytes(text.encode(encoding))
        assert read_document(tmp_path / "text") == text


def test_a_document_past_the_limit_is_refused(tmp_path):
    (tmp_path / "text").write_bytes(b"x" * 20_000_001)
    with pytest.raises(EmberError, match="20 MB"):
        read_document(tmp_path / "text")


PAIRS = [(f"Why {n}?", f'Because, "{n}".') for n in range(5)]
TURNS = [[{"role": "user", "content": q}, {"role": "assistant", "content": a}] for q, a in PAIRS]


@pytest.mark.parametrize(
    "text",
    [
        "My examples\nAnswer;Question\n" + "".join(f"{a};{q}\n" for q, a in PAIRS),
        json.dumps([{"prompt": q, "reply": a} for q, a in PAIRS], indent=1),
        "\n".join(json.dumps({"instruction": q, "input": "", "output": a}) for q, a in PAIRS),
        "\n\n".join(json.dumps({"messages": turns}) for turns in TURNS),
    ],
)
def test_examples_are_read_from_a_table_or_from_json(text):
    assert [exchange[:2] for exchange in read_exchanges(File("t", text))] == PAIRS


def test_json_under_a_comment_is_not_taken_for_a_table():
    with pytest.raises(Refusal, match=r"Line 1 of mine\.JSON is not JSON"):
        read_exchanges(File("mine.JSON", '// Mine\n[{"prompt": "a", "reply": "b"}]'))
