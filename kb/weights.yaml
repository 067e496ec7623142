# What each feature adds to a reading's score. `quern fit` writes this file.
version: 1
fitted_on:
  - "Spider 1.0, training set (Yu et al., 2018, Yale LILY lab; CC BY-SA 4.0)"
  - "Quern's own questions and suites, model-labelled"
weights:
  "a change": {
    "against the period before": -0.90, "between two sides": 0.22 }
  "a count gives": {
    "one row": 0.81, "only nulls or zeros": -1.38 }
  "a date of a duration": {
    "a skipped word": 0.42, "a verb": 0.24, "and": 0.78, "another preposition": 0.32,
    "be": 0.35, "in": 0.32, "nothing": -1.22 }
  "a figure for their group": {
    "nothing": 0.22 }
  "a figure gives": {
    "one row": 1.49, "only nulls or zeros": -1.60 }
  "a figure is followed by": {
    "a condition in place of a like one": -0.41, "a condition in place of the last": -0.46, "a further condition": 0.27, "a further group": 0.77,
    "a further value, in other linked rows": -0.34, "a ranking": -0.14, "another aggregate": 0.66, "another bound": 0.18,
    "another condition on its column": 0.35, "another figure": -0.11, "another limit": 0.04, "more columns": -0.80,
    "the rows behind a figure": -0.64, "the same ranking of something else": -0.04, "the values behind a count": -0.34 }
  "a level is taken as": {
    "a sum": -1.66, "an average": -1.41, "one row's, of a value": 0.34, "one row's, of rows": -0.76 }
  "a low count": {
    "leaves out those with none": -0.41, "takes in those with none": -1.31 }
  "a place in a ranking": {
    "is a value": 0.51 }
  "a plural gives": {
    "a few rows": 1.42, "many rows": 0.84, "no row": -1.73, "one row": 1.43,
    "one value throughout": -0.58, "only nulls or zeros": -0.40 }
  "a plural word for a count": {
    "after a name": -0.26, "before of": -0.59, "elsewhere": -0.71 }
  "a quantity alone": {
    "is added up": -0.74, "is added up for a period": 1.05, "is added up, though its rows are named": -0.74 }
  "a quantity beside a figure": {
    "is added up": -0.79 }
  "a quantity of events is taken as": {
    "a sum": 0.45, "an average": -0.79, "one row's, of rows": 0.11 }
  "a request for a top one gives": {
    "a column": -0.39, "a figure": 0.05, "a number or a date": -0.14, "named rows": -1.57,
    "numbered rows": -0.18 }
  "a row computed by": {
    "divided_by": -0.12, "minus": 0.50, "percent_of": -0.15, "plus": 0.10 }
  "a singular gives": {
    "a few rows": 0.66, "many rows": -0.08, "no row": -0.87, "one row": 0.96,
    "one value throughout": 0.29, "only nulls or zeros": -0.29 }
  "a stored count gives": {
    "a few rows": 0.21, "many rows": -1.22, "one row": 0.42, "one value throughout": 1.18 }
  "a table's name as": {
    "a column": 0.17, "a reference": -0.13 }
  "a top few gives": {
    "a few rows": 0.85, "many rows": -0.33, "one value throughout": -0.55 }
  "a top few over many rows as": {
    "a sum": 0.92, "an average": -0.41, "one row's, of a value": -0.54, "one row's, of rows": -0.58 }
  "a top one gives": {
    "a few rows": 1.00, "many rows": -1.82, "no row": -0.05, "one value throughout": -0.61,
    "only nulls or zeros": -0.04 }
  "a trend": {
    "of rows": -1.73 }
  "a value for its rows": {
    "in the plural": 0.16, "in the singular": 0.19 }
  "a word for a count": {
    "after a name": -0.40, "before of": 0.23, "elsewhere": -0.63 }
  "a yes or no gives": {
    "one row": 1.60 }
  "absence": {
    "for a value": 0.30, "for a value of named rows": 0.20, "of its own kind of row": -1.31 }
  "adjective": {
    "of a column that it measures": 0.11, "of any date": 0.70 }
  "after a preposition": {
    "a condition in place of a like one": -0.12, "a first condition": 0.42, "a further condition": 0.36, "a further group": 0.18,
    "another bound": 0.03, "another group": 0.27, "follows up": 0.96, "more columns": 0.79,
    "other columns": -0.75, "starts afresh": -0.78, "the rows behind a figure": -0.21, "the same figure of something else": -0.11 }
  "after a pronoun": {
    "a condition in place of a like one": -0.04, "a condition on those that were ranked": -0.10, "a figure for each of them": -0.34, "a figure of the rows": 0.73,
    "a further condition": -0.05, "a further group": 0.19, "a ranking": 0.11, "a ranking by the figure": 0.07,
    "an order": -0.24, "another aggregate": 0.12, "another figure": 0.28, "another limit": 0.09,
    "follows up": 0.32, "more columns": -1.31, "other columns": -0.20, "other rows": -0.06,
    "starts afresh": -0.25, "the ranked figure alone": 0.40, "the ranked figure too": -0.11, "the rows behind a figure": 0.87,
    "the same figure of something else": -0.26, "the same ranking of other rows": -0.27, "the same ranking of something else": -0.09 }
  "after a question word": {
    "a bound on the figure": 0.25, "a condition in place of a like one": -0.55, "a condition in place of the last": -0.44, "a count of the values": 0.37,
    "a figure for each of them": -0.31, "a figure of the rows": 0.39, "a first condition": -0.31, "a further condition": -1.32,
    "a further group": 0.94, "a ranking": 0.47, "a ranking by the figure": 0.76, "another aggregate": -0.49,
    "another figure": -0.78, "another group, by its name alone": 0.41, "follows up": 1.03, "more columns": -0.42,
    "other columns": 0.43, "other rows": 0.50, "starts afresh": 1.29, "the rows behind a figure": -0.15,
    "the same ranking of other rows": -0.06, "the same ranking of something else": 0.15 }
  "after a skipped word, asks for": {
    "a column": -0.76, "rows": -0.77 }
  "after a word or two": {
    "a figure of the rows": -0.03, "a first condition": 0.15, "a further condition": -0.03, "a further group": 0.05,
    "a ranking": -0.11, "a ranking by the figure": -0.03, "an order": 0.23, "another condition on its column": 0.10,
    "follows up": 0.79, "starts afresh": -0.56, "the rows behind a figure": -0.21, "the same figure of something else": 0.70 }
  "after also": {
    "a further condition": 0.08, "another aggregate": -0.15, "follows up": 0.64, "more columns": 1.03,
    "other columns": -0.26, "starts afresh": -0.46, "the same ranking of something else": -0.04 }
  "after and their": {
    "a figure of the rows": -0.12, "another figure": 0.16, "follows up": 0.27, "more columns": -0.40,
    "other columns": 0.64 }
  "after each of them": {
    "a further condition": -0.07, "a further group": -0.14, "follows up": 0.24, "more columns": 0.54,
    "other columns": -0.06, "other rows": -0.03, "starts afresh": -0.13 }
  "after no opener": {
    "a condition in place of a like one": -0.07, "a condition in place of the last": -0.15, "a condition on those that were ranked": -0.38, "a figure for each of them": -0.07,
    "a figure of the rows": -1.00, "a first condition": -0.09, "a further condition": 0.28, "a further group": -0.99,
    "a ranking": -0.15, "a ranking by the figure": -0.34, "an order": -0.36, "another aggregate": 0.27,
    "another condition on its column": 0.68, "another figure": 0.22, "follows up": -0.70, "more columns": -0.61,
    "other columns": 0.84, "starts afresh": -0.50, "the ranked figure alone": -0.08, "the ranked figure too": -0.06,
    "the rows behind a figure": -0.03, "the same figure of something else": -0.10 }
  "after only": {
    "a condition in place of a like one": -0.17, "a condition in place of the last": -0.30, "a first condition": 0.72, "a further condition": 1.48,
    "a ranking by the figure": 0.07, "another group, by its name alone": -0.35, "follows up": 1.11, "more columns": 0.13,
    "other columns": -0.35, "other rows": -0.26, "starts afresh": -0.79, "the same figure of something else": -0.38 }
  "after what about": {
    "a condition in place of a like one": -0.19, "a further condition": -0.10, "a further group": -0.48, "a further value, in other linked rows": -0.58,
    "a ranking": -0.06, "a ranking by the figure": -0.18, "another aggregate": 1.12, "another bound": 0.27,
    "another condition on its column": 0.46, "another figure": 0.11, "another group": 0.52, "another group, by its name alone": -0.60,
    "columns in place of a figure": -0.54, "follows up": -0.27, "more columns": -0.90, "other columns": 0.38,
    "other rows": 0.54, "starts afresh": -1.77, "the rows behind a figure": -0.89, "the same figure of something else": 0.20,
    "the same measure, ranked anew": 0.63, "the same ranking of other rows": -0.08, "the same ranking of something else": 0.45, "the values behind a count": -0.35 }
  "after what about those": {
    "a figure of the rows": 0.10, "a further group": -0.06, "another figure": 0.23, "another group": 0.07,
    "follows up": 0.27, "more columns": -0.18, "other columns": 0.13 }
  "against a condition": {
    "nothing": 0.30 }
  "against a figure": {
    "nothing": -0.37 }
  "aggregate": {
    "a comma": -0.36, "a skipped word": 0.34, "a verb": 0.48, "an article": -0.14,
    "be": -0.40, "for": -0.03, "have": 0.46, "nothing": -0.19,
    "of": -0.46 }
  "aggregate after": {
    "a comma": 0.14, "a possessive": -0.12, "a skipped word": -0.03, "a verb": 0.22,
    "an article": -0.52, "be": 0.07, "have": -0.09, "in": 0.84,
    "nothing": -0.18, "of": -0.24, "that": -0.26, "with": -0.17 }
  "aggregate after a condition": {
    "nothing": 0.13 }
  "aggregate of": {
    "average in place of a sum": 0.16, "average of rows": -0.99, "extreme": -0.28, "extreme of a date or key": -0.97,
    "figure": -0.51, "quantity": 1.26, "quotient": 0.82, "several": -0.09,
    "total of a figure": 0.62, "total of rows": -1.65 }
  "aggregate of a condition": {
    "nothing": 0.37 }
  "amount": {
    "an article": -0.05, "nothing": 0.49 }
  "an amount is taken as": {
    "a sum": 0.62, "an average": -1.39, "one row's, of rows": -1.10 }
  "an average count": {
    "leaves out those with none": -0.52, "takes in those with none": -0.52 }
  "an average of groups": {
    "for each of the others": 0.63 }
  "and another bound": {
    "an article": -0.07, "in": -0.16, "nothing": -0.70 }
  "and that figure": {
    "a comma": 0.09, "and": 0.97, "of": -0.15 }
  "another quantity is taken as": {
    "a sum": -0.97, "an average": -0.68, "one row's, of a value": -0.24, "one row's, of rows": -0.17 }
  "arithmetic": {
    "a skipped word": -0.22, "nothing": 0.42 }
  "asks for": {
    "a column": 0.64, "a figure": -0.08, "rows": 0.43 }
  "bare value in": {
    "ancestor": 0.44, "beside": -0.07, "bridged": 0.09, "descendant": 0.49,
    "parent": 0.51, "same": -0.13, "sideways": -0.35, "unlinked": 0.08 }
  "best for": {
    "for": 0.03, "in": 0.63 }
  "between": {
    "and": 0.57, "another preposition": 0.05 }
  "both of two values": {
    "a figure for each": -0.05, "each, in linked rows": 1.92, "each, in rows that share a value": 2.27, "either": -0.79,
    "either, of many rows": -1.37 }
  "bound": {
    "a skipped word": 0.15, "an article": 0.05, "another preposition": -0.49, "nothing": -0.06,
    "of": 0.27 }
  "bound alone": {
    "by its unit": -0.15, "on the column that it names": 0.33 }
  "bound and noun": {
    "a skipped word": 0.10, "an article": 0.49, "in": 0.29, "nothing": 0.21,
    "of": -0.43 }
  "bound by a name": {
    "a skipped word": 0.08, "an article": 0.30, "another preposition": -0.25, "nothing": -0.74,
    "of": -0.05, "that": -0.16 }
  "bound by a noun": {
    "a skipped word": -0.05, "a verb": -0.08, "an article": -0.61, "another preposition": 0.06,
    "be": 0.22, "nothing": -0.92, "of": 1.15, "that": -0.16 }
  "bound by an aggregate": {
    "a skipped word": 0.12, "an article": -0.66, "nothing": 0.70 }
  "by": {
    "a category": 0.80, "a date": -0.46, "a name or key": -0.37, "a period": 0.72,
    "a quantity": -0.85, "a reference": -0.26, "rows": 0.06 }
  "by a date": {
    "nothing": -0.72 }
  "by alone": {
    "a skipped word": -0.11, "an article": -0.25, "nothing": -0.27, "of": 0.06 }
  "calibration": {
    "sharpness": 0.20, "shift": 1.00, "slope": -0.30 }
  "column listed with rows in": {
    "ancestor": -0.04, "bridged": -0.92, "child": -0.54, "parent": -0.15,
    "same": -1.49 }
  "column ranked in": {
    "bridged": -0.39, "descendant": -0.41, "parent": -0.12, "same": 0.17 }
  "columns in a later sentence": {
    "a full stop": 0.07, "a new request": -0.69, "with their": 0.19 }
  "comparative of a noun": {
    "a skipped word": 0.10, "an article": -0.08, "nothing": 0.17 }
  "compared": {
    "a date": 0.41, "a number in a text": 0.19, "a quantity with what may be a year": 0.34 }
  "compared with": {
    "a column": -0.56, "a column of other rows": 0.09, "a figure": -0.14, "a limit of each row": -0.82,
    "a limit of its total": 0.32, "a literal": -0.18, "a role": 0.08, "a term of its row": -0.27,
    "a value": -0.82, "all of them": -0.19, "an aggregate": -0.42, "any of them": -0.45,
    "the same column": -0.38 }
  "compared with rows in": {
    "bridged": 0.61, "child": -0.42, "parent": -0.28, "same": 0.03,
    "unlinked": -0.18 }
  "condition after": {
    "a comma": -0.25, "a possessive": 0.48, "a skipped word": -0.22, "a verb": -0.07,
    "an article": -0.59, "and": -0.18, "another preposition": 0.14, "be": 0.25,
    "by": -0.30, "have": 0.15, "in": -0.26, "of": 0.03,
    "that": 0.80, "with": 0.74, "with their": 0.09 }
  "condition before": {
    "a comma": 0.11, "a full stop": 0.03, "a new request": 0.39, "a possessive": -0.26,
    "a skipped word": -0.27, "a verb": -0.17, "an article": 0.38, "and": 0.81,
    "another preposition": -0.75, "be": -0.36, "by": -0.29, "for": -0.06,
    "have": -0.47, "nothing": 0.62, "of": -0.96, "that": -0.03,
    "with": -0.17, "with their": -0.34 }
  "condition from": {
    "a date": -1.03, "a flag": 0.26 }
  "condition in": {
    "ancestor": 0.06, "beside": -0.04, "bridged": -0.77, "child": -0.59,
    "descendant": -0.89, "parent": -0.08, "same": -0.07, "sideways": -0.06 }
  "conditions on one row": {
    "a full name": 0.62, "and": -0.35, "nothing": 0.91, "with": 0.04 }
  "count": {
    "a skipped word": -0.03, "a verb": -0.21, "an article": 0.31, "be": -0.67,
    "of": 0.19 }
  "count after": {
    "a comma": 0.39, "a new request": -0.06, "a skipped word": -0.45, "a verb": -0.05,
    "nothing": -0.17 }
  "count of": {
    "a column's rows": -2.04, "a column's values": -0.96, "a duration": 1.04, "a metric": -0.59,
    "a name's rows": 0.20, "a name's values": 0.31, "a namesake's values": 0.43, "a quantity's rows": -1.32,
    "a quantity's values": -0.58, "a quantity, added": -0.76, "a quantity, as stored": 0.59, "a tally, added": 0.26,
    "a tally, as stored": -0.18, "distinct values": 0.97, "periods": -0.41, "rows": 1.13,
    "several": -0.55, "the units of unnamed rows": 0.21 }
  "counted in a condition": {
    "a column's rows": -0.41, "a column's values": -0.28, "a name's rows": -0.23, "a name's values": -0.21,
    "a namesake's values": 0.18, "a quantity's rows": -0.84, "a quantity's values": -0.13, "periods": -0.08,
    "rows": 0.47 }
  "counts named rows in": {
    "bridged": 0.05, "child": -0.69, "descendant": -0.06, "parent": -0.21,
    "same": 0.43 }
  "counts unnamed rows in": {
    "child": -0.81, "parent": -0.09 }
  "denied in": {
    "bridged": -0.56, "child": -0.23, "parent": 0.11, "same": 0.41 }
  "direction after": {
    "an article": -0.04, "in": -0.88, "nothing": -0.44 }
  "distance": {
    "a capitalised word as a text": -0.99, "a contracted name": -0.05, "a count of the rows before": -0.28, "a count without the word for it": -0.35,
    "a date without the word for it": -0.36, "a derived word": -0.72, "a far column is shown, and not the owner's like one": -0.58, "a function word as a name": -0.05,
    "a function word that also names something": -0.22, "a metric's verb for its rows": -0.35, "a month of any year": -0.30, "a name inside a longer one": -0.61,
    "a name that is parted": -0.66, "a name that is turned round": -0.22, "a period of a date": -0.72, "a preposition or a verb inside a list": -0.84,
    "a pronoun for rows": -0.92, "a query inside": -0.05, "a related word": -1.30, "a value for its rows": -0.15,
    "a verb as a value": -0.05, "a word for any rows": -1.24, "a word for people": -0.52, "an inflected value": -0.56,
    "an owner that is named twice": -1.12, "an owner that is ranked by its figure": -1.72, "dates that are named out of order": -1.74, "only what is ranked by is shown": -0.75,
    "over one link": -1.21, "over several links": -1.03, "rows that must exist": -1.95, "several changes in one follow-up": -2.58,
    "through a table that is not named": -0.96, "to a table that is not named": -0.25, "two words, shortened and run together": -0.05, "worth for a metric": -0.20,
    "yes or no, of unnamed rows": -0.05 }
  "distinct": {
    "a skipped word": -0.47, "an article": -0.87, "nothing": 0.56, "of": -0.03 }
  "doubt": {
    "a column that the plan lacks": -1.87, "a date of many rows that are not named": -2.08, "a denied quantity": -2.62, "a denied verb, apart from what it is about": -2.69,
    "a figure of rows that many others share": -2.55, "a figure that is not declared": -3.77, "a metric or a term that the plan lacks": -3.08, "a number for a column that is not named": -2.53,
    "a number in a name is left out": -0.44, "a place as part of a name": -2.46, "a question of yes or no": -1.20, "a rank by no named measure": -2.80,
    "a role that the plan lacks": -2.60, "a series, and no period": -3.49, "a skipped word may be a condition": -2.35, "a skipped word may change the name beside it": -0.94,
    "a table that the plan lacks": -2.30, "a trend of a share": -2.98, "a value that no row has": -3.42, "a value that the plan lacks": -2.24,
    "a verb that links nothing": -1.42, "a word for another date than the plan's": -1.83, "a word for people, of other rows": -3.86, "a word that no plan can express, as a near name": -2.61,
    "a word that qualifies a noun is skipped": -1.34, "all may mean every one": -2.55, "an absence, apart from its period": -2.73, "an adjective that ranks, compares or groups is skipped": -2.56,
    "an average of rows, by a category": -2.54, "an item of a list is skipped": -3.56, "an operator that the plan lacks": -1.64, "an order by any of several": -2.17,
    "an unknown noun at either end": -1.27, "an unknown word for rows": -3.24, "an unknown word is what an operator is about": -1.42, "an unknown word may be a condition": -1.62,
    "another way between the plan's tables": -2.76, "both, as either": -2.82, "each, and nothing for each": -3.19, "every may mean all of them": -1.67,
    "figures under different conditions": -2.58, "half of a hyphenated word": -3.50, "how much, and no amount": -3.10, "it may follow a question that had no answer": -1.80,
    "no group is named": -3.37, "no measure is named": -3.63, "numbers, as one count": -3.40, "one of several things that are repeated": -2.57,
    "one row against a metric of all": -2.81, "one row, in an order": -3.09, "part of a value, in a table that is not named": -2.73, "rows are guessed at, beside an unknown word": -1.10,
    "shows only what it was told": -4.77, "some rows, in no order": -2.83, "what is asked about is skipped": -1.98, "who, of a number or a date": -2.37,
    "who, of rows that have no name": -3.51, "yes or no, of a name alone": -2.54, "yes or no, of all, of a choice or of a denial": -3.20, "yes or no, with a word skipped": -1.85 }
  "each": {
    "a category": 0.88, "a date": -0.29, "a name or key": -1.50, "a period": 2.19,
    "a quantity": -0.37, "a reference": -1.09, "a text that never repeats": -0.15, "adds its column to others": -2.19,
    "adds its rows to other columns": -1.80, "has a count unsaid": -1.34, "has its own ranking": -0.80, "is left unsaid": -1.81,
    "is ranked": -0.06, "rows": 0.32 }
  "each row, with its own columns": {
    "is not shown": -0.05, "is shown": -0.70 }
  "each, with a list": {
    "is not shown": -0.68, "is shown": -1.58 }
  "each, with no aggregate said": {
    "a sum": -0.35, "an average": -1.67 }
  "every row": {
    "of": 0.19 }
  "everything": {
    "a verb": -0.07, "an article": 0.28, "another preposition": 0.24, "by": -0.38,
    "for": 0.75, "in": 0.24, "of": -1.21 }
  "everything after": {
    "nothing": -0.63 }
  "extreme after": {
    "a skipped word": -0.11, "a verb": -0.15, "an article": 0.74, "be": -1.33,
    "nothing": 0.50, "that": -0.13 }
  "extreme beside a column": {
    "is a row": -0.76, "is for each group": -0.38 }
  "extreme first": {
    "a skipped word": 0.58, "nothing": 0.13 }
  "figure listed with": {
    "ancestor": -0.15, "beside": -0.49, "bridged": -0.03, "child": 0.28,
    "descendant": 0.98, "parent": -0.19, "same": -0.03, "sideways": -0.36 }
  "figure ranked in": {
    "beside": 0.06, "bridged": -0.15, "child": 0.32, "descendant": 1.17,
    "parent": -0.86, "same": 0.43, "sideways": -0.06 }
  "figure tested in": {
    "beside": -0.15, "bridged": -0.95, "child": 0.39, "descendant": 0.05,
    "parent": -0.84, "same": -0.73, "sideways": 0.46, "unlinked": 0.36 }
  "figures": {
    "of several tables": -1.33 }
  "follow-up": {
    "a bound on the figure": 0.25, "a condition in place of a like one": -1.16, "a condition in place of the last": -0.93, "a condition on those that were ranked": -0.49,
    "a count of the values": 0.37, "a figure for each of them": -0.72, "a figure of the rows": 0.06, "a first condition": 0.87,
    "a further condition": 0.59, "a further group": -0.31, "a further value, in other linked rows": -0.58, "a ranking": 0.27,
    "a ranking by the figure": 0.35, "an order": -0.41, "another aggregate": 0.84, "another bound": 0.28,
    "another condition on its column": 1.26, "another figure": 0.22, "another group": 0.86, "another group, by its name alone": -0.56,
    "another limit": 0.09, "columns in place of a figure": -0.54, "more columns": -1.36, "names its subject again": 1.38,
    "other columns": 0.80, "other rows": 0.68, "the ranked figure alone": 0.32, "the ranked figure too": -0.18,
    "the rows behind a figure": -0.64, "the same figure of something else": 0.06, "the same measure, ranked anew": 0.65, "the same ranking of other rows": -0.43,
    "the same ranking of something else": 0.47, "the values behind a count": -0.34 }
  "follow-up shows": {
    "ancestor": -0.19, "bridged": 0.47, "child": -0.45, "descendant": -0.12,
    "parent": -0.21, "same": 0.23, "sideways": -0.05 }
  "follow-up tests": {
    "ancestor": 0.50, "bridged": -0.22, "child": -0.14, "descendant": -0.09,
    "parent": 0.27, "same": -0.55 }
  "from one extreme": {
    "an article": 0.03, "nothing": -0.29 }
  "function word": {
    "is also a name": 0.06 }
  "group": {
    "an article": -0.36, "nothing": 0.29, "of": -0.61, "of several": 0.25 }
  "group after": {
    "a comma": -0.18, "a new request": 0.22, "a skipped word": -0.39, "a verb": 0.27,
    "an article": 0.06, "and": -0.34, "another preposition": 0.34, "be": 0.80,
    "by": -0.06, "for": -0.31, "have": -0.32, "in": -0.72,
    "nothing": 0.31 }
  "group before": {
    "a comma": 0.23, "a full stop": 0.04, "a new request": 1.12, "a possessive": 0.54,
    "a skipped word": -0.40, "a verb": -0.14, "an article": -1.14, "and": 0.44,
    "another preposition": -0.17, "by": 0.38, "have": -0.42, "in": -0.45,
    "nothing": 0.13, "of": 0.17, "that": -0.17, "with their": -0.07 }
  "group in": {
    "ancestor": 1.08, "beside": -0.10, "bridged": -0.22, "child": -0.07,
    "descendant": -0.88, "parent": 0.48, "same": -0.42, "sideways": -0.57 }
  "groups": {
    "with no word for them": -0.76 }
  "groups are followed by": {
    "a bound on the figure": 0.25, "a condition in place of a like one": -0.06, "a first condition": 0.87, "a further condition": 0.16,
    "a further group": -0.58, "a ranking": -0.40, "a ranking by the figure": 0.72, "another aggregate": 0.18,
    "another condition on its column": 0.37, "another figure": 0.32, "another group": 0.86, "another group, by its name alone": -0.56,
    "columns in place of a figure": -0.54, "more columns": -0.48, "the same figure of something else": 0.07 }
  "groups give": {
    "a few rows": 0.67, "many rows": 0.95, "no row": -0.15, "one row": -0.67,
    "one value throughout": -0.66 }
  "guessed": {
    "a count of unnamed rows": -2.19, "a denied word for a missing value": -1.62, "a derived noun for a table": -2.39, "a misspelt name": -0.67,
    "a misspelt value": -1.59, "a name of two letters": -1.65, "a name that is cut short": -0.39, "a number for a count": -1.12,
    "a number for an age": -0.99, "a search in a label": -1.76, "a search in any text": -1.96, "a sum with no word for it": -1.92,
    "a table's main quantity": -0.05, "a text as part of a value": -1.11, "a unit for its column": -2.44, "a unit that the column does not state": -1.84,
    "a value that only a like column has": -1.74, "a verb for rows that are absent": -1.42, "an ordinal as a number": -1.45, "another name for a value": -0.87,
    "first, by a date": -1.82, "part of a value": -0.05, "part of a value, in lower case": -1.00, "the date at which a time ends": -1.24,
    "the date of sales that are not named": -1.42, "the dates of a time": -2.52, "the rows of a condition": -1.27 }
  "has a value": {
    "a verb": -0.79, "above zero": 0.08, "have": 0.23, "known": -1.00,
    "that": -0.07, "with": -0.30 }
  "has a value of": {
    "a category": 0.23, "a date": -0.10, "a name or key": -0.36, "a period": -0.05,
    "a quantity": -0.61, "a text that never repeats": -0.04 }
  "highest of": {
    "a date or key": -0.76, "a quantity": -0.19, "a quotient": -0.44 }
  "implausible": {
    "a change that its opener belies": -3.92, "a derived name beside a table's": -1.34, "a metric for each amount": -4.03, "a superior, where the words name who is below": -3.28,
    "a test is split off from its side of or": -4.07, "an event is shown as its date": -3.93, "an unnamed date of unnamed people": -3.75, "an unnamed date, beside another": -3.90,
    "another date than the declared one": -4.36, "another date than the metric's": -4.09, "another name, where a metric has the very one": -3.60, "one table's name for another": -2.67,
    "per, and no figure": -4.21, "which, and a derived name for a date": -4.15 }
  "in a unit": {
    "in": 0.12, "nothing": 0.06 }
  "instead of": {
    "nothing": 0.07 }
  "its table": {
    "is named": -0.15, "is named in part": 0.09, "is the only one": 0.37, "was in the question before": 0.52 }
  "joins": {
    "ancestor": 0.16, "beside": -0.37, "bridged": -0.07, "child": 0.30,
    "descendant": -0.12, "parent": 0.38, "sideways": 0.11, "what several fact tables share": 0.30 }
  "labelled groups shown by": {
    "their label": 0.55 }
  "labelled rows shown by": {
    "their label": 1.19 }
  "left out": {
    "a unit": -0.60, "a word for a name": -1.09, "an idle word": -0.16 }
  "linked after": {
    "a comma": -0.84, "a full stop": -0.22, "a possessive": 0.11, "a skipped word": -0.52,
    "a verb": 0.34, "an article": 0.04, "and": 0.22, "another preposition": 0.31,
    "be": 0.10, "by": 0.56, "for": -0.09, "have": 0.27,
    "in": 0.59, "nothing": -0.71, "that": 0.11, "with": 0.34 }
  "linked before": {
    "a full stop": 0.47, "a new request": 1.00, "a possessive": 0.07, "a skipped word": -0.18,
    "a verb": -0.19, "an article": -0.17, "another preposition": -0.67, "be": -0.49,
    "by": -0.19, "for": -0.04, "have": -0.22, "in": 0.09,
    "nothing": -0.61, "of": -0.16, "that": -0.27, "with": -0.14 }
  "linked by and": {
    "after a like link": 1.33, "after no like link": -2.19 }
  "list": {
    "a comma": -0.21, "a full stop": -0.87, "a later item's condition": -1.26, "a new request": -0.19,
    "a verb": -0.23, "and": 0.67, "be": -0.08, "by": -0.14,
    "ends with an order that has no key": -0.78, "goes on after a clause": -1.36, "have": -0.25, "of": -0.51,
    "repeats": -1.61, "that": -0.17, "with": -2.67, "with their": 1.96 }
  "listed with": {
    "ancestor": 0.64, "bridged": 0.59, "child": -0.20, "descendant": -0.24,
    "parent": 0.65, "same": 0.70 }
  "literal and noun": {
    "another preposition": 0.09, "nothing": -0.40, "of": 0.13 }
  "marks after": {
    "a comma": 0.04, "a verb": 0.26, "another preposition": 0.10, "nothing": 0.63 }
  "marks before": {
    "an article": 0.05, "be": -0.35, "in": 0.60, "nothing": -0.10,
    "of": 0.17 }
  "met or missed": {
    "an article": 0.57, "nothing": 0.41, "of": 0.26 }
  "most of": {
    "a quantity": 0.63 }
  "name": {
    "a total, added up": 0.24, "is denied by a prefix": 0.25, "of a metric": 1.08, "of a place in a hierarchy": 0.79,
    "with of": 0.13 }
  "named again": {
    "a skipped word": -0.56, "an article": 0.23, "be": -0.66, "by": 0.06,
    "in": -0.10, "nothing": 1.82, "of": 0.18, "that": -0.56 }
  "named by": {
    "a label": 0.31 }
  "named rows ignored in": {
    "ancestor": -0.27, "beside": -0.08, "bridged": -0.75, "child": -0.60,
    "parent": -0.11, "sideways": 0.27, "unlinked": -0.10 }
  "named rows must exist in": {
    "a role": 0.30, "ancestor": -0.78, "beside": -0.14, "bridged": 0.23,
    "child": -0.38, "descendant": -0.24, "parent": -0.46, "sideways": 0.09 }
  "near name": {
    "a column": 0.28, "a key": 0.11, "a reference": -0.90, "a role": -0.06,
    "a stored count of a table": -0.73, "a table": 0.44, "a table named after two others": -0.24, "what a column refers to": 0.27 }
  "never done": {
    "a skipped word": -0.15, "an article": 0.16, "be": 0.31, "nothing": -0.23 }
  "no noun is asked for after": {
    "a request": 0.09, "another word": 0.08, "which or who": -0.36 }
  "none of these": {
    "at all": -0.62, "for each unknown word": -0.59, "for every three words": 0.09, "in a conversation": -0.65,
    "where a likelier plan lacks a link": 1.78, "where a likelier plan loses a word": 0.41, "where a metric is named": -0.64 }
  "not": {
    "a skipped word": -0.10, "a verb": 0.38, "an article": 0.29, "another preposition": 0.48,
    "have": -0.69, "in": 0.15, "nothing": -0.39, "of several conditions": -0.59,
    "that": 0.04, "with": 0.14 }
  "not a value": {
    "a skipped word": -0.22, "an article": 0.52, "in": -0.07, "nothing": -0.19 }
  "not of any row, by": {
    "a verb": 0.66, "except": -0.32, "not": 0.62, "without": -0.22 }
  "not of one row, by": {
    "a verb": -0.89, "except": 0.70, "non": 0.11, "not": -0.57,
    "without": 0.20 }
  "number after rank": {
    "a skipped word": -0.04, "nothing": 0.13 }
  "number before noun": {
    "a verb": -0.05, "nothing": -0.37, "ranked": -0.11, "unranked": -0.31 }
  "number before rank": {
    "a possessive": -0.06, "nothing": -0.91 }
  "number bounds": {
    "outside the range": -1.50, "within the range": 0.74 }
  "number equals": {
    "outside the range": -0.49, "within the range": 0.39 }
  "omitted": {
    "a word for a key": -0.05, "a word that is said elsewhere": -0.32, "an earlier word": -0.12, "the last word": -1.24 }
  "one of several routes": {
    "the shortest": -0.98 }
  "or": {
    "a new request": 0.32, "a skipped word": -0.13, "a verb": 1.35, "an article": 0.43,
    "another preposition": 0.18, "be": -0.81, "have": -0.05, "in": 0.47,
    "nothing": -0.35, "of one column": -0.67, "of several conditions": -0.17, "that": -1.20,
    "with": 0.12 }
  "or another value": {
    "nothing": 0.05 }
  "or beyond": {
    "nothing": -0.06 }
  "or with": {
    "bridged": 0.12, "child": 0.49, "parent": -0.29, "same": -0.10,
    "sideways": 0.78 }
  "order": {
    "by a column of many rows": -1.06, "by a later column": -1.32, "by a name": -1.01, "by the figure": 1.18,
    "by the first column": -1.45, "by the only column": -0.09, "takes only an adjective's direction": -1.13 }
  "order after": {
    "a comma": 0.77, "a full stop": 0.28, "a new request": -0.37, "a skipped word": -0.24,
    "a verb": -0.59, "an article": -1.01, "another preposition": 0.05, "be": 0.24,
    "by": 0.23, "have": -0.04, "in": 0.31, "nothing": 0.44,
    "of": -0.27, "that": -0.24, "with": 0.05 }
  "order before": {
    "a comma": -0.18, "a full stop": 0.35, "a skipped word": -0.10, "an article": 0.73,
    "be": -0.05, "by": -0.44, "for": -0.05, "in": -0.08,
    "nothing": -0.55, "of": -0.62, "with": -0.13, "with their": -0.05 }
  "order by": {
    "a comma": -0.58, "a skipped word": 0.22, "a verb": 0.31, "an article": -0.48,
    "by": 0.38, "nothing": 0.31, "of": 0.07, "with": -0.15,
    "with their": -0.34 }
  "order by an extreme": {
    "a skipped word": 0.35, "an article": -0.16, "nothing": -0.74 }
  "order completed": {
    "a comma": 0.64, "an article": 0.19, "and": 0.30, "another preposition": 0.10,
    "by": 0.27, "in": 0.68, "nothing": -1.21 }
  "ordered by": {
    "a category": -1.17, "a count of rows": -0.61, "a date": 0.26, "a figure": 0.72,
    "a name or key": 0.09, "a noun with a condition": 0.37, "a period": -0.31, "a quantity": 0.18,
    "a reference": -0.19, "a text that never repeats": -0.80, "rows": -0.39 }
  "ordered in": {
    "ancestor": -0.20, "bridged": -0.29, "child": -0.04, "descendant": 0.18,
    "parent": -0.53, "same": -0.30 }
  "out of stock": {
    "nothing": 0.27 }
  "owned by a value": {
    "a verb": -0.28, "another preposition": -0.09, "be": 0.16, "for": 0.33,
    "in": -1.51, "of": -0.20 }
  "owner after": {
    "a comma": -0.66, "a full stop": -0.44, "a new request": 0.82, "a possessive": -0.27,
    "a skipped word": 0.81, "an article": -0.07, "and": -0.17, "another preposition": 0.46,
    "be": 0.26, "by": -0.27, "for": 0.82, "have": 0.54,
    "in": -0.74, "nothing": -1.02, "of": 0.44, "that": 0.50,
    "with": 0.04, "with their": -0.07 }
  "owner before": {
    "a comma": 0.19, "a full stop": 1.74, "a new request": -0.15, "a possessive": -0.37,
    "a skipped word": -0.11, "a verb": -0.16, "an article": -0.54, "and": -0.25,
    "be": -0.04, "by": -0.41, "for": -0.07, "have": -0.10,
    "in": -0.77, "nothing": 0.63, "of": 0.08, "that": -0.76,
    "with": -0.84 }
  "owns a column in": {
    "ancestor": -0.44, "beside": -0.48, "bridged": -0.68, "child": -0.95,
    "descendant": -0.24, "parent": -0.22, "same": 0.43, "unlinked": -0.03 }
  "owns a figure in": {
    "ancestor": -0.14, "bridged": -0.57, "child": 0.76, "descendant": 0.13,
    "parent": -0.84, "same": 0.87, "sideways": -0.58 }
  "passed over": {
    "a": 0.65, "again": -1.13, "all": 0.27, "also": -1.15,
    "amount_of": 1.13, "and": -1.14, "as": -0.32, "ask": -0.37,
    "be": -0.50, "both": 0.55, "but": 0.34, "by": -0.18,
    "comma": 0.14, "currency": 0.42, "each, at the end": -1.36, "filler": 0.12,
    "for": -0.38, "from": -0.17, "have": -0.13, "named": 0.64,
    "only": 0.59, "over": 0.06, "stop": 0.39, "than": 0.29,
    "that": -1.00, "their": -0.86, "those": -0.30, "to": -0.41,
    "which": -0.53, "with": -0.82, "word": -0.23 }
  "percentile": {
    "nothing": 0.25, "of": 0.17 }
  "picks among": {
    "names, and not their owner": -0.04, "rows, before a figure": -1.11, "rows, before their linked rows": -0.50, "the groups": -1.08,
    "the owner": -1.08, "the owner, in a query of its own": -1.15, "values, and not their owner": -1.37, "what is shown": -0.28 }
  "place in a ranking": {
    "nothing": 0.25 }
  "quantity ordered over many rows as": {
    "an average": 0.07, "one row's, of a value": -0.16 }
  "quantity per quantity": {
    "a skipped word": -0.37 }
  "quantity ranked over many rows as": {
    "a sum": -0.54, "an average": -1.01, "one row's, of a value": -0.83, "one row's, of rows": -0.18 }
  "quantity tested over many rows as": {
    "a sum": -0.46, "an average": -0.31, "one row's, of a value": 0.31, "one row's, of rows": -0.10 }
  "quantity tested over named rows as": {
    "a sum": -0.69, "an average": -0.93, "one row's, of a value": 1.31, "one row's, of rows": -1.06 }
  "range": {
    "nothing": 0.54 }
  "rank": {
    "by its order": 0.58, "by the date that is shown": 0.77, "by the figure that is shown": -0.12, "by what sells": 0.15 }
  "rank after": {
    "a comma": -0.19, "a new request": -0.24, "a possessive": 0.08, "a verb": 0.22,
    "an article": -0.08, "and": -0.34, "be": 0.43, "by": -0.08,
    "for": 0.09, "have": -0.03, "in": -0.17, "nothing": 0.19,
    "of": -0.93, "that": 0.48 }
  "rank before": {
    "a comma": -0.69, "a full stop": -0.03, "a new request": 0.05, "a skipped word": 0.60,
    "a verb": 0.95, "an article": -0.30, "and": -0.97, "another preposition": -0.08,
    "by": -0.38, "for": -0.09, "in": -0.61, "nothing": 0.18,
    "of": -0.26, "with": -0.06, "with their": 0.47 }
  "ranked by": {
    "a skipped word": -0.27, "an article": 0.40, "by": -0.40, "in": -0.48,
    "nothing": 0.07, "of": 0.17 }
  "ranking by a column": {
    "of a number": 0.48, "of a plural": -0.75 }
  "ranking by a figure": {
    "of a number": 0.16, "of a plural": -0.70, "of a singular": 0.42 }
  "ratio": {
    "nothing": 0.05 }
  "repeat": {
    "nothing": 0.26 }
  "rose or fell": {
    "nothing": -0.15 }
  "row by its number": {
    "a skipped word": 0.90, "an article": -0.23, "another preposition": -0.17, "nothing": -0.40 }
  "rows absent in": {
    "ancestor": -0.08, "bridged": 0.98, "child": 1.18, "descendant": 0.91,
    "same": 0.63 }
  "rows and bound": {
    "a verb": -0.08, "be": -0.16, "nothing": 0.03 }
  "rows are followed by": {
    "a condition in place of a like one": -0.68, "a condition in place of the last": -0.44, "a condition on those that were ranked": -0.48, "a figure for each of them": -0.61,
    "a figure of the rows": 0.28, "a further condition": 0.21, "a further group": -0.50, "a further value, in other linked rows": -0.24,
    "a ranking": 0.81, "a ranking by the figure": -0.37, "an order": -0.41, "another bound": 0.12,
    "another condition on its column": 0.53, "another limit": 0.05, "more columns": 0.12, "other columns": 0.62,
    "other rows": 1.07, "the ranked figure alone": 0.32, "the ranked figure too": -0.18, "the same measure, ranked anew": 0.64,
    "the same ranking of other rows": -0.43, "the same ranking of something else": 0.51 }
  "rows beside a figure": {
    "are counted": 0.15 }
  "rows linked to": {
    "a selection": -0.81, "a table named before": -0.99, "a top row": -0.67, "ancestor": -0.17,
    "bridged": 0.95, "child": 0.86, "descendant": 0.11, "parent": 0.48,
    "sideways": -0.03 }
  "rows listed with a column in": {
    "bridged": -0.13, "child": 0.98, "descendant": 0.09, "parent": -0.75,
    "same": -0.62, "sideways": 0.37 }
  "rows listed with rows in": {
    "beside": -0.12, "bridged": 0.19, "child": -0.20, "parent": -0.34 }
  "rule": {
    "a date of a duration": 1.17, "a figure for their group": 0.22, "against a condition": 0.30, "against a figure": -0.37,
    "aggregate": -0.13, "aggregate after": -0.34, "aggregate after a condition": 0.13, "aggregate of a condition": 0.40,
    "amount": 0.44, "and another bound": -0.92, "and that figure": 0.89, "arithmetic": 0.20,
    "best for": 0.66, "between": 0.62, "bound alone": -1.01, "bound and noun": 0.51,
    "bound by a name": -0.82, "bound by a noun": -0.47, "bound by an aggregate": 0.17, "by a date": -0.72,
    "by alone": -0.57, "columns in a later sentence": -0.43, "comparative of a noun": 0.18, "condition after": 0.19,
    "condition before": -0.87, "conditions on one row": 0.51, "count": 0.07, "count after": -0.24,
    "date alone": -0.15, "direction after": -1.38, "distinct": -0.30, "every row": 0.20,
    "everything": -0.16, "everything after": -0.63, "extreme after": -0.45, "extreme first": 0.70,
    "from one extreme": -0.26, "group after": -0.28, "group before": 0.11, "has a value": -0.93,
    "in a unit": 0.18, "instead of": 0.08, "linked after": 0.07, "linked before": -1.74,
    "list": -0.24, "literal and noun": -0.17, "marks after": 1.02, "marks before": 0.32,
    "met or missed": 1.24, "named again": 0.41, "never done": 0.08, "not": 0.31,
    "not a value": 0.06, "number after rank": 0.08, "number before noun": -0.42, "number before rank": -0.97,
    "or": 0.13, "or another value": 0.05, "or beyond": -0.05, "order after": -0.29,
    "order before": -1.19, "order by": -0.24, "order by an extreme": -0.58, "order completed": 0.95,
    "out of stock": 0.27, "owned by a value": -1.59, "owner after": 0.40, "owner before": -0.82,
    "percentile": 0.41, "place in a ranking": 0.25, "quantity per quantity": -0.38, "range": 0.54,
    "rank after": -0.25, "rank before": -0.89, "ranked by": -0.16, "ratio": 0.05,
    "repeat": 0.26, "rose or fell": -0.15, "row by its number": 0.10, "rows and bound": -0.21,
    "several aggregates": 1.42, "several numbers": -0.55, "several texts": 0.07, "share": 0.15,
    "share after": -0.19, "term and bound": 0.06, "term and its value": 0.15, "term and literal": 0.10,
    "the start of a duration": 0.14, "their group's figure": 0.08, "to whom": -0.09, "value and its term": 0.16,
    "value is missing": 0.05, "value is not missing": -0.96, "values in a list": -0.47, "without a value": 0.16,
    "without rows": 0.74 }
  "search": {
    "found": 0.11, "not found": -0.06 }
  "several aggregates": {
    "a comma": 1.02, "and": 0.48 }
  "several numbers": {
    "nothing": -0.55 }
  "several texts": {
    "nothing": 0.07 }
  "share": {
    "nothing": -0.45, "of": 0.60, "of each group": -0.06, "of some": -0.04,
    "whose every condition is the part": -0.75, "whose first condition is the part": -0.60, "whose last condition is the part": 1.58, "whose noun is the part": -0.75,
    "whose part comes after the noun": 0.80 }
  "share after": {
    "a new request": 0.35, "nothing": -0.56 }
  "shown": {
    "a flag": -1.57, "a reference": -0.80, "is also a condition": -1.46, "is also bounded": 0.38 }
  "shows columns of": {
    "ancestor": -0.60, "beside": -0.55, "bridged": -1.13, "child": -0.86,
    "descendant": -0.47, "parent": 0.16, "sideways": -0.70 }
  "skipped": {
    "a column that is named as an owner": -1.85, "a column that the plan lacks": -2.05, "a column's name": -1.88, "a general word for what is asked about": -2.48,
    "a near name that the plan lacks": -1.35, "a stored value": -2.28, "a table that is named": -4.63, "a table that the plan lacks": -2.39,
    "a table's name": -1.88, "a verb": -1.92, "a word that a plain rival uses": -1.03, "after": -3.98,
    "alphabetical": -3.17, "an adjective": -3.06, "an aside": -1.86, "an unknown noun": -1.80,
    "an unknown participle": -2.26, "an unknown word": -2.59, "an unknown word in -s": -2.50, "an unknown word that qualifies a column": -3.43,
    "average": -3.45, "before": -3.37, "between": -2.94, "commonest": -3.04,
    "contains": -1.37, "count": -2.21, "descending": -4.20, "distinct": -3.16,
    "each": -1.92, "equal": -3.87, "everything": -3.18, "fastest": -3.10,
    "first": -3.31, "highest": -3.59, "how": -2.04, "in_total": -2.79,
    "less": -3.10, "median": -3.06, "more": -2.79, "most": -3.27,
    "no_change": -3.18, "or": -3.39, "or_less": -3.20, "or_more": -3.39,
    "order": -2.59, "over": -2.96, "part of a comparison": -2.71, "part of a name": -2.05,
    "past": -1.68, "people": -2.26, "per": -1.97, "percentage": -2.91,
    "rows": -2.23, "same": -2.90, "since": -2.66, "sum": -2.58,
    "this": -3.34, "top": -2.45, "under": -3.09, "which": -2.89,
    "write": -3.06 }
  "skipped word": {
    "may be a verb": 0.57, "names what another word does": 0.32, "names what the plan has": 0.41, "says what the plan does": 0.28 }
  "starts afresh": {
    "with no rows named": -2.17, "with rows named": -1.78 }
  "tables read": {
    "more": 0.15, "one": 0.69, "three": 0.33, "two": 0.48 }
  "term and bound": {
    "a skipped word": 0.11, "a verb": -0.66, "an article": 0.44, "be": 0.63,
    "by": -0.05, "have": -0.28, "nothing": 0.25, "of": -0.09,
    "that": 0.32, "with": -0.33 }
  "term and its value": {
    "a skipped word": 0.67, "a verb": -0.24, "an article": -0.17, "another preposition": 0.53,
    "by": 0.10, "in": -0.33, "nothing": -0.24, "of": 0.76,
    "that": -0.89 }
  "term and literal": {
    "a verb": -0.24, "another preposition": -0.28, "be": 0.68, "by": 0.09,
    "for": 0.05, "in": 0.43, "of": -0.58, "that": -0.07 }
  "text": {
    "is quoted": -1.01 }
  "than": {
    "a column": 0.07, "a column of other rows": -0.31, "a figure": 0.53, "a literal": 0.18,
    "a role": 0.07, "a row's name": 0.81, "a value": -0.80, "an aggregate": 0.59,
    "rows": -0.22 }
  "the date": {
    "is another": -0.15, "is another that is named": -0.13, "is the figure's own": 0.93 }
  "the fewest": {
    "leaves out those with none": -1.55, "takes in those with none": -1.68 }
  "the first name": {
    "is a group": 0.62, "is not shown": -0.26, "is shown": 0.61, "is shown first": 0.78,
    "is skipped": 0.09, "is the owner": -0.27 }
  "the name after which or how many": {
    "is a group": -0.37, "is not shown": 0.16, "is shown": 0.10, "is shown first": 0.64,
    "is skipped": 0.22, "is the owner": -0.17 }
  "the start of a duration": {
    "nothing": 0.13 }
  "their group's figure": {
    "a possessive": 0.07 }
  "time between": {
    "the rows' date and a named one": 1.14, "two named dates": 0.54 }
  "to whom": {
    "nothing": -0.09 }
  "totals computed by": {
    "divided_by": 0.17, "minus": -0.37, "per": -0.35, "percent_of": 0.27,
    "plus": 0.17 }
  "two values": {
    "a figure for each": -0.38, "each, in linked rows": 0.54, "each, in rows that share a value": -0.09, "either": -2.30,
    "either, of many rows": -1.39, "either, which is all that they can mean": -0.89 }
  "unknown word after": {
    "a": 1.10, "a column": 1.06, "a value": -0.24, "all": 0.12,
    "an operator": 0.37, "and": -0.62, "any": -0.11, "ask": 0.44,
    "be": 0.71, "by": -1.42, "comma": -0.42, "filler": 0.76,
    "for": -0.44, "have": 0.11, "in": -1.13, "of": 0.73,
    "rows": -0.41, "the end": 0.88, "their": 0.37, "to": 0.16,
    "which": -0.08 }
  "unknown word before": {
    "a": -0.25, "a column": 1.04, "a value": -1.00, "also": 0.09,
    "an operator": -0.11, "and": 0.40, "another": 0.13, "any": -0.83,
    "as": 0.26, "ask": 0.18, "be": -0.41, "both": 0.15,
    "by": -0.99, "comma": 0.29, "filler": 0.45, "for": 0.34,
    "from": 0.47, "have": -0.08, "in": -0.85, "named": 0.23,
    "of": 0.45, "relates": 0.90, "rows": -0.34, "than": 0.08,
    "that": 1.18, "the end": -0.44, "to": 0.56, "which": -0.78,
    "with": 0.66 }
  "unlabelled groups shown by": {
    "their parent's label": -0.16 }
  "unlabelled rows shown by": {
    "every column": -2.77, "their code": -0.15, "their first unique text": 0.14, "their key": -0.23 }
  "unlikely": {
    "a bound on what is no quantity": -2.90, "a command as a name": -1.62, "a count of the row that is named": -2.38, "a far date, where the table has its own": -2.01,
    "a far name or key, where a named table has one": -1.76, "a figure of single rows": -2.71, "a follow-up leaves nothing": -1.55, "a group with a condition, after by": -1.43,
    "a join through a shared parent": -2.07, "a later of several dates": -1.65, "a name as a value": -2.06, "a near name beside a table's": -1.21,
    "a near name beside a whole one": -1.47, "a near name of an unnamed table, beside the very one": -1.58, "a quantity as a group": -2.35, "a rank with no direction": -1.68,
    "a role of a role": -2.62, "a role's value, apart from the role's name": -0.05, "a short word as a value": -0.87, "a stored name as a function word": -1.56,
    "a term as another part of speech": -1.54, "a value and another test of its column": -2.04, "a value of the column that is asked for": -1.68, "a verb, and the first of several dates": -0.65,
    "a view": -0.55, "a whole question as a follow-up": -1.20, "also, and nothing is kept": -1.96, "an exact count beside a ranking": -1.86,
    "an order with no key or direction": -1.10, "another name, where a named table has the very one": -1.13, "another name, where its table has the very one": -0.71, "by a date, as in it": -0.80,
    "by, before rows of which nothing is said": -1.90, "compared with another column": -1.55, "except, of one among many rows": -1.60, "highest of a text": -1.61,
    "highest of rows": -2.31, "no row comes out": -4.00, "not, of only the first side of or": -1.73, "or, of bare values in two columns": -0.95,
    "or, parting two values of a column": -1.69, "part of a date as a number": -2.10, "part of a longer phrase": -0.05, "part of a name as a function word": -1.41,
    "rows as one side of or": -1.71, "rows that only share a parent": -2.08, "shows only the values that it was given": -1.25, "tables with no link": -1.33,
    "unnamed rows are counted, beside a guess": -2.05, "what was asked first is not shown": -2.01 }
  "unnamed date": {
    "is named elsewhere": -0.15, "the only one": -0.20, "the plain one": 0.31 }
  "value": {
    "has several words": 0.06, "is a label": 0.09, "is a reference": -0.66, "is capitalised or quoted": 0.35,
    "is in lower case": 0.04, "is in lower case, as stored": -0.03, "is no label": 0.50, "is part of several": 1.40 }
  "value and its term": {
    "a possessive": 0.26, "an article": -1.15, "another preposition": 0.35, "for": 0.29,
    "in": 0.13, "nothing": 0.29, "of": 0.04 }
  "value is missing": {
    "a verb": 0.05 }
  "value is not missing": {
    "nothing": -0.96 }
  "value named by": {
    "a reference to its table": -0.22 }
  "values absent in": {
    "ancestor": -0.07, "bridged": -0.17, "child": -0.22, "descendant": -0.16,
    "parent": -0.44, "same": 0.86 }
  "values are followed by": {
    "a count of the values": 0.37, "a figure for each of them": -0.11, "a figure of the rows": -0.22, "a further condition": -0.04,
    "more columns": -0.20, "other columns": 0.18, "other rows": -0.40 }
  "values in a list": {
    "a skipped word": -0.13, "and": -0.35 }
  "values linked to": {
    "a selection": -0.62, "a table named before": -0.21, "a top row": -0.34, "ancestor": -0.19,
    "beside": -0.25, "bridged": -0.46, "child": -1.32, "descendant": -0.23,
    "parent": -0.48, "sideways": -0.11, "unlinked": -0.06 }
  "verb as": {
    "a column": -0.25, "rows": 0.44 }
  "which asks for": {
    "a column": 0.24, "a figure": -0.67, "rows": 0.18 }
  "which gives": {
    "a column": -0.05, "a figure": -1.25, "a number or a date": -0.62, "named rows": 0.11,
    "numbered rows": 0.15 }
  "who gives": {
    "a column": 0.06, "a figure": -0.91, "named rows": 1.13, "numbered rows": -0.13 }
  "whole name": {
    "a column": 0.45, "a column, and the word for a name": -0.04, "a full name": -0.54, "a key": 0.08,
    "a key, as an id": -1.29, "a label named like its table": 0.30, "a label, as a name": -0.85, "a reference": -0.86,
    "a stored count of a table": 0.36, "a table": 0.16, "a table named after two others": -1.21, "one of several dates": -1.00,
    "the date": -0.74, "what a column refers to": -0.23, "what a header has in brackets": -0.54 }
  "without a value": {
    "a skipped word": 0.28, "a verb": -0.24, "an article": -0.35, "have": 0.03,
    "nothing": 0.47, "or with zero": 0.25 }
  "without rows": {
    "a skipped word": -0.64, "a verb": 0.37, "an article": -0.12, "another preposition": 0.16,
    "at all": 0.99, "for": 0.32, "have": 1.85, "nothing": -1.45,
    "of": 0.06, "of a kind": -0.18, "with": 0.23 }
  "words guessed or skipped": {
    "each, beside a metric": -0.78, "each, of a few": -0.41, "more": 2.58, "none": 0.17,
    "one": 0.84, "two": 1.34 }
  "worth": {
    "of each row": 0.12 }
  "yes or no, of": {
    "a change": 0.38, "a figure": 1.40, "there being any": -0.66, "there being rows": 0.47 }
