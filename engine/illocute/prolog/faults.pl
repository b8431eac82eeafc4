:- module(illocute_faults,
          [ fault/3,                    % +Kind, +Format, +Args
            anonymous/1,                % +Variables
            located/2,                  % +Place, :Goal
            retry/1,                    % +Reason
            reserved/1,                 % @Ball
            as_fault/2,                 % +Ball, -Fault
            shown/2                     % +Term, -Text
          ]).

/** <module> Errors as terms

Every error reaches Python as illocute(Kind, Message, Place). Kind is `error`, `parse`, `refused`,
`absent` or `gave_up`. Place is `nowhere`, line(Source, Line) or offset(Source, Characters).
*/

:- meta_predicate located(+, 0).

%!  fault(+Kind, +Format, +Args)
%
%   Throw an error. An argument term(T) is abbreviated, and name(Goal) prints as Name/Arity.

fault(Kind, Format, Args) :-
    message(Format, Args, Message),
    throw(illocute(Kind, Message, nowhere)).

message(Format, Args, Message) :-
    findall(Text, ('$member'(Arg, Args), argument(Arg, Text)), Texts),
    format(string(Message), Format, Texts).

argument(term(Term), Text) :- !,
    shown(Term, Text).
argument(name(Goal), Text) :- !,
    functor(Goal, Name, Arity, _),
    format(string(Text), "~q/~d", [Name, Arity]).
argument(Text, Text).

%!  shown(+Term, -Text) is det.

shown(Term, Text) :-
    copy_term_nat(Term, Copy),
    term_variables(Copy, Variables),
    anonymous(Variables),
    Options = [quoted(true), numbervars(true), spacing(next_argument), max_depth(10), cycles(true)],
    format(string(Whole), "~W", [Copy, Options]),
    (   sub_string(Whole, 0, 300, _, Start)
    ->  string_concat(Start, "...", Text)
    ;   Text = Whole
    ).

anonymous([]).
anonymous(['$VAR'('_')|Rest]) :- anonymous(Rest).

%!  located(+Place, :Goal)
%
%   Call Goal, and give Place to any error that has none.

located(Place, Goal) :-
    catch(Goal, Ball, relocate(Ball, Place)).

relocate(Ball, Place) :-
    (   ( subsumes_term(illocute(_, _, nowhere), Ball) ; \+ reserved(Ball) ),
        as_fault(Ball, illocute(Kind, Message, nowhere))
    ->  throw(illocute(Kind, Message, Place))
    ;   throw(Ball)
    ).

%!  retry(+Reason)
%
%   Abandon this attempt at a call, so that attempt.pl can start it again another way.

retry(Reason) :-
    throw(illocute_retry(Reason)).

%!  reserved(@Ball) is semidet.
%
%   Rules can neither catch nor throw Ball.

reserved(Ball) :-
    control(Pattern),
    subsumes_term(Pattern, Ball),
    !.

control(illocute(_, _, _)).
control(illocute_retry(_)).
control(error(resource_error(_), _)).
control(inference_limit_exceeded).
control('$aborted').
control(unwind(_)).

%!  as_fault(+Ball, -Fault) is det.
%
%   Prolog's own messages are not used, since a thrown term can make them call any goal.

as_fault(Ball, Ball) :-
    Ball = illocute(_, _, _),
    !.
as_fault(error(Error, _), illocute(gave_up, "gave up: out of memory", nowhere)) :-
    subsumes_term(resource_error(_), Error),
    !.
as_fault(error(Error, _), illocute(refused, "a term contains itself, so it cannot be stored", nowhere)) :-
    ( subsumes_term(type_error(acyclic_term, _), Error) ; Error == representation_error(acyclic_term) ),
    !.
as_fault(error(Error, Context), illocute(error, Message, nowhere)) :-
    nonvar(Error),
    cause(Error, Format, Args),
    !,
    message(Format, Args, Cause),
    (   subsumes_term(context(_:_/_, _), Context),
        Context = context(_:Culprit, _)
    ->  message("~w in ~w", [Cause, term(Culprit)], Message)
    ;   Message = Cause
    ).
as_fault(Ball, illocute(error, Message, nowhere)) :-
    message("a rule threw ~w", [term(Ball)], Message).

cause(instantiation_error, "an argument has no value yet", []).
cause(type_error(evaluable, Name), "~w is not a number or an arithmetic function", [term(Name)]).
cause(type_error(Type, Value), "expected ~w but found ~w", [term(Type), term(Value)]).
cause(domain_error(Domain, Value), "expected ~w but found ~w", [term(Domain), term(Value)]).
cause(evaluation_error(zero_divisor), "division by zero", []).
cause(evaluation_error(What), "arithmetic failed (~w)", [term(What)]).
cause(existence_error(matching_rule, Goal), "no rule matches ~w", [term(Goal)]).
cause(existence_error(Type, Name), "there is no ~w ~w", [term(Type), term(Name)]).
cause(permission_error(Act, Type, Name), "cannot ~w ~w ~w", [term(Act), term(Type), term(Name)]).
cause(determinism_error(Where, _, How, _), "~w was to have exactly one solution, but ~w", [term(Name), Did]) :-
    ( nonvar(Where), Where = _:Name -> true ; Name = Where ),
    ( How == fail -> Did = "failed" ; Did = "left a choice open" ).
cause(Error, "~w", [term(Error)]).
