:- module(illocute_shapes,
          [ was_fixed/2,                % +KB, +Goal
            learn_words/1,              % +KB
            knows_words/1,              % +KB
            known_word/2,               % +KB, ?Word
            abstracted/4,               % +KB, +Term, -Abstract, -Objects
            shape/3,                    % +KB, +Goal, -Hash
            word/2,                     % +Term, -Word
            forget_words/1              % +KB
          ]).
:- use_module(base).

/** <module> A goal without the names that mean nothing to the rules

An *object* is an atom that no rule mentions. The rules treat all objects alike, so goals that differ
only in their objects have one shape.
*/

:- dynamic vocabulary/2, failed/2.     % budget.pl notes the shapes that gave no group

% Goal's predicate is a part of the rules, and no table of facts that an edit may change for free.
fixed(KB, Goal) :-
    trait(Goal, KB, defined),
    once(( has_rules(Goal, KB) ; trait(Goal, KB, unfold) ; note(Goal, KB, uncertain, _) )),
    \+ trait(Goal, KB, supplied).

%!  learn_words(+KB) is det.
%!  knows_words(+KB) is semidet.
%!  known_word(+KB, ?Word) is nondet.
%
%   The words of the rules are gathered once, outside any snapshot.

learn_words(KB) :-
    (   knows_words(KB)
    ->  true
    ;   exclusively(KB, ( knows_words(KB) ; gather_words(KB) ))
    ).

gather_words(KB) :-
    trie_new(Words),
    forall(( used(KB, Term), word(Term, Word) ), ignore(trie_insert(Words, Word))),
    forall(fixed(KB, Head), trie_insert(Words, fixed(Head))),
    assertz(vocabulary(KB, Words)).

%!  was_fixed(+KB, +Goal) is semidet.
%
%   Goal's predicate was a part of the rules when their words were gathered.

was_fixed(KB, Goal) :-
    vocabulary(KB, Words),
    skeleton(Goal, Head),
    trie_lookup(Words, fixed(Head), _).

knows_words(KB) :-
    vocabulary(KB, _).

known_word(KB, Word) :-
    vocabulary(KB, Words),
    ( var(Word) -> trie_gen(Words, Word), atom(Word) ; trie_lookup(Words, Word, _) ).

used(KB, Head-Body) :-
    fixed(KB, Head),
    ( Body = true ; clause_of(KB, Head, Body, _, _) ).
used(_, Function) :-
    current_arithmetic_function(Function).

%!  word(+Term, -Word) is nondet.
%
%   Word is an atom in Term, or the name of a compound.

word(Term, Word) :-
    (   compound(Term)
    ->  ( compound_name_arity(Term, Word, _) ; arg(_, Term, Argument), word(Argument, Word) )
    ;   atom(Term),
        Word = Term
    ).

forget_words(KB) :-
    retractall(vocabulary(KB, _)),
    retractall(failed(_, KB)).

%!  abstracted(+KB, +Term, -Abstract, -Objects) is semidet.
%
%   Abstract has a variable for each object of Term, and Objects has the Object-Variable pairs. It
%   fails for a large term, and until learn_words/1 has been called.

abstracted(KB, Term, Abstract, Objects) :-
    vocabulary(KB, Words),
    '$term_size'(Term, 2000, _),
    acyclic_term(Term),
    abstract(Term, Words, Abstract, [], Objects).

abstract(Term, Words, Abstract, Objects0, Objects) :-
    (   atom(Term)
    ->  (   trie_lookup(Words, Term, _)
        ->  Abstract = Term, Objects = Objects0
        ;   memberchk(Term-Abstract, Objects0)
        ->  Objects = Objects0
        ;   Objects = [Term-Abstract|Objects0]
        )
    ;   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        abstract_all(Arguments, Words, Abstracts, Objects0, Objects),
        compound_name_arguments(Abstract, Name, Abstracts)
    ;   Abstract = Term, Objects = Objects0
    ).

abstract_all([], _, [], Objects, Objects).
abstract_all([Term|Terms], Words, [Abstract|Abstracts], Objects0, Objects) :-
    abstract(Term, Words, Abstract, Objects0, Objects1),
    abstract_all(Terms, Words, Abstracts, Objects1, Objects).

%!  shape(+KB, +Goal, -Hash) is semidet.
%
%   A rough shape, for counting. It leaves out numbers, long lists and whatever lies deep. It fails
%   until learn_words/1 has been called.

shape(KB, Goal, Hash) :-
    vocabulary(KB, Words),
    outline(Goal, Words, 8, Outline),
    term_hash(Words-Outline, Hash).

outline(Term, Words, Room, Outline) :-
    (   var(Term)
    ->  Outline = []
    ;   compound(Term), Room > 0, \+ ( Term = [_|Tail], nonvar(Tail), \+ Tail \= [_, _, _|_] )
    ->  compound_name_arguments(Term, Name, Arguments),
        Less is Room - 1,
        outlines(Arguments, Words, Less, Outlines),
        Outline = [Name|Outlines]
    ;   atom(Term), trie_lookup(Words, Term, _)
    ->  Outline = Term
    ;   Outline = 0
    ).

outlines([], _, _, []).
outlines([Term|Terms], Words, Room, [Outline|Outlines]) :-
    outline(Term, Words, Room, Outline),
    outlines(Terms, Words, Room, Outlines).
