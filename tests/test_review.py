import pytest

from illocute import KnowledgeBase
from illocute.sources import bundled_names


def test_each_finding_has_its_line(tmp_path):
    (path := tmp_path / "rules.pl").write_text(
        "parent(a, b).\nparent(b, c).\n"
        "child(X, Y) :- parnet(Y, X).\n"
        "lonely(X) :- parent(X, Extra).\n"
        "odd(X) :- parent(X, _), \\+ odd(X).\n"
        "rich(X) :- owns_a_yacht(X).\n"
    )
    found = [(finding.place.line, finding.kind) for finding in KnowledgeBase(path).check()]
    assert found == [(3, "typo"), (4, "singleton"), (5, "negation"), (6, "undefined")]


@pytest.mark.parametrize("name", bundled_names())
def test_bundled_knowledge_bases_are_clean(name):
    assert KnowledgeBase(name).check() == []


def test_a_call_that_would_be_refused_is_found(rules):
    (finding,) = rules("first(R) :- nth_clause(first(_), 1, R).", trusted=True).check()
    assert (finding.kind, finding.message[:12]) == ("unsupported", "nth_clause/3")


def test_rules_with_dicts_and_modules_are_checked(rules):
    kb = rules(":- module(m, [p/1]).\np(X) :- D = _{a:1}, X = D.a, helper(X).")
    assert [(finding.kind, finding.place.line) for finding in kb.check()] == [("undefined", 2)]
