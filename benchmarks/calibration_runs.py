"""One run of each kind in the calibration benchmark. Each returns what both profiles concluded."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import signal
from scipy.special import expit

import gnorms
from gnorms import sql
from gnorms.flows.norms.validation import scored_sample
from gnorms.models.family import Context
from gnorms.models.sequences import Sequences
from gnorms.models.topics import fit_topics, topic_count
from gnorms.models.vocabulary import Vocabulary
from gnorms.norms.analysis import analyse_robust, verdict_for
from gnorms.norms.examples import Examples
from gnorms.norms.model_specs import adherence_spec, spec_of
from gnorms.norms.refitting import measures_of, refit_and_score
from gnorms.norms.selection import as_it_scores, try_on_validation
from gnorms.norms.window import Window
from gnorms.simulate.posts import Corpus, simulate_posts
from gnorms.simulate.scenarios import EVENT, FIRST_DAY, LAST_DAY, SCENARIOS, WINDOW
from gnorms.simulate.words import Words
from gnorms.store.study import StudyFolder
from gnorms.text.lexicon import Lexicon
from gnorms.text.masks import build_masks
from gnorms.text.pack import BUILT_IN, Pack
from gnorms.warehouse import connection

DATES = Window(EVENT, *WINDOW, True, FIRST_DAY, LAST_DAY)
POSTS_PER_DAY = {"daily": 60, "weekly": 12}


def null_scores(period: str, autocorrelation: float, seed: int) -> dict:
    """Scores whose true separation wanders from day to day, with no change at the event."""
    rng = np.random.default_rng([seed, POSTS_PER_DAY[period], round(100 * autocorrelation)])
    days = pd.date_range(FIRST_DAY, LAST_DAY)

    def wander(persistence: float) -> np.ndarray:
        shocks = rng.normal(size=len(days) + 200) * np.sqrt(1 - persistence**2)
        return signal.lfilter([1], [1, -persistence], shocks)[200:]

    # A tenth of the days are lost, in runs, and volume swings by a factor of two.
    present = wander(0.6) > -1.28
    volume = rng.poisson(POSTS_PER_DAY[period] * np.exp(0.6 * wander(0.8)) * present)
    gap = np.repeat(1 + 0.4 * wander(autocorrelation), volume)
    label = (rng.random(len(gap)) < 0.24).astype(int)
    score = expit((label - 0.5) * gap + rng.normal(size=len(gap)) - 1)
    table = pd.DataFrame({"time": days.repeat(volume), "label": label, "score": score})
    found = gnorms.event_effects(table, EVENT, WINDOW, only=["robust.separation", "paper.baseline"])
    step = found["robust.separation"]
    return {
        "verdict": found.verdict,
        "step": step.estimate,
        "step_p": step.p,
        "periods": step.n,
        "paper": found["paper.baseline"].estimate,
        "paper_p": found["paper.baseline"].p,
    }


def trained(scenario: str, seed: int) -> dict:
    """A simulated corpus of 500 posts a day, through the models of quick effort."""
    # Each scenario has seeds of its own, so that the rows of the table are independent.
    corpus = Corpus(SCENARIOS[scenario], seed=1000 * seed + list(SCENARIOS).index(scenario))
    texts, examples, vocabulary = _sample(
        pa.concat_tables(t for _, t in simulate_posts(corpus)), seed
    )
    content = vocabulary.is_content_word(Pack.read(BUILT_IN / "en").function_words)
    topics = fit_topics(examples.texts, content, topic_count(examples.labels, 104), seed=0)
    before = _only(examples, texts["before_event"].to_numpy())
    adherence = before.fit(adherence_spec(1), Context(vocabulary))
    scores = {
        "separation": refit_and_score(examples, vocabulary),
        "adherence": expit(adherence.held_out_logits(examples.texts, examples.fold)),
    }
    analysis = analyse_robust(
        measures_of(texts.assign(topic=topics.assign(examples.texts)), scores), DATES
    )
    step = analysis.estimates["robust.separation"]
    return {
        "verdict": analysis.verdict.name,
        "adherence": analysis.adherence.name,
        "step": step.estimate,
        "step_p": step.p,
        "estimates": {name: [one.estimate, one.p] for name, one in analysis.estimates.items()},
        **_paper(texts, examples, vocabulary, DATES),
    }


def shuffled(study: str, seed: int) -> dict:
    """A finished study's posts, with the pronouns dealt at random and the models refitted."""
    texts, examples, vocabulary, layout = _study(study)
    examples = replace(examples, labels=np.random.default_rng(seed).permutation(examples.labels))
    texts, kept = texts.assign(label=examples.labels), texts["evaluated"].to_numpy()
    cells = measures_of(texts[kept], {"separation": refit_and_score(examples, vocabulary)[kept]})
    verdict, estimates = verdict_for(cells, layout)
    step = estimates["robust.separation"]
    return {
        "verdict": verdict.name,
        "step": step.estimate,
        "step_p": step.p,
        **_paper(texts, examples, vocabulary, layout.window),
    }


def false_dates(study: str) -> list[dict]:
    """The study's own false dates, beside the paper's baseline at each."""
    folder, (*_, layout) = StudyFolder.at(study), _study(study)
    window = layout.window
    scored = connection.read_model(folder, "paper_predictions").rename(columns={"day": "time"})
    scored["score"] = scored["predicted"]
    rows = []
    for row in (
        pd.read_csv(folder.out / "tables" / "false_dates.csv").query("not is_event").itertuples()
    ):
        dates = (window.first_day, window.last_day)
        paper = gnorms.event_effects(scored, row.day, dates, only="paper.baseline")[
            "paper.baseline"
        ]
        rows.append(
            {
                "verdict": row.verdict,
                "step": row.estimate,
                "step_p": row.p,
                "paper": paper.estimate,
                "paper_p": paper.p,
            }
        )
    return rows


def _only(examples: Examples, chosen: np.ndarray) -> Examples:
    texts = examples.texts.take(np.flatnonzero(chosen))
    columns = (examples.labels, examples.fold, examples.validation_slice)
    return Examples(texts.ids, texts.offsets, *(column[chosen] for column in columns))


def _as_table(window: Window) -> pa.Table:
    # DuckDB takes only a 32-bit integer from a date.
    years = np.int32(window.years_earlier)
    row = vars(window) | {"event": 1, "event_day": window.event, "years_earlier": years}
    return pa.Table.from_pylist([row])


def _paper(texts: pd.DataFrame, examples: Examples, vocabulary: Vocabulary, window: Window) -> dict:
    with sql.connect() as database:
        database.register("dates", _as_table(window))
        database.register("texts", texts[["day", "draw"]].assign(row=range(len(texts))))
        query = f"""select {sql.macro("paper_split")}
            from (select day::date as day, draw, row from texts) cross join dates order by row"""
        split = database.sql(query).df().iloc[:, 0].where(texts["side"] != "group").to_numpy()
    learnt, spec = np.isin(split, ["train", "validation"]), spec_of("paper", "naive_bayes")
    dealt = replace(examples, fold=learnt * 1, validation_slice=(split != "validation") * 1)
    fitted = _only(dealt, learnt).fit(spec, Context(vocabulary))
    table = texts.rename(columns={"day": "time"})[["time", "label"]]
    table["score"] = expit(as_it_scores(spec, fitted).fold_logits(examples.texts, 0))
    table = table[np.isin(split, ["test", "evaluation"]) & texts["evaluated"]]
    threshold = try_on_validation(spec, fitted, _only(dealt, learnt)).thresholds.accuracy
    found = gnorms.event_effects(
        table, window.event, (window.first_day, window.last_day), threshold, "paper.baseline"
    )
    if not found.estimates:
        return {"paper": 0.0, "paper_p": 1.0}
    return {"paper": found["paper.baseline"].estimate, "paper_p": found["paper.baseline"].p}


@cache
def _masked_words() -> tuple[Vocabulary, Vocabulary, np.ndarray]:
    """Simulated posts are already tokens, so masking each word once masks them all."""
    pack = Pack.read(BUILT_IN / "en")
    written = Vocabulary.of(Words("en").spellings.to_pylist())
    masked = (
        Lexicon.of_robust(pack, build_masks(pack))
        .apply(written.words[2:])["masked"]
        .combine_chunks()
    )
    vocabulary = Vocabulary.of(masked.to_pylist())
    return written, vocabulary, np.concatenate([[0, 1], vocabulary.ids(masked)]).astype(np.int32)


def _sample(posts: pa.Table, seed: int) -> tuple[pd.DataFrame, Examples, Vocabulary]:
    written, vocabulary, to_masked = _masked_words()
    words = written.encode(posts["text"].combine_chunks())
    label = np.logical_or.reduceat(words.ids == written.words.index("she"), words.offsets[:-1])
    draw = np.random.default_rng(seed).random(len(posts))
    given = pa.table(
        {
            "day": posts["time"].cast(pa.date32()),
            "label": label.astype(np.int32),
            "draw": draw,
            "row": np.arange(len(posts)),
        }
    )
    with sql.connect() as database:
        database.register("given", given)
        database.register("dates", _as_table(DATES))
        texts = database.sql(
            f"""select day, label, draw, day_offset, has_twin, 1 as weight, true as evaluated,
                false as is_control, {sql.macro("side")} as side,
                {sql.macro("fold", "day")} as fold, day < event_day as before_event,
                {sql.macro("validation_slice", "draw")} as validation_slice
            from given join ({sql.macro("event_days", "dates")}) using (day) cross join dates
            order by row"""
        ).to_arrow_table()
    examples = Examples.of(Sequences(to_masked[words.ids], words.offsets), texts)
    return texts.to_pandas(date_as_object=False), examples, vocabulary


@cache
def _study(study: str) -> tuple:
    folder = StudyFolder.at(study)
    with folder.locked(wait=True):
        return scored_sample(folder)
