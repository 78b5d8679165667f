"""Predict one column of a table from the others, and compare that with a baseline."""

import textwrap
from dataclasses import dataclass

import numpy as np

from ember.arrays import Array
from ember.binary import precision_and_recall, stable_sigmoid
from ember.tables import NumberColumn, baseline
from ember_cli.kit.milestone import File, Outcome, Refusal, Run
from exercises.support.columns import Inputs, Target, read_target
from exercises.support.data import FOLDER
from exercises.support.figures import MARKS, Figures
from exercises.support.sheets import Sheet, listed, plain_name, read_sheet, with_last_column
from exercises.support.table_models import Fitted, best_model

SHIPPED, SHIPPED_TARGET = "penguins_whole.csv", "sex"
FEWEST_ROWS, MOST_SET_ASIDE = 20, 10_000
ERROR_LEFT = 0.9
"""The target is this share of the baseline's error or, if that is less, of a blind guess's."""


@dataclass
class Predictor:
    fitted: Fitted
    target: Target
    scale: NumberColumn

    def guesses(self, inputs: Array) -> Array:
        outputs = self.fitted.outputs(inputs)
        if not self.target.labels:
            return outputs[:, 0].astype(float) * self.scale.spread + self.scale.mean
        return outputs.argmax(axis=1) if outputs.shape[1] > 1 else (outputs[:, 0] >= 0).astype(int)


def train(run: Run) -> Outcome:
    sheet, name, others = read_data(run)
    mark = MARKS.get(choice(run, "decimal", *MARKS))
    figures = Figures(sheet, [name, *others], mark)
    target = read_target(sheet, figures, name, choice(run, "kind", "number", "class"))
    rng = np.random.default_rng(run.seed)
    training, validation, held_out = split(target, rng)
    inputs = Inputs(sheet, figures, others, training)
    table = inputs.encode(sheet, figures)
    if file := run.options["predict"]:  # Read first, so that a fault in it costs no wait.
        new = read_sheet(file, list(inputs.columns))
        new_figures = Figures(new, list(inputs.columns), mark)
        new_figures.mark = new_figures.mark or figures.mark
        new_table = inputs.encode(new, new_figures)

    scale, classes = NumberColumn(target.values[training]), len(target.labels)
    values = np.nan_to_num(target.values).astype(int if classes else float)
    learnt = values if classes else scale.encode(values)[:, 0].astype(np.float32)
    parts = ((table[rows], learnt[rows]) for rows in (training, validation))
    predictor = Predictor(best_model(run, *parts, classes, rng), target, scale)

    outputs = {}
    if file:
        cells = written(predictor.guesses(new_table), target, new, new_figures.mark)
        outputs["out"] = with_last_column(new, "prediction", cells)
    base = baseline(values[training], values[held_out], are_classes=bool(classes))
    value, scores = judge(predictor, table[held_out], values[held_out], base)
    picture = [*describe(sheet, target, inputs, len(held_out)), "", *scores]
    return Outcome(
        value,
        target=1 - ERROR_LEFT * (1 - max(base, 1 / classes)) if classes else ERROR_LEFT * base,
        picture="\n".join(textwrap.fill(row, 76) for row in picture),
        metric="accuracy" if classes else "RMSE",
        higher_is_better=bool(classes),
        baseline=base,
        outputs=outputs,
    )


def choice(run: Run, option: str, *allowed: str) -> str | None:
    if (typed := run.options[option]) not in (None, *allowed):
        raise Refusal(f"`--{option}` takes {' or '.join(allowed)}, not {typed[:40]!r}.")
    return typed


def read_data(run: Run) -> tuple[Sheet, str, list[str]]:
    """The table, the name of its target, and the names of its other columns."""
    file, name = run.options["data"], run.options["target"]
    if bool(run.options["predict"]) != bool(run.options["out"]):
        raise Refusal("`--predict` names new rows, and `--out` the file for them. Give both.")
    if not file:
        file = File(SHIPPED, (FOLDER / SHIPPED).read_text(encoding="utf-8"))
        name = name or SHIPPED_TARGET
    sheet = read_sheet(file, [name] if name else [])
    if not name:
        raise Refusal(f"Name the column to predict with `--target`: {listed(sheet.header)}.")
    ignored = [name, *filter(str.strip, (run.options["ignore"] or "").split(","))]
    places = [sheet.place(each) for each in ignored]
    others = [it.strip() for n, it in enumerate(sheet.header) if plain_name(it) and n not in places]
    return sheet, sheet.header[places[0]].strip(), others


def split(target: Target, rng: np.random.Generator) -> tuple[Array, Array, Array]:
    """The rows to train on, to choose the model on, and to judge it on."""
    rows = rng.permutation(np.flatnonzero(~np.isnan(target.values)))
    if len(rows) < FEWEST_ROWS:
        raise Refusal(f"Only {len(rows)} rows have a {target.name!r}. It takes {FEWEST_ROWS}.")
    judged, chosen = min(len(rows) // 5, MOST_SET_ASIDE), min(len(rows) // 6, MOST_SET_ASIDE)
    return rows[judged + chosen :], rows[judged : judged + chosen], rows[:judged]


def describe(sheet: Sheet, target: Target, inputs: Inputs, held_out: int) -> list[str]:
    kind = f"one of {listed(target.labels, 5)}" if target.labels else "a number"
    rows = [
        f"Predicting {target.name} ({kind}) from {listed(list(inputs.columns))}.",
        f"{len(sheet.rows):,} rows, of which {held_out:,} are held out.",
    ]
    if empty := int(np.isnan(target.values).sum()):
        rows[-1] += f" {empty:,} are left out, with no {target.name}."
    if inputs.left_out:
        rows.append(
            f"Not used, as their cells are all alike or seldom repeat: {listed(inputs.left_out)}."
        )
    return rows


def judge(
    predictor: Predictor, inputs: Array, truth: Array, base: float
) -> tuple[float, list[str]]:
    guesses, labels, name = (
        predictor.guesses(inputs),
        predictor.target.labels,
        predictor.fitted.name,
    )
    if not labels:
        miss = float(np.sqrt(np.mean((guesses - truth) ** 2)))
        return miss, [
            f"Your model, {name}: a typical miss (RMSE) of {miss:,.5g}",
            f"Baseline, always the mean: {base:,.5g}",
        ]
    right = float(np.mean(guesses == truth))
    rows = [
        f"Your model, {name}: {right:.1%} right",
        f"Baseline, always the commonest class: {base:.1%} right",
    ]
    if len(labels) == 2:
        rarer = int(np.mean(truth) <= 0.5)
        logits = predictor.fitted.outputs(inputs)[:, 0]
        chances = stable_sigmoid(logits if rarer else -logits)
        precision, recall = precision_and_recall(chances, truth == rarer)
        rows.append(f"For {labels[rarer]}: precision {precision:.0%}, recall {recall:.0%}")
    return right, rows


def written(guesses: Array, target: Target, sheet: Sheet, mark: str | None) -> list[str]:
    """As the file's own cells are written."""
    if target.labels:
        return [target.labels[guess] for guess in guesses.tolist()]
    mark = mark or ("," if sheet.delimiter == ";" else ".")
    return [f"{guess:.8g}".replace(".", mark) for guess in guesses.tolist()]
