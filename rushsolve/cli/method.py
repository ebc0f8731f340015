"""The options that say how to search."""

from rushsolve.cli import options as o
from rushsolve.cli.groups import OptionGroup
from rushsolve.custom.scorer_file import names_a_file
from rushsolve.engine.presets import ALGORITHMS
from rushsolve.engine.run import AnyHeuristic, AnyScorer
from rushsolve.engine.settings import SearchSettings, make_settings
from rushsolve.errors import RushsolveError

ALGORITHM_HELP = (
    "Choose the search. The default, auto, is the fastest way to a solution that is "
    "proved shortest."
)
HEURISTIC_HELP = (
    "Give astar, greedy, idastar or beam this heuristic. If you choose no search, astar is used. "
    "It is a term such as manhattan, a sum of terms, or FILE.py:FUNCTION."
)
BEAM_WIDTH = o.option(
    "--beam-width N", "Let beam search keep N states at each depth. Default: 1000.", min=1
)
SEED = o.option("--seed N", "Make a random walk repeatable: the same seed gives the same walk.")


class Method(OptionGroup):
    topic = o.SEARCHING
    algorithm: str | None = o.option("--algorithm -a", ALGORITHM_HELP, among=ALGORITHMS)
    scorer: str | None = o.option("--scorer -s SCORER", o.SCORER_HELP)
    heuristic: str | None = o.option("--heuristic H", HEURISTIC_HELP)
    beam_width: int | None = BEAM_WIDTH
    seed: int | None = SEED
    metric: str = o.METRIC

    def settings(self, limits: o.Limits) -> SearchSettings:
        method = self.algorithm, self.scorer, self.heuristic, self.beam_width, self.seed
        return search_settings(limits, *method)


def search_settings(
    limits: o.Limits,
    algorithm: str | None,
    scorer: AnyScorer | None,
    heuristic: AnyHeuristic | None,
    beam_width: int | None,
    seed: int | None,
    runs: int | None = None,
    keep_going: bool = False,
) -> SearchSettings:
    """With `keep_going`, a file that can't be loaded is an error only once it is used."""

    def loaded(given: AnyScorer | None) -> AnyScorer | None:
        try:
            return limits.settings(scorer=str(given)).scorer if names_a_file(given) else given
        except RushsolveError as error:
            if not keep_going:
                raise
            return o.BrokenScorer(str(given), error)

    return make_settings(
        algorithm,
        loaded(scorer),
        limits.time_limit,
        limits.memory_limit,
        limits.max_states,
        heuristic=loaded(heuristic),
        beam_width=beam_width,
        seed=seed,
        runs=runs,
    )
