:- module(illocute_libraries,
          [ library_module/2,           % +Spec, -Module
            library_of/2,               % +Goal, -File
            without_restarts/0,
            autoloaded/1                % +Indicator
          ]).
:- use_module(faults).
:- set_module(base(system)).

/** <module> Loading Prolog's libraries when a rule first needs one

Code that is loaded inside a snapshot or a transaction is left half defined when that is undone. So
the request is abandoned, bridge.pl loads the library outside it, and the request starts again.
*/

:- dynamic indexed/0.
:- multifile user:exception/3.

% The autoloader swallows exceptions, and one that a limit raises inside it can break it for good.
% So it runs in another thread, which has no limit and no snapshot.
user:exception(undefined_predicate, Module:Indicator, retry) :-
    ( current_transaction(_) -> true ; nb_current(illocute_clock, clock(_, _, _, _)) ),
    autoloaded(Module:Indicator).

%!  autoloaded(+Indicator) is semidet.

autoloaded(Module:Name/Arity) :-
    functor(Head, Name, Arity),
    in_thread(predicate_property(Module:Head, defined)).

in_thread(Goal) :-
    thread_create(Goal, Thread),
    thread_join(Thread, true).

%!  without_restarts is det.
%
%   A trusted directive is about to act on the world, so this request must not start again.

without_restarts :-
    ignore(library_of(append(_, _, _), _)),
    b_setval(illocute_acted, true).

outside(Goal) :-
    ( nb_current(illocute_acted, true) -> in_thread(Goal) ; retry(load(Goal)) ).

load(Path) :-
    load_files(Path, [if(not_loaded), imports([]), silent(true), optimise(true)]).

%!  library_module(+Spec, -Module) is semidet.

library_module(Spec, Module) :-
    absolute_file_name(Spec, Path, [file_type(prolog), access(read)]),
    (   source_file(Path)
    ->  true
    ;   outside(load(Path))
    ),
    source_file_property(Path, module(Module)),
    !.

%!  library_of(+Goal, -File) is semidet.
%
%   Prolog would autoload Goal's predicate from File.

library_of(Goal, File) :-
    (   indexed
    ->  functor(Goal, Name, Arity),
        '$find_library'(system, Name, Arity, _, File)
    ;   retry(load(read_index))
    ).

read_index :-
    ignore('$find_library'(system, append, 3, _, _)),
    assertz(indexed).
