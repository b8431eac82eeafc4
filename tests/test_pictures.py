from xml.etree import ElementTree

import pytest

from illocute import IllocuteError, term


def words(path):
    return [node.text for node in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize("text", ["<b>&amp;", 'say "\\N"', "猫 -> {x}"])
def test_a_proof_is_drawn_beside_its_rule_and_text_stays_text(rules, tmp_path, text):
    kb = rules("[0.5, 1] :: p(X) :- q(X).")
    kb.add(term("q", text))
    kb.draw(path := tmp_path / "proof.svg", kb.query("p(X)")[0])
    assert {str(term("q", text)), "the rule made from it", "p(X) :-"} <= set(words(path))


def test_the_predicate_graph_marks_negation(rules, tmp_path):
    kb = rules("p(X) :- q(X), \\+ r(X). q(1). r(2).")
    kb.draw(tmp_path / "graph.svg")
    kb.draw(tmp_path / "graph.dot")
    assert sorted(words(tmp_path / "graph.svg")) == ["p/1", "q/1", "r/1"]
    assert (tmp_path / "graph.dot").read_text().count("dashed") == 1


def test_an_unknown_format_is_an_error(rules, tmp_path):
    with pytest.raises(IllocuteError, match=r"\.svg or \.dot"):
        rules("p.").draw(tmp_path / "graph.bmp")
