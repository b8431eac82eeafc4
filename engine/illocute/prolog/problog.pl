:- module(illocute_problog,
          [ problog_only/1,             % +Goal
            findall_code/4              % +Template, +Code, +List, -Findall
          ]).
:- use_module(base).
:- use_module(faults).
:- use_module(state).
:- use_module(support).
:- set_module(base(system)).

/** <module> ProbLog's built-ins: findall/3 over uncertain solutions, and those that are refused */

%!  problog_only(+Goal) is semidet.
%
%   Goal is ProbLog's own, so taking it for false where it is undefined would give a wrong answer.
%   own_or_refused/2 calls it.

problog_only(Goal) :-
    functor(Goal, Name, Arity),
    memberchk(Name/Arity, [ all_or_none/3, subquery/2, subquery/3, subquery/4, subquery/5,
                            select_uniform/4, select_weighted/4, select_weighted/5, sample_uniform1/3,
                            possible/1, try_call/1, call_nc/1, groupby/2, enum_groups/3, enum_groups/4
                          ]).

own_or_refused(KB, Goal) :-
    (   trait(Goal, KB, defined)
    ->  KB:Goal
    ;   Goal = possible(_),             % an everyday name, which a context may well leave out
        \+ note(_, KB, uncertain, _)
    ->  fail
    ;   fault(refused, "ProbLog's ~w is not supported. If the name is your own, define it or declare \c
                        it dynamic.", [name(Goal)])
    ).

%!  findall_code(+Template, +Code, +List, -Findall) is det.
%
%   Findall is findall(Template, Code, List), but gives a List for each way that Code's uncertain
%   solutions can fall. Each rests on the solutions in it, and on the absence of the others.

findall_code(Template, Code, List,
             ( Met = met(_),
               findall(Entry,
                       ( illocute_problog:begin_findall(Before),
                         Code,
                         illocute_problog:entry(Before, Met, Template, Entry)
                       ),
                       Entries),
               illocute_problog:end_findall(Met, Entries, List)
             )).

% A list holds an answer once for each proof, so they must not be merged, just as for a best proof.
begin_findall(Before) :-
    b_getval(illocute_support, Before),
    b_setval(illocute_scope, all),
    set_state(choosing, true).

entry(Before, Met, Template, Entry) :-
    b_getval(illocute_support, After),
    (   same_term(Before, After)
    ->  Entry = Template
    ;   added(After, Before, Support),
        nb_setarg(1, Met, uncertain),
        Entry = '$illocute uncertain'(Template, Support)
    ).

most_supports(12).

end_findall(met(Met), Entries, List) :-
    (   var(Met)
    ->  List = Entries
    ;   findall(Support, ( '$member'(Entry, Entries), uncertain(Entry, _, Support) ), Found),
        sort(Found, Supports),
        length(Supports, Count),
        most_supports(Most),
        (   Count =< Most
        ->  findall(Support-_, '$member'(Support, Supports), Falls),
            fall(Entries, Falls, List)
        ;   fault(refused, "findall/3 over ~D uncertain solutions could give too many lists; ~d are the most",
                  [Count, Most])
        )
    ).

uncertain(Entry, Template, Support) :-
    nonvar(Entry),
    Entry = '$illocute uncertain'(Template, Support).

% Solutions with the same support fall together.
fall([], _, []).
fall([Entry|Entries], Falls, List) :-
    (   uncertain(Entry, Template, Support)
    ->  memberchk(Support-Holds, Falls),
        (   Holds = true, List = [Template|Rest], rely_on(Support)
        ;   Holds = false, List = Rest, switch(not([Support]))
        )
    ;   List = [Entry|Rest]
    ),
    fall(Entries, Falls, Rest).
