:- module(illocute_environment,
          [ set_operator/5,             % +KB, +Module, +Priority, +Type, +Names
            set_own_flag/4,             % +KB, +Module, +Flag, +Value
            syntax/4,                   % +KB, +Module, +Base, -Syntax
            follow_syntax/1             % +KB
          ]).
:- use_module(base).
:- use_module(faults).
:- use_module(goals).
:- use_module(theory).
:- use_module(versions).
:- autoload(library(error), [must_be/2]).

/** <module> A knowledge base's own operators and flags

Prolog undoes no change to either, so they are kept as facts, which it does undo. Text is read and
written in a Prolog module that holds just such a set of them, and never changes once it is made.
*/

set_operator(KB, Default, Priority, Type, Qualified) :-
    unqualified(Qualified, Default, Module, Names),
    (   is_list(Names), Names \== []
    ->  forall('$member'(Name, Names), set_operator(KB, Module, Priority, Type, Name))
    ;   Module \== user, Module \== Default, \+ kept(KB, module(Module))
    ->  fault(refused, "the operator ~w belongs to another module", [term(Qualified)])
    ;   ( atomic(Names) -> true ; must_be(atom, Names) ),
        op(Priority, Type, illocute_trial:Names),       % for its errors
        sub_atom(Type, Before, 1, After, f),
        drop_kept(KB, op(Module, Names, Before-After, _, _)),
        keep(KB, op(Module, Names, Before-After, Priority, Type))
    ).

set_own_flag(KB, Default, Qualified, Value) :-
    unqualified(Qualified, Default, Named, Flag),
    must_be(atom, Flag),
    must_be(ground, Value),
    (   flag_kind(Flag, Kind)
    ->  true
    ;   kept(KB, flag(Kind, user, Flag, _))
    ->  true
    ;   \+ current_prolog_flag(Flag, _)
    ->  Kind = inert
    ;   setting(KB, trusted), Flag \== iso
    ->  Kind = thread
    ;   fault(refused, "setting the flag ~w is not allowed", [term(Flag)])
    ),
    (   Kind == syntax
    ->  set_prolog_flag(illocute_trial:Flag, Value),    % for its errors
        Module = Named
    ;   Module = user
    ),
    ( Kind == thread -> set_thread_flag(KB, Flag, Value) ; true ),
    drop_kept(KB, flag(_, Module, Flag, _)),
    keep(KB, flag(Kind, Module, Flag, Value)).

% A flag changes how a module reads, or how a call runs, or nothing that an answer depends on.
flag_kind(Flag, syntax) :-
    '$member'(Flag, [double_quotes, back_quotes, character_escapes, var_prefix, rational_syntax]).
flag_kind(Flag, thread) :-
    memberchk(Flag, [ occurs_check, prefer_rationals, float_overflow, float_zero_div,
                      float_undefined, float_underflow, float_rounding
                    ]).
flag_kind(Flag, inert) :-
    memberchk(Flag, [ optimise, verbose, verbose_load, generate_debug_info, answer_write_options,
                      toplevel_print_options, debugger_write_options, stack_limit, table_space,
                      encoding, unknown, gc, last_call_optimisation, debug, debug_on_error
                    ]).

% The compiler would unify and calculate without the flag, so it is turned off.
set_thread_flag(KB, Flag, Value) :-
    (   editing
    ->  mind_flags(KB),
        retractall(setting(KB, compiles)),
        ( borrow_flag(Flag, Value) -> true ; with_flags(KB, borrow_flag(Flag, Value)) )
    ;   borrow_flag(Flag, Value)
    ->  true
    ;   retry(load(illocute_base:mind_flags(KB)))
    ).

%!  syntax(+KB, +Module, +Base, -Syntax) is det.
%
%   The Prolog module Syntax has Module's operators and flags, over those of Base.

syntax(KB, Module, Base, Syntax) :-
    findall(Item, syntax_item(KB, Module, Item), Items),
    (   Items == []
    ->  Syntax = Base
    ;   variant_sha1(Base-Items, Hash),
        atom_concat('illocute_syntax_', Hash, Syntax),
        (   get_flag(Syntax, made)
        ->  true
        ;   with_mutex(illocute_environment, make_syntax(Syntax, Base, Items))
        )
    ).

syntax_item(KB, Module, Item) :-
    ( Owner = user ; Module \== user, Owner = Module ),
    (   kept(KB, op(Owner, Name, _, Priority, Type)),
        Item = op(Priority, Type, Name)
    ;   kept(KB, flag(syntax, Owner, Flag, Value)),
        Item = flag(Flag, Value)
    ).

make_syntax(Syntax, Base, Items) :-
    set_module(Syntax:base(Base)),
    forall('$member'(op(Priority, Type, Name), Items), op(Priority, Type, Syntax:Name)),
    forall('$member'(flag(Flag, Value), Items), set_prolog_flag(Syntax:Flag, Value)),
    set_flag(Syntax, made).

%!  follow_syntax(+KB) is det.
%
%   Goals are read in the knowledge base's own module, which takes on the syntax of `user`.

follow_syntax(KB) :-
    syntax(KB, user, illocute_notation, Syntax),
    (   import_module(KB, Syntax)
    ->  true
    ;   set_module(KB:base(Syntax)),
        forall(flag_kind(Flag, syntax),
               ( current_prolog_flag(Syntax:Flag, Value), set_prolog_flag(KB:Flag, Value) ))
    ).
