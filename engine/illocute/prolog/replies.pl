:- module(illocute_replies, [written/2]).
:- use_module(sizes).
:- autoload(library(lists), [reverse/2]).

/** <module> Answers as the text that decode.py reads

A goal's reply starts with a line of words: the version, whether a group answered, and the variables'
names. After a tab it has weighing(Weights, Formula, Drawn), unless all is certain and nothing was
drawn. Then each value has a line, which Python can hold unread. If the values of a row could share a
variable, one line holds a tab and the list of rows. An empty line ends each reply but the last.
*/

%!  written(+Replies, -Text) is det.
%
%   A reply is answers/5, as in solve.pl.

written(Replies, Text) :-
    replies(Replies, Directives, Terms),
    shallow(Terms),
    atomics_to_string(Directives, Format),
    ( Terms == [] -> Text = Format ; format(string(Text), Format, Terms) ).

replies([], [], []).
replies([Reply|Replies], [Version, ' ', Compiled|Directives], Terms) :-
    Reply = answers(Version, Compiled, Labels, found(Rows, Weights, Formula), Newest),
    words(Labels, Directives, Header),
    (   Weights == certain, Newest == []
    ->  Header = Lines, Terms = Values
    ;   reverse(Newest, Drawn),
        Header = ['\t~k'|Lines], Terms = [weighing(Weights, Formula, Drawn)|Values]
    ),
    (   Rows == [[]]
    ->  Lines = ['\n\t[[]]'|Later], Values = Others
    ;   Labels = [_], single(Rows, Lines, Later, Values, Others)
    ->  true
    ;   Labels \== [], ground(Rows)
    ->  lines([], Rows, Lines, Later, Values, Others)
    ;   Lines = ['\n\t~k'|Later], Values = [Rows|Others]
    ),
    (   Replies == []
    ->  Later = [], Others = []
    ;   Later = ['\n\n'|More],
        replies(Replies, More, Others)
    ).

words([], Rest, Rest).
words([Word|Words], [' ', Word|Spaced], Rest) :-
    words(Words, Spaced, Rest).

single([], Lines, Lines, Values, Values).
single([[Value]|Rows], ['\n~k'|Lines], Later, [Value|Values], Others) :-
    single(Rows, Lines, Later, Values, Others).

lines([], Rows, Lines, Later, Values, Others) :-
    (   Rows = [Row|Rest]
    ->  lines(Row, Rest, Lines, Later, Values, Others)
    ;   Lines = Later, Values = Others
    ).
lines([Value|Row], Rows, ['\n~k'|Lines], Later, [Value|Values], Others) :-
    lines(Row, Rows, Lines, Later, Values, Others).
