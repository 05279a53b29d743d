"""The stages that match posts and train the models of replies."""

from gnorms.bias.propensity import content_clusters, match_paper, match_robust
from gnorms.bias.variants import Variant, fit_variant, planned
from gnorms.models.vocabulary import Vocabulary
from gnorms.quality.bias import profile_classifiers, profile_matching
from gnorms.settings import BiasSettings
from gnorms.store.study import Study
from gnorms.text.substitutions import Substitutions

from ..spreading import spread
from ..stage import Work, stage, step
from .outputs import budget_of, corpus_of, matching_of, shelf_of


@stage
def matching(work: Work[BiasSettings]) -> None:
    """Score how gendered each post is, and pair posts that are alike."""
    study, folder = work.run.study, work.run.folder
    profiles = ("robust", "paper")
    spread(
        study,
        match_posts,
        profiles,
        work.advance,
        trains=lambda name: name == "paper" and budget_of(study.settings).networks,
    )
    work.check(
        profile_matching(corpus_of(folder), {name: matching_of(folder, name) for name in profiles})
    )


@step
def match_posts(study: Study[BiasSettings], profile: str) -> None:
    corpus, budget = corpus_of(study.folder), budget_of(study.settings)
    if profile == "robust":
        matched = match_robust(corpus, content_clusters(corpus, budget.seed), budget)
    else:
        matched = match_paper(corpus, budget)
    matched.save(study.folder.stage("matching") / f"{profile}.safetensors")


@stage
def classifiers(work: Work[BiasSettings]) -> None:
    """Train each variant to guess the addressee's gender from a reply."""
    folder, budget = work.run.folder, budget_of(work.run.study.settings)
    shelf, variants = shelf_of(folder), planned(budget)
    Vocabulary.load(folder.stage("sample")).save(shelf.folder)
    Substitutions.load(folder.stage("sample")).save(shelf.folder)
    for demoted in (False, True):
        due = [variant for variant in variants if bool(variant.demotes) == demoted]
        spread(
            work.run.study, fit, due, trains=lambda one: budget.networks and one.profile == "paper"
        )
        work.advance(0.5 + demoted / 2)
    work.check(profile_classifiers(shelf))


@step
def fit(study: Study[BiasSettings], variant: Variant) -> None:
    folder, budget = study.folder, budget_of(study.settings)
    shelf, matched = shelf_of(folder), matching_of(folder, variant.profile)
    start = shelf.get(variant.demotes) if variant.demotes else []
    shelf.put(variant, fit_variant(variant, corpus_of(folder), matched, budget, *start))
