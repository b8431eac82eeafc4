:- module(illocute_unfold,
          [ specialized/4               % +KB, +Outline, +Fit, -Group
          ]).
:- use_module(base).
:- use_module(folding).
:- use_module(foresee).
:- use_module(goals, [control/1]).
:- use_module(graph).
:- use_module(reduce).
:- use_module(residual).
:- use_module(symbolic).
:- use_module(translate).
:- autoload(library(apply), [exclude/3, include/3, maplist/2, maplist/3, maplist/4]).
:- autoload(library(lists), [append/3, member/2]).

/** <module> Partial deduction

The goals that are left to prove are unfolded from left to right. A goal that cannot be stays where
it stood, and nothing moves across it. So the rules give the same solutions as search, in the same
order, with the same errors, side effects and loops.

Where there is a choice, the goals become a call to a new rule, with a clause for each choice. The
same goals met again are the same call, which is how recursion is folded. residual.pl then puts back
in line the rules that need no name.
*/

:- thread_local rule_for/2, drafted/2, recurs/1, pattern/1.

% Past these, goals stay as they are. A long run of steps without a choice may be a loop too, so
% from then on each step is compared with its ancestors.
limit(inferences, 4 000 000).           % in a pass
limit(rules, 1500).
limit(wide_rules, 40).
limit(run, 1000).
limit(passes, 8).

%!  specialized(+KB, +Outline, +Fit, -Group) is semidet.
%
%   Group is group(Guard, Tests, Rules, Depends). Rules give every solution of each instance of Guard
%   that passes Tests, as long as the predicates in Depends keep their clauses. A group that is only
%   to fall back on, whose Fit is `wide`, is given up if it grows large.

specialized(KB, outline(Part, Programs), Fit, Group) :-
    b_setval(illocute_fit, Fit),
    (   note(_, KB, reflects, _),
        unfolded(KB, Part, [read|Programs], Group),
        steady(KB, Group)
    ->  true
    ;   unfolded(KB, Part, Programs, Group)
    ).

unfolded(KB, Part, Open, group(Guard, Tests, Rules, Depends)) :-
    retractall(pattern(_)),
    working(KB, Open,
            ( passes(1, Part, Guard, Tests, Entry),
              findall(Label-Clauses, drafted(Label, Clauses), Drafts),
              findall(Label, recurs(Label), Loops),
              tidied(Guard, Entry, Drafts, Loops, Rules),
              findall(Head, depends(Head), Depends)
            )),
    Depends \== [].

% Nothing that the rules call can change the clauses that they were read from.
steady(KB, group(_, _, Rules, _)) :-
    findall(Note, ( member(rule(_, Body, _), Rules), translate(KB, Body, _, Notes), member(Note, Notes) ), Own),
    findall(Goal, member(calls(Goal, _), Own), Goals),
    cone(KB, Goals, Heads),
    \+ ( member(Note, [opaque, changes(_), asks_any]),
         ( memberchk(Note, Own) ; member(Head, Heads), note(Head, KB, Note, _) )
       ).

% A pass that reveals more of the example, or finds a loop, has made rules that another can better.
passes(Number, Part, Guard, Tests, Entry) :-
    maplist(retractall, [rule_for(_, _), drafted(_, _), recurs(_), depends(_)]),
    statistics(inferences, Start),
    nb_setval(illocute_start, Start),
    nb_setval(illocute_rules, 0),
    sightings(Part, Seen),
    findall(x, pattern(_), Patterns),
    findall(Found-Types-Clause, entry(Part, Found, Types, Clause), [Draft]),
    (   sightings(Part, Seen),
        ( findall(x, pattern(_), Patterns) ; limit(passes, Last), Number >= Last - 4 )
    ->  Draft = Guard0-Tests0-Entry,
        copy_term(Guard0-Tests0, Guard-Tests)
    ;   \+ limit(passes, Number),
        ( sightings(Part, Seen) -> true ; retractall(pattern(_)) ),
        Next is Number + 1,
        passes(Next, Part, Guard, Tests, Entry)
    ).

entry(Part, Guard, Tests, clause(Guard, Body)) :-
    opened(Part, Goal),
    with_goals_revealed(Goal),
    term_attvars(Goal, Unknown),
    maplist(type_test, Unknown, All),
    exclude(==(true), All, Tests),
    phrase(code(Goal, Guard, at([], 0, [])), _),
    phrase(unfold([call(Goal)], at([], 0, [])), Body).

with_goals_revealed(Goal) :-
    reveal(Goal),
    ( control(Goal) -> Goal =.. [_|Goals], maplist(with_goals_revealed, Goals) ; true ).

type_test(Variable, Test) :-
    ( type_of(Variable, Type) -> about(Variable, Code, _), Test =.. [Type, Code] ; Test = true ).

%!  unfold(+Goals, +At)// is det.
%
%   The code for Goals. At is at(Ancestors, Run, Names): the goals of the rules above this one, how
%   long it is since the last choice, and the source's names for variables.

unfold([], _) --> [].
unfold([Goal|Goals], At) -->
    (   { pattern(Pattern), fitted(Pattern, [Goal|Goals], General, Later, Replaced),
          \+ before_cut(General, _, _)
        }
    ->  folded(General, Later, Replaced, At)
    ;   step(Goal, Goals, At)
    ).

step(!, Goals, At) --> !,
    [!],
    unfold(Goals, At).
step(Goal, Goals, At) -->
    { decided(Goal, Outcome) }, !,
    (   { Outcome = (_ = _) }
    ->  ( equation(Outcome, At) -> unfold(Goals, At) ; [fail] )
    ;   { Outcome == true }
    ->  unfold(Goals, At)
    ;   [fail]
    ).
step(Goal, Goals, At) -->
    { within_limits, live_choices(Goal, Choices) }, !,
    (   { Choices == [] }
    ->  [fail]
    ;   { only_choice(Choices, Choice), \+ overrun(Goal, At) }
    ->  chosen(Choice, Goals, At)
    ;   { before_cut(Goals, _, _) ; \+ informs(Goal, Choices, Goals), \+ overrun(Goal, At) }
    ->  apart([Goal], Goals, At)
    ;   rule_call([Goal|Goals], At)
    ).
step(\+ Goal, Goals, At) -->
    { within_limits }, !,
    (   { findall(Verdict, foreseen([call(Goal)], 1000, Verdict), [Verdict]), Verdict \== open }
    ->  ( { Verdict == fail } -> unfold(Goals, At) ; [fail] )
    ;   { phrase(rule_call([call(Goal)], At), Code) },
        ['$illocute not'(Code)],
        unfold(Goals, At)
    ).
step(Goal, Goals, At) -->
    { within_limits, collects(Goal, Inner, Outer, Slot) }, !,
    code(Outer-Slot, Collect-Hole, At),
    { phrase(rule_call([call(Inner)], At), Code) },
    ['$illocute all'(Collect, Hole, Code)],
    unfold(Goals, At).
step(Goal, Goals, at(Ancestors, Run, Names)) -->
    { orders_variables(Goal) -> give_up ; true },
    { Longer is Run + 15, At = at(Ancestors, Longer, Names) },
    code(Goal, Code, At),
    [Code],
    unfold(Goals, At).

within_limits :-
    nb_getval(illocute_start, Start),
    statistics(inferences, Now),
    limit(inferences, Most),
    Now - Start < Most,
    nb_getval(illocute_rules, Count),
    ( b_getval(illocute_fit, wide), limit(wide_rules, Few), Count > Few -> give_up ; true ),
    limit(rules, MostRules),
    Count < MostRules.

overrun(Goal, at(_, Run, _)) :-
    limit(run, Longest),
    Run > Longest,
    work(kb, KB),
    trait(Goal, KB, defined).

collects(Goal, Inner, Outer, Slot) :-
    Goal =.. [Name, Template, Inner, Result],
    memberchk(Name, [findall, aggregate_all]),
    callable(Inner),
    work(kb, KB),
    \+ trait(Goal, KB, defined),
    \+ slippery(KB, Goal),
    Outer =.. [Name, Template, Slot, Result].

% Unbound variables are ordered by where they are stored, and unfolding changes that.
orders_variables(Goal) :-
    Goal =.. [Name|Arguments],
    memberchk(Name, [@<, @>, @=<, @>=, compare]),
    append(_, [Left, Right], Arguments),
    term_variables(Left-Right, Variables),
    member(Variable, Variables),
    \+ attvar(Variable).

% Choices

% Those that cannot be seen to fail. None is left after one that is sure to reach its cut.
live_choices(Goal, Live) :-
    choices(Goal, Choices),
    ( Choices = [choice(_, _, Goals, _)], \+ before_cut(Goals, _, _) -> Live = Choices ; live(Choices, Live) ).

live([], []).
live([Choice|Choices], Live) :-
    Choice = choice(Id, Equation, Goals, Names),
    (   before_cut(Goals, Before, After)
    ->  findall(Verdict, foreseen([Equation|Before], 1000, Verdict), [Verdict])
    ;   findall(Verdict, foreseen([Equation|Goals], 3, Verdict), [Verdict])
    ),
    (   Verdict == fail
    ->  live(Choices, Live)
    ;   Verdict == hold, nonvar(After)
    ->  Live = [sure(choice(Id, Equation, After, Names), Before)]
    ;   Live = [Choice|More],
        live(Choices, More)
    ).

% A cut with no choice to cut is dropped.
only_choice([Choice], Only) :-
    (   Choice = sure(choice(_, _, After, _), _)
    ->  \+ before_cut(After, _, _),
        Only = Choice
    ;   Choice = choice(Id, Equation, Goals, Names),
        (   before_cut(Goals, Before, After)
        ->  maplist(is_test, Before),
            append(Before, After, Uncut),
            only_choice([choice(Id, Equation, Uncut, Names)], Only)
        ;   Only = Choice
        )
    ).

chosen(sure(choice(_, Equation, Body, Names), Before), Goals, At) -->
    { foreseen([Equation|Before], 1000, hold) -> true ; give_up },
    chosen(choice(sure, 0 = 0, Body, Names), Goals, At).
chosen(choice(_, Equation, Body, Own), Goals, at(Ancestors, Run, Names)) -->
    { Longer is Run + 1, append(Names, Own, All), At = at(Ancestors, Longer, All) },
    (   equation(Equation, At)
    ->  names(Own),
        { pruned(Body, [], Needed, Goals) },
        unfold(Needed, At)
    ;   [fail]
    ).

% A goal that is sure to succeed once and do nothing else, such as solve([]), is dropped even if it
% is not the next. Otherwise each turn of a loop would leave one behind.
pruned([], _, Rest, Rest).
pruned([Goal|Goals], Earlier, Needed, Rest) :-
    (   Earlier \== [],
        work(kb, KB),
        trait(Goal, KB, defined),
        choices(Goal, [choice(_, Equation, [], _)]),
        term_attvars(Goal, Unknown),
        term_variables(Earlier-Unknown, Fixed),
        solved(Equation),
        untouched(Fixed)
    ->  pruned(Goals, Earlier, Needed, Rest)
    ;   Needed = [Goal|More],
        pruned(Goals, [Goal|Earlier], More, Rest)
    ).

% What Goal binds could help to unfold the later goals, so each choice gets its own copy of them.
informs(Goal, Choices, Later) :-
    exclude(is_test, Later, Calls),
    term_variables(Calls, Inputs),
    term_variables(Goal, Variables),
    member(Output, Variables),
    among(Inputs, Output),
    (   attvar(Output)
    ->  \+ \+ ( member(choice(_, Equation, _, _), Choices), call(Equation), nonvar(Output) )
    ;   true
    ),
    !.

% Rules

% Goals become a rule of their own. What they bind is unknown to the later ones.
apart(Goals, Later, At) -->
    { term_variables(Goals, Own), term_variables(Later, Others), include(among(Others), Own, Shared) },
    code(Shared, _, At),
    rule_call(Goals, At),
    unfold(Later, At).

folded(General, Later, Replaced, At) -->
    arguments(Replaced, At),
    apart(General, Later, At).

% A new variable passes the term that it replaces.
arguments([], _) --> [].
arguments([Variable-Term|Replaced], At) -->
    code(Term, Code, At),
    { unknown(Variable, Code, any) },
    arguments(Replaced, At).

rule_call(Goals, At) -->
    { term_attvars(Goals, Unknown),
      maplist(about, Unknown, Arguments, Abouts),
      maplist(identity, Abouts, Identities),
      copy_term_nat(Goals-Unknown, Plain-Parameters),
      variant_sha1(Plain-Parameters-Identities, Key),
      At = at(Ancestors, _, _)
    },
    (   { rule_for(Key, Label) }
    ->  { drafted(Label, _) -> true ; went_round(Label, Plain, At) },
        ['$illocute rule'(Label, Arguments)]
    ;   { recurrence(Plain, Ancestors, Pattern), learned(Pattern) }
    ->  { fitted(Pattern, Goals, General, Later, Replaced) -> true ; give_up },
        folded(General, Later, Replaced, At)
    ;   { new_rule(Key, Goals, Unknown, Abouts, At, Label) },
        ['$illocute rule'(Label, Arguments)]
    ).

identity(any, any).
identity(part(Number, _, _, _), Number).

went_round(Label, Goals, at(_, Run, _)) :-
    ( recurs(Label) -> true ; assertz(recurs(Label)) ),
    ( limit(run, Longest), Run > Longest -> ignore(learned(whole(Goals))) ; true ).

learned(Pattern) :-
    \+ ( pattern(Known), Known =@= Pattern ),
    assertz(pattern(Pattern)).

new_rule(Key, Goals, Unknown, Abouts, at(Ancestors, Run, Names), Name-Number) :-
    nb_getval(illocute_rules, Last),
    Number is Last + 1,
    nb_setval(illocute_rules, Number),
    label(Goals, Name),
    assertz(rule_for(Key, Name-Number)),
    term_variables(Goals, Variables),
    include(names_one_of(Variables), Names, Used),
    copy_term_nat(Goals, Ancestor),
    copy_term_nat(Goals-Unknown-Used, [Goal|Later]-Parameters-Own),
    maplist(unknown, Parameters, Head, Abouts),
    ( limit(run, Longest), Run > Longest -> Start = Run ; Start = 0 ),
    At = at([Ancestor|Ancestors], Start, Own),
    findall(clause(Head, Body), phrase(( names(Own), body(Goal, Later, At) ), Body), Clauses),
    assertz(drafted(Name-Number, Clauses)).

body(Goal, Later, At) -->
    (   { \+ decided(Goal, _), live_choices(Goal, Choices) }
    ->  { member(Choice, Choices) },
        chosen(Choice, Later, At)
    ;   step(Goal, Later, At)
    ).

label(Goals, Name) :-
    work(kb, KB),
    (   member(Outer, Goals), ( Goal = Outer ; Outer = call(Goal) ), callable(Goal), trait(Goal, KB, defined)
    ->  functor(Goal, Name, _)
    ;   Name = case
    ).

names_one_of(Variables, _ = Variable) :-
    among(Variables, Variable).

% Code

% Whatever an equation tells about an unknown variable, the rule must find out when it runs.
equation(Equation, At) -->
    { term_attvars(Equation, Unknown), maplist(about, Unknown, Codes, _), solved(Equation) },
    bindings(Unknown, Codes, At).

bindings([], [], _) --> [].
bindings([Term|Terms], [Variable|Variables], At) -->
    code(Term, Value, At),
    ( { Value == Variable } -> [] ; [Variable = Value] ),
    bindings(Terms, Variables, At).

% Code is Term as the rule has it. Its plain variables are unknown from here on.
code(Term, Code, at(_, _, Names)) -->
    { term_variables(Term, Variables) },
    exposed(Variables, Codes, Names),
    { copy_term_nat(Variables-Term, Codes-Code) }.

exposed([], [], _) --> [].
exposed([Variable|Variables], [Code|Codes], Names) -->
    (   { about(Variable, Code, _) }
    ->  []
    ;   { unknown(Variable, Code, any) },
        ( { member(Name = Same, Names), Same == Variable } -> ['$illocute name'(Code, Name)] ; [] )
    ),
    exposed(Variables, Codes, Names).

names([]) --> [].
names([Name = Term|Names]) -->
    ( { about(Term, Code, _) } -> ['$illocute name'(Code, Name)] ; [] ),
    names(Names).
