:- module(illocute_folding,
          [ recurrence/3,               % +Goals, +Ancestors, -Pattern
            fitted/5                    % +Pattern, +Goals, -General, -Later, -Replaced
          ]).
:- use_module(base).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [append/3, same_length/2]).

/** <module> Generalizing to N

Goals that embed several of their ancestors are going round a loop, and would unfold for ever. What
they have in common with the nearest is the loop's pattern: whole(Goals), or first(Goals) if each
turn leaves more to be done afterwards. Every instance of a pattern folds into one recursive rule.
*/

% A loop's first turns often differ from the rest, as when an interpreter meets a new variable.
turns(3).

%!  recurrence(+Goals, +Ancestors, -Pattern) is semidet.
%
%   Goals, and the Ancestors with the nearest first, have no attributes and share no variable.

recurrence(Goals, Ancestors, Pattern) :-
    turns(Turns),
    embedded(Turns, Ancestors, Goals, [Nearest|_]),
    (   same_length(Nearest, Goals)
    ->  common(Nearest, Goals, General),
        Pattern = whole(General)
    ;   front(Nearest, Goals, Old, New),
        common(Old, New, General),
        Pattern = first(General)
    ).

embedded(0, _, _, []) :- !.
embedded(Count, [Ancestor|Ancestors], Goals, Found) :-
    (   front(Ancestor, Goals, _, _)
    ->  Found = [Ancestor|More],
        Fewer is Count - 1
    ;   Found = More,
        Fewer = Count
    ),
    embedded(Fewer, Ancestors, Goals, More).

% The ancestor's goals embed in the first and the last of Goals. Old and New are as few first ones
% as that allows.
front([A|Ancestor], [G|Goals], [A|Old], [G|New]) :-
    grown(A, G),
    (   same_length(Ancestor, Goals)
    ->  maplist(grown, Ancestor, Goals)
    ;   front_of_longer(Ancestor, Goals, Old, New)
    ).

front_of_longer(Ancestor, Goals, Old, New) :-
    '$member'(Alike, [=@=, grown]),
    prefix(Ancestor, Goals, Old, New, AncestorRest, Rest),
    same_length(AncestorRest, Last),
    once(append(_, Last, Rest)),
    maplist(Alike, AncestorRest, Last),
    !.

prefix(Ancestor, Goals, [], [], Ancestor, Goals).
prefix([A|Ancestor], [G|Goals], [A|Old], [G|New], AncestorRest, Rest) :-
    grown(A, G),
    prefix(Ancestor, Goals, Old, New, AncestorRest, Rest).

grown(Old, New) :-
    (   compound(Old)
    ->  coupled(Old, New)
    ;   Old == New
    ).

% Homeomorphic embedding. Counting down from a small number is sure to stop soon.
embeds(Old, New) :-
    (   var(Old)
    ->  \+ ground(New)
    ;   Old == New
    ->  true
    ;   number(Old), number(New)
    ->  ( abs(New) >= abs(Old) -> true ; abs(New) > 32 )
    ;   compound(New),
        \+ outweighs(Old, New),
        ( coupled(Old, New) -> true ; inside(Old, New) )
    ).

coupled(Old, New) :-
    compound(Old), compound(New),
    compound_name_arguments(Old, Name, Olds),
    compound_name_arguments(New, Name, News),
    maplist(embeds, Olds, News).

inside(Old, New) :-
    compound(New),
    arg(_, New, Part),
    embeds(Old, Part),
    !.

outweighs(Old, New) :-
    '$term_size'(New, _, Size),
    \+ '$term_size'(Old, Size, _).

% The most specific generalization, except that a term which has grown around the old one is given
% up whole.
common(Olds, News, Goals) :-
    common_all(Olds, News, Goals, goals, [], _).

common_all([], [], [], _, Pairs, Pairs).
common_all([Old|Olds], [New|News], [General|Generals], Level, Pairs0, Pairs) :-
    common(Old, New, General, Level, Pairs0, Pairs1),
    common_all(Olds, News, Generals, Level, Pairs1, Pairs).

common(Old, New, General, Level, Pairs0, Pairs) :-
    (   ground(Old), Old == New
    ->  General = Old, Pairs = Pairs0
    ;   compound(Old), compound(New),
        compound_name_arguments(Old, Name, Olds),
        compound_name_arguments(New, Name, News),
        same_length(Olds, News),
        ( Level == goals -> true ; \+ inside(Old, New) )
    ->  common_all(Olds, News, Generals, terms, Pairs0, Pairs),
        compound_name_arguments(General, Name, Generals)
    ;   '$member'(pair(O, N, General), Pairs0), O == Old, N == New
    ->  Pairs = Pairs0
    ;   Pairs = [pair(Old, New, General)|Pairs0]
    ).

%!  fitted(+Pattern, +Goals, -General, -Later, -Replaced) is semidet.
%
%   Goals are an instance of General followed by Later. Replaced has Variable-Term for each term that
%   General has a new variable for.

fitted(Pattern, Goals, General, Later, Replaced) :-
    (   Pattern = whole(General)
    ->  same_length(General, Goals), Front = Goals, Later = []
    ;   Pattern = first(General),
        same_length(General, Front),
        append(Front, Later, Goals)
    ),
    copy_term_nat(Front, Plain),
    subsumes_term(General, Plain),
    term_variables(General, Variables),
    copy_term(General-Variables, Front-Values),
    replaced(Variables, Values, [], Replaced).

replaced([], [], _, []).
replaced([Variable|Variables], [Value|Values], Kept, Replaced) :-
    (   var(Value), \+ attvar(Value), \+ among(Kept, Value)
    ->  Variable = Value,
        Replaced = Rest
    ;   Replaced = [Variable-Value|Rest]
    ),
    replaced(Variables, Values, [Value|Kept], Rest).
