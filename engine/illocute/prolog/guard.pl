:- module(illocute_guard,
          [ outlines/3                  % +KB, +Example, -Outlines
          ]).
:- use_module(base).
:- use_module(foresee).
:- use_module(limits).
:- use_module(reduce).
:- autoload(library(apply), [exclude/3, foldl/4, maplist/3]).
:- autoload(library(lists), [append/3, max_list/2, member/2]).
:- autoload(library(pairs), [group_pairs_by_key/2]).

/** <module> Which parts of an example a guard may keep

An interpreter is given a program and data. Its rules should be specialized to the one, and work for
any amount of the other. The example tells them apart. A program is read again and again, by the
same clause. Data is a long chain of like cells, such as a list, which is read once.

That is a guess, and a wrong one costs only speed. So there are wider outlines to fall back on.
*/

longest_counted(64).

%!  outlines(+KB, +Example, -Outlines) is det.
%
%   Each is outline(Part, Programs), narrowest first. Part is as in symbolic.pl, with any program
%   already seen. Programs has the tables of facts that hold one.

outlines(KB, Example, Outlines) :-
    findall(Found, outlined(KB, Example, Found), [All]),
    distinct_outlines(All, Outlines).

% Following the example binds its variables, so they are marked in a copy that it leaves alone.
outlined(KB, Example, Outlines) :-
    copy_term_nat(Example, Original),
    working(KB, [facts, read], ( snapshot(rehearsing(inspections(Example, Inspections))) ; Inspections = [] )),
    keysort(Inspections, Sorted),
    group_pairs_by_key(Sorted, Groups),
    foldl(read_again, Groups, Hot, []),
    findall(Head, program_table(KB, Groups, Hot, Head), Tables),
    predicates_of(Tables, Programs),
    marked(Original, Example, Hot, 0, Marked),
    data_test(Marked, IsData),
    maplist(outline(Marked), [way(IsData, numbers), way(IsData, names), way(chain(2), none)],
            [Programs, Programs, []], Outlines).

read_again(By-Terms, Hot, Rest) :-
    ( By = fact(_) -> Hot = Rest ; repeated(Terms, [], Hot, Rest) ).

repeated([], Found, Hot, Rest) :-
    append(Found, Rest, Hot).
repeated([Term|Terms], Found, Hot, Rest) :-
    (   \+ is_one_of(Found, Term), is_one_of(Terms, Term)
    ->  repeated(Terms, [Term|Found], Hot, Rest)
    ;   repeated(Terms, Found, Hot, Rest)
    ).

is_one_of([Other|Terms], Term) :-
    ( same_term(Other, Term) -> true ; is_one_of(Terms, Term) ).

program_table(KB, Groups, Hot, Head) :-
    member(fact(_)-[Fact|Uses], Groups),
    trait(Fact, KB, defined),
    operational(KB, Fact),
    once(( compound(Fact), arg(_, Fact, Argument), compound(Argument),
           ( Uses = [_, _|_] ; marked(Fact, Fact, Hot, 0, node(_, Heat, _, _)), Heat \== cold )
         )),
    skeleton(Fact, Head).

% A node is node(Term, Heat, Length, Nodes), or `free`. It is `hot` if it was read again, `warm` if
% a part of it was, and otherwise `cold`. Length counts the like cells that start there.
marked(Original, Term, Hot, Depth, Node) :-
    (   var(Original)
    ->  Node = free
    ;   Depth > 250
    ->  Node = free
    ;   compound(Original)
    ->  compound_name_arguments(Original, _, Originals),
        compound_name_arguments(Term, _, Terms),
        Deeper is Depth + 1,
        marked_all(Originals, Terms, Hot, Deeper, Nodes),
        (   is_one_of(Hot, Term)
        ->  Heat = hot
        ;   member(node(_, Inner, _, _), Nodes), Inner \== cold
        ->  Heat = warm
        ;   Heat = cold
        ),
        findall(Count, next_cell(Original, Nodes, Count), Counts),
        max_list([0|Counts], Rest),
        longest_counted(Most),
        Length is min(Rest + 1, Most),
        outermost(Original, Top),
        Node = node(Top, Heat, Length, Nodes)
    ;   Node = node(Original, cold, 0, [])
    ).

marked_all([], [], _, _, []).
marked_all([Original|Originals], [Term|Terms], Hot, Depth, [Node|Nodes]) :-
    marked(Original, Term, Hot, Depth, Node),
    marked_all(Originals, Terms, Hot, Depth, Nodes).

outermost(Term, Top) :-
    compound_name_arity(Term, Name, Arity),
    compound_name_arity(Top, Name, Arity).

% A cell holds the next directly, or a little way down if both are tagged, as in term(cons, [H, T]).
next_cell(Cell, Nodes, Length) :-
    outermost(Cell, Top),
    (   member(node(Top, _, Length, _), Nodes)
    ;   Nodes = [node(Tag, _, _, _)|Others],
        atom(Tag),
        below(3, Others, node(Top, _, Length, [node(Same, _, _, _)|_])),
        Same == Tag
    ).

below(Room, Nodes, Node) :-
    Room > 0,
    member(Each, Nodes),
    ( Node = Each ; Each = node(_, _, _, Inner), Less is Room - 1, below(Less, Inner, Node) ).

% Data is the longest cold chain and any that comes near it. If everything long is read again, as
% a text is by a matcher, it is the long lists of constants.
data_test(node(_, _, _, Nodes), Test) :-
    findall(Length, ( member(Node, Nodes), cold_chain(Node, Length) ), Lengths),
    max_list([0|Lengths], Longest),
    Least is max(3, (Longest + 1) // 2),
    ( Longest >= 6 -> Test = cold(Least) ; Test = either(cold(Least), constants(6)) ).

cold_chain(node(_, Heat, Own, Nodes), Length) :-
    (   Heat == cold, Length = Own
    ;   Heat \== hot, member(Node, Nodes), cold_chain(Node, Length)
    ).

is_data(chain(Least), node(_, _, Length, _), _) :-
    Length >= Least.
is_data(cold(Least), node(_, cold, Length, _), Around) :-
    Around \== hot,
    Length >= Least.
is_data(constants(Least), Node, _) :-
    Node = node([_|_], _, Length, _),
    Length >= Least,
    constants(Node).
is_data(either(One, Other), Node, Around) :-
    ( is_data(One, Node, Around) -> true ; is_data(Other, Node, Around) ).

constants(Node) :-
    (   Node = node([_|_], _, _, [node(Item, _, _, _), Rest])
    ->  atomic(Item),
        constants(Rest)
    ;   true
    ).

outline(node(Top, _, _, Nodes), Way, Programs, outline(part(0, seen, Top, Parts), Programs)) :-
    foldl(argument(Way), Nodes, Parts, 1, Count),
    ( Count < 5000 -> true ; give_up ).

argument(Way, Node, Part, Number, Next) :-
    ( Node = node(_, Heat, _, _), Heat \== cold -> Around = warm ; Around = cold ),
    part(Way, Around, Node, Part, Number, Next).

part(_, _, free, any, Number, Number) :- !.
part(way(Test, _), Around, Node, any, Number, Number) :-
    is_data(Test, Node, Around),
    !.
part(Way, Around, node(Term, Heat, _, Nodes), part(Number, Seen, Term, Parts), Number, Next) :-
    Way = way(_, Kept),
    (   ( Kept == none ; Around == cold ; number(Term), \+ ( Kept == numbers, Around == hot ) )
    ->  Seen = hidden
    ;   Seen = seen
    ),
    ( Heat == hot -> Inside = hot ; Inside = Around ),
    First is Number + 1,
    foldl(part(Way, Inside), Nodes, Parts, First, Next).

distinct_outlines([], []).
distinct_outlines([Outline|All], [Outline|Outlines]) :-
    exclude(=@=(Outline), All, Others),
    distinct_outlines(Others, Outlines).
