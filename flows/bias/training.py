"""The stages that match posts and train the models of replies."""

from prefect import unmapped

from gnorms.bias.fitting import Budget
from gnorms.bias.propensity import content_clusters, match_paper, match_robust
from gnorms.bias.variants import Variant, fit_variant, planned
from gnorms.models.vocabulary import Vocabulary
from gnorms.quality.bias import profile_classifiers, profile_matching
from gnorms.settings import BiasSettings
from gnorms.store.study import StudyFolder
from gnorms.text.substitutions import Substitutions

from ..stage import Work, stage, step
from .outputs import budget_of, corpus_of, matching_of, shelf_of


@stage
def matching(work: Work[BiasSettings]) -> None:
    """Score how gendered each post is, and pair posts that are alike."""
    corpus, budget = corpus_of(work.run.folder), budget_of(work.run.study.settings)
    matchings = {"robust": match_robust(corpus, content_clusters(corpus, budget.seed), budget)}
    work.advance(0.3)
    matchings["paper"] = match_paper(corpus, budget)
    for profile, matched in matchings.items():
        matched.save(work.output / f"{profile}.safetensors")
    work.check(profile_matching(corpus, matchings))


@stage
def classifiers(work: Work[BiasSettings]) -> None:
    """Train each variant to guess the addressee's gender from a reply."""
    folder, budget = work.run.folder, budget_of(work.run.study.settings)
    shelf, variants = shelf_of(folder), planned(budget)
    Vocabulary.load(folder.stage("sample")).save(shelf.folder)
    Substitutions.load(folder.stage("sample")).save(shelf.folder)
    for demoted in (False, True):
        due = [variant for variant in variants if bool(variant.demotes) == demoted]
        for future in fit.map(due, unmapped(folder), unmapped(budget)) if due else ():
            future.result()
        work.advance(0.5 + demoted / 2)
    work.check(profile_classifiers(shelf))


@step
def fit(variant: Variant, folder: StudyFolder, budget: Budget) -> None:
    shelf, matched = shelf_of(folder), matching_of(folder, variant.profile)
    start = shelf.get(variant.demotes) if variant.demotes else []
    shelf.put(variant, fit_variant(variant, corpus_of(folder), matched, budget, *start))
