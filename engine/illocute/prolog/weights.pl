:- module(illocute_weights,
          [ bounds/2,                   % +Interval, -Bounds
            exclusive/3                 % +Intervals, -Bounds, -Slack
          ]).
:- use_module(faults).
:- set_module(base(system)).

/** <module> Evaluating and checking the intervals on a clause's heads */

% Nine ninths need not add up to exactly 1.
rounding(1.0e-9).

%!  bounds(+Interval, -Bounds) is det.
%
%   Bounds is Belief-Plausibility. Interval is [Low, High] or one number, each perhaps as arithmetic.

bounds(Interval, Belief-Plausibility) :-
    (   \+ ground(Interval)
    ->  fault(error, "the probability ~w has no value after the clause's body has run", [term(Interval)])
    ;   ( Interval = [Low, High] -> true ; Low = Interval, High = Interval ),
        value(Low, Belief),
        value(High, Plausibility),
        0 =< Belief, Belief =< Plausibility, Plausibility =< 1
    ->  true
    ;   fault(error, "~w is not an interval: write [a, b] with 0 =< a =< b =< 1, or one number",
              [term(Interval)])
    ).

% Only floats are computed, so that no expression takes long or differs from call to call.
value(Expression, Float) :-
    (   number(Expression)
    ->  Floats = Expression
    ;   compound(Expression),
        compound_name_arguments(Expression, Name, Arguments),
        memberchk(Name, [+, -, *, /, **, ^, min, max, abs, sqrt, exp, log]),
        values(Arguments, Values),
        compound_name_arguments(Floats, Name, Values)
    ),
    (   float(Floats)
    ->  Float = Floats
    ;   catch(Float is float(Floats), error(_, _), fail)
    ).

values([], []).
values([Expression|Expressions], [Float|Floats]) :-
    value(Expression, Float),
    values(Expressions, Floats).

%!  exclusive(+Intervals, -Bounds, -Slack) is det.
%
%   Intervals are those of heads that exclude each other. Slack is the mass that their beliefs leave.

exclusive(Intervals, Bounds, Slack) :-
    summed(Intervals, Bounds, 0.0, Believed),
    rounding(Error),
    Slack is max(0.0, 1 - Believed),
    (   Believed > 1 + Error
    ->  fault(error, "the probabilities of an annotated disjunction add up to ~12g, which is more than 1",
              [Believed])
    ;   '$member'(Belief-Plausibility, Bounds),
        Plausibility - Belief > Slack + Error
    ->  Most is Belief + Slack,
        fault(error, "the other heads of this annotated disjunction leave at most ~12g for the one \c
                      with [~w, ~w]", [Most, Belief, Plausibility])
    ;   has_masses(Bounds, Slack, Error)
    ->  true
    ;   fault(refused, "no masses give this annotated disjunction exactly its intervals; let their upper \c
                        bounds add up to at most 1, or make each as high as the other heads allow", [])
    ).

summed([], [], Sum, Sum).
summed([Interval|Intervals], [Belief-Plausibility|Bounds], Sum0, Sum) :-
    bounds(Interval, Belief-Plausibility),
    Sum1 is Sum0 + Belief,
    summed(Intervals, Bounds, Sum1, Sum).

% Each head is plausible on a part of the slack as long as its interval is wide. Any set of heads must
% cover as much as its widths allow. So the parts that are not the whole must be able to lie apart, or
% else what they leave out must.
has_masses(Bounds, Slack, Error) :-
    parts(Bounds, Slack, Error, 0, Count, 0.0, Covered),
    min(Covered, Count * Slack - Covered) =< Slack + Error.

parts([], _, _, Count, Count, Covered, Covered).
parts([Belief-Plausibility|Bounds], Slack, Error, Count0, Count, Covered0, Covered) :-
    Width is Plausibility - Belief,
    (   Width > 0, Width < Slack - Error
    ->  Count1 is Count0 + 1, Covered1 is Covered0 + Width
    ;   Count1 = Count0, Covered1 = Covered0
    ),
    parts(Bounds, Slack, Error, Count1, Count, Covered1, Covered).
