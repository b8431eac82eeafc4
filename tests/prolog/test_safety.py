"""Rule files are data."""

import pytest

from illocute import IllocuteError, KnowledgeBase, Refused

FORBIDDEN = [
    "shell('touch made')",
    "open(made, write, _)",
    "tell(made)",
    "consult(made)",
    "getenv('HOME', _)",
    "halt",
    "halt(3)",
    "sleep(0)",
    "thread_create(true, _)",
    "system:shell('touch made')",
    "illocute_kb1:secret(_)",
    "assertz(illocute_kb1:planted)",
    "assertz((evil :- shell('touch made'))), evil",
    "G = shell('touch made'), call(G)",
    "atom_to_term('shell(\"touch made\")', G, _), G",
    "G =.. [shell, 'touch made'], findall(x, G, _)",
    "maplist(shell, ['touch made'])",
    "call([X]>>shell(X), 'touch made')",
    "format('~@', [shell('touch made')])",
    "catch(shell('touch made'), _, true)",
    "freeze(X, shell('touch made')), X = 1",
    "phrase({shell('touch made')}, [])",
    "set_prolog_flag(autoload, false)",
    "current_prolog_flag(argv, _)",
    "m:shell('touch made')",
    "G = shell('touch made'), user:G",
    "lists:maplist(shell, ['touch made'])",
    "format(atom(_), '~*c~@', [1, 0'x, shell('touch made')])",
    "format('~W', [a, [portray_goal(format)]])",
    "print_message(error, format('~@', [shell('touch made')]))",
    "debug(t), debug(t, '~@', [shell('touch made')])",
    "message_to_string(format('~@', [shell('touch made')]), _)",
    "setup_call_cleanup(true, true, shell('touch made'))",
    "_ = system{}.open(made)",
    "put_attr(X, freeze, shell('touch made')), X = 1",
    "freeze(X, true), get_attr(X, freeze, _)",
    "op(200, xfy, system:(^^))",
    "assertz(system:term_expansion(_, _))",
    "exists_source('/etc/passwd')",
    "term_string(_, a, [module(illocute_kb1)])",
]


@pytest.mark.parametrize("goal", FORBIDDEN)
@pytest.mark.parametrize("way", ["query", "rule", "directive"])
def test_nothing_reaches_outside(goal, way, here):
    kb = KnowledgeBase()
    with pytest.raises(Refused):
        if way == "query":
            kb.query(goal)
        kb.add(f"p :- {goal}." if way == "rule" else f":- {goal}.")
        kb.query("p")
    assert not (here / "made").exists()


def test_a_refusal_names_the_goal_and_its_line(here):
    (here / "bad.pl").write_text("ok.\n\np :- shell(ls).\n")
    with pytest.raises(Refused, match=r"bad.pl:3: shell\(ls\)"):
        KnowledgeBase("bad.pl")


def test_only_trusted_rules_load_files_and_read_the_environment(here, monkeypatch):
    monkeypatch.setenv("PET", "cat")
    (here / "other.pl").write_text("pet(X) :- getenv('PET', X).\n")
    (here / "main.pl").write_text(":- ensure_loaded(other).\n")
    with pytest.raises(Refused):
        KnowledgeBase("main.pl")
    assert KnowledgeBase("main.pl", trusted=True).query("pet(X)")[0]["X"] == "cat"


def test_context_cannot_hold_a_rule():
    with pytest.raises(IllocuteError, match="is a rule"):
        KnowledgeBase().query("true", ["p :- shell(ls)"])


def test_a_querys_asserts_are_rolled_back(rules):
    kb = rules(":- dynamic seen/1.")
    assert kb.query("assertz(seen(1)), seen(X)")[0]["X"] == 1
    assert kb.query("seen(X)") == []


def test_output_goes_to_standard_error(python):
    done = python("import illocute; illocute.KnowledgeBase().query('write(hello), nl')")
    assert (done.stdout, done.stderr) == ("", "hello\n")
