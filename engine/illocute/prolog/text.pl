:- module(illocute_text,
          [ text/3,                     % +Goal, +Module, +KB
            capture/3                   % +Sink, +KB, +Code
          ]).
:- use_module(base).
:- use_module(builtins).
:- use_module(environment).
:- use_module(faults).
:- use_module(limits).
:- autoload(library(listing), [portray_clause/3]).
:- autoload(library(lists), [append/3, member/2]).

/** <module> Writing and reading terms with a knowledge base's own operators

What would go to standard output goes to standard error.
*/

text(Goal, Module, KB) :-
    (   converts(Goal, KB, Run)
    ->  call(Run)
    ;   Goal = debug(Topic, Format, Arguments)
    ->  (   kept(KB, debugging(Topic))
        ->  message(format(Format, Arguments), Module, KB)
        ;   true
        )
    ;   Goal = print_message(Kind, Message)
    ->  ( Kind == silent -> true ; message(Message, Module, KB) )
    ;   output(Goal, Module, KB, Run)
    ->  current_output(Stream),
        ( stream_property(Stream, alias(user_output)) -> to_standard_error(Run) ; call(Run) )
    ;   Goal =.. [Name, Sink|Arguments],
        Plain =.. [Name|Arguments],
        output(Plain, Module, KB, Run),
        (   ( Sink == user_error ; Sink == user_output )
        ->  to_standard_error(Run)
        ;   setting(KB, trusted), is_stream(Sink)
        ->  reaching_outside,
            current_output(Old),
            setup_call_cleanup(set_output(Sink), Run, set_output(Old))
        ;   capture(Sink, KB, Run)
        )
    ).

% Prolog's own messages are not used, since a term can make them call any goal.
message(Message, Module, KB) :-
    ( subsumes_term(format(_, _), Message) -> Goal = Message ; Goal = print(Message) ),
    output(Goal, Module, KB, Run),
    to_standard_error(( write('% '), Run, nl )).

to_standard_error(Goal) :-
    with_output_to(string(Text), Goal),
    ( \+ nb_current(illocute_quiet, true), printing -> write(user_error, Text) ; true ).

capture(Sink, KB, Code) :-
    (   (   compound(Sink), functor(Sink, Name, _), memberchk(Name, [atom, string, codes, chars])
        ;   setting(KB, trusted)
        )
    ->  with_output_to(Sink, Code)
    ;   fault(refused, "output cannot go to ~w", [term(Sink)])
    ).

% Run does what Goal would, on the current output.
output(nl, _, _, nl).
output(flush_output, _, _, flush_output).
output(put_char(Char), _, _, put_char(Char)).
output(tab(Count), _, _, tab(Count)).
output(write_canonical(Term), _, _, write_canonical(Term)).
output(write(Term), _, KB, written(KB, Term, [numbervars(true)])).
output(writeln(Term), _, KB, ( written(KB, Term, [numbervars(true)]), nl )).
output(writeq(Term), _, KB, written(KB, Term, [numbervars(true), quoted(true)])).
output(print(Term), _, KB, written(KB, Term, [numbervars(true), quoted(true), portray(true)])).
output(write_term(Term, Options), _, KB, written(KB, Term, Options)).
output(portray_clause(Term), _, KB, ( current_output(Out), portray_clause(Out, Term, [module(Syntax)]) )) :-
    syntax(KB, user, system, Syntax).
output(format(Format), Module, KB, formatted(KB, Module, Format, [])).
output(format(Format, Arguments), Module, KB, formatted(KB, Module, Format, Arguments)).

written(KB, Term, Options) :-
    syntax(KB, user, system, Syntax),
    (   ( setting(KB, trusted) ; is_list(Options), forall(member(Option, Options), plain_option(Option)) )
    ->  true
    ;   fault(refused, "~w is not allowed with those options", [term(write_term(Term, Options))])
    ),
    (   trait(portray(_), KB, defined),
        ( memberchk(portray(true), Options) ; memberchk(portrayed(true), Options) )
    ->  write_term(Term, [module(Syntax), portray_goal(portrayed(KB))|Options])
    ;   write_term(Term, [module(Syntax)|Options])
    ).

portrayed(KB, Term, _) :-
    KB:portray(Term).

plain_option(Option) :-
    compound(Option),
    functor(Option, Name, 1),
    memberchk(Name, [ quoted, ignore_ops, max_depth, numbervars, spacing, nl, fullstop, priority,
                      portray, portrayed, cycles, dotlists, no_lists, brace_terms, variable_names,
                      character_escapes, partial
                    ]).

% The directives that write terms or call goals are carried out here, and Prolog gets their text.
formatted(KB, Module, Given, Arguments) :-
    text_to_string(Given, Format),
    (   ( split_string(Format, "@Wp", "", [_, _|_]) ; \+ syntax(KB, user, system, system) )
    ->  string_codes(Format, Codes),
        ( is_list(Arguments) -> List = Arguments ; List = [Arguments] ),
        directives(Codes, List, KB-Module, Plain, Texts),
        format(Plain, Texts)
    ;   format(Format, Arguments)
    ).

directives([], Arguments, _, [], Arguments).
directives([Code|Codes], Arguments, Where, [Code|Plain], Texts) :-
    (   Code == 0'~,
        directive(Codes, Between, Letter, Rest)
    ->  ( Between = [0'*|_], Arguments = [Count|Own] -> Texts = [Count|Its] ; Own = Arguments, Its = Texts ),
        (   writes(Letter, Own, Goal, Later)
        ->  Where = KB-Module,
            with_output_to(string(Text), \+ \+ meta(KB, Module:Goal)),
            Its = [Text|More],
            Instead = 0'w
        ;   memberchk(Letter, `@Wp`)
        ->  throw(error(format('too few arguments'), _))
        ;   Instead = Letter,
            (   \+ memberchk(Letter, `~nNt|+`), Own = [Next|Later]
            ->  Its = [Next|More]
            ;   Later = Own, Its = More
            )
        ),
        append(Between, [Instead|Others], Plain),
        directives(Rest, Later, Where, Others, More)
    ;   directives(Codes, Arguments, Where, Plain, Texts)
    ).

directive([Code|Codes], Between, Letter, Rest) :-
    (   Code == 0'`
    ->  Codes = [Fill|After],
        Between = [Code, Fill|More],
        directive(After, More, Letter, Rest)
    ;   memberchk(Code, `0123456789*:`)
    ->  Between = [Code|More],
        directive(Codes, More, Letter, Rest)
    ;   Between = [], Letter = Code, Rest = Codes
    ).

writes(0'w, [Term|Rest], system:write(Term), Rest).
writes(0'q, [Term|Rest], system:writeq(Term), Rest).
writes(0'p, [Term|Rest], system:print(Term), Rest).
writes(0'W, [Term, Options|Rest], system:write_term(Term, Options), Rest).
writes(0'@, [Goal|Rest], Goal, Rest).

converts(term_to_atom(Term, Atom), KB, Run) :-
    converted(KB, Term, atom(Atom), [], term_to_atom(Term, Atom), Run).
converts(term_string(Term, String), KB, Run) :-
    converted(KB, Term, string(String), [], term_string(Term, String), Run).
converts(term_string(Term, String, Options), KB, Run) :-
    converted(KB, Term, string(String), Options, _, Run).
converts(read_term_from_atom(Atom, Term, Options), KB, parsed(KB, Atom, Term, Options)).
converts(atom_to_term(Atom, Term, Names), KB, parsed(KB, Atom, Term, [variable_names(Names)])).

converted(KB, Term, Sink, Options, Stock, Run) :-
    arg(1, Sink, Text),
    (   nonvar(Stock), syntax(KB, user, system, system)
    ->  Run = Stock
    ;   var(Text)
    ->  Run = with_output_to(Sink, written(KB, Term, [quoted(true), numbervars(true)|Options]))
    ;   Run = parsed(KB, Text, Term, Options)
    ).

parsed(KB, Text, Term, Options) :-
    syntax(KB, user, system, Syntax),
    (   is_list(Options),
        forall(member(Option, Options), ( nonvar(Option), \+ functor(Option, module, _), Option \= (_=_) ))
    ->  ( var(Text) -> throw(error(instantiation_error, _)) ; true ),
        term_string(Found, Text, [module(Syntax)|Options]),
        Term = Found
    ;   fault(refused, "reading with the options ~w is not allowed", [term(Options)])
    ).
