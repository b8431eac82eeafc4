:- module(illocute_tabulate,
          [ tabulated/7,                % +KB, +Calls, +Goal, +Values, ?Found, :Search, -Table
            table_key/2,                % +Table, -Key
            table_code/3,               % +KB, +Table, -Code
            table_for/4                 % +KB, +Goal, +Values, -Use
          ]).
:- use_module(base).
:- use_module(budget).
:- use_module(limits).
:- use_module(shapes).
:- use_module(sizes).
:- use_module(state).
:- use_module(support).
:- use_module(translate).
:- use_module(weighing, [observes/1]).
:- autoload(library(apply), [maplist/2, maplist/3, partition/4]).
:- autoload(library(lists), [append/3, member/2]).
:- autoload(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3, pairs_values/2]).

/** <module> Compiling a best-proof goal to its answers

Plan inference weighs very many proofs to give a few answers. Yet the rules cannot tell one object
from another: see shapes.pl. So the search for a goal about other objects takes the same course, and
finds the same answers with the same best proofs, if every call that *can* tell them apart gives
what it gave before. Those calls are the lookups of facts, and calls that may run a built-in which
reads a name, such as sort/2. The order of a tabled predicate's answers is one too. They are noted while the example is searched, and become the tests.

A table is table(Goal, Values, Objects, Same, Others, Tests, Found). Objects has a variable for each
object of Goal. They must unify with Same, and be none of the Others. A test is Call-Solutions.
*/

:- meta_predicate tabulated(+, +, +, +, ?, 0, -).

%!  tabulated(+KB, +Calls, +Goal, +Values, ?Found, :Search, -Table) is det.
%
%   Search gives Found. Table is the table paired with the seconds that it saves, or `none` if the
%   search did anything but look. Calls is a trie of what it asks, which must outlast its attempts:
%   those that found a loop decided what the last one tables.

tabulated(KB, Calls, Goal, Values, Found, Search, Table) :-
    b_setval(illocute_calls, Calls),
    spending(KB, findall(Ref, spy(KB, Ref), Spies)),
    get_time(Start),
    once(Search),
    get_time(End),
    Seconds is max(0, (End - Start) * 0.8 - 0.00005),  % less noting the calls, and making the tests
    spending(KB, ( maplist(erase, Spies), tabled(KB, Goal, Values, Calls, Found, Seconds, Table) )),
    b_setval(illocute_calls, []).

tabled(KB, Goal, Values, Calls, Found, Seconds, Table) :-
    (   state(effects, 0), state(printed, 0), \+ reached_outside,
        \+ observes(KB),
        findall(Call, trie_gen(Calls, Call), Unordered),
        \+ memberchk(constrained, Unordered),
        \+ ( member(Call, Unordered), Call =@= Goal ),
        maplist(solutions(KB), Unordered, Tests),
        acyclic_term(Tests-Found),
        '$term_size'(Tests-Found, 500 000, _),
        flattenable(Tests-Found),
        abstracted(KB, Goal-Values, General-Named, Objects)
    ->  generalized(KB, General, Named, Objects, Tests, Found, Made),
        Table = Made-Seconds
    ;   Table = none
    ).

spy(KB, Ref) :-
    (   Head = '$illocute given'(Fact), Note = illocute_tabulate:called(given(Fact))
    ;   Head = '$illocute denied'(Fact), Note = illocute_tabulate:called(denied(Fact))
    ;   (   trait(Head, KB, defined)
        ;   trait(Head, KB, mentioned), \+ trait(Head, KB, defined), current_predicate(_, KB:Head)
        ),
        \+ internal(Head),
        (   was_fixed(KB, Head), \+ trait(Head, KB, table(moded(_, _)))
        ->  reads_names(KB, Head, Special),
            Note = ( \+ Head \= Special, illocute_tabulate:called(Head) )
        ;   Note = illocute_tabulate:called(Head)
        )
    ),
    asserta(KB:(Head :- Note, fail), Ref).

reads_names(KB, Predicate, Head) :-
    findall(Ref, ( note(Predicate, KB, Note, Ref), \+ blind_to_names(Note) ), Found),
    sort(Found, Refs),
    member(Ref, Refs),
    source(Ref, Head, _, _).

blind_to_names(Note) :-
    (   Note = library(Goal)
    ->  functor(Goal, Name, _),
        structural(Name)
    ;   functor(Note, Name, _),
        memberchk(Name, [calls, asks, asks_any, sensitive, cut, uncertain, stalls, choice])
    ).

term_expansion(structural(Names), Clauses) :-
    is_list(Names),
    findall(structural(Name), '$member'(Name, Names), Clauses).

structural([ true, fail, false, call, once, ignore, not, forall, findall, given, denied, phrase, >>,
             =, \=, ==, \==, =@=, \=@=, ?=, subsumes_term, unify_with_occurs_check, var, nonvar, atom,
             number, atomic, compound, callable, is_list, string, integer, float, ground, is, <, >, =<,
             >=, =:=, =\=, succ, plus, between, =.., functor, arg, compound_name_arguments,
             compound_name_arity, copy_term, term_variables, sub_term, length, member, memberchk, append,
             select, selectchk, nth0, nth1, reverse, last, nextto, permutation, subtract, delete, flatten,
             list_to_set, sum_list, numlist, same_length, pairs_keys, pairs_values, pairs_keys_values,
             maplist, foldl, include, exclude, partition, convlist
           ]).

called(Call) :-
    b_getval(illocute_calls, Calls),
    ( term_attvars(Call, []), acyclic_term(Call) -> Key = Call ; Key = constrained ),
    ( trie_insert(Calls, Key) -> true ; true ).

% Sorted terms keep their order if each pair of neighbours does, at the first place where they differ.
ordered([A, B|Sorted]) :- !,
    (   difference(A, B, X, Y),
        atom(X), atom(Y),
        state(kb, KB),
        \+ ( known_word(KB, X), known_word(KB, Y) )
    ->  called(X @< Y)
    ;   true
    ),
    ordered([B|Sorted]).
ordered(_).

difference(A, B, X, Y) :-
    (   compound(A), compound(B), compound_name_arity(A, Name, Arity), compound_name_arity(B, Name, Arity)
    ->  once(( arg(N, A, PartA), arg(N, B, PartB), PartA \== PartB )),
        difference(PartA, PartB, X, Y)
    ;   compound(A), compound(B)
    ->  compound_name_arity(A, X, _), compound_name_arity(B, Y, _), X @< Y
    ;   X = A, Y = B
    ).

solutions(KB, Call, Call-Solutions) :-
    translate(KB, Call, Code, _),
    (   is_lookup(KB, Call)
    ->  gives(Call, KB:Code, Solutions)
    ;   within_inferences(rules_give(Call, KB:Code, Solutions), 1 000 000, Result),
        Result \== inference_limit_exceeded
    ).

is_lookup(KB, Call) :-
    \+ has_rules(Call, KB).

%!  gives(+Call, :Code, ?Solutions) is semidet.
%
%   Code has exactly these Solutions of Call, and all are certain.

gives(Call, Code, Solutions) :-
    findall(Solution, ( supported(Code, Support), ( Support == [] -> Solution = Call ; Solution = 0 ) ), Found),
    \+ memberchk(0, Found),
    term_attvars(Found, []),
    ( var(Solutions) -> Solutions = Found ; Solutions =@= Found ).

% About other objects a rule could go another way, so it must leave no trace.
rules_give(Call, Code, Solutions) :-
    state(effects, Effects),
    snapshot(rehearsing(gives(Call, Code, Solutions))),
    state(effects, Effects).

generalized(KB, Goal, Values, Pairs, Tests, Found, Table) :-
    Table = table(Goal, Values, Objects, Same, Others, Ordered, Answers),
    Whole = Goal-Tests-Found,
    findall(Name, ( member(Call-_, Tests), functor(Call, Name, _) ; functor_in(Whole, Name) ), Names),
    pairs_values(Pairs, Objects),
    maplist(kept_if_among(Names), Pairs, Renaming),
    pairs_values(Renaming, Same),
    renamed(Tests-Found, Renaming, Abstract-Answers),
    findall(Word, ( word(Goal-Abstract-Answers, Word), \+ known_word(KB, Word), \+ memberchk(Word-_, Pairs) ), Words),
    sort(Words, Others),
    in_order(Objects, Abstract, Ordered).

functor_in(Term, Name) :-
    compound(Term),
    ( compound_name_arity(Term, Name, _) ; arg(_, Term, Argument), functor_in(Argument, Name) ).

% An object that is also the name of a compound is no longer like the others.
kept_if_among(Names, Object-Variable, Object-Same) :-
    ( memberchk(Object, Names) -> Same = Object ; Same = Variable ).

renamed(Term, Pairs, Renamed) :-
    (   atom(Term), memberchk(Term-Variable, Pairs)
    ->  Renamed = Variable
    ;   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        renamed_all(Arguments, Pairs, Parts),
        compound_name_arguments(Renamed, Name, Parts)
    ;   Renamed = Term
    ).

renamed_all([], _, []).
renamed_all([Term|Terms], Pairs, [Renamed|Rest]) :-
    renamed(Term, Pairs, Renamed),
    renamed_all(Terms, Pairs, Rest).

% A trie has no fixed order, and an export should be the same each time.
in_order(Objects, Tests, Ordered) :-
    findall(Call, ( term_variables(Objects, Own), numbervars(Own, 0, End), member(Call-_, Tests), numbervars(Call, End, _) ), Keys),
    pairs_keys_values(Pairs, Keys, Tests),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Ordered).

%!  table_key(+Table, -Key) is det.
%!  table_for(+KB, +Goal, +Values, -Use) is semidet.
%
%   The tables of one shape share a key, and the first whose tests pass is used.

table_key(table(Goal, Values, Objects, _, _, _, _), Key) :-
    variant_sha1((Goal-Values)-Objects, Key).

table_for(KB, Goal, Values, Use) :-
    \+ \+ KB:'$illocute tabled'(Goal),   % most goals that have no table are spared the key
    abstracted(KB, Goal-Values, Abstract, Pairs),
    pairs_keys_values(Pairs, Objects, Variables),
    variant_sha1(Abstract-Variables, Key),
    \+ observes(KB),
    KB:'$illocute table'(Key, Objects, Use),
    !.

%!  table_code(+KB, +Table, -Code) is det.
%
%   Code passes if the table's tests do. Most say that a fact is absent, and where its predicate has no
%   facts at all, one call stands for them.

table_code(KB, table(_, _, Objects, Same, Others, Tests, _), Code) :-
    partition(is_absence(KB), Tests, Absences, Rest),
    maplist(test_code(KB), Rest, Codes),
    maplist(by_predicate, Absences, Keyed),
    keysort(Keyed, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(absence_code(KB), Groups, Quick),
    append(Quick, Codes, All),
    conjunction([Objects = Same, illocute_tabulate:none_among(Objects, Others)|All], Code).

is_absence(KB, Call-[]) :-
    is_lookup(KB, Call).

test_code(KB, Call-Solutions, illocute_tabulate:Test) :-
    translate(KB, Call, Code, _),
    ( is_lookup(KB, Call) -> Test = gives(Call, KB:Code, Solutions) ; Test = rules_give(Call, KB:Code, Solutions) ).

by_predicate(Call-_, Key-Call) :-
    (   Call = given(Fact), callable(Fact)
    ->  functor(Fact, Name, Arity, _), Key = given(Name/Arity)
    ;   functor(Call, Name, Arity, _), Key = Name/Arity
    ).

absence_code(KB, Key-Calls, Code) :-
    maplist(absent(KB), Calls, Codes),
    conjunction(Codes, Each),
    (   Calls = [_, _|_], Key \== given/1
    ->  ( Key = given(Name/Arity) -> Any = given(Fact) ; Key = Name/Arity, Any = Fact ),
        functor(Fact, Name, Arity),
        absent(KB, Any, None),
        Code = ( None -> true ; Each )
    ;   Code = Each
    ).

absent(KB, Call, \+ Code) :-
    translate(KB, Call, Code, _).

conjunction([], true).
conjunction([Goal|Goals], (Goal, Rest)) :-
    conjunction(Goals, Rest).

none_among([], _).
none_among([Object|Objects], Others) :-
    \+ memberchk(Object, Others),
    none_among(Objects, Others).
