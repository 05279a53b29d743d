"""One run of each kind in the calibration benchmark. Each returns what both profiles concluded."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import signal
from scipy.special import expit

import gnorms
from benchmarks.yardstick import finished_study
from gnorms import sql
from gnorms.models.family import Context
from gnorms.models.topics import fit_topics, topic_count
from gnorms.models.vocabulary import Vocabulary
from gnorms.norms.comparison import choose_layout
from gnorms.norms.examples import Examples
from gnorms.norms.model_specs import adherence_spec, spec_of
from gnorms.norms.robust import Estimator
from gnorms.norms.scored_texts import ScoredTexts
from gnorms.norms.selection import as_it_scores, try_on_validation
from gnorms.norms.validation import examples_of, refit_and_score
from gnorms.norms.verdict import Verdict, decide, decide_adherence
from gnorms.norms.window import Window
from gnorms.norms.yardstick import Question
from gnorms.simulate.posts import Corpus, simulate_posts
from gnorms.simulate.scenarios import EVENT, FIRST_DAY, LAST_DAY, SCENARIOS, WINDOW
from gnorms.simulate.words import Words
from gnorms.text.lexicon import Lexicon
from gnorms.text.masks import build_masks
from gnorms.text.pack import BUILT_IN, Pack

POSTS_PER_DAY = {"full": 60, "thin": 12}


def null_scores(size: str, autocorrelation: float, seed: int) -> dict:
    """Scores whose true separation wanders from day to day, with no change at the event."""
    rng = np.random.default_rng([seed, POSTS_PER_DAY[size], round(100 * autocorrelation)])
    days = pd.date_range(FIRST_DAY, LAST_DAY)

    def wander(persistence: float) -> np.ndarray:
        shocks = rng.normal(size=len(days) + 200) * np.sqrt(1 - persistence**2)
        return signal.lfilter([1], [1, -persistence], shocks)[200:]

    # A tenth of the days are lost, in runs, and volume swings by a factor of two.
    present = wander(0.6) > -1.28
    volume = rng.poisson(POSTS_PER_DAY[size] * np.exp(0.6 * wander(0.8)) * present)
    gap = np.repeat(1 + 0.4 * wander(autocorrelation), volume)
    label = (rng.random(len(gap)) < 0.24).astype(int)
    score = expit((label - 0.5) * gap + rng.normal(size=len(gap)) - 1)
    table = pd.DataFrame({"time": days.repeat(volume), "label": label, "score": score})
    paper = gnorms.event_effects(table, EVENT, WINDOW, only="paper.baseline")["paper.baseline"]
    day = pa.array(table["time"]).cast(pa.date32())
    with ScoredTexts(pa.table({"day": day, "label": label, "score": score})) as scored:
        found = Question().verdict(scored, scored.place(EVENT, *WINDOW))
    return _conclusions(*found) | {"paper": paper.estimate, "paper_p": paper.p}


def trained(scenario: str, seed: int, strength: float = 1, posts_per_day: int = 500) -> dict:
    """A simulated corpus, through the verdict's model and its guards."""
    # Each scenario has seeds of its own, so that the rows of the table are independent.
    own_seed = 1000 * seed + 100 * (strength != 1) + list(SCENARIOS).index(scenario)
    corpus = Corpus(SCENARIOS[scenario].at_strength(strength), posts_per_day, seed=own_seed)
    texts = _sample(pa.concat_tables(table for _, table in simulate_posts(corpus)), seed)
    examples, vocabulary = examples_of(texts)
    content = vocabulary.is_content_word(Pack.read(BUILT_IN / "en").function_words)
    topics = fit_topics(examples.texts, content, topic_count(examples.labels, 104), seed=0)
    before = _only(examples, texts["day"].to_numpy() < np.datetime64(EVENT))
    adherence = before.fit(adherence_spec(1), Context(vocabulary))
    texts = texts.append_column("topic", [topics.assign(examples.texts)])
    with ScoredTexts(
        texts.append_column("score", [refit_and_score(examples, vocabulary)])
    ) as scored:
        window = scored.place(EVENT, *WINDOW)
        measured = scored.with_guards(scored.measure(daily=False))
        scores = expit(adherence.held_out_logits(examples.texts, examples.fold))
        rows = scored.measure(scores=scores, daily=False).rows.query("measure == 'separation'")
    measured = measured.with_rows(rows.assign(measure="adherence"))
    tests = Estimator(measured, choose_layout(measured, window))
    found = _conclusions(decide(tests), tests) | {"adherence": decide_adherence(tests).name}
    return found | _paper(texts, examples, vocabulary, window)


def shuffled(study: str, seed: int) -> dict:
    """A finished study's texts, with the pronouns dealt at random and the models refitted."""
    texts, question = _study(study)
    labels = np.random.default_rng(seed).permutation(texts["label"].to_numpy())
    texts = texts.drop_columns("label").append_column("label", [labels])
    examples, vocabulary = examples_of(texts)
    with ScoredTexts(texts) as scored:
        window = question.place(scored, question.events[0])
        found = question.verdict(scored, window, scores=refit_and_score(examples, vocabulary))
    return _conclusions(*found) | _paper(texts, examples, vocabulary, window)


def _conclusions(verdict: Verdict, tests: Estimator) -> dict:
    step = tests.get("robust.separation")
    return {
        "verdict": verdict.name,
        "step": step.estimate,
        "step_p": step.p,
        "comparison_weight": tests.layout.comparison_weight,
    }


def _only(examples: Examples, chosen: np.ndarray) -> Examples:
    texts = examples.texts.take(np.flatnonzero(chosen))
    columns = (examples.labels, examples.fold, examples.validation_slice)
    return Examples(texts.ids, texts.offsets, *(column[chosen] for column in columns))


def _as_table(window: Window) -> pa.Table:
    # DuckDB takes only a 32-bit integer from a date.
    years = np.int32(window.years_earlier)
    row = vars(window) | {"event": 1, "event_day": window.event, "years_earlier": years}
    return pa.Table.from_pylist([row])


def _paper(texts: pa.Table, examples: Examples, vocabulary: Vocabulary, window: Window) -> dict:
    with sql.connect() as database:
        database.register("dates", _as_table(window))
        database.register("texts", texts.append_column("row", pa.arange(0, len(texts))))
        query = f"""select case when days.day is not null then {sql.macro("paper_split")} end
            from texts
            left join ({sql.macro("event_days", "dates")}) as days using (day)
            cross join dates
            order by row"""
        split = database.sql(query).df().iloc[:, 0].fillna("").to_numpy(str)
    learnt, spec = np.isin(split, ["train", "validation"]), spec_of("paper", "naive_bayes")
    dealt = replace(examples, fold=learnt * 1, validation_slice=(split != "validation") * 1)
    fitted = _only(dealt, learnt).fit(spec, Context(vocabulary))
    table = pd.DataFrame({"time": texts["day"].to_numpy(), "label": examples.labels})
    table["score"] = expit(as_it_scores(spec, fitted).fold_logits(examples.texts, 0))
    table = table[np.isin(split, ["test", "evaluation"])]
    threshold = try_on_validation(spec, fitted, _only(dealt, learnt)).thresholds.accuracy
    found = gnorms.event_effects(
        table, window.event, (window.first_day, window.last_day), threshold, "paper.baseline"
    )
    if not found.estimates:
        return {"paper": 0.0, "paper_p": 1.0}
    return {"paper": found["paper.baseline"].estimate, "paper_p": found["paper.baseline"].p}


@cache
def _masked_words() -> tuple[Vocabulary, pa.Array]:
    """Simulated posts are already tokens, so masking each word once masks them all."""
    pack = Pack.read(BUILT_IN / "en")
    written = Vocabulary.of(Words("en").spellings.to_pylist())
    masked = Lexicon.of_robust(pack, build_masks(pack)).apply(written.words)["masked"]
    return written, masked.combine_chunks()


def _sample(posts: pa.Table, seed: int) -> pa.Table:
    written, masks = _masked_words()
    words = written.encode(posts["text"].combine_chunks())
    label = np.logical_or.reduceat(words.ids == written.words.index("she"), words.offsets[:-1])
    tokens = pa.LargeListArray.from_arrays(words.offsets, masks.take(words.ids))
    given = {
        "day": posts["time"].cast(pa.date32()),
        "label": label.astype(np.int32),
        "author": pd.factorize(posts["author"].to_pandas())[0],
        "masked": pc.binary_join(tokens, " "),
        "draw": np.random.default_rng(seed).random(len(posts)),
    }
    with sql.connect() as database:
        database.register("given", pa.table(given))
        fold, slice = sql.macro("fold", "day"), sql.macro("validation_slice", "draw")
        query = f"select *, {fold} as fold, {slice} as validation_slice from given order by draw"
        return database.sql(query).to_arrow_table()


@cache
def _study(study: str) -> tuple[pa.Table, Question]:
    return finished_study(Path(study))
