:- module(illocute_load,
          [ create/4,                   % +KB, +Compiles, +Limit, +Trusted
            destroy/1,                  % +KB
            declarations/3,             % +KB, +Text, -Declarations
            edit/4                      % +KB, +Oldest, +Changes, -Reply
          ]).
:- reexport(items, [provided/2, set_norms/3]).
:- reexport(places, [index_facts/1, fact_place/3]).
:- use_module(base).
:- use_module(consult).
:- use_module(directives).
:- use_module(environment).
:- use_module(groups).
:- use_module(places).
:- use_module(syntax).
:- use_module(theory).
:- use_module(versions).

/** <module> Making, editing and destroying a knowledge base */

create(KB, Compiles, Limit, Trusted) :-
    set_module(KB:base(illocute_notation)),
    dynamic([KB:'$illocute denied'/1, KB:'$illocute given'/1, KB:'$illocute norm'/3,
             KB:'$illocute probe'/3,
             KB:'$illocute kept'/1, KB:'$illocute written'/3, KB:'$illocute reference'/2
            ]),
    set(KB, version(0)),
    set(KB, time_limit(Limit)),
    forall(( Compiles == true, Setting = compiles ; Trusted == true, Setting = trusted ),
           set(KB, Setting)).

destroy(KB) :-
    drop_groups(KB),
    forall(( current_predicate(KB:Name/Arity), functor(Head, Name, Arity),
             predicate_property(KB:Head, dynamic), \+ predicate_property(KB:Head, imported_from(_)),
             clause(KB:Head, _, Ref)
           ),
           ( retractall(source(Ref, _, _, _)), erase(Ref) )),
    forget_places(KB),
    forall('$member'(Table, [ setting(KB, _), trait(_, KB, _), note(_, KB, _, _), has_rules(_, KB),
                              undo(KB, _, _, _)
                            ]),
           retractall(Table)).

%!  declarations(+KB, +Text, -Declarations) is det.
%
%   The Line-Directive pairs that Python must act on before Text can be loaded.

declarations(KB, Text, Declarations) :-
    setup_call_cleanup(open_text(Text, Stream),
                       findall(Found, need(Stream, KB, Found), Declarations),
                       close(Stream)).

need(Stream, KB, Line-Part) :-
    repeat,
    read_term(Stream, Term, [module(KB), syntax_errors(quiet)]),
    (   Term == end_of_file
    ->  !, fail
    ;   is_directive(Term, Directive),
        for_python(Directive, Part),
        ( source_location(_, Line) -> true ; line_count(Stream, Line) )
    ).

%!  edit(+KB, +Oldest, +Changes, -Reply) is det.
%
%   Apply all of Changes, which consult.pl describes, or none. Reply is edited(Version, Facts, Unused).
%   Facts lists the operational facts that changed, if nothing else did. Otherwise it is rules(Heads),
%   with the heads of the clauses that changed, or rules(unknown) if a directive or a norm did. Unused
%   lists the files that were offered and not loaded.

edit(KB, Oldest, Changes, edited(Version, Facts, Unused)) :-
    catch(exclusively(KB, editing(KB, Oldest, applied(KB, Changes, Version, Facts))),
          Ball,
          ( follow_det(KB), throw(Ball) )),
    ( Facts == rules(unknown) -> follow_syntax(KB) ; true ),
    ( memberchk(revert(_), Changes) -> follow_det(KB) ; true ),
    findall(Path, ( '$member'(file(Path, _, _), Changes), \+ kept(KB, loaded(Path, _)) ), Unused).

applied(KB, Changes, Version, Facts) :-
    consult_changes(KB, Changes, Items),
    (   changed_facts(Items, KB, Changed)
    ->  without_dicts(Changed, Facts),
        predicates_of(Changed, Heads),
        forall('$member'(Head, Heads), forget_groups(KB, Head))
    ;   drop_groups(KB),
        ( phrase(heads(Items), Heads) -> without_dicts(rules(Heads), Facts) ; Facts = rules(unknown) )
    ),
    setting(KB, version(Version)).

% Groups that did not unfold an operational fact outlive such an edit.
changed_facts(Items, KB, Changed) :-
    phrase(facts(Items), Facts),
    predicates_of(Facts, Heads),
    forall('$member'(Head, Heads), is_fact_table(KB, Head)),
    ( length(Facts, Count), Count > 256 -> Changed = Heads ; Changed = Facts ).

facts([]) --> [].
facts([Item|Items]) -->
    facts_of(Item),
    facts(Items).

facts_of(data(Head, _, Facts), Changed, Rest) :-
    ( Facts = [_, _, _, _, _, _, _, _|_] -> Changed = [Head|Rest] ; '$append'(Facts, Rest, Changed) ).
facts_of(clause(Head, Body, _)) -->
    { \+ is_rule(Head, Body) },
    [Head].
facts_of(remove(Items, _)) --> facts(Items).
facts_of(fact_at(_, _)) --> [].
facts_of(keep(_, _)) --> [].
facts_of(single_sided(_, _)) --> [].

heads([]) --> [].
heads([Item|Items]) -->
    (   { Item = clause(Head, _, _) }
    ->  [Head]
    ;   { Item = remove(Inner, _) }
    ->  heads(Inner)
    ;   facts_of(Item)
    ),
    heads(Items).

is_fact_table(KB, Head) :-
    operational(KB, Head),
    setting(KB, version(Version)),
    \+ ( undo(KB, Version, Head, declared(defined)), provided(KB, Head) ).
