:- module(illocute_consult, [consult_changes/3]).
:- use_module(annotations).
:- use_module(base).
:- use_module(builtins).
:- use_module(directives).
:- use_module(environment).
:- use_module(faults).
:- use_module(items).
:- use_module(libraries).
:- use_module(sizes).
:- use_module(syntax).
:- use_module(theory).
:- autoload(expand, [body_expanded/4, term_expanded/4]).
:- autoload(importing, [add_exports/3, begin_module/5, exported/4, import_library/5, import_module/5]).
:- autoload(modules, [in_module/3, prefixed/3]).

/** <module> Reading an edit from top to bottom, as consult/1 does

Prolog's own loader cannot run in a transaction, and would hide the clauses as they were written.

A text is read within load(Queue, Offered, File, Module, Later). Offered is the edit's changes, among
which are its files. File is file(Path, Origin, Importer, Which, Including). Module and Later, which
lists the goals of initialization/1 from last to first, change by setarg/3.
*/

%!  consult_changes(+KB, +Changes, -Items) is det.
%
%   Items is what was linked. A change is one of:
%
%     - add(Input), remove(Input) or discard(Input), where Input is text(Source, Text, Hints) or
%       statement(Place, Term, Names);
%     - load(Path), of a file(Path, Kind, Changes) that is `bundled` or the user's `own`;
%     - included(Path, Changes), which like a file is only on offer;
%     - rows(Facts, Place, Keep), norms(Removed, Added) or revert(Version).
%
%   Hints may have `keep` (its lines are worth finding again), `dots` (it may call functions on dicts),
%   and names(Spec, Target) for each file that it names. Target is load(Path), include(Path), or
%   fault(Kind, Message).

consult_changes(KB, Changes, Items) :-
    new_queue(KB, add, Queue),
    b_setval(illocute_provisional, true),
    changes(Changes, load(Queue, Changes, file(none, none, user, except([]), []), user, [])),
    b_setval(illocute_provisional, false),
    finish(Queue, Items),
    relink_where(KB, provisional),
    (   kept(KB, module(_))             % a module's rules may assert what others of them call
    ->  findall(Head, ( note(_, KB, changes(Head), _), in_module(Head, Module, _), Module \== user ), Changed),
        predicates_of(Changed, Heads),
        forall('$member'(Head, Heads), relink_where(KB, assumes(Head)))
    ;   true
    ).

changes([], _).
changes([Change|Changes], Load) :-
    change(Change, Load),
    changes(Changes, Load).

change(add(statement(Place, Term, Names)), Load) :- !,
    statement(Place, Term, Names, Load).
change(add(Text), load(Queue, Offered, File, Module, _)) :-
    Load = load(Queue, Offered, File, Module, []),
    Text = text(Source, _, Hints),
    expanded_mark(begin_of_file, Source, Hints, Load),
    text(Text, Load),
    expanded_mark(end_of_file, Source, Hints, Load),
    loaded(Load, Source).
change(remove(Input), Load) :-
    removal(Input, needed, Load).
change(discard(Input), Load) :-
    removal(Input, optional, Load).
change(load(Path), Load) :-
    load_file(Path, except([]), nowhere, Load, _).
change(rows(Facts, Place, Keep), load(Queue, _, _, _, _)) :-
    Facts = [Fact|More],
    located(Place, enqueue_clause(Queue, user, none, Fact, certain, at(Place, [], run(_, More)))),
    ( Keep == true -> enqueue(Queue, keep(Place, Facts)) ; true ).
change(norms(Removed, Added), load(Queue, _, _, _, _)) :-
    enqueue(Queue, norms(Removed, Added)).
change(revert(Version), load(Queue, _, _, _, _)) :-
    enqueue(Queue, revert(Version)).
change(file(_, _, _), _).
change(included(_, _), _).

removal(Input, Need, load(Queue, Offered, File, Module, _)) :-
    arg(1, Queue, KB),
    new_queue(KB, remove, Sought),
    Load = load(Sought, Offered, File, Module, []),
    ( Input = statement(Place, Term, Names) -> statement(Place, Term, Names, Load) ; text(Input, Load) ),
    finish(Sought, Items),
    enqueue(Queue, remove(Items, Need)).

statement(Place, Shared, SharedNames, Load) :-
    arg(1, Load, Queue),
    copy_term(Shared-SharedNames, Term-Names),
    (   subsumes_term('$illocute incomplete'(_), Term)
    ->  arg(1, Term, Partial),
        enqueue(Queue, incomplete(Partial, Place))
    ;   located(Place, ( shallow(Term), term(Term, Names, Place, [], Load, Run) )),
        end_run(Run),
        ( Run \== none, Place \= line(_, 0) -> enqueue(Queue, fact_at(Term, Place)) ; true ),
        loaded(Load, _)
    ).

end_run(none).
end_run(run(_, [])).

% Files

load_file(Path, Which, Place, load(Queue, Offered, file(_, Outer, _, _, _), Current, _), Module) :-
    arg(1, Queue, KB),
    (   kept(KB, module_file(Path, Module))
    ->  enqueue(Queue, directive),
        import_module(KB, Current, Module, Which, Place)
    ;   kept(KB, loaded(Path, Into))
    ->  (   ( Into == user ; Into == Current )
        ->  true
        ;   fault(refused, "~w has been loaded into the module ~w: make it a module, or include it",
                  [term(Path), term(Into)])
        )
    ;   memberchk(file(Path, Kind, Changes), Offered),
        (   Kind == bundled
        ->  Origin = bundled, Into = user
        ;   ( Outer = from(Source, _) -> true ; Source = Path ),
            Origin = from(Source, Path), Into = Current
        ),
        keep(KB, loaded(Path, Into)),
        changes(Changes, load(Queue, Offered, file(Path, Origin, Into, Which, []), Into, [])),
        ignore(kept(KB, module_file(Path, Module)))
    ).

loaded(Load, Source) :-
    Load = load(Queue, _, file(_, _, Importer, Which, _), Module, Later),
    arg(1, Queue, KB),
    (   ( Module == Importer ; var(Source) )
    ->  true
    ;   Place = line(Source, 1),
        located(Place, import_module(KB, Importer, Module, Which, Place))
    ),
    setarg(5, Load, []),
    initialize(Later, Load).

initialize([], _).
initialize([later(Goal, Place, Hints)|Earlier], Load) :-
    initialize(Earlier, Load),
    located(Place, directive(Goal, Place, Hints, Load)).

% Texts

text(text(Source, Text, Hints), Load) :-
    Load = load(Queue, _, file(_, Origin, _, _, _), _, _),
    ( '$member'(keep, Hints) -> enqueue(Queue, keep(Source, Text)) ; true ),
    ( Origin == bundled -> Options = [double_quotes(string)] ; Options = [] ),
    reader(Load, Reader),
    setup_call_cleanup(open_text(Text, Stream),
                       terms(in(Stream, Source, Hints, Options), Reader, [], Load),
                       close(Stream)).

reader(load(Queue, _, _, Module, _), reader(KB, Module, Syntax)) :-
    arg(1, Queue, KB),
    syntax(KB, Module, illocute_notation, Syntax).

% Blocks lists those that are open, innermost first, as State-Place. The State of a conditional is
% `taken`, `waiting` for a branch, or `passed`. That of unit tests is `tests`.
terms(In, Reader, Blocks, Load) :-
    In = in(Stream, Source, _, Options),
    Read = read_statement(Stream, Reader, Source, [term_position(Position)|Options], Term, Names),
    ( taking(Blocks) -> call(Read) ; repeat, catch(Read, illocute(parse, _, _), fail) ),
    !,
    (   Term == end_of_file
    ->  (   Blocks = [_-Place|_]
        ->  located(Place, fault(error, "this block is never closed", []))
        ;   true
        )
    ;   stream_position_data(line_count, Position, Line),
        Place = line(Source, Line),
        once(located(Place, step(Term, Names, Place, In, Load, Reader-Blocks, Next-Open))),
        terms(In, Next, Open, Load)
    ).

taking([]).
taking([taken-_|_]).

step(Term, Names, Place, In, Load, Reader-Blocks, Next-Open) :-
    shallow(Term),
    In = in(Stream, _, Hints, Options),
    Reader = reader(KB, _, Syntax),
    (   is_directive(Term, Directive), nonvar(Directive), block(Directive, Place, Load, Blocks, Open)
    ->  reader(Load, Next)
    ;   Open = Blocks,
        (   \+ taking(Blocks)
        ->  Next = Reader
        ;   rewrites(KB, Hints)
        ->  expanded(Term, Names, Place, Hints, Load),
            reader(Load, Next)
        ;   term(Term, Names, Place, Hints, Load, Run),
            ( is_directive(Term, _) -> reader(Load, Next) ; Next = Reader ),
            (   Run = run(Head, Facts), \+ reads_as_more(Term)
            ->  more_data(Stream, [module(Syntax), syntax_errors(quiet)|Options], Term, Head, Facts)
            ;   end_run(Run)
            )
        )
    ).

% A ground fact was written as something else, whose next use need not be one.
reads_as_more(Term) :-
    ( Term = _:_ ; Term = (_ :- _) ; Term = ::(_, _) ).

block(if(Goal), Place, Load, Blocks, [State-Place|Blocks]) :-
    ( taking(Blocks) -> branch(Goal, Place, Load, State) ; State = passed ).
block(elif(Goal), Place, Load, Blocks, [State-Place|Outer]) :-
    open_block(Blocks, Before, Outer),
    ( Before == waiting -> branch(Goal, Place, Load, State) ; State = passed ).
block(else, Place, _, Blocks, [State-Place|Outer]) :-
    open_block(Blocks, Before, Outer),
    ( Before == waiting -> State = taken ; State = passed ).
block(endif, _, _, Blocks, Outer) :-
    open_block(Blocks, _, Outer).
block(Directive, Place, _, Blocks, [tests-Place|Blocks]) :-
    functor(Directive, begin_tests, _, _),
    taking(Blocks).
block(end_tests(_), _, _, [tests-_|Outer], Outer).

open_block(Blocks, State, Outer) :-
    (   Blocks = [State-_|Outer], State \== tests
    ->  true
    ;   fault(error, "there is no if/1 for this directive to belong to", [])
    ).

branch(Goal, Place, Load, State) :-
    run(Goal, Place, Load, Succeeded),
    ( Succeeded == true -> State = taken ; State = waiting ).

% Tables of facts are the bulk of large files, so a run of them is read with nothing else noted.
% Positions are slow to take, and so the run is read in blocks and only the last is read twice.
more_data(Stream, Options, First, Head, Facts) :-
    functor(First, Name, Arity),
    more_data(1, Stream, Options, Name, Arity, Read),
    ( functor(Head, Name, _) -> Facts = Read ; functor(Head, Own, _), renamed(Read, Own, Facts) ).

more_data(Size, Stream, Options, Name, Arity, Facts) :-
    stream_property(Stream, position(Start)),
    (   facts(Size, Stream, Options, Name, Arity, Facts, More)
    ->  Larger is min(Size * 2, 256),
        more_data(Larger, Stream, Options, Name, Arity, More)
    ;   set_stream_position(Stream, Start),
        ( Size > 1 -> more_data(1, Stream, Options, Name, Arity, Facts) ; Facts = [] )
    ).

facts(0, _, _, _, _, Facts, Facts) :- !.
facts(Size, Stream, Options, Name, Arity, [Fact|Facts], Rest) :-
    read_term(Stream, Fact, Options),
    ground(Fact),
    '$term_size'(Fact, 4000, _),
    functor(Fact, Name, Arity, _),
    Less is Size - 1,
    facts(Less, Stream, Options, Name, Arity, Facts, Rest).

renamed([], _, []).
renamed([Fact|Facts], Name, [Own|Rest]) :-
    Fact =.. [_|Arguments],
    Own =.. [Name|Arguments],
    renamed(Facts, Name, Rest).

% Terms

rewrites(KB, Hints) :-
    ( setting(KB, expands) ; '$member'(dots, Hints) ),
    !.

expanded_mark(Mark, Source, Hints, Load) :-
    Load = load(queue(KB, _, _, _, _), _, _, _, _),
    Place = line(Source, 1),
    ( setting(KB, expands) -> located(Place, expanded(Mark, [], Place, Hints, Load)) ; true ).

expanded(Term, Names, Place, Hints, Load) :-
    Load = load(queue(KB, _, _, _, _), _, _, Module, _),
    rewritten(Load, Place, Names, Terms-Names-Term, term_expanded(KB, Module, Term, Terms)),
    ( Terms == [Term] -> Own = Names ; Own = [] ),
    each_term(Terms, Own, Place, [dots|Hints], Load).

each_term([], _, _, _, _).
each_term([Term|Terms], Names, Place, Hints, Load) :-
    (   among([begin_of_file, end_of_file], Term)
    ->  true
    ;   shallow(Term),
        copy_term_nat(Term-Names, Apart-Its),
        term(Apart, Its, Place, Hints, Load, Run),
        end_run(Run)
    ),
    each_term(Terms, Names, Place, Hints, Load).

% Goal may call the program's hooks, and binds Template.
rewritten(load(Queue, _, _, Module, _), Place, Names, Template, Goal) :-
    arg(1, Queue, KB),
    (   setting(KB, expands)
    ->  flush(Queue),
        running(KB, Place, Template, ( b_setval(illocute_loading, loading(Module, Names)), Goal ))
    ;   call(Goal)
    ).

term(Term, Names, Place, Hints, Load, Run) :-
    (   is_directive(Term, Written)
    ->  Run = none,
        Load = load(Queue, _, _, _, _),
        ( arg(2, Queue, add) -> true ; fault(error, "a directive cannot be removed", []) ),
        enqueue(Queue, directive),
        bodies_expanded((:- Written), Names-[], Place, Hints, Load, (:- Directive)),
        directive(Directive, Place, Hints, Load)
    ;   annotated(Term, Place, Clauses),
        clauses(Clauses, Names, Place, Hints, Load, Run)
    ).

clauses([Plain-Switch|Clauses], Names, Place, Hints, Load, Run) :-
    Load = load(Queue, _, file(_, Origin, _, _, _), Module, _),
    grammar_translated(Plain, Translated),
    bodies_expanded(Translated, Names-Switch, Place, Hints, Load, Clause),
    enqueue_clause(Queue, Module, Origin, Clause, Switch, at(Place, Names, Own)),
    (   Clauses == []
    ->  Run = Own
    ;   end_run(Own),
        clauses(Clauses, Names, Place, Hints, Load, Run)
    ).

bodies_expanded(Clause, Names-Switch, Place, Hints, Load, Expanded) :-
    (   '$member'(dots, Hints)
    ->  Load = load(queue(KB, _, _, _, _), _, _, Module, _),
        rewritten(Load, Place, Names, Expanded-Names-Switch, body_expanded(KB, Module, Clause, Expanded))
    ;   Expanded = Clause
    ).

% Directives

directive(Directive, Place, Hints, Load) :-
    (   nonvar(Directive), Directive = (First, Rest), acts_at_once(First)
    ->  directive(First, Place, Hints, Load),
        directive(Rest, Place, Hints, Load)
    ;   acts_at_once(Directive)
    ->  act(Directive, Place, Hints, Load)
    ;   run(Directive, Place, Load, true)
    ->  true
    ;   Load = load(queue(KB, _, _, _, _), _, _, Module, _),
        prefixed(Module, Directive, Own),
        \+ ( trait(Directive, KB, defined) ; trait(Own, KB, defined) ; provided(KB, Directive) )
    ->  fault(error, "the directive ~w failed: there is no predicate ~w", [term(Directive), name(Directive)])
    ;   fault(error, "the directive ~w failed", [term(Directive)])
    ).

acts_at_once(Directive) :-
    nonvar(Directive),
    (   ( is_declaration(Directive) ; loads(Directive, _, _, _) )
    ->  true
    ;   memberchk(Directive, [module(_, _), initialization(_), initialization(_, _)])
    ).

% Failure would undo the changes to Queue.
run(Goal, Place, load(Queue, _, _, Module, _), Succeeded) :-
    arg(1, Queue, KB),
    flush(Queue),
    ( setting(KB, trusted) -> without_restarts ; true ),
    ( Module == user -> Whole = Goal ; Whole = Module:Goal ),
    (   running(KB, Place, true, ( b_setval(illocute_loading, loading(Module, [])), meta(KB, Whole) ))
    ->  Succeeded = true
    ;   Succeeded = false
    ).

act(module(Name, Exports), _, _, Load) :- !,
    Load = load(queue(KB, _, _, _, _), _, file(Path, _, Importer, Which, _), _, _),
    (   Path \== none, atom(Name), kept(KB, module_file(Other, Name))
    ->  fault(refused, "the module ~w has already been loaded from ~w", [term(Name), term(Other)])
    ;   begin_module(KB, Name, Exports, Importer, Which),
        ( Path == none -> true ; keep(KB, module_file(Path, Name)) ),
        setarg(4, Load, Name)
    ).
act(initialization(Goal), Place, Hints, Load) :- !,
    act(initialization(Goal, after_load), Place, Hints, Load).
act(initialization(Goal, When), Place, Hints, Load) :- !,
    (   When == now
    ->  directive(Goal, Place, Hints, Load)
    ;   When == after_load
    ->  arg(5, Load, Later),
        setarg(5, Load, [later(Goal, Place, Hints)|Later])
    ;   among([main, program, restore, restore_state, prepare_state], When)
    ->  true                            % it is for a script or a saved state
    ;   fault(error, "~w is not a time for initialization/2", [term(When)])
    ).
act(Directive, Place, Hints, Load) :-
    loads(Directive, Verb, Specs, Which),
    !,
    findall(Spec, part(Specs, Spec), List),
    load_each(List, Verb, Which, Place, Hints, Load).
act(Directive, _, _, load(queue(KB, _, _, _, _), _, _, Module, _)) :-
    declaration(Directive, Module, KB).

load_each([], _, _, _, _, _).
load_each([Spec|Specs], Verb, Which, Place, Hints, Load) :-
    Load = load(queue(KB, _, _, _, _), _, _, Module, _),
    (   Spec == library(plunit)
    ->  true
    ;   subsumes_term(library(_), Spec)
    ->  import_library(KB, Module, Spec, Which, From)
    ;   '$member'(names(Named, Target), Hints),
        Named == Spec
    ->  target(Target, Which, Place, Load, From)
    ;   fault(refused, "~w cannot be loaded: a directive must name its file as it is written", [term(Spec)])
    ),
    (   Verb == reexport, nonvar(From)
    ->  exported(KB, From, Which, Exports),
        add_exports(KB, Module, Exports)
    ;   true
    ),
    load_each(Specs, Verb, Which, Place, Hints, Load).

target(fault(Kind, Message), _, _, _, _) :-
    throw(illocute(Kind, Message, nowhere)).
target(load(Path), Which, Place, Load, From) :-
    load_file(Path, Which, Place, Load, From).
target(include(Path), _, _, Load, _) :-
    Load = load(_, Offered, File, _, _),
    File = file(Own, Origin, Importer, Which, Including),
    ( memberchk(Path, Including) -> fault(error, "~w includes itself", [term(Path)]) ; true ),
    memberchk(included(Path, Changes), Offered),
    setarg(3, Load, file(Own, Origin, Importer, Which, [Path|Including])),
    ( Changes = [add(Text)], Text = text(_, _, _) -> text(Text, Load) ; changes(Changes, Load) ),
    setarg(3, Load, File).
