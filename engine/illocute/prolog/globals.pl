:- module(illocute_globals,
          [ globals/3,                  % +Goal, +Module, +KB
            keep_globals/1              % +KB
          ]).
:- use_module(base).
:- use_module(builtins).
:- use_module(environment).
:- use_module(faults).
:- use_module(goals).
:- use_module(sizes).
:- use_module(state).
:- use_module(theory).
:- autoload(library(error), [existence_error/2, must_be/2]).

/** <module> Global variables, and the counters of flag/3

Each call starts from the values that directives left, and its own changes end with it.
*/

globals(nb_setval(Key, Value), _, KB) :-
    effect("nb_setval/2"),
    variable(KB, Key, Cell),
    nb_setarg(1, Cell, set(Value)).
globals(nb_linkval(Key, Value), _, KB) :-
    globals(nb_setval(Key, []), _, KB),
    variable(KB, Key, cell(Set)),
    nb_linkarg(1, Set, Value).
globals(b_setval(Key, Value), _, KB) :-
    next(effects, _),
    variable(KB, Key, Cell),
    setarg(1, Cell, set(Value)).
globals(nb_getval(Key, Value), _, KB) :-
    (   variable(KB, Key, cell(set(Found)))
    ->  Value = Found
    ;   existence_error(variable, Key)
    ).
globals(b_getval(Key, Value), Module, KB) :-
    globals(nb_getval(Key, Value), Module, KB).
globals(nb_current(Key, Value), _, KB) :-
    (   var(Key)
    ->  findall(Known, ( kept(KB, global(Known, _)) ; state(globals, All), touched(All, Known, _) ), Keys),
        sort(Keys, Distinct),
        '$member'(Key, Distinct)
    ;   true
    ),
    atom(Key),
    cell(KB, Key, cell(set(Value))).
globals(nb_delete(Key), _, KB) :-
    effect("nb_delete/1"),
    variable(KB, Key, Cell),
    nb_setarg(1, Cell, unset).
globals(get_flag(Key, Value), _, KB) :-
    counter(KB, Key, cell(Content)),
    ( Content = set(Found) -> Value = Found ; Value = 0 ).
globals(set_flag(Key, Value), _, KB) :-
    effect("flag/3"),
    counter(KB, Key, Cell),
    nb_setarg(1, Cell, set(Value)).
globals(flag(Key, Old, New), Module, KB) :-
    globals(get_flag(Key, Old), Module, KB),
    ( atom(New) -> Value = New ; Value is New ),
    globals(set_flag(Key, Value), Module, KB).
globals(gensym(Base, Atom), Module, KB) :-
    atom_concat('$gs_', Base, Key),
    globals(flag(Key, Last, Last + 1), Module, KB),
    Count is Last + 1,
    atom_concat(Base, Count, Atom).
globals(reset_gensym(Base), Module, KB) :-
    atom_concat('$gs_', Base, Key),
    globals(set_flag(Key, 0), Module, KB).
globals(debug(Topic), _, KB) :-
    copy_term_nat(Topic, Plain),
    keep(KB, debugging(Plain)).
globals(nodebug(Topic), _, KB) :-
    drop_kept(KB, debugging(Topic)).
globals(debugging(Topic), _, KB) :-
    kept(KB, debugging(Topic)).
globals(current_op(Priority, Type, Qualified), Default, KB) :-
    unqualified(Qualified, Default, Module, Name),
    \+ subsumes_term(_:_, Name),
    syntax(KB, Module, system, Syntax),
    current_op(Priority, Type, Syntax:Name).
globals(current_prolog_flag(Qualified, Value), Default, KB) :-
    unqualified(Qualified, Default, Module, Flag),
    (   atom(Flag), ( Owner = Module ; Owner = user ), kept(KB, flag(_, Owner, Flag, Found))
    ->  Value = Found
    ;   Flag == illocute
    ->  Value = true
    ;   Flag == optimise                % it is on for illocute's own sake
    ->  Value = false
    ;   ( setting(KB, trusted) ; atom(Flag), \+ reveals(Flag) )
    ->  current_prolog_flag(Flag, Value)
    ;   fault(refused, "only trusted rules may read the flag ~w", [term(Flag)])
    ).

% The flag tells of the machine's files or of the process.
reveals(Flag) :-
    (   memberchk(Flag, [argv, os_argv, executable, pid, home, shared_home, libswipl, cmake_build_type])
    ->  true
    ;   current_prolog_flag(Flag, Value),
        atom(Value),
        sub_atom(Value, _, _, _, /)
    ).

variable(KB, Key, Cell) :-
    ( atom(Key) -> true ; must_be(atom, Key) ),
    cell(KB, Key, Cell).

counter(KB, Key, Cell) :-
    (   compound(Key)
    ->  functor(Key, Name, Arity),
        cell(KB, flag(Name/Arity), Cell)
    ;   must_be(atomic, Key),
        cell(KB, flag(Key), Cell)
    ).

cell(KB, Key, Cell) :-
    (   state(globals, Tree), Tree \== []
    ->  cell(Tree, KB, Key, Found)
    ;   node(KB, Key, Node),
        set_state(globals, Node),
        cell(KB, Key, Found)
    ),
    Cell = Found.

% A search tree that branches on hashes, so that it stays bushy.
cell(Tree, KB, Key, Cell) :-
    Tree = global(Other, Found, _, _),
    (   Other == Key
    ->  Cell = Found
    ;   term_hash(Key-Other, Hash),
        Side is 3 + (Hash /\ 1),
        ( arg(Side, Tree, []) -> node(KB, Key, Node), nb_setarg(Side, Tree, Node) ; true ),
        arg(Side, Tree, Branch),
        cell(Branch, KB, Key, Cell)
    ).

node(KB, Key, global(Key, cell(Content), [], [])) :-
    ( kept(KB, global(Key, Value)) -> Content = set(Value) ; Content = unset ).

touched(global(Own, cell(Its), Left, Right), Key, Content) :-
    ( Key = Own, Content = Its ; touched(Left, Key, Content) ; touched(Right, Key, Content) ).

%!  keep_globals(+KB) is det.
%
%   A directive has ended, and what it set is to last.

keep_globals(KB) :-
    state(globals, Tree),
    forall(touched(Tree, Key, Content),
           (   drop_kept(KB, global(Key, _)),
               Content = set(Value)
           ->  shallow(Value),
               flattenable(Value),
               (   term_attvars(Value, [])
               ->  keep(KB, global(Key, Value))
               ;   fault(refused, "the global variable ~w cannot keep its constraints", [term(Key)])
               )
           ;   true
           )).
