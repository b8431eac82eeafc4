% A benefits policy of 27 rules, over a table of people with 12 columns.

age(P, Age) :- person(P, Age, _, _, _, _, _, _, _, _, _, _).
region(P, Region) :- person(P, _, Region, _, _, _, _, _, _, _, _, _).
income(P, Income) :- person(P, _, _, Income, _, _, _, _, _, _, _, _).
savings(P, Savings) :- person(P, _, _, _, Savings, _, _, _, _, _, _, _).
children(P, Count) :- person(P, _, _, _, _, Count, _, _, _, _, _, _).
tenure(P, Tenure) :- person(P, _, _, _, _, _, Tenure, _, _, _, _, _).
work(P, Work) :- person(P, _, _, _, _, _, _, Work, _, _, _, _).
hours(P, Hours) :- person(P, _, _, _, _, _, _, _, Hours, _, _, _).
disability(P, Level) :- person(P, _, _, _, _, _, _, _, _, Level, _, _).
years_resident(P, Years) :- person(P, _, _, _, _, _, _, _, _, _, Years, _).
carer(P) :- person(P, _, _, _, _, _, _, _, _, _, _, yes).

resident(P) :- years_resident(P, Years), Years >= 2.
pensioner(P) :- age(P, Age), Age >= 66.
working_age(P) :- age(P, Age), Age >= 18, Age < 66.
means(P, Means) :- income(P, Income), savings(P, Savings), Means is Income + Savings // 20.
limit(P, Limit) :- region(P, Region), base_limit(Region, Base), children(P, N), Limit is Base + 3000 * N.
low_income(P) :- means(P, Means), limit(P, Limit), Means =< Limit.
studying(P) :- work(P, student).
available(P) :- work(P, unemployed).
available(P) :- work(P, employed), hours(P, Hours), Hours < 16.

entitled(P, pension) :- resident(P), pensioner(P).
entitled(P, pension_credit) :- resident(P), pensioner(P), low_income(P).
entitled(P, income_support) :- resident(P), working_age(P), available(P), low_income(P).
entitled(P, housing) :- tenure(P, rent), resident(P), low_income(P), \+ studying(P).
entitled(P, child_benefit) :- children(P, N), N > 0, resident(P), income(P, Income), Income < 50000.
entitled(P, disability) :- disability(P, Level), Level >= 2, resident(P).
entitled(P, carer) :- carer(P), resident(P), hours(P, Hours), Hours < 20.

base_limit(north, 14000).
base_limit(south, 17000).
base_limit(capital, 22000).
