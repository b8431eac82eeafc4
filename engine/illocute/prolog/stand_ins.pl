:- module(illocute_stand_ins, [stand_in/3]).

/** <module> The built-ins that illocute runs in Prolog's place

They would otherwise show how a knowledge base is kept, or leave a trace outside it.
*/

%!  stand_in(?Goal, ?Handler, ?Needs)
%
%   Handler(Goal, Module, KB), in the file of that name, runs Goal for a caller in Module. Needs is
%   `module` if that matters, `clause` if it matters only for the first argument, or else `none`.
%   The Handler `unsupported` has no equal here, and `translated` is for translate.pl.

term_expansion(stand_in(Handler, Needs, Indicators), Clauses) :-
    findall(stand_in(Head, Handler, Needs),
            ( '$member'(Name/Arity, Indicators), functor(Head, Name, Arity) ),
            Clauses).

stand_in(database, clause,
         [ assert/1, asserta/1, assertz/1, assert/2, asserta/2, assertz/2, retract/1, retractall/1,
           clause/2, clause/3
         ]).
stand_in(database, module, [abolish/1, abolish/2]).
stand_in(database, none,
         [ erase/1, recorda/2, recorda/3, recordz/2, recordz/3, recorded/2, recorded/3,
           abolish_all_tables/0, abolish_private_tables/0
         ]).
stand_in(reflection, module,
         [ current_predicate/1, current_predicate/2, predicate_property/2, context_module/1,
           strip_module/3, expand_term/2, expand_goal/2
         ]).
stand_in(reflection, none, [current_module/1, exists_source/1, prolog_load_context/2]).
stand_in(declaring, module,
         [ (dynamic)/1, (discontiguous)/1, (multifile)/1, (table)/1, det/1, op/3, use_module/1,
           use_module/2, ensure_loaded/1, set_prolog_flag/2, create_prolog_flag/3, style_check/1
         ]).
stand_in(globals, module, [current_op/3, current_prolog_flag/2]).
stand_in(globals, none,
         [ nb_setval/2, b_setval/2, nb_linkval/2, nb_getval/2, b_getval/2, nb_current/2, nb_delete/1,
           flag/3, get_flag/2, set_flag/2, gensym/2, reset_gensym/1, debug/1, nodebug/1, debugging/1
         ]).
stand_in(text, module, [format/2, format/3, debug/3]).
stand_in(text, none,
         [ nl/0, nl/1, flush_output/0, flush_output/1, write/1, write/2, writeln/1, writeln/2,
           writeq/1, writeq/2, print/1, print/2, write_canonical/1, write_canonical/2, write_term/2,
           write_term/3, portray_clause/1, portray_clause/2, put_char/1, put_char/2, tab/1, tab/2,
           format/1, print_message/2, term_to_atom/2, term_string/2, term_string/3, atom_to_term/3,
           read_term_from_atom/3
         ]).
stand_in(attributes, none, [put_attr/3, get_attr/3, del_attr/2, frozen/2, copy_term/3]).
stand_in(builtin, none, [throw/1, '.'/3]).
stand_in(translated, none, [given/1, denied/1]).
stand_in(unsupported, none,
         [ consult/1, load_files/1, load_files/2, unload_file/1, make/0, reexport/1, reexport/2,
           module/1, set_module/1, import/1, export/1, add_import_module/3, (module_transparent)/1,
           (@)/2, (dynamic)/2, (initialization)/1, (initialization)/2, compile_aux_clauses/1,
           compile_predicates/1, copy_predicate_clauses/2, nth_clause/3, rule/2, rule/3,
           wrap_predicate/4, source_location/2, get_attrs/2, put_attrs/2, untable/1, current_table/2,
           abolish_table_subgoals/1, abolish_module_tables/1, undefined/0, call_delays/2,
           call_residual_program/2, undo/1, expects_dialect/1, autoload/1, autoload/2
         ]).
