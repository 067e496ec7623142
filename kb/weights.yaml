# What each feature adds to a reading's score. `quern fit` writes this file.
version: 1
fitted_on:
  - "Spider 1.0, training set (Yu et al., 2018, Yale LILY lab; CC BY-SA 4.0)"
  - "Quern's own questions and suites, model-labelled"
weights:
  "a count gives": {
    "a few rows": -0.03, "one row": 1.00, "one value throughout": -0.03, "only nulls or zeros": -1.03 }
  "a figure gives": {
    "one row": 1.92, "only nulls or zeros": -1.44 }
  "a figure is followed by": {
    "a condition in place of a like one": -0.46, "a condition in place of the last": -0.43, "a further group": 1.08, "a further value, in other linked rows": -0.15,
    "a ranking": -0.52, "another aggregate": 0.46, "another bound": 0.18, "another condition on its column": 0.66,
    "another figure": -0.81, "another limit": 0.03, "more columns": -0.91, "the rows behind a figure": -0.60,
    "the same figure of something else": 0.04, "the same ranking of something else": -0.49, "the values behind a count": 0.42, "without repeats": 0.03 }
  "a level is taken as": {
    "a sum": -1.44, "an average": -1.29, "one row's, of a value": 0.38, "one row's, of rows": 0.12 }
  "a low count": {
    "leaves out those with none": -0.51, "takes in those with none": -1.21 }
  "a plural gives": {
    "a few rows": 1.80, "many rows": 1.10, "no row": -3.81, "one row": 1.85,
    "one value throughout": -0.35, "only nulls or zeros": -0.26 }
  "a plural word for a count": {
    "after a name": -0.40, "before of": -0.50, "elsewhere": -0.77 }
  "a quantity alone": {
    "is added up": -0.29, "is added up, though its rows are named": -1.03 }
  "a request for a top one gives": {
    "a column": -0.44, "a figure": 0.31, "a number or a date": -0.18, "named rows": -1.44,
    "numbered rows": -0.38 }
  "a singular gives": {
    "a few rows": 1.02, "many rows": 0.39, "no row": -3.75, "one row": 1.60,
    "one value throughout": 0.37, "only nulls or zeros": -0.25 }
  "a stored count gives": {
    "a few rows": 0.40, "many rows": -1.15, "no row": -0.13, "one row": 0.67,
    "one value throughout": 1.18 }
  "a table's name as": {
    "a column": 0.33, "a reference": -0.42 }
  "a top few gives": {
    "a few rows": 1.16, "many rows": -0.57, "no row": -0.08, "one value throughout": -0.59 }
  "a top one gives": {
    "a few rows": 1.28, "many rows": -1.72, "no row": -0.60, "one value throughout": -0.50,
    "only nulls or zeros": -0.12 }
  "a value for its rows": {
    "in the plural": -0.64, "in the singular": 0.34 }
  "a word for a count": {
    "after a name": -0.72, "before of": 0.43, "elsewhere": -0.27 }
  "absence": {
    "for a value": 0.58, "for a value of named rows": -0.51, "of its own kind of row": -1.20 }
  "adjective": {
    "of a column that it measures": 0.10, "of any date": -0.32 }
  "after a preposition": {
    "a condition in place of a like one": -0.12, "a first condition": 0.50, "a further condition": 0.50, "a further group": -0.50,
    "an order": -0.04, "another bound": 0.10, "another group": 0.20, "follows up": 0.45,
    "more columns": 0.81, "other columns": -0.72, "starts afresh": -1.07, "the rows behind a figure": -0.29,
    "the same figure of something else": -0.11 }
  "after a pronoun": {
    "a bound on the figure": 0.40, "a condition on those that were ranked": -0.13, "a figure for each of them": -0.48, "a figure of the rows": 0.63,
    "a first condition": -0.40, "a further condition": 0.11, "a further group": 0.04, "a ranking": 0.05,
    "a ranking by the figure": 0.14, "an order": 0.05, "another aggregate": 0.54, "another figure": 0.53,
    "another limit": 0.05, "follows up": 0.79, "more columns": -1.43, "other rows": -0.39,
    "starts afresh": -0.08, "the ranked figure alone": 0.18, "the ranked figure too": -0.19, "the rows behind a figure": 0.41,
    "the same figure of something else": -0.40, "the same ranking of other rows": -0.28, "the same ranking of something else": -0.07, "the values behind a count": 0.90 }
  "after a question word": {
    "a bound on the figure": 0.16, "a condition in place of a like one": -0.87, "a condition in place of the last": -0.35, "a count of the values": 0.43,
    "a figure for each of them": -0.30, "a figure of the rows": 0.49, "a first condition": -0.33, "a further condition": -1.00,
    "a further group": 0.77, "a ranking": 0.73, "a ranking by the figure": 0.67, "another aggregate": -0.63,
    "another bound": -0.07, "another condition on its column": -0.04, "another figure": -1.50, "another group, by its name alone": 0.43,
    "follows up": 0.93, "more columns": -0.45, "other columns": 0.19, "other rows": 0.75,
    "starts afresh": 1.59, "the rows behind a figure": -0.16, "the same figure of something else": 0.21, "without repeats": 0.17 }
  "after a skipped word, asks for": {
    "a column": -1.10, "a figure": 0.41, "rows": -0.79 }
  "after a word or two": {
    "a figure of the rows": -0.04, "a first condition": 0.14, "a further condition": -0.07, "a further group": 0.17,
    "a ranking": -0.07, "an order": 0.15, "another condition on its column": 0.11, "follows up": 0.85,
    "starts afresh": -0.58, "the rows behind a figure": -0.23, "the same figure of something else": 0.70 }
  "after also": {
    "a further condition": 0.06, "a further value, in other linked rows": 0.13, "a ranking": -0.13, "another aggregate": -0.28,
    "another condition on its column": -0.11, "follows up": 1.06, "more columns": 1.47, "other rows": -0.04,
    "starts afresh": -0.57 }
  "after and their": {
    "a figure of the rows": -0.12, "another figure": 0.20, "follows up": 0.37, "more columns": -0.39,
    "other columns": 0.68 }
  "after each of them": {
    "a count of the values": -0.04, "a figure for each of them": 0.61, "a figure of the rows": 0.39, "a further condition": -0.27,
    "a further group": 0.13, "a ranking": -0.23, "follows up": -0.16, "more columns": -0.17,
    "other rows": -0.07, "starts afresh": -0.32 }
  "after no opener": {
    "a condition in place of a like one": -0.07, "a condition in place of the last": -0.16, "a condition on those that were ranked": -0.28, "a figure for each of them": -0.13,
    "a figure of the rows": -1.25, "a first condition": -0.09, "a further condition": 0.24, "a further group": -0.25,
    "a ranking": -0.05, "a ranking by the figure": -0.11, "an order": -0.43, "another aggregate": 0.38,
    "another condition on its column": 0.47, "another figure": 0.19, "follows up": -0.34, "more columns": -0.45,
    "other columns": 0.58, "starts afresh": -0.08, "the ranked figure alone": -0.12, "the ranked figure too": -0.08,
    "the rows behind a figure": -0.04, "the same figure of something else": -0.07 }
  "after only": {
    "a condition in place of a like one": -0.20, "a condition in place of the last": -0.31, "a first condition": 0.75, "a further condition": 1.63,
    "a ranking by the figure": 0.05, "another group, by its name alone": -0.34, "follows up": 1.19, "more columns": 0.46,
    "other columns": -0.55, "other rows": -0.25, "starts afresh": -0.92, "the same figure of something else": -0.41,
    "the same ranking of other rows": -0.13 }
  "after what about": {
    "a condition in place of the last": -0.19, "a further condition": -0.88, "a further group": -0.48, "a further value, in other linked rows": -0.45,
    "a ranking": -0.06, "a ranking by the figure": -0.17, "an order": -0.07, "another aggregate": 1.15,
    "another bound": 0.30, "another condition on its column": 1.01, "another figure": 0.23, "another group": 0.55,
    "another group, by its name alone": -0.66, "columns in place of a figure": -0.51, "follows up": -0.55, "more columns": -0.76,
    "other columns": -0.06, "other rows": 1.02, "starts afresh": -2.24, "the rows behind a figure": -0.27,
    "the same figure of something else": 0.12, "the same measure, ranked anew": 0.77, "the same ranking of something else": -0.47, "the values behind a count": -0.48 }
  "after what about those": {
    "a figure of the rows": 0.04, "a further group": -0.07, "another figure": 0.31, "another group": 0.08,
    "follows up": 0.37, "more columns": -0.58, "other columns": 0.60, "other rows": -0.06 }
  "aggregate": {
    "a comma": -0.40, "a skipped word": 0.26, "a verb": 0.35, "be": -0.81,
    "for": -0.15, "have": 0.14, "nothing": -0.07, "of": -0.51 }
  "aggregate after": {
    "a comma": 0.54, "a skipped word": -0.15, "a verb": -0.48, "an article": -0.11,
    "another preposition": -0.04, "be": 0.13, "have": 0.15, "in": 0.12,
    "nothing": 0.29, "of": -0.46, "that": -0.25, "with": -0.17 }
  "aggregate after a condition": {
    "nothing": 0.07 }
  "aggregate of": {
    "average in place of a sum": 0.36, "average of rows": -1.08, "extreme": 0.13, "extreme of a date or key": -1.00,
    "figure": -0.64, "quantity": 1.40, "several": 0.50, "total of a figure": 0.24,
    "total of rows": -1.75 }
  "aggregate of a condition": {
    "a skipped word": 0.04, "nothing": 0.13, "of": 0.04 }
  "all but those": {
    "nothing": 0.15 }
  "amount": {
    "an article": -0.09, "nothing": 0.72 }
  "an amount is taken as": {
    "a sum": 0.38, "an average": -1.29, "one row's, of a value": -0.24, "one row's, of rows": -1.47 }
  "an average count": {
    "leaves out those with none": -0.45, "takes in those with none": -0.45 }
  "and another bound": {
    "a skipped word": 0.04, "in": -0.16, "nothing": -0.69 }
  "and that figure": {
    "a comma": 0.05, "a new request": 0.31, "and": 1.02, "of": -0.24 }
  "another quantity is taken as": {
    "a sum": -1.23, "an average": -1.13, "one row's, of a value": 0.50, "one row's, of rows": 0.64 }
  "asks for": {
    "a column": 0.49, "rows": 0.65 }
  "bare value in": {
    "ancestor": 0.35, "beside": -0.14, "bridged": 0.36, "child": 0.37,
    "descendant": -0.07, "parent": 0.29, "same": -0.04, "sideways": -0.09 }
  "between": {
    "and": 0.54, "another preposition": 0.07 }
  "beyond it": {
    "nothing": -1.01 }
  "both of two values": {
    "each, in linked rows": 2.28, "each, in rows that share a value": 1.82, "either": -1.75, "either, of many rows": -1.29 }
  "bound": {
    "a skipped word": 0.46, "an article": -0.26, "another preposition": -0.36, "nothing": -0.31,
    "of": 0.26 }
  "bound alone": {
    "by its unit": -0.46, "on the column that it names": 0.83 }
  "bound and noun": {
    "a skipped word": 0.17, "an article": 0.47, "in": 0.61, "nothing": 0.11,
    "of": -0.66 }
  "bound by a name": {
    "an article": 0.30, "nothing": -0.52, "that": -0.33 }
  "bound by a noun": {
    "an article": -0.18, "another preposition": -0.23, "nothing": -0.10, "of": 0.49,
    "that": -0.18 }
  "bound by an aggregate": {
    "a skipped word": 0.36, "an article": -0.59, "nothing": 0.56 }
  "by": {
    "a category": 1.15, "a date": -0.95, "a name or key": -0.31, "a period": -0.05,
    "a quantity": -0.63, "rows": 0.34 }
  "by a date": {
    "nothing": -0.04 }
  "by alone": {
    "a skipped word": -0.18, "an article": -0.25, "nothing": 0.07 }
  "calibration": {
    "sharpness": 0.10, "shift": 1.00, "slope": -0.50 }
  "column listed with rows in": {
    "bridged": -0.66, "child": -0.40, "parent": -0.17, "same": -1.72 }
  "column ranked in": {
    "bridged": -0.27, "child": -0.08, "descendant": -0.13, "parent": -0.55 }
  "columns in a later sentence": {
    "a full stop": -0.05, "a new request": -0.51, "with their": 0.05 }
  "comparative of a noun": {
    "a skipped word": 0.06, "an article": 0.30, "nothing": 0.10 }
  "compared": {
    "a date": 0.82, "a number in a text": 0.28, "a quantity with what may be a year": 0.57 }
  "compared with": {
    "a column": -0.81, "a column of other rows": -0.07, "a figure": 0.92, "a literal": -0.15,
    "a row's name": 0.06, "a term of its row": -0.32, "a value": -0.68, "all of them": -0.44,
    "an aggregate": -0.46, "any of them": -0.20, "rows": -0.38, "the same column": -0.61 }
  "compared with rows in": {
    "bridged": 0.65, "child": -0.33, "parent": -0.35, "same": -0.28,
    "unlinked": -0.04 }
  "condition after": {
    "a comma": -0.60, "a full stop": -0.10, "a new request": 0.31, "a possessive": 0.30,
    "a skipped word": 0.37, "a verb": -0.06, "an article": -0.40, "and": -0.09,
    "another preposition": -0.40, "be": -0.16, "by": 0.49, "for": 0.52,
    "have": 0.60, "in": -1.01, "nothing": -0.03, "of": -0.27,
    "that": 0.99, "with": 0.79 }
  "condition before": {
    "a comma": -0.14, "a full stop": -0.25, "a new request": 0.37, "a possessive": -0.82,
    "a skipped word": -0.28, "a verb": -0.25, "an article": -0.05, "and": 1.44,
    "another preposition": -0.77, "be": -0.20, "by": 0.05, "for": -0.11,
    "have": -0.53, "in": 0.25, "nothing": 0.61, "of": 0.22,
    "that": -0.24, "with": -0.49, "with their": -0.45 }
  "condition from": {
    "a date": -1.14, "a flag": 0.58 }
  "condition in": {
    "ancestor": 0.21, "beside": -0.17, "bridged": -0.83, "child": -0.69,
    "descendant": -0.39, "parent": -0.81, "same": -0.05 }
  "conditions on one row": {
    "a full name": 1.75, "a skipped word": -0.60, "an article": -0.24, "and": 0.04,
    "nothing": 0.04 }
  "count": {
    "a skipped word": 0.22, "a verb": -0.31, "an article": 0.23, "be": -0.79,
    "nothing": -0.09, "of": 0.08 }
  "count after": {
    "a comma": 0.60, "a full stop": -0.06, "a new request": -0.09, "a skipped word": -0.40,
    "nothing": -0.18 }
  "count of": {
    "a column's rows": -1.77, "a column's values": -0.76, "a metric": -0.05, "a name's rows": 0.47,
    "a name's values": -0.24, "a namesake's values": 0.41, "a quantity's rows": -1.25, "a quantity's values": -0.36,
    "a quantity, added": -0.57, "a quantity, as stored": 0.61, "a tally, as stored": -0.09, "distinct values": 1.12,
    "periods": -0.23, "rows": 1.22, "several": -0.52 }
  "counted in a condition": {
    "a column's rows": 0.14, "a column's values": -0.73, "a name's rows": -0.34, "a name's values": -0.20,
    "a namesake's values": 0.10, "a quantity's rows": -0.83, "a quantity's values": -0.15, "rows": 0.66 }
  "counts named rows in": {
    "bridged": 0.04, "child": -0.19, "parent": -0.17, "same": 0.25 }
  "counts unnamed rows in": {
    "child": -0.76, "same": 0.04 }
  "denied in": {
    "bridged": -0.64, "child": -0.29, "parent": -0.12, "same": 0.70 }
  "direction after": {
    "in": -1.03, "nothing": -0.38 }
  "distance": {
    "a capitalised word as a text": -1.09, "a contracted name": -0.05, "a count of the rows before": -0.05, "a count without the word for it": -0.51,
    "a date without the word for it": -0.46, "a derived word": -1.01, "a far column is shown, and not the owner's like one": -0.46, "a field without its parent": -0.45,
    "a function word as a name": -0.05, "a function word that also names something": -0.10, "a month of any year": -0.31, "a name inside a longer one": -0.50,
    "a name that is parted": -0.73, "a name that is turned round": -0.05, "a period of a date": -1.17, "a preposition or a verb inside a list": -0.73,
    "a pronoun for rows": -1.11, "a related word": -1.28, "a value for its rows": -0.61, "a verb as a value": -0.05,
    "a word for any rows": -1.37, "a word for people": -0.91, "an inflected value": -0.15, "an owner that is named twice": -0.57,
    "function words as a value": -0.33, "only what is ranked by is shown": -0.78, "over one link": -1.28, "over several links": -1.68,
    "rows that must exist": -1.73, "several changes in one follow-up": -2.45, "through a table that is not named": -1.08, "to a table that is not named": -0.18,
    "two words, shortened and run together": -0.05 }
  "distinct": {
    "a skipped word": -0.48, "an article": -0.87, "nothing": 0.55, "of": -0.10 }
  "doubt": {
    "a column is compared with a near name": -2.57, "a column that the plan lacks": -1.73, "a date of many rows that are not named": -1.73, "a far column, where the table has its own": -2.32,
    "a figure of rows that many others share": -2.89, "a number for a column that is not named": -2.80, "a number in a name is left out": -0.20, "a question of yes or no": -1.15,
    "a rank by no named measure": -2.92, "a skipped word may be a condition": -2.57, "a skipped word may change the name beside it": -0.82, "a table that the plan lacks": -2.07,
    "a value that no row has": -3.40, "a value that the plan lacks": -2.23, "a verb that links nothing": -1.29, "a word for another date than the plan's": -1.73,
    "a word that qualifies a noun is skipped": -1.53, "an adjective that ranks, compares or groups is skipped": -1.70, "an item of a list is skipped": -3.65, "an operator that the plan lacks": -2.12,
    "an order by any of several": -2.01, "an unknown noun at either end": -1.40, "an unknown word for rows": -3.10, "an unknown word is what an operator is about": -1.42,
    "an unknown word may be a condition": -1.59, "another way between the plan's tables": -2.87, "each, and nothing for each": -3.26, "every may mean all of them": -1.79,
    "figures under different conditions": -2.20, "half of a hyphenated word": -3.49, "how much, and no amount": -2.88, "it may follow a question that had no answer": -2.08,
    "no group is named": -3.44, "no measure is named": -4.15, "numbers, as one count": -3.22, "one row, in an order": -2.39,
    "rows are guessed at, beside an unknown word": -0.27, "some rows, in no order": -2.78, "who, of a number or a date": -2.83, "who, of rows that have no name": -3.15 }
  "each": {
    "a category": 0.80, "a date": 0.12, "a name or key": -1.07, "a period": 1.57,
    "a quantity": -0.30, "a reference": -0.84, "a text that never repeats": -0.05, "adds its column to others": -2.55,
    "adds its rows to other columns": -2.04, "has a count unsaid": -0.28, "has its own ranking": -1.31, "is left unsaid": -2.01,
    "rows": -0.47 }
  "each row, with its own columns": {
    "is not shown": -0.49, "is shown": -0.24 }
  "each, with a list": {
    "is not shown": -0.60, "is shown": -1.89 }
  "each, with no aggregate said": {
    "a sum": -0.15, "an average": -1.23 }
  "every row": {
    "a skipped word": -0.04, "an article": -0.13, "nothing": 0.19 }
  "everything": {
    "a verb": -0.05, "another preposition": 0.12, "by": -0.28, "for": 0.45,
    "in": 0.29, "of": -0.42 }
  "everything after": {
    "a full stop": -0.11, "nothing": -0.54 }
  "extreme after": {
    "a skipped word": -0.06, "a verb": -0.16, "an article": 0.35, "be": -1.43,
    "nothing": 0.86, "that": -0.10 }
  "extreme beside a column": {
    "is a row": -0.87, "is for each group": -0.44 }
  "extreme first": {
    "a skipped word": 0.37, "nothing": 0.53 }
  "figure listed with": {
    "ancestor": -0.06, "beside": -0.34, "bridged": -0.57, "child": 0.75,
    "descendant": 0.76, "parent": -0.15, "same": 0.35, "sideways": -0.33 }
  "figure ranked in": {
    "beside": 0.10, "bridged": -0.23, "child": 0.74, "descendant": 1.24,
    "parent": -0.89, "same": 0.31, "sideways": -0.16 }
  "figure tested in": {
    "ancestor": -0.04, "beside": -0.10, "bridged": -0.88, "child": 0.09,
    "descendant": 0.19, "parent": -0.79, "same": -0.28, "sideways": -0.07 }
  "figures": {
    "of several tables": -0.48 }
  "follow-up": {
    "a bound on the figure": 0.54, "a condition in place of a like one": -1.30, "a condition in place of the last": -1.09, "a condition on those that were ranked": -0.43,
    "a count of the values": 0.39, "a figure for each of them": -0.31, "a figure of the rows": 0.11, "a first condition": 0.57,
    "a further condition": 0.28, "a further group": -0.19, "a further value, in other linked rows": -0.32, "a ranking": 0.25,
    "a ranking by the figure": 0.56, "an order": -0.35, "another aggregate": 1.16, "another bound": 0.33,
    "another condition on its column": 1.45, "another figure": -0.08, "another group": 0.80, "another group, by its name alone": -0.59,
    "another limit": 0.05, "columns in place of a figure": -0.52, "more columns": -1.53, "names its subject again": 1.44,
    "other columns": 0.71, "other rows": 0.95, "the ranked figure alone": 0.06, "the ranked figure too": -0.27,
    "the rows behind a figure": -0.60, "the same figure of something else": 0.04, "the same measure, ranked anew": 0.78, "the same ranking of other rows": -0.46,
    "the same ranking of something else": -0.54, "the values behind a count": 0.42, "without repeats": 0.17 }
  "follow-up shows": {
    "ancestor": -0.13, "bridged": 0.27, "child": -0.46, "descendant": -0.04,
    "parent": -0.22, "same": 0.12, "sideways": -0.04 }
  "follow-up tests": {
    "ancestor": 0.44, "bridged": -0.30, "child": -0.27, "descendant": -0.17,
    "parent": 0.13, "same": -0.35 }
  "from one extreme": {
    "an article": 0.07, "nothing": -0.35 }
  "function word": {
    "is also a name": -0.20 }
  "group": {
    "a skipped word": 0.14, "an article": -1.08, "nothing": 0.46, "of": -0.50,
    "of several": -0.15 }
  "group after": {
    "a comma": -0.06, "a full stop": -0.10, "a skipped word": -0.78, "and": -0.06,
    "another preposition": 0.03, "be": 1.25, "by": -0.03, "for": -0.19,
    "have": -1.12, "in": -1.08, "nothing": 0.72, "of": 0.54 }
  "group before": {
    "a comma": 0.73, "a full stop": -0.25, "a new request": 0.88, "a possessive": 0.63,
    "a skipped word": -0.13, "a verb": -0.21, "an article": -1.17, "and": 1.03,
    "another preposition": -0.22, "by": -0.21, "for": 0.18, "have": -0.43,
    "in": 0.14, "nothing": 0.15, "of": -0.15, "that": -0.31,
    "with their": -0.07 }
  "group in": {
    "ancestor": 0.91, "bridged": -0.62, "descendant": -0.73, "parent": 0.54,
    "same": -0.68, "sideways": -0.08 }
  "groups": {
    "with no word for them": -1.05 }
  "groups are followed by": {
    "a bound on the figure": 0.54, "a condition in place of a like one": -0.09, "a first condition": 0.69, "a further condition": 0.35,
    "a further group": -0.59, "a ranking": -0.21, "a ranking by the figure": 0.89, "an order": -0.09,
    "another bound": 0.12, "another condition on its column": 0.31, "another figure": 0.73, "another group": 0.83,
    "another group, by its name alone": -0.59, "columns in place of a figure": -0.52, "more columns": -0.38 }
  "groups give": {
    "a few rows": 1.22, "many rows": 1.39, "no row": -1.31, "one row": -0.63,
    "one value throughout": -0.73 }
  "guessed": {
    "a count of unnamed rows": -1.98, "a denied word for a missing value": -1.92, "a derived noun for a table": -2.03, "a misspelt name": -0.50,
    "a name of two letters": -2.12, "a name that is cut short": -0.55, "a number for a count": -0.77, "a number for an age": -1.07,
    "a search in a label": -1.87, "a search in any text": -2.02, "a sum with no word for it": -2.81, "a table's main quantity": -0.05,
    "a text as part of a value": -1.40, "a unit for its column": -1.79, "a unit that the column does not state": -1.24, "a value that only a like column has": -2.06,
    "a verb for rows that are absent": -1.41, "a word for people, of other rows": -3.30, "an ordinal as a number": -1.11, "another name for a value": -0.70,
    "first, by a date": -0.38, "part of a value": -0.05, "part of a value, in lower case": -1.86, "the rows of a condition": -1.83,
    "the rows of a ranking": -1.17 }
  "has a value": {
    "a verb": -0.93, "above zero": 0.32, "have": 0.21, "known": -1.11,
    "that": -0.14, "with": 0.07 }
  "has a value of": {
    "a category": 0.44, "a name or key": -0.71, "a period": -0.11, "a quantity": -0.34,
    "a reference": -0.07, "a text that never repeats": 0.03 }
  "highest of": {
    "a date or key": -1.17, "a figure": -0.23, "a quantity": -0.38, "what its adjective implies": 0.26 }
  "implausible": {
    "a change that its opener belies": -4.25, "a far value, where a named table has one": -3.78, "a test is split off from its side of or": -4.07, "a value, beside the name of another that holds it": -4.06,
    "one table's name for another": -4.05, "part of an idiom": -4.06, "the number of rows as their identifier": -4.13 }
  "in a unit": {
    "a skipped word": 0.45, "in": 0.10 }
  "instead of": {
    "nothing": 0.04 }
  "its table": {
    "is named": -0.24, "is named in part": -0.05, "is not named, nor any": -0.13, "is the only one": 0.20,
    "was in the question before": 0.65 }
  "joins": {
    "ancestor": 0.12, "beside": -0.49, "bridged": 0.52, "child": -0.13,
    "descendant": -0.42, "parent": 0.42, "sideways": 0.37 }
  "labelled groups shown by": {
    "their label": 0.44 }
  "labelled rows shown by": {
    "their label": 0.87 }
  "left out": {
    "a unit": -0.26, "a word for a name": -0.98, "an idle word": -0.31 }
  "linked after": {
    "a comma": -0.76, "a full stop": -0.36, "a skipped word": -0.60, "a verb": 0.36,
    "an article": 0.44, "and": 0.59, "another preposition": -0.47, "be": 0.36,
    "by": 0.27, "for": -0.19, "have": 0.63, "in": -0.21,
    "nothing": -0.72, "of": 0.05, "that": 0.16, "with": 0.19,
    "with their": 0.22 }
  "linked before": {
    "a full stop": 0.63, "a new request": 0.04, "a possessive": 1.13, "a verb": -0.34,
    "an article": -0.07, "and": -0.08, "be": -0.27, "by": -0.16,
    "for": -0.18, "have": -0.04, "in": -0.11, "nothing": -0.99,
    "of": -0.12, "that": -0.30, "with": -0.22 }
  "linked by and": {
    "after a like link": 0.70, "after no like link": -1.18 }
  "list": {
    "a comma": -0.26, "a full stop": -0.62, "a later item's condition": -0.97, "a new request": -0.22,
    "a verb": -0.19, "and": 0.58, "be": -0.42, "by": -0.15,
    "ends with an order that has no key": -0.75, "goes on after a clause": -1.69, "have": -0.16, "of": -0.37,
    "repeats": -1.82, "that": -0.04, "with": -2.59, "with their": 2.27 }
  "listed with": {
    "ancestor": 0.38, "beside": -0.08, "bridged": 0.51, "child": 0.03,
    "descendant": -0.41, "parent": 0.59, "same": 0.72 }
  "literal and noun": {
    "a skipped word": -0.05, "another preposition": 0.09, "nothing": -0.19 }
  "most of": {
    "a figure": -0.37, "a quantity": 0.53 }
  "name": {
    "a total, added up": 0.53, "has a further word": 0.09, "is denied by a prefix": -0.17, "with of": 0.43 }
  "named again": {
    "a skipped word": -0.52, "an article": 0.33, "be": 0.39, "by": -0.11,
    "in": -0.11, "nothing": 1.39, "of": -0.16, "that": -0.65 }
  "named by": {
    "a label": 0.63, "no label": 0.08 }
  "named rows ignored in": {
    "ancestor": 0.25, "beside": -0.22, "bridged": -0.68, "child": -0.73,
    "descendant": 0.69, "parent": -0.48, "sideways": 0.05, "unlinked": -0.15 }
  "named rows must exist in": {
    "a role": 0.17, "ancestor": -0.66, "beside": -0.27, "bridged": 0.24,
    "child": -0.18, "descendant": -0.14, "parent": -1.18, "sideways": 0.78 }
  "near name": {
    "a column": 0.56, "a key": 0.18, "a label named like its table": 0.09, "a reference": -1.00,
    "a role": -0.26, "a stored count of a table": -0.03, "a table": 0.53, "a table named after two others": 0.15,
    "one of several dates": -0.46, "the date": -1.32, "what a column refers to": 0.28 }
  "never done": {
    "a skipped word": -0.28, "an article": 0.31, "be": 0.21, "nothing": -0.15 }
  "no noun is asked for after": {
    "a request": -0.19, "another word": -0.20, "which or who": -0.55 }
  "none of these": {
    "at all": -0.51, "for each unknown word": -0.81, "for every three words": 0.10, "in a conversation": -0.58,
    "where a likelier plan lacks a link": 1.40, "where a likelier plan loses a word": 1.00 }
  "not": {
    "a skipped word": -0.07, "a verb": 0.25, "another preposition": 0.56, "have": -0.50,
    "in": 0.46, "nothing": -0.26, "of": -0.03, "of several conditions": -0.17,
    "that": 0.06, "with": -0.57 }
  "not a value": {
    "a skipped word": 0.26, "a verb": -0.03, "an article": 0.35, "have": -0.07,
    "nothing": -0.41 }
  "not of any row, by": {
    "a verb": 0.70, "except": -0.28, "not": 0.26, "without": -0.04 }
  "not of one row, by": {
    "a verb": -1.11, "except": 1.00, "non": 0.10, "not": -0.66,
    "without": -0.06 }
  "number after rank": {
    "nothing": 0.31 }
  "number before noun": {
    "a verb": -0.06, "nothing": -0.50, "ranked": -0.27, "unranked": -0.30 }
  "number before rank": {
    "a possessive": -0.04, "nothing": -0.50 }
  "number bounds": {
    "outside the range": -1.33, "within the range": 1.28 }
  "number equals": {
    "outside the range": -0.50, "within the range": 0.57 }
  "omitted": {
    "a word for a key": -0.11, "a word that is said elsewhere": -0.42, "an earlier word": -0.29, "the last word": -1.43 }
  "one of several routes": {
    "the shortest": -1.05, "through a named table": 0.38 }
  "or": {
    "a new request": 0.33, "a verb": 1.09, "an article": -0.84, "another preposition": 0.10,
    "be": -0.78, "have": 1.23, "in": 0.22, "nothing": -0.16,
    "of one column": -1.05, "of several conditions": -0.57, "that": -0.94, "with": 0.25 }
  "or another value": {
    "a skipped word": -0.33, "in": -0.04, "nothing": -0.86 }
  "or beyond": {
    "nothing": 0.28 }
  "or with": {
    "bridged": 0.08, "child": 0.62, "parent": -0.49, "same": -0.28,
    "sideways": 0.26 }
  "order": {
    "by a column of many rows": -1.25, "by a later column": -1.32, "by a name": -1.00, "by the figure": 1.33,
    "by the first column": -1.28, "takes only an adjective's direction": -0.97 }
  "order after": {
    "a comma": 0.49, "a full stop": 0.33, "a new request": -0.50, "a skipped word": 0.05,
    "a verb": -0.65, "an article": -0.06, "and": -0.17, "another preposition": 0.12,
    "be": 0.57, "by": 0.30, "have": 0.22, "in": -0.46,
    "nothing": 0.34, "of": -0.16, "that": -0.37, "with": 0.03 }
  "order before": {
    "a comma": -0.10, "a full stop": 0.29, "a new request": -0.08, "a skipped word": -0.05,
    "an article": 0.85, "and": -0.11, "another preposition": -0.07, "be": -0.03,
    "by": -0.30, "for": -0.06, "in": -0.13, "nothing": -0.56,
    "of": -0.52, "with": -0.09 }
  "order by": {
    "a comma": -0.35, "a skipped word": 0.13, "a verb": 0.44, "an article": -0.25,
    "by": 0.46, "nothing": -0.33, "of": 0.16, "with": -0.06,
    "with their": -0.20 }
  "order by an extreme": {
    "a skipped word": 0.35, "an article": -0.19, "nothing": -0.89 }
  "order completed": {
    "a comma": 0.67, "an article": 0.16, "and": 0.18, "another preposition": 0.07,
    "by": 0.23, "in": 0.61, "nothing": -1.10 }
  "ordered by": {
    "a category": -1.13, "a count of rows": -0.75, "a date": 0.12, "a figure": 0.27,
    "a name or key": -0.07, "a noun with a condition": 0.56, "a period": -0.04, "a quantity": 0.61,
    "a reference": 0.21, "a text that never repeats": -0.70, "rows": -0.28 }
  "ordered in": {
    "ancestor": -0.15, "bridged": -0.46, "child": 0.06, "descendant": 0.20,
    "parent": -0.83, "same": -0.47 }
  "owned by a value": {
    "a verb": -0.21, "be": -0.18, "for": -0.30, "in": -0.84,
    "of": 0.29 }
  "owner after": {
    "a comma": -1.21, "a full stop": -0.16, "a new request": 0.99, "a possessive": 0.05,
    "a skipped word": 0.31, "a verb": 0.08, "an article": 0.07, "and": -1.80,
    "another preposition": 0.20, "be": 0.18, "by": -0.55, "for": 1.01,
    "have": -0.34, "in": -0.91, "nothing": -0.82, "of": 0.78,
    "that": 0.76, "with": -0.18, "with their": -0.23 }
  "owner before": {
    "a comma": -0.63, "a full stop": 1.60, "a new request": -0.17, "a possessive": -0.53,
    "a skipped word": -0.24, "a verb": 0.05, "an article": 0.71, "and": -0.38,
    "another preposition": -0.36, "be": -0.92, "by": -0.61, "for": -0.22,
    "have": -0.13, "in": 0.24, "nothing": 1.34, "of": -0.24,
    "that": -0.68, "with": -0.30, "with their": -0.17 }
  "owns a column in": {
    "ancestor": -0.49, "beside": -0.32, "bridged": -0.88, "child": -1.25,
    "descendant": -0.17, "parent": -0.48, "same": 0.19, "sideways": -0.23 }
  "owns a figure in": {
    "beside": -0.09, "bridged": -0.76, "child": 1.61, "descendant": 1.86,
    "parent": -0.22, "same": -0.61 }
  "passed over": {
    "a": 0.80, "again": -0.73, "all": 0.29, "also": -0.89,
    "and": -1.23, "any": 0.05, "as": -0.32, "ask": -0.33,
    "be": -0.44, "both": 0.39, "but": -0.28, "by": -0.06,
    "comma": 0.10, "currency": 0.21, "each, at the end": -1.09, "filler": 0.18,
    "for": -0.43, "from": 0.14, "have": -0.11, "in": 0.06,
    "named": 0.42, "only": 0.96, "relates": -0.10, "stop": 0.49,
    "than": 0.53, "that": -1.12, "their": -0.66, "they": 0.22,
    "those": -0.36, "to": -0.73, "which": -0.54, "with": -1.10,
    "word": 0.23 }
  "picks among": {
    "names, and not their owner": 0.43, "rows, before a figure": -1.78, "rows, before their linked rows": -0.69, "the groups": -1.36,
    "the owner": -0.78, "the owner, in a query of its own": -1.17, "values, and not their owner": -1.42, "what is shown": -0.32 }
  "quantity ordered over many rows as": {
    "a sum": -0.06, "an average": -0.18, "one row's, of a value": -0.18, "one row's, of rows": 0.03 }
  "quantity per quantity": {
    "a skipped word": -0.40, "nothing": 0.14 }
  "quantity ranked over many rows as": {
    "a sum": -0.11, "an average": -1.10, "one row's, of a value": -0.82, "one row's, of rows": -0.54 }
  "quantity tested over many rows as": {
    "a sum": -0.07, "an average": -0.15, "one row's, of a value": 0.38, "one row's, of rows": 0.07 }
  "quantity tested over named rows as": {
    "a sum": -0.59, "an average": -1.05, "one row's, of a value": 1.26, "one row's, of rows": -0.27 }
  "range": {
    "nothing": 0.42 }
  "rank": {
    "by its order": 0.50, "by the figure that is shown": -0.54 }
  "rank after": {
    "a comma": -0.04, "a new request": -0.14, "a skipped word": 0.17, "a verb": -0.29,
    "an article": -0.25, "and": -0.17, "be": 0.60, "for": -0.10,
    "have": -0.15, "nothing": 0.19, "of": -0.27, "that": 0.67,
    "with": 0.23 }
  "rank before": {
    "a comma": -0.44, "a skipped word": 0.54, "a verb": -0.24, "an article": -0.18,
    "and": -0.84, "another preposition": -0.05, "by": -0.31, "in": -0.23,
    "nothing": 0.41, "of": -0.14, "with": -0.09, "with their": 0.50 }
  "ranked by": {
    "a skipped word": -0.09, "an article": 0.29, "by": -0.41, "in": 0.04,
    "nothing": -0.12, "of": 0.12 }
  "ranking by a column": {
    "of a number": 0.41, "of a plural": -0.44, "of a singular": -0.05 }
  "ranking by a figure": {
    "of a number": -0.07, "of a plural": -0.74, "of a singular": 0.10 }
  "row by its number": {
    "a skipped word": 0.79, "an article": -0.26, "another preposition": -0.25, "nothing": -0.17 }
  "rows absent in": {
    "ancestor": -0.09, "child": 0.62, "descendant": 0.31, "parent": 0.15,
    "same": 0.95, "sideways": -0.06 }
  "rows and bound": {
    "a verb": -0.12, "be": -0.24, "nothing": 0.13 }
  "rows are followed by": {
    "a condition in place of a like one": -0.75, "a condition in place of the last": -0.64, "a condition on those that were ranked": -0.42, "a figure for each of them": -0.69,
    "a figure of the rows": 0.60, "a first condition": -0.12, "a further condition": 0.20, "a further group": -0.46,
    "a further value, in other linked rows": -0.17, "a ranking": 0.98, "a ranking by the figure": -0.31, "an order": -0.25,
    "another aggregate": 0.71, "another bound": 0.03, "another condition on its column": 0.46, "more columns": -0.05,
    "other columns": 0.25, "other rows": 1.21, "the ranked figure alone": 0.06, "the ranked figure too": -0.27,
    "the same measure, ranked anew": 0.77, "the same ranking of other rows": -0.46, "the same ranking of something else": -0.04, "without repeats": 0.13 }
  "rows linked to": {
    "a selection": -0.95, "a table named before": -0.71, "a top row": -0.30, "ancestor": -0.36,
    "bridged": 0.89, "child": 0.58, "descendant": 0.22, "parent": 0.73,
    "sideways": -0.11 }
  "rows listed with a column in": {
    "bridged": -0.09, "child": 0.90, "parent": -1.04, "same": -0.47 }
  "rows listed with rows in": {
    "beside": -0.15, "bridged": 0.62, "child": -0.11, "parent": -0.47,
    "same": -0.09 }
  "rule": {
    "aggregate": -0.36, "aggregate after": -0.44, "aggregate after a condition": 0.07, "aggregate of a condition": 0.21,
    "all but those": 0.15, "amount": 0.62, "and another bound": -0.81, "and that figure": 1.14,
    "between": 0.61, "beyond it": -1.01, "bound": -0.19, "bound alone": -0.29,
    "bound and noun": 0.47, "bound by a name": -0.56, "bound by a noun": -0.23, "bound by an aggregate": 0.33,
    "by a date": -0.04, "by alone": -0.35, "columns in a later sentence": -0.51, "comparative of a noun": 0.47,
    "condition after": 0.29, "condition before": -0.87, "conditions on one row": -0.83, "count after": -0.07,
    "date alone": -0.50, "direction after": -1.44, "distinct": -0.40, "every row": 0.04,
    "everything": 0.09, "everything after": -0.65, "extreme after": -0.52, "extreme first": 0.90,
    "from one extreme": -0.29, "group": -0.16, "group after": -0.66, "group before": 0.50,
    "has a value": -0.81, "in a unit": 0.54, "instead of": 0.05, "linked after": 0.07,
    "linked before": -1.11, "list": -0.19, "literal and noun": -0.16, "named again": 0.56,
    "never done": 0.09, "not": -0.10, "not a value": 0.09, "number after rank": 0.28,
    "number before noun": -0.56, "number before rank": -0.54, "or": 0.34, "or another value": -1.24,
    "or beyond": 0.30, "order after": -0.08, "order before": -0.99, "order by an extreme": -0.74,
    "order completed": 0.82, "owned by a value": -1.24, "owner after": 0.13, "owner before": -0.84,
    "quantity per quantity": -0.26, "range": 0.42, "rank after": 0.21, "rank before": -0.68,
    "row by its number": 0.11, "rows and bound": -0.21, "several aggregates": 1.34, "several numbers": -0.50,
    "several texts": 0.04, "term and bound": 0.40, "term and its value": 0.55, "term and literal": -0.55,
    "value and its term": 0.36, "value is missing": 0.04, "value is not missing": -1.11, "without a value": -0.07,
    "without rows": 0.70 }
  "search": {
    "not found": -0.15 }
  "several aggregates": {
    "a comma": 1.18, "and": 0.20 }
  "several numbers": {
    "nothing": -0.50 }
  "several texts": {
    "nothing": 0.03 }
  "share": {
    "of all": 0.30, "of each group": 0.05, "of some": -0.32, "whose every condition is the part": -0.43,
    "whose first condition is the part": -0.62, "whose last condition is the part": 0.67, "whose noun is the part": -0.79, "whose part comes after the noun": 1.10 }
  "share after": {
    "a new request": 0.35, "nothing": -0.38 }
  "shown": {
    "a flag": -1.54, "a reference": -0.59, "is also a condition": -1.51, "is also bounded": 0.59 }
  "shows columns of": {
    "ancestor": -0.61, "beside": -0.36, "bridged": -0.61, "child": -1.14,
    "descendant": -0.10, "parent": 0.21, "sideways": -0.34 }
  "skipped": {
    "a column that is named as an owner": -1.69, "a column that the plan lacks": -2.36, "a column's name": -1.85, "a general word for what is asked about": -2.81,
    "a near name that the plan lacks": -1.45, "a stored value": -2.23, "a table that is named": -4.26, "a table that the plan lacks": -2.53,
    "a table's name": -1.52, "a verb": -1.79, "a verb that may ask for an order": -2.96, "a word that a plain rival uses": -0.82,
    "after": -3.25, "alphabetical": -3.07, "an adjective": -2.20, "an aside": -2.07,
    "an unknown noun": -1.99, "an unknown participle": -2.24, "an unknown word": -2.49, "an unknown word in -s": -2.40,
    "an unknown word that qualifies a column": -3.52, "average": -3.41, "before": -3.91, "between": -2.94,
    "contains": -1.51, "count": -2.52, "descending": -3.73, "distinct": -3.91,
    "each": -2.09, "everything": -3.22, "first": -3.26, "highest": -3.40,
    "how": -2.04, "how_many": -3.05, "in_total": -2.75, "lowest": -2.60,
    "more": -3.63, "most": -3.20, "or": -2.58, "or_less": -3.10,
    "or_more": -3.04, "order": -3.56, "over": -3.15, "part of a comparison": -2.45,
    "part of a name": -1.70, "past": -3.04, "people": -2.12, "per": -2.24,
    "percentage": -2.61, "rows": -0.56, "same": -3.15, "since": -2.63,
    "sum": -2.28, "this": -3.57, "under": -3.25, "write": -2.96 }
  "skipped word": {
    "may be a verb": 0.19, "names what another word does": 0.50, "names what the plan has": 0.31, "says what the plan does": -0.22 }
  "starts afresh": {
    "with no rows named": -2.20, "with rows named": -2.06 }
  "tables read": {
    "more": 0.19, "one": 0.51, "three": 0.58, "two": 0.39 }
  "term and bound": {
    "a skipped word": 0.46, "a verb": -0.19, "an article": 0.44, "be": 0.57,
    "have": -0.39, "in": -0.17, "of": 0.55, "that": 0.25,
    "with": -0.25 }
  "term and its value": {
    "a skipped word": 0.56, "a verb": -0.11, "an article": -0.03, "another preposition": 1.52,
    "be": -0.63, "by": 0.32, "in": -0.56, "nothing": -0.35,
    "of": 0.87, "that": -0.90 }
  "term and literal": {
    "a skipped word": -0.24, "a verb": -0.80, "an article": 0.08, "another preposition": -0.11,
    "be": 0.40, "by": 0.04, "in": 0.55, "nothing": 0.50,
    "of": -1.10, "that": -0.03 }
  "text": {
    "is announced": -0.13, "is quoted": -1.28 }
  "than": {
    "a column": -0.05, "a figure": 0.31, "a literal": -0.21, "a row's name": 0.29,
    "a value": -0.24, "an aggregate": 0.79, "rows": -0.12 }
  "the fewest": {
    "leaves out those with none": -1.23, "takes in those with none": -1.46 }
  "the first name": {
    "is a group": 0.58, "is not shown": -0.25, "is shown": 1.32, "is shown first": 0.73,
    "is skipped": 0.15, "is the owner": -0.49 }
  "the name after which or how many": {
    "is a group": -0.43, "is not shown": 0.42, "is shown": -0.09, "is shown first": 0.72,
    "is skipped": -0.04, "is the owner": -0.28 }
  "two values": {
    "a figure for each": -0.74, "each, in linked rows": 0.41, "each, in rows that share a value": 0.47, "either": -2.20,
    "either, of many rows": -1.50 }
  "unknown word after": {
    "a": 1.24, "a column": 0.88, "a value": -0.27, "all": 0.15,
    "an operator": 0.54, "and": -0.32, "another": -0.08, "any": -0.18,
    "ask": 0.44, "be": 1.18, "by": -0.69, "comma": -0.49,
    "filler": 0.70, "for": -0.14, "have": 0.87, "in": -0.89,
    "of": 0.39, "relates": -0.26, "rows": 0.05, "that": -0.39,
    "the end": -0.23, "their": 0.44, "to": 0.16, "which": -0.83,
    "with": 0.04 }
  "unknown word before": {
    "a": -0.13, "a column": 0.88, "a value": -0.77, "also": 0.21,
    "an operator": -0.74, "and": 0.09, "another": -0.11, "any": -0.51,
    "as": 0.07, "ask": 0.13, "be": -0.20, "both": 0.16,
    "but": 0.08, "by": -0.89, "comma": 0.49, "filler": 0.60,
    "for": 0.22, "from": 0.09, "have": -0.70, "in": -0.93,
    "named": 0.20, "of": 0.62, "only": 0.04, "relates": 0.61,
    "rows": -0.29, "than": 0.03, "that": 1.49, "the end": -0.40,
    "they": 0.18, "those": 0.03, "to": 0.18, "which": -0.78,
    "with": 2.15 }
  "unlabelled groups shown by": {
    "their key": -0.32, "their parent's label": -0.19 }
  "unlabelled rows shown by": {
    "every column": -2.98, "their code": -0.11, "their first unique text": 0.28, "their key": -0.45,
    "their parent's label": -0.27 }
  "unlikely": {
    "a bound on what is no quantity": -2.51, "a command as a name": -1.82, "a date of birth or of bookkeeping": -1.84, "a far column, where a named table has one": -2.23,
    "a far date, where the table has its own": -2.68, "a figure of single rows": -3.25, "a group with a condition, after by": -1.71, "a later of several dates": -2.43,
    "a name as a value": -2.30, "a near name beside a table's": -1.79, "a near name beside a whole one": -1.35, "a quantity as a group": -2.24,
    "a rank with no direction": -1.71, "a role of a role": -2.20, "a role's value, apart from the role's name": -0.05, "a short word as a value": -1.27,
    "a stored name as a function word": -1.58, "a value and another test of its column": -2.09, "a value of the column that is asked for": -1.09, "a verb, and the first of several dates": -0.05,
    "a view": -0.35, "a whole question as a follow-up": -1.30, "a word of time, and no date": -1.64, "also, and nothing is kept": -2.07,
    "an exact count beside a ranking": -1.69, "an order with no key or direction": -0.72, "another name, where a named table has the very one": -0.93, "another name, where its table has the very one": -1.67,
    "by, before rows of which nothing is said": -1.66, "compared with another column": -0.94, "except, of one among many rows": -1.55, "highest of a text": -1.44,
    "highest of rows": -2.36, "not, of only the first side of or": -1.54, "or, of bare values in two columns": -1.58, "or, parting two values of a column": -1.72,
    "part of a date as a number": -1.66, "part of a longer phrase": -0.05, "part of a name as a function word": -1.39, "rows as one side of or": -1.63,
    "rows that only share a parent": -2.51, "shows only the values that it was given": -0.85, "shows only what it was told": -4.66, "tables with no link": -1.69,
    "unnamed rows are counted, beside a guess": -1.88, "what may be a year, as a row's number": -1.54, "what was asked first is not shown": -1.37 }
  "unnamed date": {
    "is named elsewhere": 0.44, "the only one": -0.19, "the plain one": 0.35 }
  "value": {
    "has several words": 0.06, "is a label": 0.14, "is a reference": -0.59, "is capitalised or quoted": 0.20,
    "is in lower case": 0.18, "is in lower case, as stored": 0.33, "is no label": 0.45, "is part of several": 1.41 }
  "value and its term": {
    "an article": -0.89, "another preposition": 0.52, "for": 0.23, "in": 0.16,
    "nothing": 0.51, "of": -0.19 }
  "value is missing": {
    "a verb": 0.04 }
  "value is not missing": {
    "nothing": -1.11 }
  "value named by": {
    "a reference to its table": 0.28 }
  "values absent in": {
    "ancestor": -0.16, "beside": -0.46, "bridged": 0.87, "child": 0.25,
    "parent": -0.21, "same": 0.40 }
  "values are followed by": {
    "a count of the values": 0.39, "a figure for each of them": 0.37, "a figure of the rows": -0.49, "a further condition": -0.23,
    "a further group": -0.21, "more columns": -0.19, "other columns": 0.46, "other rows": -0.25 }
  "values in a list": {
    "a comma": -0.04, "a skipped word": -0.15, "and": 0.19, "nothing": 0.03 }
  "values linked to": {
    "a selection": -0.48, "a table named before": 0.46, "a top row": -0.11, "ancestor": -0.25,
    "beside": -0.51, "bridged": -1.22, "child": -1.08, "descendant": -0.26,
    "parent": -0.33, "sideways": -0.13, "unlinked": -0.14 }
  "verb as": {
    "a column": -0.11, "rows": 0.27 }
  "which asks for": {
    "a column": 0.22, "a figure": -1.27, "rows": 0.30 }
  "which gives": {
    "a column": 0.05, "a figure": -1.80, "a number or a date": -1.24, "named rows": 0.03,
    "numbered rows": 0.25 }
  "who gives": {
    "a column": 0.07, "a figure": -1.38, "named rows": 0.88, "numbered rows": -0.03 }
  "whole name": {
    "a column": 0.48, "a column, and the word for a name": -0.12, "a full name": -0.61, "a key": 0.22,
    "a key, as an id": -1.10, "a label named like its table": 0.28, "a label, as a name": -0.83, "a reference": -0.85,
    "a role": 0.45, "a stored count of a table": 0.12, "a table": 0.22, "a table named after two others": -1.63,
    "one of several dates": -1.74, "the date": -0.88, "what a column refers to": -0.27, "what a header has in brackets": -0.51 }
  "without a value": {
    "a skipped word": 0.22, "a verb": -0.20, "an article": -0.38, "nothing": 0.29,
    "or with zero": -0.07 }
  "without rows": {
    "a verb": -0.12, "an article": 0.50, "another preposition": 0.13, "at all": 0.94,
    "for": 0.31, "have": 1.08, "in": -0.05, "nothing": -1.35,
    "of": 0.15, "of a kind": -0.31, "with": 0.18 }
  "words guessed or skipped": {
    "more": 2.27, "none": 0.20, "one": 0.37, "two": 1.15 }
