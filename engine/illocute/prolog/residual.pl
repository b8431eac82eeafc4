:- module(illocute_residual,
          [ tidied/5,                   % +Guard, +Entry, +Drafts, +Loops, -Rules
            has_goals/4,                % +Goal, -Goals, -Rebuilt, -New
            is_test/1                   % +Goal
          ]).
:- use_module(base).
:- use_module(graph).
:- use_module(reduce).
:- use_module(symbolic, [untouched/1]).
:- autoload(library(apply), [exclude/3, foldl/4, maplist/2, maplist/3]).
:- autoload(library(lists), [append/3, member/2, nth1/3, nth1/4, same_length/2]).
:- autoload(library(solution_sequences), [distinct/2]).

/** <module> From the unfolder's drafts to rules that are quick, and fit to read

A draft has a rule for every choice. Here those that fail go, those that need no name are put in
line, equations move into heads, and each rule gets first the argument that tells its clauses apart.

While it is worked on, a clause is clause(Arguments, Goals, Names).
*/

:- thread_local draft/2, loop/1, uses/2, finished/2.

%!  tidied(+Guard, +Entry, +Drafts, +Loops, -Rules) is det.
%
%   Each rule is rule(Head, Body, Names). The first ones have instances of Guard as '$illocute entry'(Head).
%   The others have heads '$illocute rule'(Label, Arguments), as the calls to them do.

tidied(Guard, clause(Head, Body), Drafts, Loops, Rules) :-
    maplist(retractall, [draft(_, _), loop(_), uses(_, _), finished(_, _)]),
    forall(member(Label-Clauses, Drafts), assertz(draft(Label, Clauses))),
    forall(member(Label, Loops), assertz(loop(Label))),
    count_uses(Body, Drafts),
    finish([clause([Head], Body)], Found),
    ( only_asked(Guard) -> without_repeats(Found, Entries) ; Entries = Found ),
    reached(Entries, [], Labels),
    findall(Rule, rule(Entries, Labels, Rule), Rules).

count_uses(Body, Drafts) :-
    findall(Label,
            ( ( Goals = Body ; member(_-Clauses, Drafts), member(clause(_, Goals), Clauses) ),
              called(Goals, Label)
            ),
            Labels),
    forall(member(Label, Labels),
           ( retract(uses(Label, _)) -> assertz(uses(Label, many)) ; assertz(uses(Label, one)) )).

called(Goals, Label) :-
    member(Goal, Goals),
    (   Goal = '$illocute rule'(Label, _)
    ;   inner(Goal, Lists, _, _), member(Inner, Lists), called(Inner, Label)
    ).

% inner(?Goal, ?Lists, ?Rebuilt, ?New): Goal has these lists of goals in it, and Rebuilt has New.
inner('$illocute not'(A), [A], '$illocute not'(B), [B]).
inner('$illocute all'(Goal, Hole, A), [A], '$illocute all'(Goal, Hole, B), [B]).
inner('$illocute if'(A, B, C), [A, B, C], '$illocute if'(D, E, F), [D, E, F]).
inner('$illocute or'(A, B), [A, B], '$illocute or'(C, D), [C, D]).

clauses(Label, Clauses) :-
    (   finished(Label, Clauses)
    ->  true
    ;   draft(Label, Drafts),
        finish(Drafts, Clauses),
        assertz(finished(Label, Clauses))
    ).

finish(Drafts, Clauses) :-
    findall(Clause, ( member(clause(Head, Goals), Drafts), simplified(Head, Goals, Clause) ), Found),
    ( conditional(Found, Clause) -> Clauses = [Clause] ; Clauses = Found ).

% One draft gives no clause if it fails, and several if it starts with a choice.
simplified(Head, Draft, clause(Head, Goals, Names)) :-
    phrase(leading(Draft, Head, Rest), Names, Later),
    phrase(following(Rest, Head, Goals), Later),
    \+ ( append(Before, [fail], Goals), maplist(harmless, Before) ).

leading(['$illocute name'(Variable, Name)|Goals], Head, Rest) --> !,
    [Name = Variable],
    leading(Goals, Head, Rest).
leading([A = B|Goals], Head, Rest) --> !,
    { A = B, ( acyclic_term(A) -> true ; give_up ) },
    leading(Goals, Head, Rest).
leading(['$illocute switch'(Switch)|Goals], Head, ['$illocute switch'(Switch)|Rest]) --> !,
    leading(Goals, Head, Rest).
leading(['$illocute rule'(Label, Arguments)|Goals], Head, Rest) -->
    { spread(Label, Head, Goals, Clauses) }, !,
    { member(clause(Arguments, Body, Names), Clauses), ( acyclic_term(Arguments) -> true ; give_up ),
      append(Body, Goals, All)
    },
    items(Names),
    leading(All, Head, Rest).
leading(Goals, _, Goals) --> [].

% Within a loop, clauses that would match the same arguments over again are slower than one call.
spread(Label, Head, Later, Clauses) :-
    \+ loop(Label),
    clauses(Label, Clauses),
    \+ ( member(clause(_, Goals, _), Clauses), memberchk(!, Goals) ),
    (   Clauses = [_, _|_]
    ->  Later == [],
        length(Clauses, Count),
        ( \+ loop(_) -> Count =< 32 ; uses(Label, one), untouched(Head) ),
        ( uses(Label, one) -> true ; maplist(brief, Clauses) )
    ;   ( uses(Label, one) -> true ; maplist(brief, Clauses) )
    ).

brief(clause(_, Goals, _)) :-
    Goals \= [_, _, _, _, _|_],
    \+ ( member(Goal, Goals), inner(Goal, _, _, _) ).

% Seen has the variables that may be bound by now. An equation can give any other its value at once.
following([], _, []) --> [].
following([Goal|Goals], Seen, Code) -->
    (   { Goal = '$illocute name'(Variable, Name) }
    ->  [Name = Variable],
        following(Goals, Seen, Code)
    ;   { Goal == fail ; Goal = (A = B), A \= B }
    ->  { Code = [fail] }
    ;   { Goal = (A = B), term_variables(Seen, Bound), unify_with_occurs_check(A, B), untouched(Bound) }
    ->  following(Goals, Seen, Code)
    ;   { Goal = '$illocute rule'(Label, Arguments), in_line(Label, Arguments, Body, Names) }
    ->  items(Names),
        { append(Body, Goals, All) },
        following(All, Seen, Code)
    ;   { Goal = '$illocute not'(_) ; Goal = '$illocute all'(_, _, _) }
    ->  { inner(Goal, [Inner], Simpler, [Tidy]) },
        following(Inner, Seen-Goal, Tidy),
        (   { Simpler == '$illocute not'([fail]) }
        ->  following(Goals, Seen, Code)
        ;   { Code = [Simpler|More] },
            following(Goals, Seen-Simpler, More)
        )
    ;   { Code = [Goal|More] },
        following(Goals, Seen-Goal, More)
    ).

items(Items, List, Rest) :-
    append(Items, Rest, List).

in_line(Label, Arguments, Body, Names) :-
    \+ loop(Label),
    clauses(Label, Clauses),
    (   Clauses == []
    ->  Body = [fail], Names = []
    ;   ( uses(Label, one) -> true ; Clauses = [Only], brief(Only) ),
        ( Clauses = [_, _|_] -> maplist(unindexed, Clauses) ; true ),
        branches(Clauses, Arguments, Body, Names)
    ).

unindexed(clause(Head, _, _)) :-
    maplist(var, Head).

% Clauses as the goals of one body, if their cuts allow that.
branches([clause(Head, Goals, Own)|Clauses], Arguments, Body, Names) :-
    equations(Head, Arguments, Arguments, Whole, Goals),
    ( Clauses == [] -> Else = [fail], Others = [] ; branches(Clauses, Arguments, Else, Others) ),
    append(Own, Others, Names),
    (   before_cut(Whole, If, Then)
    ->  \+ before_cut(Then, _, _),
        Body = ['$illocute if'(If, Then, Else)]
    ;   Clauses == []
    ->  Body = Whole
    ;   Whole = [Test|Then], Else = [Other|Rest], excludes(Test, Other, Needed)
    ->  append(Needed, Rest, Otherwise),
        Body = ['$illocute if'([Test], Then, Otherwise)]
    ;   Body = ['$illocute or'(Whole, Else)]
    ).

equations([], [], _, Goals, Goals).
equations([Own|Head], [Argument|Arguments], All, Whole, Goals) :-
    (   var(Own), term_variables(All, Given), \+ among(Given, Own)
    ->  Own = Argument,
        Whole = Rest
    ;   Whole = [Argument = Own|Rest]
    ),
    equations(Head, Arguments, All, Rest, Goals).

% If Test holds, Other fails. If Test fails, Other comes to Needed; a NaN fails both comparisons.
excludes(Test, Other, Needed) :-
    is_test(Test),
    Test =.. [Name, A, B],
    Name \== (=), Name \== (is),
    \+ illocute_safety:volatile_goal(Test),
    (   Other == '$illocute not'([Test])
    ->  Needed = []
    ;   ( opposed(Name, Opposite) ; opposed(Opposite, Name) ),
        ( Denial =.. [Opposite, A, B] ; mirrored(Opposite, Mirror), Denial =.. [Mirror, B, A] ),
        Other == Denial
    ->  Needed = [Other]
    ).

opposed(<, >=).
opposed(>, =<).
opposed(<, >).
opposed(=:=, =\=).
opposed(=:=, <).
opposed(=:=, >).
opposed(==, \==).

mirrored(<, >).
mirrored(>, <).
mirrored(=<, >=).
mirrored(>=, =<).

% Clauses that no index can tell apart leave no choice point once they are an if-then-else.
conditional(Clauses, clause(Arguments, Body, Names)) :-
    Clauses = [clause(Head, _, _), _|_],
    maplist(unindexed, Clauses),
    same_length(Head, Arguments),
    branches(Clauses, Arguments, Body, Names),
    Body = ['$illocute if'(_, _, _)].

%!  is_test(+Goal) is semidet.
%
%   Goal is a built-in that has no effect and one solution at most.

is_test(Goal) :-
    functor(Goal, Name, Arity),
    memberchk(Name/Arity, [ (=)/2, (\=)/2, (==)/2, (\==)/2, (is)/2, (<)/2, (>)/2, (=<)/2, (>=)/2, (=:=)/2,
                            (=\=)/2, (@<)/2, (@>)/2, (@=<)/2, (@>=)/2, var/1, nonvar/1, atom/1, number/1,
                            integer/1, float/1, atomic/1, compound/1, callable/1, ground/1
                          ]).

% It ends, raises no error, and changes nothing.
harmless(_ = _) :- !.
harmless('$illocute switch'(_)) :- !.
harmless(Goal) :-
    work(kb, KB),
    (   accessor(KB, Goal, Lookup), unfoldable(KB, Goal)
    ->  lookup(KB, Lookup)
    ;   lookup(KB, Goal)
    ).

lookup(KB, Goal) :-
    ( trait(Goal, KB, defined) ; trait(Goal, KB, mentioned) ),
    \+ has_rules(Goal, KB),
    \+ trait(Goal, KB, layers(_)),
    \+ ( note(_, KB, changes(Goal), Ref), note(_, KB, opaque, Ref) ),
    !.

% No rule counts the goal's solutions or acts on each, so a repeated one is of no use.
only_asked(Goal) :-
    work(kb, KB),
    trait(Goal, KB, defined),
    callers(KB, [Goal], Callers),
    \+ ( member(Caller, Callers), note(Caller, KB, Note, _), counts(Note, KB) ).

counts(calls(_, committed), _).
counts(changes(_), _).
counts(opaque, _).
counts(mutates, _).
counts(library(Goal), _) :-
    \+ is_test(Goal),
    \+ illocute_safety:logical(Goal).

without_repeats(Clauses, Fewer) :-
    maplist(said_once, Clauses, Shorter),
    (   forall(member(clause(_, Goals, _), Shorter), maplist(harmless, Goals))
    ->  findall(Clause, ( Clause = clause(Head, Goals, _), distinct(Head-Goals, member(Clause, Shorter)) ), Fewer)
    ;   Fewer = Shorter
    ).

said_once(clause(Head, Goals, Names), clause(Head, Fewer, Names)) :-
    ( maplist(quiet, Goals) -> first_of_each(Goals, [], Fewer) ; Fewer = Goals ).

quiet(Goal) :-
    (   inner(Goal, Lists, _, _)
    ->  maplist(maplist(quiet), Lists)
    ;   Goal == fail
    ->  true
    ;   is_test(Goal)
    ->  \+ illocute_safety:volatile_goal(Goal)
    ;   harmless(Goal)
    ).

% A test can come out differently once a later goal has bound its variables, but not after a lookup.
first_of_each([], _, []).
first_of_each([Goal|Goals], Earlier, Fewer) :-
    ( among(Earlier, Goal), stays_true(Goal) -> Fewer = Rest ; Fewer = [Goal|Rest] ),
    first_of_each(Goals, [Goal|Earlier], Rest).

stays_true('$illocute not'([Goal])) :- !,
    harmless(Goal).
stays_true(Goal) :-
    \+ inner(Goal, _, _, _),
    Goal \= var(_),
    \+ ( functor(Goal, Name, 2), memberchk(Name, [\==, @<, @>, @=<, @>=]) ).

% The finished rules

reached(Clauses, Known, Labels) :-
    findall(Label, ( member(clause(_, Goals, _), Clauses), called(Goals, Label) ), Called),
    foldl(reach, Called, Known, Labels).

reach(Label, Known, Labels) :-
    (   memberchk(Label, Known)
    ->  Labels = Known
    ;   clauses(Label, Clauses),
        append(Known, [Label], More),
        reached(Clauses, More, Labels)
    ).

rule(Entries, Labels, rule(Head, Body, Names)) :-
    (   member(clause([Goal], Goals, All), Entries),
        Head = '$illocute entry'(Goal)
    ;   member(Label, Labels),
        finished(Label, Clauses),
        ( Clauses == [] -> once(draft_arity(Label, Arguments)), Goals = [fail], All = []
        ; member(clause(Arguments, Goals, All), Clauses)
        ),
        goal('$illocute rule'(Label, Arguments), Labels, Head)
    ),
    body(Goals, Labels, Body),
    exclude(names_a_term, All, Names).

draft_arity(Label, Arguments) :-
    draft(Label, [clause(Head, _)|_]),
    same_length(Head, Arguments).

names_a_term(_ = Term) :-
    nonvar(Term).

body([], _, true).
body([Goal|Goals], Labels, Body) :-
    goal(Goal, Labels, First),
    ( Goals == [] -> Body = First ; Body = (First, Rest), body(Goals, Labels, Rest) ).

goal('$illocute rule'(Label, Arguments), Labels, '$illocute rule'(Name-Number, Ordered)) :- !,
    once(nth1(Number, Labels, Label)),
    Label = Name-_,
    ( key_argument(Label, N) -> nth1(N, Arguments, Key, Others), Ordered = [Key|Others] ; Ordered = Arguments ).
goal('$illocute not'(Goals), Labels, \+ Body) :- !,
    body(Goals, Labels, Body).
goal('$illocute all'(Goal, Hole, Goals), Labels, Goal) :- !,
    body(Goals, Labels, Hole).
goal('$illocute if'(If, Then, Else), Labels, (A -> B ; C)) :- !,
    body(If, Labels, A), body(Then, Labels, B), body(Else, Labels, C).
goal('$illocute or'(Left, Right), Labels, (A ; B)) :- !,
    body(Left, Labels, Body),
    ( ( Body = (_ -> _) ; Body = (_ *-> _) ) -> A = (Body, true) ; A = Body ),
    body(Right, Labels, B).
goal(Goal, _, Code) :-
    (   work(kb, KB), slippery(KB, Goal)
    ->  Code = ( Built = Goal, call(Built) )
    ;   Code = Goal
    ).

%!  has_goals(+Goal, -Goals, -Rebuilt, -New) is semidet.
%
%   Goal, in a finished rule, has Goals inside it that may call other rules. Rebuilt has New instead.

has_goals(Goal, Goals, Rebuilt, New) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, Arguments),
    (   memberchk(Name, [',', ;, ->, \+])
    ->  Goals = Arguments,
        same_length(Goals, New),
        Parts = New
    ;   memberchk(Name, [findall, aggregate_all]),
        Arguments = [Template, Inner, Result],
        Goals = [Inner], New = [Other], Parts = [Template, Other, Result]
    ),
    compound_name_arguments(Rebuilt, Name, Parts).

% The first argument in which the most clauses have a value, if several do.
key_argument(Label, N) :-
    finished(Label, Clauses),
    Clauses = [clause(Head, _, _), _|_],
    findall(Open-Position,
            ( nth1(Position, Head, _),
              findall(x, ( member(clause(Arguments, _, _), Clauses), nth1(Position, Arguments, A), var(A) ), Xs),
              length(Xs, Open),
              length(Clauses, Count),
              Count - Open > 1
            ),
            Ranked),
    msort(Ranked, [_-N|_]).
