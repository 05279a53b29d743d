"""The kinds of study. Each is imported only when it is asked for, since that loads torch."""

from .definition import StudyDefinition


def definition_of(kind: str) -> StudyDefinition:
    if kind == "norms":
        from .norms.graph import NORMS

        return NORMS
    from .bias.graph import BIAS

    return BIAS
