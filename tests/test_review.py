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
