:- module(illocute_libraries,
          [ library_module/2,           % +Spec, -Module
            library_of/2,               % +Goal, -File
            loading_outside/1           % :Goal
          ]).
:- use_module(faults).
:- set_module(base(system)).

/** <module> Loading Prolog's libraries when a rule first needs one

Code that is loaded inside a snapshot or a transaction is left half defined when that is undone. So
the request is abandoned, the library is loaded outside it, and the request starts again.
*/

:- meta_predicate loading_outside(0).
:- dynamic indexed/0.
:- multifile user:prolog_load_file/2.

% The autoloader swallows exceptions, so another thread loads for it, and it then only imports.
user:prolog_load_file(_:Spec, _) :-
    current_transaction(_),
    absolute_file_name(Spec, Path, [file_type(prolog), access(read), file_errors(fail)]),
    \+ source_file(Path),
    thread_create(load(Path), Thread),
    thread_join(Thread, _),
    fail.

load(Path) :-
    load_files(Path, [if(not_loaded), imports([]), silent(true)]).

%!  loading_outside(:Goal) is semidet.

loading_outside(Goal) :-
    catch(Goal, illocute_retry(load(Load)), true),
    (   var(Load)
    ->  true
    ;   with_mutex(illocute_libraries, Load),
        loading_outside(Goal)
    ).

%!  library_module(+Spec, -Module) is semidet.

library_module(Spec, Module) :-
    absolute_file_name(Spec, Path, [file_type(prolog), access(read)]),
    (   source_file(Path)
    ->  true
    ;   retry(load(load(Path)))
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
