"""The stage that trains the classifiers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from gnorms.models.networks import PAPER_DESIGNS, Design
from gnorms.models.vocabulary import Vocabulary
from gnorms.norms import recipes
from gnorms.norms.classifiers import Classifier, Trial, blend, fit_classifier, select, validate
from gnorms.norms.examples import FOLDS, Examples
from gnorms.norms.recipes import Recipe
from gnorms.norms.shelf import Catalogue, Shelf
from gnorms.norms.vectors import WordVectors
from gnorms.quality.norms import profile_classifiers
from gnorms.settings import NormsSettings
from gnorms.store.study import Study, StudyFolder
from gnorms.text.lexicon import Lexicon
from gnorms.text.pack import Pack, find_pack
from gnorms.warehouse import connection

from ..spreading import spread
from ..stage import Work, stage, step
from .vectors import vector_profiles


@stage
def classifiers(work: Work[NormsSettings]) -> None:
    """Train every family, and select on validation data."""
    folder, settings = work.run.folder, work.run.study.settings
    shelf = _stock_shelf(folder, settings)
    _write_examples(folder, settings, shelf)
    width = connection.query(folder, "longest_text")[0][0].as_py()

    def fit_all(planned: Sequence[Recipe]) -> list[Trial]:
        jobs = [
            Job(recipe, width, fold)
            for recipe in planned
            for fold in (range(FOLDS) if _by_fold(recipe) else [None])
        ]
        spread(work.run.study, fit, jobs, work.advance, trains=lambda job: bool(job.recipe.design))
        for recipe in filter(_by_fold, planned):
            folds = [shelf.get(recipe, f".fold{n}").folds[n] for n in range(FOLDS)]
            shelf.remove(recipe)
            shelf.put(Classifier(recipe, folds))
        return spread(work.run.study, judge, planned)

    searched, designs = _search(fit_all) if settings.effort == "full" else ([], PAPER_DESIGNS)
    planned = [
        r
        for r in recipes.recipes(settings.effort, designs)
        if _examples_path(shelf.folder, r).exists()
    ]
    trials = [trial for trial in searched if trial.recipe in planned]
    trials += fit_all([r for r in planned if r not in {trial.recipe for trial in trials}])
    trials += [_blend(shelf, trials, profile) for profile in vector_profiles(settings)]
    # Robust models are kept even when untrained, since a verdict is always due.
    kept = [trial for trial in trials if trial.auc is not None or trial.recipe.profile != "paper"]
    for trial in {*searched, *trials} - {*kept}:
        shelf.remove(trial.recipe)
    shelf.put_catalogue(
        Catalogue(kept, select(kept, recipes.paper_family(settings.effort)), searched)
    )
    examples = Examples.load(_examples_path(shelf.folder, planned[0]))
    weeks = len(connection.read_model(folder, "norms_days")) / 7
    pack = Pack.read(find_pack(settings.language, folder))
    content = shelf.vocabulary.is_content_word(pack.function_words)
    shelf.put_topics(examples.fit_topics(content, weeks, settings.seed))
    work.check(profile_classifiers(shelf, examples))


@dataclass(frozen=True)
class Job:
    recipe: Recipe
    width: int
    fold: int | None


def _by_fold(recipe: Recipe) -> bool:
    """A linear model's folds share their counts and their penalty, so they stay together."""
    return bool(recipe.design) and recipe.profile != "paper"


@step
def fit(study: Study[NormsSettings], job: Job) -> None:
    shelf, recipe = shelf_of(study.folder), job.recipe
    examples = Examples.load(_examples_path(shelf.folder, recipe))
    table = shelf.vectors(recipe.profile) if recipe.design else None
    classifier = fit_classifier(recipe, examples, table, job.width, study.settings.seed, job.fold)
    shelf.put(classifier, "" if job.fold is None else f".fold{job.fold}")


@step
def judge(study: Study[NormsSettings], recipe: Recipe) -> Trial:
    shelf = shelf_of(study.folder)
    return validate(shelf.get(recipe), Examples.load(_examples_path(shelf.folder, recipe)))


def _search(
    fit_all: Callable[[Sequence[Recipe]], list[Trial]],
) -> tuple[list[Trial], dict[str, Design]]:
    def best(trials: list[Trial]) -> dict[str, Design]:
        return recipes.best_designs([(t.recipe, t.auc) for t in trials if t.auc is not None])

    trials = fit_all(recipes.first_search_round())
    trials += fit_all(recipes.second_search_round(best(trials)))
    return trials, best(trials)


def _blend(shelf: Shelf, trials: Sequence[Trial], profile: str) -> Trial:
    fitted = {
        t.recipe.family: t.recipe for t in trials if t.recipe.profile == profile and t.recipe.masked
    }
    blended = blend([shelf.get(fitted[family]) for family in recipes.BLEND_PARTS])
    shelf.put(blended)
    return validate(blended, Examples.load(_examples_path(shelf.folder, blended.recipe)))


def shelf_of(folder: StudyFolder) -> Shelf:
    return Shelf(folder.stage("classifiers") / "shelf")


def _stock_shelf(folder: StudyFolder, settings: NormsSettings) -> Shelf:
    """Start a shelf with all that its models need to read a new text."""
    shelf, lexicon = shelf_of(folder), Lexicon.load(folder.stage("sample"))
    trained = {p: WordVectors.load(folder.stage("vectors") / p) for p in vector_profiles(settings)}
    words = connection.query(folder, "sample_words")["word"].to_pylist()
    shelf.put_vocabulary(
        Vocabulary.of([*words, *(w for one in trained.values() for w in one.words)])
    )
    lexicon.save(shelf.folder)
    for profile, learnt in trained.items():
        shelf.put_vectors(profile, learnt.for_vocabulary(shelf.vocabulary, lexicon.replacements()))
    return shelf


def _write_examples(folder: StudyFolder, settings: NormsSettings, shelf: Shelf) -> None:
    for series in ("gender", "placebo"):
        sample = connection.query(folder, "training_sample", series, settings.max_training_posts)
        for column in ("masked", "blanked") if len(sample) else ():
            path = shelf.folder.parent / f"{series}-{column}.safetensors"
            Examples.of(shelf.vocabulary.encode(sample[column].combine_chunks()), sample).save(path)


def _examples_path(shelf_folder: Path, recipe: Recipe) -> Path:
    return shelf_folder.parent / f"{recipe.series}-{recipe.column}.safetensors"
