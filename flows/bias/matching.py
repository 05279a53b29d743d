"""The stage that matches posts."""

from gnorms.bias.propensity import content_clusters, match_paper, match_robust
from gnorms.quality.matching import matching_rows
from gnorms.settings import BiasSettings
from gnorms.store.study import Study

from ..stage import Work
from ..tasks import map_tasks, step
from .outputs import budget_of, corpus_of, matching_of


def matching(work: Work[BiasSettings]) -> None:
    """Score how gendered each post is, and pair posts that are alike."""
    profiles, networks = ("robust", "paper"), budget_of(work.study.settings).networks
    map_tasks(
        work.study, match_posts, profiles, work.advance, lambda name: name == "paper" and networks
    )
    matchings = {name: matching_of(work.folder, name) for name in profiles}
    work.check("matching", matching_rows(corpus_of(work.folder), matchings))


@step
def match_posts(study: Study[BiasSettings], profile: str) -> None:
    corpus, budget = corpus_of(study.folder), budget_of(study.settings)
    if profile == "robust":
        matched = match_robust(corpus, content_clusters(corpus, budget.seed), budget)
    else:
        matched = match_paper(corpus, budget)
    matched.save(study.folder.stage("matching") / f"{profile}.safetensors")
