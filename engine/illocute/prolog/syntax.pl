:- module(illocute_syntax,
          [ read_goal/4,                % +KB, +Text, -Goal, -Names
            read_unended/4,             % +KB, +Text, -Goal, -Names
            grammar_translated/2,       % +Term, -Clause
            without_dicts/2,            % +Term, -Plain
            open_text/2,                % +Text, -Stream
            read_statement/6            % +Stream, +Reader, +Source, +Options, -Term, -Names
          ]).
:- use_module(faults).
:- autoload(environment, [syntax/4]).
:- autoload(expand, [functions_expanded/3]).
:- set_module(base(system)).

/** <module> Reading Prolog text, with intervals */

% Words such as `unfold` are operators only in text that does not read without them, so that
% ordinary programs can use them as atoms.
:- op(1150, fx, illocute_lenient:[operational, unfold, best_proof]).
:- op(900, fy, illocute_lenient:[not, '\u00AC', ~]).
:- op(1200, xfx, illocute_lenient:(<-)).
:- op(700, xfx, illocute_lenient:(::\+)).  % ProbLog's negated head, which is refused by name
:- op(700, xfx, illocute_notation:(::)).
:- op(1, fx, illocute_notation:($)).   % stock Prolog has it in `user`
:- set_module(illocute_notation:base(system)).
:- set_module(illocute_lenient:base(illocute_notation)).

%!  read_goal(+KB, +Text, -Goal, -Names) is det.
%
%   Text holds one term, with or without a full stop.

read_goal(KB, Text, Goal, Names) :-
    (   \+ sub_atom_icasechk(Text, _, '.'),
        read_unended(KB, Text, Goal, Names)
    ->  true
    ;   string_concat(Text, "\n.", Ended),
        setup_call_cleanup(open_string(Ended, Stream),
                           only_term(Stream, KB, Text, Written, Names),
                           close(Stream)),
        (   '$expand':contains_functions(Written)
        ->  functions_expanded(KB, Written, Goal)
        ;   Goal = Written
        )
    ).

%!  read_unended(+KB, +Text, -Goal, -Names) is semidet.
%
%   The quick way, for Text without a full stop. It fails where read_goal/4 must try harder.

read_unended(KB, Text, Goal, Names) :-
    catch(read_term_from_atom(Text, Goal, [variable_names(Names), module(KB)]), error(_, _), fail),
    Goal \== end_of_file.

only_term(Stream, KB, Text, Goal, Names) :-
    read_statement(Stream, reader(KB, user, KB), input, [], Goal, Names),
    character_count(Stream, End),
    (   string_length(Text, Length),
        End < Length,
        sub_string(Text, End, _, 0, Rest),
        \+ catch(term_string(end_of_file, Rest), error(_, _), fail)
    ->  throw(illocute(parse, "expected one term, but more follows the full stop", offset(input, End)))
    ;   true
    ).

%!  grammar_translated(+Term, -Clause) is det.

grammar_translated(Term, Clause) :-
    (   nonvar(Term), Term = Module:Rule
    ->  grammar_translated(Rule, Inner),
        Clause = Module:Inner
    ;   nonvar(Term), ( Term = (_ --> _) ; Term = ==>(_, _) ), dcg_translate_rule(Term, Translated)
    ->  Clause = Translated
    ;   Clause = Term
    ).

%!  without_dicts(+Term, -Plain) is det.
%
%   Python has no dicts, so each is shown as dict(Tag, Pairs).

without_dicts(Term, Plain) :-
    (   is_dict(Term)
    ->  dict_pairs(Term, Tag, Pairs),
        without_dicts(dict(Tag, Pairs), Plain)
    ;   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        each_without_dicts(Arguments, Parts),
        compound_name_arguments(Plain, Name, Parts)
    ;   Plain = Term
    ).

each_without_dicts([], []).
each_without_dicts([Term|Terms], [Plain|Rest]) :-
    without_dicts(Term, Plain),
    each_without_dicts(Terms, Rest).

open_text(Text, Stream) :-
    open_string(Text, Stream),
    ( peek_string(Stream, 2, "#!") -> skip(Stream, 0'\n) ; true ).

%!  read_statement(+Stream, +Reader, +Source, +Options, -Term, -Names) is det.
%
%   Reader is reader(KB, Module, Syntax), where the Prolog module Syntax has Module's operators.

read_statement(Stream, reader(KB, Module, Syntax), Source, Options, Term, Names) :-
    stream_property(Stream, position(Start)),
    catch(read_term(Stream, Term, [module(Syntax), variable_names(Names)|Options]),
          error(syntax_error(What), stream(_, _, _, Offset)),
          true),
    (   var(What)
    ->  true
    ;   set_stream_position(Stream, Start),
        syntax(KB, Module, illocute_lenient, Wider),
        Lenient = [module(Wider), variable_names(Names)|Options],
        catch(read_term(Stream, Read, Lenient), error(syntax_error(_), _), fail)
    ->  (   subsumes_term(<-(_, _), Read), \+ current_op(_, _, Syntax:(<-))
        ->  Read = <-(Head, Body),      % ProbLog's older neck
            Term = (Head :- Body)
        ;   Term = Read
        )
    ;   (   expected(What, Message)
        ->  true
        ;   shown(What, Name),
            split_string(Name, "_", "", Words),
            atomic_list_concat(Words, ' ', Message)
        ),
        throw(illocute(parse, Message, offset(Source, Offset)))
    ).

expected(operator_expected, "expected a comma, an operator, a closing bracket or a full stop").
expected(operator_clash, "expected brackets here, since these operators cannot be chained").
expected(operator_balance, "expected a term after the operator").
expected(cannot_start_term, "expected a term, or the bracket that closes the open one").
expected(end_of_clause, "expected a term before the full stop").
expected(end_of_clause_expected, "expected a full stop").
expected(end_of_file, "expected a full stop, but the text ended").
expected(end_of_file_in_quoted(_), "expected a closing quotation mark, but the text ended").
expected(end_of_file_in_block_comment, "expected */ to close the comment, but the text ended").
expected(quoted_punctuation, "expected a term before the comma or bar").
expected(list_rest, "expected ] after the tail of the list").
expected(illegal_number, "expected a number").
expected(undefined_char_escape(_), "expected an escape such as \\n or \\\\ after the backslash").
