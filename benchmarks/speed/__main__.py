"""Each heavy step beside its peer, in one run, on the same input and cores.

    python -m benchmarks.speed STUDY [STEP...]

STUDY is a finished norms study of English posts, at standard effort.
"""

import logging
import sys

from benchmarks.speed import estimates, networks, text
from gnorms.store.study import StudyFolder

STEPS = (
    text.reading,
    text.tokenising,
    text.vectors,
    networks.lstm_training,
    networks.lstm_scoring,
    networks.demotion,
    estimates.regressions,
    estimates.matching,
)


def main() -> None:
    logging.disable(logging.INFO)  # pyfixest turns on every library's chatter
    folder, steps = StudyFolder.at(sys.argv[1]), {step.__name__: step for step in STEPS}
    print(
        "| Step | Peer | gnorms, s | Peer, s | Ratio | Quality |"
        "\n| --- | --- | --: | --: | --: | --- |"
    )
    for name in sys.argv[2:] or steps:
        for step, peer, ours, theirs, quality in steps[name](folder):
            print(
                f"| {step} | {peer} | {ours:.2f} | {theirs:.2f} | {theirs / ours:.1f}× | "
                f"{quality} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
