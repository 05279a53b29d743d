"""AUC, thresholds and calibration, on validation data."""

from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_curve

_MIN_SLOPE = 0.01


def has_both_classes(labels: np.ndarray) -> bool:
    return 0 < labels.sum() < len(labels)


def auc(labels: np.ndarray, scores: np.ndarray) -> float:
    false_rate, true_rate, _ = roc_curve(labels, scores, drop_intermediate=False)
    return float(np.trapezoid(true_rate, false_rate))


@dataclass(frozen=True)
class Thresholds:
    """A score at or above a threshold predicts class 1."""

    accuracy: float = 0.5
    balanced: float = 0.5
    accuracy_reached: float | None = None


def fit_thresholds(labels: np.ndarray, scores: np.ndarray) -> Thresholds:
    false_rate, true_rate, cuts = roc_curve(labels, scores, drop_intermediate=False)
    # Midway to the next score, so that rounding cannot move a post across.
    cuts = np.concatenate([[np.nextafter(1.0, 2.0)], (cuts[1:-1] + cuts[2:]) / 2, [0.0]])
    share = labels.mean()
    accuracy = share * true_rate + (1 - share) * (1 - false_rate)
    balanced = cuts[np.argmax(true_rate - false_rate)]
    return Thresholds(float(cuts[accuracy.argmax()]), float(balanced), float(accuracy.max()))


def fit_platt(labels: np.ndarray, logits: np.ndarray) -> tuple[float, float]:
    """Slope and intercept that calibrate logits, without ever reversing their order."""
    spread = float(logits.std()) or 1.0
    standardised = (logits[:, None] - logits.mean()) / spread
    fitted = LogisticRegression().fit(standardised, labels)
    slope = max(float(fitted.coef_[0, 0]), _MIN_SLOPE) / spread
    return slope, float(fitted.intercept_[0] - slope * logits.mean())
