from statistics import mean

from classroom import as_file, simulate
from illocute import KnowledgeBase
from illocute.terms import variables
from imitation import cross_validate, examine


def test_its_rules_name_their_acts_and_hold_on_enough_data(saved):
    dialogs = simulate("paper", 560, seed=1)
    rules = KnowledgeBase().imitate(saved(as_file(dialogs[:500])), "propositional")
    *ground, imitation = rules
    assert not any(variables(rule.head) for rule in ground)
    assert str(imitation) == "next_act(Act) :-\n    shown(Act)."
    assert examine(dialogs[:500], dialogs[500:], "propositional")[0] >= 0.85


def test_it_is_silent_on_an_unknown_request(taught):
    dialogs = simulate("paper", 320, seed=1)
    kb = taught(as_file(dialogs[:300]), "propositional")
    for dialog in dialogs[300:]:
        assert kb.predict(dialog.start.replace("PRONOUNCE(", "PRONOUNCE(UN")) == []


def test_it_learns_more_slowly_than_the_parametrized_learner():
    dialogs = simulate("paper", 75, seed=0)
    slow, quick = (mean(cross_validate(dialogs, x)) for x in ("propositional", "parametrized"))
    assert 0.2 < slow < quick - 0.2
