% Allen and Perrault's information booth. A patron wants to board a train or to meet one.
% Add trains as departure(City, Time, Gate) and arrival(City, Time, Gate).

:- ensure_loaded(dialogue).

:- slots(plan, board(actor, train)).
:- slots(plan, meet(actor, train)).
:- dynamic departure/3, arrival/3.

departure(montreal, '3:15', 7).
departure(windsor, '4:30', 10).
departure(toronto, '5:45', 2).
arrival(montreal, '11:20', 4).
arrival(ottawa, '1:05', 8).

action(board(_, _)).
action(meet(_, _)).
personal(board(_, _)).
personal(meet(_, _)).

% board_in_time: To board a train one must know when it leaves.
precondition(knowref(Who, departure_time(Train, wh(when))), board(Who, Train)).
% board_at_gate: And where it leaves from.
precondition(knowref(Who, departure_gate(Train, wh(where))), board(Who, Train)).
% meet_in_time: To meet a train one must know when it arrives.
precondition(knowref(Who, arrival_time(Train, wh(when))), meet(Who, Train)).
% meet_at_gate: And where.
precondition(knowref(Who, arrival_gate(Train, wh(where))), meet(Who, Train)).

% outbound: A train to somewhere is one to board.
concerns(Train, board(_, Train)) :-
    runs(Train, to, _).
% inbound: A train from somewhere is one to meet.
concerns(Train, meet(_, Train)) :-
    runs(Train, from, _).

% timetable: The clerk knows the timetable.
known(departure_time(Train, Time)) :-
    runs(Train, to, City),
    departure(City, Time, _).
known(departure_gate(Train, np(gate, [Gate]))) :-
    runs(Train, to, City),
    departure(City, _, Gate).
known(arrival_time(Train, Time)) :-
    runs(Train, from, City),
    arrival(City, Time, _).
known(arrival_gate(Train, np(gate, [Gate]))) :-
    runs(Train, from, City),
    arrival(City, _, Gate).

% runs(Train, Way, City): "the Montreal train" may run either way; "the train to Montreal" cannot.
runs(Train, Way, City) :-
    head_noun(Train, train),
    modifier(Train, Modifier),
    (   atom(Modifier) -> City = Modifier
    ;   Modifier = for(City) -> Way = to
    ;   Modifier =.. [Way, City]
    ).

word([leave, depart, arrive], state).
noun([montreal, windsor, toronto, ottawa], name).
verb([leave, depart], departure_time(subject, time), [time]).
verb([leave, depart], departure_gate(subject, source/place), [source/place]).
verb([arrive, get_in], arrival_time(subject, time), [time]).
verb([arrive, get_in], arrival_gate(subject, at/place), [place]).
verb([board, take, catch], board(subject, object), [speaker]).
verb(meet, meet(subject, object), [speaker]).
