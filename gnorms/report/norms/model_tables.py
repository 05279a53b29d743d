"""The paper's tables of model quality and of the search."""

import pandas as pd

from gnorms.errors import UnsupportedError
from gnorms.norms.model_specs import TITLES, first_search_round
from gnorms.norms.selection import Trial
from gnorms.report.norms.plots import NO_PAPER_MODEL
from gnorms.report.norms.report_data import ReportData
from gnorms.report.table import Content


def test_set_quality(report: ReportData) -> Content:
    models = report.models().query("profile == 'paper'").dropna(subset="auc")
    if models.empty:
        raise UnsupportedError(NO_PAPER_MODEL)
    models = models.assign(order=models["family"].map(list(TITLES).index))
    models = models.sort_values(["series", "masked", "order"]).drop(columns="order")
    text = (
        models["masked"]
        .map({True: "masked", False: "unmasked"})
        .where(models["series"] == "gender", "placebo")
    )
    columns = {
        "auc": "AUC",
        "accuracy": "Accuracy",
        "sensitivity": "Sensitivity",
        "specificity": "Specificity",
        "balanced_accuracy": "Balanced: accuracy",
        "balanced_sensitivity": "Balanced: sensitivity",
        "balanced_specificity": "Balanced: specificity",
    }
    shown = models[list(columns)].rename(columns=columns)
    shown.insert(0, "Model", models["family"].map(TITLES) + ", " + text)
    note = (
        "Sensitivity is accuracy on she, and specificity on he. The first threshold maximises "
        "accuracy on validation data. The balanced one maximises it with both classes weighted "
        "equally."
    )
    return Content(models.drop(columns="selected"), note, shown)


def validation_summary(report: ReportData) -> Content:
    trials = [t for t in report.catalogue.trials if t.spec.profile == "paper" and t.spec.masked]
    if not trials:
        raise UnsupportedError(NO_PAPER_MODEL)
    return _trials(trials, "Masked models on the validation set.")


def search_round(report: ReportData, first: bool) -> Content:
    if report.settings.effort != "full":
        raise UnsupportedError('The search runs only with effort = "full".')
    search = [trial for trial in report.catalogue.search if trial.auc is not None]
    if not search:
        raise UnsupportedError(NO_PAPER_MODEL)
    trials = [trial for trial in search if (trial.spec in first_search_round()) == first]
    note = "Masked models on the validation set."
    return _trials(
        trials, note if first else f"{note} Each varies its family's best design in Table A5."
    )


def _trials(trials: list[Trial], note: str) -> Content:
    rows = []
    for trial in trials:
        row = {
            "Model": TITLES[trial.spec.family],
            "AUC": trial.auc,
            "Accuracy": trial.thresholds.accuracy_reached,
        }
        if design := trial.spec.design:
            row |= {
                "Imbalance": design.imbalance.replace("_", " "),
                "Vectors": "retrained" if design.retrain_vectors else "frozen",
            }
            if design.units:
                row |= {"Units": str(design.units), "Dropout": str(design.dropout)}
        rows.append(row)
    return Content(pd.DataFrame(rows), note)
