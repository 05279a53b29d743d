"""What is true of a simulated norms corpus, day by day."""

from dataclasses import dataclass, replace
from datetime import date

import numpy as np
from scipy import stats
from scipy.special import expit

FIRST_DAY, EVENT, LAST_DAY = date(2016, 5, 1), date(2017, 10, 17), date(2018, 4, 30)
WINDOW = (date(2017, 5, 1), LAST_DAY)
LENGTHS = (10, 25)
GENDERED_SHARE = 0.2


@dataclass(frozen=True)
class Truth:
    """A gendered word comes from the female list with chance sigmoid(lean ± gap)."""

    gap: float = 0.55
    lean: float = 0.0
    she_share: float = 0.24
    possessive_share: float = 0.1  # of posts, with the possessive that matches the pronoun
    replaced_share: float = 0.0  # of the gendered words, by new ones that mean the same
    topic_share: float = 0.0  # of posts, on a topic that is mostly about women
    account_share: float = 0.0  # of posts, by one account that writes of women and men alike
    story_share: float = 0.0  # of the posts about women, about one who has words of her own

    def towards(self, other: "Truth", share: float) -> "Truth":
        start, end = vars(self), vars(other)
        return Truth(**{name: start[name] + share * (end[name] - start[name]) for name in start})

    def best_auc(self) -> float:
        """Of a model that knows the lists, and counts female words less male ones."""
        margins = np.arange(-LENGTHS[1], LENGTHS[1] + 1)
        she, he = np.zeros((2, len(margins)))
        for length in range(LENGTHS[0], LENGTHS[1] + 1):
            for gendered in range(length):
                chance = stats.binom.pmf(gendered, length - 1, GENDERED_SHARE)
                female = np.arange(gendered + 1)
                for counts, lean in ((she, self.lean + self.gap), (he, self.lean - self.gap)):
                    counts[2 * female - gendered - margins[0]] += chance * stats.binom.pmf(
                        female, gendered, expit(lean)
                    )
        return float(she @ (np.cumsum(he) - he / 2) / (she.sum() * he.sum()))


@dataclass(frozen=True)
class Scenario:
    description: str
    before: Truth
    after: Truth
    steady_from: date | None = None  # change evenly from this day to the last, not at the event
    is_yearly: bool = False  # change on the event's date in every year, and back on 1 May

    def on(self, day: date) -> Truth:
        if self.is_yearly:
            return (
                self.before
                if (5, 1) <= (day.month, day.day) < (EVENT.month, EVENT.day)
                else self.after
            )
        if self.steady_from is None:
            return self.after if day >= EVENT else self.before
        gone = max((day - self.steady_from) / (LAST_DAY - self.steady_from), 0)
        return self.before.towards(self.after, gone)

    def at_strength(self, strength: float) -> "Scenario":
        """With both truths that share of the way from the usual one."""
        before, after = (Truth().towards(one, strength) for one in (self.before, self.after))
        return replace(self, before=before, after=after)


_USUAL = Truth()
SCENARIOS = {
    "null": Scenario("nothing changes", _USUAL, _USUAL),
    "effect": Scenario("norms weaken at the event", _USUAL, replace(_USUAL, gap=0.44)),
    "composition": Scenario("more posts are about women", _USUAL, replace(_USUAL, she_share=0.262)),
    "shift": Scenario(
        "everyone is described more as women were", _USUAL, replace(_USUAL, lean=0.1)
    ),
    "leak": Scenario("possessives grow more common", _USUAL, replace(_USUAL, possessive_share=0.4)),
    "drift": Scenario(
        "words are replaced steadily", _USUAL, replace(_USUAL, replaced_share=0.5), FIRST_DAY
    ),
    "trend": Scenario(
        "norms weaken all through the event year", _USUAL, replace(_USUAL, gap=0.33), WINDOW[0]
    ),
    "topic": Scenario(
        "a topic about women triples", Truth(topic_share=0.05), Truth(topic_share=0.15)
    ),
    "swap": Scenario(
        "other words become the gendered ones", _USUAL, replace(_USUAL, replaced_share=0.3)
    ),
    "account": Scenario("one busy account appears", _USUAL, Truth(account_share=0.17)),
    "story": Scenario("one woman leaves the news", Truth(story_share=0.2), _USUAL),
    "season": Scenario("norms weaken every winter", _USUAL, Truth(gap=0.49), is_yearly=True),
}
