import asyncio
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import islice

import pytest

import soak
from illocute import (
    Atom,
    Compound,
    IllocuteError,
    KnowledgeBase,
    ParseError,
    String,
    Var,
    term,
    to_python,
)

TEXTS = [
    "it's",
    '"q"',
    "~w %p {0}",
    "a\\b\\",
    "one\ntwo\t\0",
    "<b>&amp;",
    "Ünï 猫 🐈",
    "[]",
    "X",
    "",
    "a). halt. (",
    "is",
    "é",
]


def test_instances_share_nothing(rules):
    one, other = rules(":- op(700, xfx, likes). p(1)."), rules("p(2).")
    assert [one.query("p(X)")[0]["X"], other.query("p(X)")[0]["X"]] == [1, 2]
    with pytest.raises(ParseError):
        other.query("X = (a likes b)")


def test_context_holds_for_one_call(rules):
    kb = rules("wet(X) :- rain(X).")
    assert kb.query("wet(X)", ["rain(lawn)"])[0]["X"] == "lawn"
    assert kb.query("wet(X)") == []


def test_answers_are_distinct_and_ranked(rules):
    kb = rules("0.5::p(a). [0.5,0.9]::p(b). p(c). p(c). p(d). 0::p(e).")
    assert [answer["X"] for answer in kb.query("p(X)")] == ["c", "d", "b", "a"]


def test_an_unknown_name_gets_a_suggestion(rules):
    with pytest.raises(IllocuteError, match="did you mean parent/2"):
        rules("parent(a, b).").query("parnet(X, Y)")


def test_a_syntax_error_has_a_place_and_a_caret(tmp_path):
    (path := tmp_path / "bad.pl").write_text("ok.\np(a b).\n")
    with pytest.raises(ParseError) as raised:
        KnowledgeBase(path)
    assert (raised.value.place.line, "expected" in raised.value.message) == (2, True)
    assert str(raised.value).endswith("^")


@pytest.mark.parametrize(
    ("verb", "text"), [("add", "p(2). p(."), ("add", "p(2). q :- halt."), ("remove", "p(1). p(9).")]
)
def test_a_failed_edit_changes_nothing(rules, verb, text):
    kb = rules("p(1).")
    with pytest.raises(IllocuteError):
        getattr(kb, verb)(text)
    assert [answer["X"] for answer in kb.query("p(X)")] == [1]


def test_a_rule_file_may_have_a_byte_order_mark_and_crlf(tmp_path):
    (path := tmp_path / "saved.pl").write_bytes(b"\xef\xbb\xbfp(1).\r\nq(X) :-\r\n  p(X).\r\n")
    assert KnowledgeBase(path).query("q(X)")[0].proof.place.line == 2


@pytest.mark.parametrize("text", TEXTS)
def test_text_stays_text(text, tmp_path):
    kb = KnowledgeBase(store=tmp_path / "s.db")
    kb.add_facts("said", [(text,)])
    kb.add(term("noted", String(text), term("in", text)))
    kb.export(tmp_path / "out.pl")
    for each in (kb, KnowledgeBase(store=tmp_path / "s.db"), KnowledgeBase(tmp_path / "out.pl")):
        (answer,) = each.query("said(X), noted(S, in(X))", values={"S": String(text)})
        assert answer["X"] == text
        assert each.query(f"said({answer['X']})")
        assert each.query(term("noted", Var("S"), Var("T")))[0]["T"] == term("in", text)


@pytest.mark.parametrize(
    "value",
    [10**5000, -3, 0, 1e-300, 2.5, Fraction(1, 3), [1, ["a", []]]],
    ids=lambda v: type(v).__name__,
)
def test_values_go_in_and_come_back(value):
    (answer,) = KnowledgeBase().query("Y = X, Z = f(X)", values={"X": value})
    assert to_python(answer["Y"]) == value
    assert answer["Z"] == term("f", value)


@pytest.mark.parametrize(
    "text", ["f(a,[b,g(c)])", "a is b", "f(a mod 2)", "-(1)", "1-2", "f(A,B,A)", "[a|T]", "{a}"]
)
def test_a_value_prints_as_prolog_that_reads_back(text):
    kb = KnowledgeBase()
    value = kb.query(f"X = ({text})")[0]["X"]
    assert kb.query(f"\\+ \\+ (({value}) = ({text}))")
    assert str(value) == str(kb.reasoner.read(str(value)))


def test_terms_work_with_match(rules):
    match rules("p(point(1, [a])).").query("p(X)")[0]["X"]:
        case Compound("point", (x, [Atom("a")])):
            assert x == 1
        case other:
            pytest.fail(f"{other} did not match")


def test_facts_load_from_a_table(tmp_path):
    (path := tmp_path / "ages.csv").write_text("name;age\r\nAnn Lee;41,5\r\n", encoding="utf-8-sig")
    kb = KnowledgeBase()
    kb.add_facts("age", path)
    assert kb.query("age(N, A)")[0].to_python() == {"N": "Ann Lee", "A": 41.5}


def test_endless_answers_can_be_iterated_and_abandoned(rules):
    kb = rules("n(X) :- between(1, inf, X). ok.")
    found = kb.iterate("n(X)")
    assert [answer["X"] for answer in islice(found, 100)] == list(range(1, 101))
    assert kb.query("ok")
    assert next(found)["X"] == 101


def test_an_edit_during_iteration_changes_no_later_batch(rules):
    kb = rules("".join(f"p({number}).\n" for number in range(300)))
    found = kb.iterate("p(X)")
    first = next(found)
    kb.remove("p(0). p(200).")
    answers = [first, *found]
    assert [answer["X"] for answer in answers] == list(range(300))
    assert str(answers[200].proof.goal) == "p(200)"


def test_threads_each_have_their_own_context(rules):
    kb = rules("wet(X) :- damp(X). damp(X) :- rain(X).")

    def ask(number):
        return [answer["X"] for answer in kb.query("wet(X)", [term("rain", number)])]

    async def gather():
        return await asyncio.gather(*(asyncio.to_thread(ask, n) for n in range(20)))

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(ask, range(400))) == [[n] for n in range(400)]
    assert asyncio.run(gather()) == [[n] for n in range(20)]


def test_a_closed_knowledge_base_says_so():
    with KnowledgeBase("sally") as kb:
        pass
    with pytest.raises(IllocuteError, match="closed"):
        kb.query("true")


def test_threads_mix_queries_edits_and_learning():
    assert soak.threads(1, quiet=True) > 8  # It asserts every answer.


def test_an_atom_in_context_is_not_the_text_of_its_name(rules):
    kb = rules(":- dynamic p/1.")
    assert kb.query("p(a)", ["p(a)"])
    assert not kb.query("p(a)", [Atom("p(a)")])


def test_a_list_inside_the_context_is_refused(rules):
    with pytest.raises(IllocuteError, match=r"expected text or a term, but found \['p'\]"):
        rules("p.").query("p", [["p"]])


@pytest.mark.parametrize("stop", ["", "."])
@pytest.mark.parametrize(
    "tail", ["", " % The end.", "\n" * 3000, "\n% note" * 500, " /* " + "a. " * 900 + "*/"], ids=len
)
def test_the_last_full_stop_is_optional_whatever_follows(rules, stop, tail):
    kb = rules(f"p(a). p('% b.'){stop}{tail}")
    assert [answer["X"] for answer in kb.query("p(X)")] == ["a", "% b."]


def test_removing_many_facts_can_be_looked_back_past_and_taken_back(rules):
    kb = rules("".join(f"p({n}). q({n}).\n" for n in range(900)) + "r(X) :- p(X), q(X).")
    before = kb.query("r(X)")
    many = "".join(f"p({n}).\n" for n in range(0, 900, 2))
    with pytest.raises(IllocuteError, match=r"no clause p\(900\)"):
        kb.remove(many + "p(900).")
    assert kb.query("r(X)") == before
    restore = kb.reasoner.checkpoint()
    kb.reasoner.edit(remove=[many], add=["p(4)."])
    assert [answer["X"] for answer in kb.query("r(X)")] == [*range(1, 900, 2), 4]
    assert str(before[6].proof.goal) == "r(6)"
    restore()
    assert kb.query("r(X)") == before
