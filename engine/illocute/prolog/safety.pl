:- module(illocute_safety,
          [ provider/3,                 % +KB, +Goal, -Module
            imports/4,                  % +KB, +Importer, +Goal, -Module
            harmless/2,                 % +Module, +Goal
            logical/1,                  % +Goal
            volatile_goal/1,            % +Goal
            pure_library/1,             % +Name
            importable/1                % +Name
          ]).
:- use_module(base).
:- use_module(libraries).

/** <module> Which of Prolog's own predicates a rule may call

The common ones are listed, because library(sandbox) is slow to load. It judges the rest.
*/

%!  provider(+KB, +Goal, -Module) is semidet.
%
%   Module, of the system or a library, defines Goal.

provider(KB, Goal, Module) :-
    (   var(Module)
    ->  imports(KB, user, Goal, Module)
    ;   kept(KB, imports(_, Module, _, _)),
        exports(Module, Goal, _)
    ),
    !.
provider(_, Goal, system) :-
    functor(Goal, Name, Arity, _),
    current_predicate(system:Name/Arity),
    predicate_property(system:Goal, built_in),
    !.
provider(_, Goal, Module) :-
    (   listed(Goal, Library, _), Library \== system
    ->  File = library(Library)
    ;   library_of(Goal, File)
    ),
    library_module(File, Module),
    !.

%!  imports(+KB, +Importer, +Goal, -Module) is semidet.
%
%   One of the knowledge base's modules has imported Goal from a library's Module.

imports(KB, Importer, Goal, Module) :-
    kept(KB, imports(Importer, Module, _, Which)),
    exports(Module, Goal, Indicator),
    ( Which = except(Others) -> \+ memberchk(Indicator, Others) ; memberchk(Indicator, Which) ),
    !.

exports(Module, Goal, Name/Arity) :-
    functor(Goal, Name, Arity, _),
    module_property(Module, exports(Exports)),
    memberchk(Name/Arity, Exports).

%!  harmless(+Module, +Goal) is semidet.
%
%   Goal reaches nothing outside the call, given that the goals among its arguments do not.

harmless(Module, Goal) :-
    listed(Goal, Module, _),
    !.
harmless(Module, Goal) :-
    \+ too_lax(Goal),
    skeleton(Goal, Head),
    (   predicate_property(Module:Head, meta_predicate(Modes))
    ->  forall(arg(_, Modes, Mode), Mode \== (:)),
        pure_library(Module)
    ;   pure_library(Module)
    ->  true
    ;   library_module(library(sandbox), Sandbox),
        catch(Sandbox:safe_goal(Module:Head), error(_, _), fail)
    ).

% What library(sandbox) allows because it expects a throw-away thread and module.
too_lax(Goal) :-
    functor(Goal, Name, _),
    (   sub_atom(Name, 0, _, _, $)
    ->  true
    ;   memberchk(Name, [ sleep, abort, halt, set_prolog_stack, shift, shift_for_copy,
                          call_continuation, message_to_codes, message_to_string, thread_self,
                          thread_statistics, thread_property, prolog_current_frame,
                          prolog_current_choice, prolog_cut_to, current_atom, current_functor,
                          module_property, import_module, default_module, set_random, setrand,
                          reset_gensym, prolog_stack_property, assertion_failed, del_attrs
                        ])
    ).

%!  pure_library(+Name) is semidet.
%
%   Name is a library's path or its module.

pure_library(Name) :-
    memberchk(Name, [ aggregate, apply, apply_macros, assoc, clpb, clpfd, clpq, clpr, clp/clpb,
                      clp/clpfd, clp/clpq, clp/clpr, ctypes, dcg/basics, dcg_basics, dcg/high_order,
                      dcg_high_order, dicts, dif, error, gensym, hashtable, heaps, lists, nb_rbtrees,
                      nb_set, occurs, ordsets, oset, pairs, random, rbtrees, simplex, clp/simplex,
                      solution_sequences, sort, strings, tabling, terms, ugraphs, utf8, varnumbers,
                      when, yall
                    ]).

%!  importable(+Name) is semidet.
%
%   Loading the library does no harm. Unless it is pure, each of its predicates is still judged.

importable(Name) :-
    (   pure_library(Name)
    ->  true
    ;   memberchk(Name, [ backcomp, base32, base64, charsio, codesio, date, debug, edinburgh, listing,
                          main, option, pprint, prolog_code, quintus, readutil, statistics, system
                        ])
    ).

%!  logical(+Goal) is semidet.
%
%   Binding one of Goal's variables earlier only removes solutions that disagree with the binding.

logical(Goal) :-
    listed(Goal, _, logical),
    !.

%!  volatile_goal(+Goal) is semidet.
%
%   Goal can answer differently each time.

volatile_goal(Goal) :-
    listed(Goal, _, Kind),
    (   Kind == (volatile)
    ->  true
    ;   functor(Goal, Name, 2),
        memberchk(Name, [is, <, >, =<, >=, =:=, =\=]),
        volatile_expression(Goal)
    ),
    !.

volatile_expression(Term) :-
    callable(Term),
    functor(Term, Name, _, _),
    (   memberchk(Name, [random, random_float, cputime, realtime])
    ->  true
    ;   compound(Term),
        arg(_, Term, Argument),
        volatile_expression(Argument)
    ).

term_expansion(listed(Module, Kind, Indicators), Clauses) :-
    is_list(Indicators),
    findall(listed(Head, Module, Kind),
            ('$member'(Name/Arity, Indicators), functor(Head, Name, Arity)),
            Clauses).

listed(system, logical,
       [ true/0, fail/0, false/0, (=)/2, (is)/2, (<)/2, (>)/2, (=<)/2, (>=)/2, (=:=)/2, (=\=)/2,
         succ/2, plus/3, between/3, length/2, functor/3, arg/3, (=..)/2, atom_length/2,
         atom_concat/3, sub_atom/5, unify_with_occurs_check/2
       ]).
listed(system, sensitive,
       [ var/1, nonvar/1, atom/1, number/1, atomic/1, compound/1, callable/1, is_list/1, string/1,
         integer/1, float/1, rational/1, ground/1, (\=)/2, (==)/2, (\==)/2, (@<)/2, (@>)/2, (@=<)/2,
         (@>=)/2, (=@=)/2, (\=@=)/2, (?=)/2, compare/3, subsumes_term/2, copy_term/2, repeat/0,
         term_variables/2, numbervars/3, sort/2, sort/4, msort/2, keysort/2, memberchk/2,
         atom_codes/2, atom_chars/2, char_code/2, atom_number/2, number_codes/2, number_chars/2,
         atom_string/2, number_string/2, name/2, dcg_translate_rule/2, duplicate_term/2,
         upcase_atom/2, downcase_atom/2, char_type/2, code_type/2, atomic_list_concat/2,
         atomic_list_concat/3, string_concat/3, string_length/2, string_chars/2, string_codes/2,
         string_code/3, string_lower/2, string_upper/2, sub_string/5, split_string/4,
         text_to_string/2, text_concat/3, compound_name_arguments/3, compound_name_arity/3,
         divmod/4, term_hash/2, setarg/3, nb_setarg/3, same_term/2, findall/3, findall/4, bagof/3,
         setof/3, findnsols/4, freeze/2, call_with_depth_limit/3, call_with_inference_limit/3,
         is_dict/1, is_dict/2, get_dict/3, put_dict/3, put_dict/4, del_dict/4, dict_pairs/3,
         (:<)/2, (>:<)/2, attvar/1, call_residue_vars/2, garbage_collect/0
       ]).
listed(system, volatile, [get_time/1, statistics/2]).
listed(lists, logical,
       [ member/2, append/2, append/3, select/3, select/4, nth0/3, nth1/3, reverse/2, last/2,
         permutation/2, nextto/3, numlist/3, sum_list/2, max_list/2, min_list/2
       ]).
listed(apply, logical, [maplist/2, maplist/3, maplist/4, maplist/5, foldl/4, foldl/5, foldl/6]).
listed(random, volatile,
       [ random/1, random/3, random_between/3, random_member/2, random_select/3, maybe/0, maybe/1,
         maybe/2, random_permutation/2, randseq/3, randset/3
       ]).
