# What each feature adds to a reading's score. `quern fit` writes this file.
version: 1
fitted_on:
  - "Spider 1.0, training set (Yu et al., 2018, Yale LILY lab; CC BY-SA 4.0)"
  - "Quern's own questions and suites, model-labelled"
weights:
  "a count gives": {
    "one row": 0.69, "only nulls or zeros": -1.19 }
  "a figure gives": {
    "a few rows": -0.04, "one row": 1.64, "only nulls or zeros": -1.26 }
  "a figure is followed by": {
    "a condition in place of a like one": -0.50, "a condition in place of the last": -0.30, "a further condition": 0.30, "a further group": 1.19,
    "a further value, in other linked rows": -0.38, "a ranking": -0.51, "another aggregate": 0.51, "another bound": 0.09,
    "another condition on its column": 0.20, "another figure": -0.84, "another limit": 0.03, "more columns": -0.85,
    "the rows behind a figure": -0.70, "the same ranking of something else": -0.05, "the values behind a count": 0.31, "without repeats": 0.04 }
  "a level is taken as": {
    "a sum": -1.03, "an average": -1.35, "one row's, of rows": 0.49 }
  "a low count": {
    "leaves out those with none": -0.37, "takes in those with none": -1.26 }
  "a plural gives": {
    "a few rows": 1.41, "many rows": 0.74, "no row": -1.55, "one row": 1.39,
    "one value throughout": -0.60, "only nulls or zeros": -0.51 }
  "a plural word for a count": {
    "after a name": -0.34, "before of": -1.17, "elsewhere": -0.77 }
  "a quantity alone": {
    "is added up": -0.51, "is added up, though its rows are named": -0.86 }
  "a request for a top one gives": {
    "a column": -0.53, "a figure": 0.10, "a number or a date": -0.56, "named rows": -1.44,
    "numbered rows": -0.37 }
  "a singular gives": {
    "a few rows": 0.76, "many rows": 0.07, "no row": -1.41, "one row": 1.23,
    "one value throughout": 0.39, "only nulls or zeros": -0.35 }
  "a stored count gives": {
    "a few rows": 0.41, "many rows": -1.18, "one row": 0.32, "one value throughout": 1.18 }
  "a table's name as": {
    "a column": 0.14, "a reference": -0.05 }
  "a top few gives": {
    "a few rows": 1.02, "many rows": -0.58, "one value throughout": -0.40 }
  "a top few over many rows as": {
    "a sum": 1.35, "an average": -0.26, "one row's, of a value": -0.58, "one row's, of rows": -0.66 }
  "a top one gives": {
    "a few rows": 1.01, "many rows": -1.85, "one value throughout": -0.69, "only nulls or zeros": -0.11 }
  "a value for its rows": {
    "in the plural": -0.06, "in the singular": -0.20 }
  "a word for a count": {
    "after a name": -0.64, "before of": 0.61, "elsewhere": -0.46 }
  "absence": {
    "for a value": 0.79, "for a value of named rows": -0.28, "of its own kind of row": -1.14 }
  "adjective": {
    "of a column that it measures": 0.17, "of any date": 0.10 }
  "after a preposition": {
    "a condition in place of a like one": -0.13, "a condition in place of the last": -0.03, "a first condition": 0.43, "a further condition": 0.46,
    "another bound": 0.06, "another group": 0.26, "follows up": 0.95, "more columns": 0.84,
    "other columns": -0.80, "starts afresh": -0.82, "the rows behind a figure": -0.14, "the same figure of something else": -0.11 }
  "after a pronoun": {
    "a bound on the figure": 0.43, "a condition in place of a like one": -0.05, "a condition on those that were ranked": -0.10, "a figure for each of them": -0.34,
    "a figure of the rows": 0.67, "a first condition": -0.36, "a further condition": -0.06, "a further group": -0.06,
    "a ranking": 0.08, "a ranking by the figure": 0.06, "an order": 0.11, "another aggregate": 0.52,
    "another figure": 0.37, "another limit": 0.06, "follows up": 0.66, "more columns": -1.37,
    "other columns": -0.22, "other rows": -0.22, "starts afresh": -0.14, "the ranked figure alone": 0.21,
    "the ranked figure too": -0.21, "the rows behind a figure": 0.46, "the same figure of something else": -0.36, "the same ranking of other rows": -0.18,
    "the same ranking of something else": -0.40, "the values behind a count": 0.91 }
  "after a question word": {
    "a bound on the figure": 0.18, "a condition in place of a like one": -0.67, "a condition in place of the last": -0.21, "a count of the values": 0.45,
    "a figure for each of them": -0.26, "a figure of the rows": 0.59, "a first condition": -0.25, "a further condition": -1.06,
    "a further group": 0.59, "a ranking": 0.74, "a ranking by the figure": 0.69, "another aggregate": -0.58,
    "another bound": -0.04, "another condition on its column": -0.03, "another figure": -1.59, "another group, by its name alone": 0.44,
    "follows up": 0.97, "more columns": -0.41, "other columns": 0.22, "other rows": 0.54,
    "starts afresh": 1.42, "the rows behind a figure": -0.10, "the same figure of something else": 0.07, "the same ranking of other rows": -0.03,
    "the same ranking of something else": 0.29, "without repeats": 0.17 }
  "after a skipped word, asks for": {
    "a column": -1.04, "a figure": 0.10, "rows": -0.76 }
  "after a word or two": {
    "a first condition": 0.15, "a further condition": -0.07, "a further group": 0.16, "a ranking": -0.09,
    "an order": 0.12, "another condition on its column": 0.10, "follows up": 0.90, "starts afresh": -0.59,
    "the rows behind a figure": -0.20, "the same figure of something else": 0.71 }
  "after also": {
    "a further condition": 0.08, "a ranking": -0.13, "another aggregate": -0.25, "follows up": 1.11,
    "more columns": 1.44, "starts afresh": -0.55, "the same ranking of something else": -0.05 }
  "after and their": {
    "a figure of the rows": -0.11, "another figure": 0.21, "follows up": 0.26, "more columns": -0.50,
    "other columns": 0.66 }
  "after each of them": {
    "a count of the values": -0.08, "a figure for each of them": 0.06, "a further condition": -0.18, "a further group": -0.12,
    "a ranking": -0.50, "follows up": -0.44, "more columns": 0.43, "other columns": -0.06,
    "starts afresh": -0.21 }
  "after no opener": {
    "a condition in place of a like one": -0.04, "a condition in place of the last": -0.19, "a condition on those that were ranked": -0.27, "a figure for each of them": -0.07,
    "a figure of the rows": -1.15, "a first condition": -0.15, "a further condition": 0.30, "a further group": -0.23,
    "a ranking": 0.06, "a ranking by the figure": -0.20, "an order": -0.56, "another aggregate": 0.22,
    "another condition on its column": 0.48, "another figure": 0.24, "follows up": -0.23, "more columns": -0.50,
    "other columns": 0.65, "starts afresh": -0.08, "the ranked figure alone": -0.07, "the ranked figure too": -0.05,
    "the same figure of something else": -0.03 }
  "after only": {
    "a condition in place of a like one": -0.09, "a condition in place of the last": -0.37, "a first condition": 0.88, "a further condition": 1.50,
    "a ranking by the figure": 0.07, "another group, by its name alone": -0.35, "follows up": 1.27, "more columns": 0.09,
    "other columns": -0.43, "other rows": -0.19, "starts afresh": -0.99, "the same figure of something else": -0.50 }
  "after what about": {
    "a condition in place of a like one": -0.13, "a condition in place of the last": -0.05, "a further condition": -0.43, "a further group": -0.52,
    "a further value, in other linked rows": -0.64, "a ranking": -0.04, "a ranking by the figure": -0.18, "an order": -0.06,
    "another aggregate": 1.17, "another bound": 0.28, "another condition on its column": 0.60, "another figure": 0.36,
    "another group": 0.48, "another group, by its name alone": -0.69, "columns in place of a figure": -0.50, "follows up": -0.54,
    "more columns": -0.93, "other columns": 0.17, "other rows": 0.58, "starts afresh": -2.12,
    "the rows behind a figure": -0.67, "the same figure of something else": 0.15, "the same measure, ranked anew": 0.63, "the same ranking of other rows": -0.05,
    "the same ranking of something else": 0.50, "the values behind a count": -0.60 }
  "after what about those": {
    "a figure of the rows": 0.04, "a further group": -0.07, "another figure": 0.32, "another group": 0.08,
    "follows up": 0.36, "more columns": -0.56, "other columns": 0.56, "other rows": -0.04 }
  "aggregate": {
    "a comma": -0.50, "a skipped word": 0.77, "a verb": 0.38, "an article": 0.03,
    "be": -0.77, "for": -0.07, "have": 0.12, "nothing": -0.20,
    "of": -0.49 }
  "aggregate after": {
    "a comma": 0.45, "a possessive": -0.05, "a verb": -0.43, "an article": -0.12,
    "another preposition": -0.08, "be": 0.11, "have": 0.10, "in": 0.89,
    "nothing": -0.11, "of": -0.40, "that": -0.38, "with": -0.21 }
  "aggregate after a condition": {
    "nothing": 0.07 }
  "aggregate of": {
    "average in place of a sum": 0.24, "average of rows": -1.10, "extreme": 0.32, "extreme of a date or key": -0.59,
    "figure": -0.72, "quantity": 1.26, "several": 0.53, "total of a figure": 0.29,
    "total of rows": -1.58 }
  "aggregate of a condition": {
    "nothing": 0.11, "of": 0.04 }
  "all but those": {
    "nothing": 0.12 }
  "amount": {
    "an article": -0.12, "nothing": 0.89 }
  "an amount is taken as": {
    "a sum": 0.30, "an average": -1.35, "one row's, of a value": -0.33, "one row's, of rows": -1.05 }
  "an average count": {
    "leaves out those with none": -0.46, "takes in those with none": -0.46 }
  "and another bound": {
    "a skipped word": 0.12, "a verb": -0.07, "in": -0.25, "nothing": -0.63 }
  "and that figure": {
    "a comma": 0.08, "a new request": 0.36, "and": 0.90, "of": -0.31 }
  "another quantity is taken as": {
    "a sum": -0.99, "an average": -1.13, "one row's, of a value": -0.19, "one row's, of rows": 0.22 }
  "asks for": {
    "a column": 0.53, "a figure": 0.03, "rows": 0.80 }
  "bare value in": {
    "ancestor": -0.26, "beside": 0.05, "bridged": 0.12, "descendant": -0.10,
    "parent": 0.29, "sideways": -0.13 }
  "between": {
    "and": 0.62 }
  "both of two values": {
    "each, in linked rows": 2.17, "each, in rows that share a value": 2.30, "either": -0.81, "either, of many rows": -1.36 }
  "bound": {
    "an article": -0.11, "another preposition": -0.43, "nothing": -0.13, "of": 0.32 }
  "bound alone": {
    "by its unit": -0.34, "on the column that it names": 0.81 }
  "bound and noun": {
    "a skipped word": 0.24, "an article": 0.49, "another preposition": -0.07, "in": 0.45,
    "nothing": 0.03, "of": -0.43 }
  "bound by a name": {
    "a skipped word": -0.09, "an article": 0.08, "another preposition": -0.08, "nothing": -0.69,
    "that": 0.24 }
  "bound by a noun": {
    "an article": -0.50, "another preposition": -0.24, "of": 0.76, "that": -0.18 }
  "bound by an aggregate": {
    "a skipped word": 0.24, "an article": -0.57, "nothing": 0.58 }
  "by": {
    "a category": 0.99, "a date": -0.38, "a name or key": -0.15, "a quantity": -0.63,
    "rows": 0.58 }
  "by a date": {
    "nothing": -0.21 }
  "by alone": {
    "a skipped word": -0.05, "an article": -0.33, "nothing": 0.03 }
  "calibration": {
    "sharpness": 0.30, "shift": 1.00, "slope": -0.30 }
  "column listed with rows in": {
    "bridged": -0.65, "child": -0.40, "parent": 0.10, "same": -1.29 }
  "column ranked in": {
    "bridged": -0.33, "descendant": -0.14, "parent": -0.57, "same": 0.05 }
  "columns in a later sentence": {
    "a full stop": 0.37, "a new request": -0.87, "with their": -0.07 }
  "comparative of a noun": {
    "a skipped word": 0.08, "an article": 0.43, "nothing": 0.12 }
  "compared": {
    "a date": 0.76, "a number in a text": 0.23, "a quantity with what may be a year": 0.15 }
  "compared with": {
    "a column": -0.50, "a column of other rows": -0.04, "a figure": 0.77, "a literal": -0.11,
    "a row's name": 0.06, "a term of its row": -0.51, "a value": -0.78, "all of them": -0.20,
    "an aggregate": -0.46, "any of them": -0.16, "rows": -0.17, "the same column": -0.50 }
  "compared with rows in": {
    "bridged": 0.62, "child": -0.46, "parent": -0.34, "same": 0.11 }
  "condition after": {
    "a comma": -0.71, "a new request": 0.34, "a possessive": 0.49, "a skipped word": -0.53,
    "a verb": 0.33, "an article": -1.22, "and": -0.38, "another preposition": 0.07,
    "be": -0.10, "by": 0.56, "for": 0.75, "have": 0.27,
    "in": -0.57, "nothing": 0.10, "of": -0.11, "that": 0.58,
    "with": 0.59, "with their": -0.04 }
  "condition before": {
    "a comma": -0.32, "a full stop": -0.20, "a new request": 0.35, "a possessive": -0.16,
    "a skipped word": -0.07, "a verb": -0.19, "an article": -0.41, "and": 1.15,
    "another preposition": -0.74, "by": -0.19, "for": -0.07, "have": -0.41,
    "in": -0.56, "nothing": 0.84, "of": -0.21, "that": -0.05,
    "with": -0.54, "with their": -0.36 }
  "condition from": {
    "a date": -1.21, "a flag": 0.47 }
  "condition in": {
    "ancestor": 0.11, "bridged": -0.80, "child": -0.97, "descendant": -0.38,
    "parent": -0.66, "same": -0.07, "sideways": -0.05 }
  "conditions on one row": {
    "a full name": 0.54, "and": -0.08, "nothing": 0.64, "with": 0.10 }
  "count": {
    "a skipped word": -0.14, "a verb": -0.38, "an article": 0.22, "be": -0.54,
    "nothing": -0.20, "of": 0.25 }
  "count after": {
    "a comma": 0.24, "a skipped word": -0.41, "nothing": -0.09 }
  "count of": {
    "a column's rows": -1.73, "a column's values": -0.66, "a name's rows": 0.41, "a name's values": -0.32,
    "a namesake's values": 0.50, "a quantity's rows": -1.08, "a quantity's values": -0.33, "a quantity, added": -0.50,
    "a quantity, as stored": 0.62, "a tally, added": 0.15, "a tally, as stored": -0.33, "distinct values": 0.80,
    "periods": -0.17, "rows": 1.13, "several": -0.56 }
  "counted in a condition": {
    "a column's rows": -0.32, "a column's values": -0.66, "a name's rows": -0.21, "a name's values": -0.07,
    "a namesake's values": 0.14, "a quantity's rows": -0.77, "a quantity's values": -0.15, "rows": 0.51 }
  "counts named rows in": {
    "bridged": -0.27, "child": -0.30, "parent": -0.31, "same": 0.23 }
  "counts unnamed rows in": {
    "child": -0.79, "parent": -0.03, "same": 0.10 }
  "denied in": {
    "bridged": -0.33, "child": -0.24, "parent": 0.21, "same": 0.76 }
  "direction after": {
    "an article": -0.03, "in": -0.97, "nothing": -0.38 }
  "distance": {
    "a capitalised word as a text": -1.05, "a contracted name": -0.05, "a count of the rows before": -0.05, "a count without the word for it": -0.69,
    "a date without the word for it": -0.34, "a derived word": -1.02, "a far column is shown, and not the owner's like one": -0.78, "a function word as a name": -0.10,
    "a function word that also names something": -0.18, "a month of any year": -0.26, "a name inside a longer one": -0.49, "a name that is parted": -0.80,
    "a name that is turned round": -0.22, "a period of a date": -1.10, "a preposition or a verb inside a list": -1.11, "a pronoun for rows": -0.74,
    "a query inside": -0.20, "a related word": -1.39, "a value for its rows": -0.58, "a verb as a value": -0.05,
    "a word for any rows": -1.83, "a word for people": -0.88, "an inflected value": -0.19, "an owner that is named twice": -0.51,
    "only what is ranked by is shown": -0.87, "over one link": -1.38, "over several links": -1.14, "rows that must exist": -1.79,
    "several changes in one follow-up": -2.51, "through a table that is not named": -1.06, "to a table that is not named": -0.10, "to the first of several dates": -0.70,
    "two words, shortened and run together": -0.05 }
  "distinct": {
    "a skipped word": -0.37, "an article": -0.83, "nothing": 0.45 }
  "doubt": {
    "a column is compared with a near name": -2.34, "a column that the plan lacks": -1.94, "a date of many rows that are not named": -1.64, "a denied quantity": -2.54,
    "a denied verb, apart from what it is about": -2.65, "a far column, where the table has its own": -2.55, "a figure of rows that many others share": -2.61, "a number for a column that is not named": -2.56,
    "a number in a name is left out": -0.08, "a question of yes or no": -1.04, "a rank by no named measure": -2.79, "a skipped word may be a condition": -2.56,
    "a skipped word may change the name beside it": -0.70, "a table that the plan lacks": -2.30, "a value that no row has": -3.36, "a value that the plan lacks": -1.75,
    "a verb that links nothing": -1.44, "a word for another date than the plan's": -1.85, "a word for people, of other rows": -2.92, "a word that qualifies a noun is skipped": -1.37,
    "all may mean every one": -2.55, "an adjective that ranks, compares or groups is skipped": -2.24, "an item of a list is skipped": -3.68, "an operator that the plan lacks": -2.09,
    "an order by any of several": -1.93, "an unknown noun at either end": -1.12, "an unknown word for rows": -3.25, "an unknown word is what an operator is about": -1.30,
    "an unknown word may be a condition": -1.37, "another way between the plan's tables": -2.92, "both, as either": -3.09, "each, and nothing for each": -3.37,
    "every may mean all of them": -1.80, "half of a hyphenated word": -3.53, "how much, and no amount": -2.97, "it may follow a question that had no answer": -2.03,
    "no group is named": -3.65, "no measure is named": -3.94, "numbers, as one count": -4.02, "one row, in an order": -2.92,
    "part of a value, in a table that is not named": -2.61, "rows are guessed at, beside an unknown word": -0.24, "some rows, in no order": -3.08, "what is asked about is skipped": -2.01,
    "who, of a number or a date": -2.37, "who, of rows that have no name": -3.40 }
  "each": {
    "a category": 0.69, "a date": 0.13, "a name or key": -1.04, "a period": 1.54,
    "a quantity": -0.26, "a reference": -1.01, "a text that never repeats": -0.13, "adds its column to others": -2.54,
    "adds its rows to other columns": -1.98, "has a count unsaid": -0.29, "has its own ranking": -1.11, "is left unsaid": -1.81,
    "is ranked": 0.11, "rows": -0.09 }
  "each row, with its own columns": {
    "is not shown": -0.44, "is shown": -0.63 }
  "each, with a list": {
    "is not shown": -0.92, "is shown": -1.81 }
  "each, with no aggregate said": {
    "a sum": -0.13, "an average": -1.20 }
  "every row": {
    "nothing": 0.42, "of": -0.52 }
  "everything": {
    "an article": -0.26, "another preposition": 0.35, "by": -0.38, "for": 0.64,
    "in": 0.29, "of": -0.96 }
  "everything after": {
    "nothing": -0.64 }
  "extreme after": {
    "a skipped word": -0.10, "an article": 0.67, "be": -1.48, "nothing": 0.44,
    "that": -0.07 }
  "extreme beside a column": {
    "is a row": -1.23, "is for each group": -0.32 }
  "extreme first": {
    "a skipped word": 0.51, "nothing": 0.29 }
  "figure listed with": {
    "ancestor": -0.10, "beside": -0.46, "bridged": -0.16, "child": 0.81,
    "descendant": 0.71, "parent": -0.17, "same": 0.07, "sideways": -0.34 }
  "figure ranked in": {
    "beside": 0.10, "bridged": -0.33, "child": 0.79, "descendant": 1.23,
    "parent": -0.78, "same": 0.31, "sideways": -0.16 }
  "figure tested in": {
    "beside": -0.05, "bridged": -0.84, "child": 0.42, "descendant": 0.39,
    "parent": -0.96, "same": -0.65, "sideways": -0.05 }
  "figures": {
    "of several tables": -0.73 }
  "follow-up": {
    "a bound on the figure": 0.61, "a condition in place of a like one": -1.11, "a condition in place of the last": -0.85, "a condition on those that were ranked": -0.39,
    "a count of the values": 0.37, "a figure for each of them": -0.62, "a figure of the rows": 0.04, "a first condition": 0.69,
    "a further condition": 0.49, "a further group": -0.25, "a further value, in other linked rows": -0.63, "a ranking": 0.13,
    "a ranking by the figure": 0.44, "an order": -0.43, "another aggregate": 1.09, "another bound": 0.30,
    "another condition on its column": 1.18, "another figure": -0.08, "another group": 0.79, "another group, by its name alone": -0.62,
    "another limit": 0.06, "columns in place of a figure": -0.50, "more columns": -1.49, "names its subject again": 1.50,
    "other columns": 0.72, "other rows": 0.67, "the ranked figure alone": 0.14, "the ranked figure too": -0.26,
    "the rows behind a figure": -0.70, "the same figure of something else": -0.08, "the same measure, ranked anew": 0.64, "the same ranking of other rows": -0.27,
    "the same ranking of something else": 0.35, "the values behind a count": 0.31, "without repeats": 0.17 }
  "follow-up shows": {
    "ancestor": -0.15, "bridged": 0.17, "child": -0.59, "descendant": -0.08,
    "parent": 0.06, "same": 0.30, "sideways": -0.04 }
  "follow-up tests": {
    "ancestor": 0.46, "bridged": -0.21, "child": -0.28, "descendant": -0.11,
    "parent": 0.16, "same": -0.26 }
  "from one extreme": {
    "an article": 0.07, "nothing": -0.29 }
  "function word": {
    "is also a name": -0.09 }
  "group": {
    "a skipped word": 0.04, "an article": -0.28, "nothing": 0.40, "of": -0.66,
    "of several": 0.61 }
  "group after": {
    "a comma": -0.15, "a full stop": -0.14, "a skipped word": -0.76, "a verb": -0.05,
    "an article": 0.28, "and": -0.10, "be": 0.99, "by": -0.04,
    "for": -0.50, "have": -0.74, "in": -0.62, "nothing": 0.62,
    "of": 0.41, "that": 0.13 }
  "group before": {
    "a comma": 0.52, "a new request": 0.82, "a skipped word": -0.19, "a verb": -0.18,
    "an article": -1.13, "and": 0.59, "another preposition": -0.16, "by": -0.07,
    "have": -0.47, "in": -0.26, "nothing": 0.51, "of": 0.08,
    "with": -0.06, "with their": -0.04 }
  "group in": {
    "ancestor": 0.42, "bridged": 0.10, "child": 0.19, "descendant": -0.80,
    "parent": 0.11, "same": -0.62, "sideways": -0.06 }
  "groups": {
    "with no word for them": -1.19 }
  "groups are followed by": {
    "a bound on the figure": 0.61, "a condition in place of a like one": -0.10, "a first condition": 0.79, "a further condition": 0.26,
    "a further group": -0.58, "a ranking": -0.26, "a ranking by the figure": 0.75, "an order": -0.08,
    "another bound": 0.12, "another condition on its column": 0.35, "another figure": 0.75, "another group": 0.82,
    "another group, by its name alone": -0.62, "columns in place of a figure": -0.50, "more columns": -0.37, "the same figure of something else": -0.07 }
  "groups give": {
    "a few rows": 1.02, "many rows": 1.11, "no row": -0.08, "one row": -0.82,
    "one value throughout": -0.77 }
  "guessed": {
    "a count of unnamed rows": -1.86, "a denied word for a missing value": -1.54, "a derived noun for a table": -1.98, "a misspelt name": -0.67,
    "a misspelt value": -1.57, "a name of two letters": -1.99, "a name that is cut short": -0.56, "a number for a count": -1.38,
    "a number for an age": -1.21, "a search in a label": -1.69, "a search in any text": -1.94, "a sum with no word for it": -2.87,
    "a table's main quantity": -0.05, "a unit for its column": -1.43, "a unit that the column does not state": -1.26, "a value that only a like column has": -2.16,
    "a verb for rows that are absent": -1.41, "an ordinal as a number": -1.30, "another name for a value": -0.74, "first, by a date": -1.46,
    "part of a value": -0.05, "part of a value, in lower case": -1.00, "the rows of a condition": -1.39, "the rows of a ranking": -1.32 }
  "has a value": {
    "a verb": -0.87, "above zero": 0.17, "have": 0.26, "known": -1.07,
    "that": -0.15, "with": -0.15 }
  "has a value of": {
    "a category": 0.21, "a date": -0.09, "a name or key": -0.47, "a period": -0.11,
    "a quantity": -0.47, "a text that never repeats": 0.03 }
  "highest of": {
    "a date or key": -0.90, "a figure": -0.45, "a quantity": -0.68, "what its adjective implies": 0.42 }
  "implausible": {
    "a change that its opener belies": -4.30, "a value, beside the name of another that holds it": -3.72, "an event is shown as its date": -3.71, "part of an idiom": -4.04 }
  "in a unit": {
    "a skipped word": 0.47, "in": 0.11 }
  "instead of": {
    "nothing": 0.04 }
  "its table": {
    "is named": -0.22, "is not named, nor any": -0.10, "is the only one": 0.29, "was in the question before": 0.67 }
  "joins": {
    "ancestor": 0.16, "beside": -0.30, "bridged": 0.08, "child": 0.25,
    "descendant": -0.52, "parent": 0.61, "sideways": 0.36 }
  "labelled groups shown by": {
    "their label": 0.37 }
  "labelled rows shown by": {
    "their label": 0.83 }
  "left out": {
    "a unit": -0.29, "a word for a name": -0.95, "an idle word": -0.25 }
  "linked after": {
    "a comma": -0.98, "a full stop": -0.15, "a new request": 0.09, "a possessive": -0.22,
    "a skipped word": -0.51, "a verb": 0.34, "an article": -0.08, "and": 0.46,
    "another preposition": 0.27, "be": 0.37, "by": -0.12, "for": -0.16,
    "have": 0.70, "in": 0.37, "nothing": -0.51, "of": 0.13,
    "that": 0.07, "with": 0.19, "with their": 0.08 }
  "linked before": {
    "a comma": -0.05, "a full stop": 0.05, "a new request": 0.92, "a skipped word": -0.07,
    "a verb": -0.20, "an article": -0.24, "and": -0.05, "another preposition": -0.13,
    "be": -0.52, "by": -0.11, "for": -0.15, "have": -0.06,
    "in": 0.11, "nothing": -0.84, "of": -0.07, "that": -0.33,
    "with": -0.18 }
  "linked by and": {
    "after a like link": 1.25, "after no like link": -1.89 }
  "list": {
    "a comma": -0.15, "a full stop": -0.86, "a later item's condition": -1.16, "a new request": -0.51,
    "a verb": -0.19, "and": 0.73, "be": -0.36, "by": -0.10,
    "ends with an order that has no key": -0.69, "goes on after a clause": -1.19, "have": -0.15, "of": -0.36,
    "repeats": -1.39, "that": -0.05, "with": -2.68, "with their": 1.89 }
  "listed with": {
    "ancestor": 0.63, "beside": -0.13, "bridged": 0.32, "child": -0.40,
    "descendant": -0.42, "parent": 0.60, "same": 0.49, "sideways": 0.08 }
  "literal and noun": {
    "another preposition": 0.10, "nothing": -0.17, "of": -0.17 }
  "most of": {
    "a figure": -0.60, "a quantity": 0.96 }
  "name": {
    "a total, added up": 0.33, "has a further word": 0.08, "is denied by a prefix": 0.26, "with of": 0.35 }
  "named again": {
    "a skipped word": -0.86, "an article": 0.37, "be": 0.12, "by": -0.14,
    "for": -0.06, "in": -0.07, "nothing": 1.81, "of": 0.11,
    "that": -0.74 }
  "named by": {
    "a label": 0.40 }
  "named rows ignored in": {
    "ancestor": 0.56, "beside": -0.09, "bridged": -1.22, "child": -0.68,
    "descendant": 0.62, "parent": -0.05, "sideways": 0.20, "unlinked": -0.07 }
  "named rows must exist in": {
    "a role": -0.20, "ancestor": -0.51, "beside": -0.14, "bridged": 0.67,
    "child": -0.47, "descendant": -0.20, "parent": -0.94, "sideways": 0.54 }
  "near name": {
    "a column": 0.51, "a key": 0.47, "a reference": -1.01, "a role": 0.19,
    "a stored count of a table": -0.88, "a table": 0.45, "a table named after two others": -0.12, "what a column refers to": 0.75 }
  "never done": {
    "a skipped word": -0.41, "an article": 0.25, "be": 0.38, "nothing": -0.13 }
  "no noun is asked for after": {
    "a request": -0.24, "another word": -0.12, "which or who": -0.50 }
  "none of these": {
    "at all": -0.57, "for each unknown word": -0.83, "for every three words": 0.06, "in a conversation": -0.74,
    "where a likelier plan lacks a link": 1.26, "where a likelier plan loses a word": 0.48 }
  "not": {
    "a skipped word": -0.07, "a verb": 0.14, "an article": 0.38, "another preposition": 0.46,
    "have": -0.44, "in": 0.26, "nothing": -0.73, "of several conditions": -0.55,
    "that": 0.09, "with": 0.06 }
  "not a value": {
    "a skipped word": -0.43, "an article": 0.55, "nothing": -0.22 }
  "not of any row, by": {
    "a verb": 0.84, "except": -0.32, "not": 0.08, "without": -0.06 }
  "not of one row, by": {
    "a verb": -0.81, "except": 0.57, "non": 0.16, "not": -0.27,
    "without": -0.06 }
  "number after rank": {
    "nothing": 0.07 }
  "number before noun": {
    "a verb": -0.11, "nothing": -0.10, "ranked": -0.08, "unranked": -0.15 }
  "number before rank": {
    "a possessive": -0.04, "nothing": -0.86 }
  "number bounds": {
    "outside the range": -1.12, "within the range": 0.94 }
  "number equals": {
    "outside the range": -0.45, "within the range": 0.65 }
  "omitted": {
    "a word for a key": -0.29, "a word that is said elsewhere": -0.47, "an earlier word": -0.13, "the last word": -1.30 }
  "one of several routes": {
    "the shortest": -1.09, "through a named table": 0.30 }
  "or": {
    "a new request": 0.24, "a skipped word": -0.09, "a verb": 1.37, "an article": -0.06,
    "another preposition": 0.06, "be": -0.56, "have": 0.94, "in": 0.34,
    "nothing": -0.73, "of one column": -0.62, "of several conditions": -0.18, "that": -1.26,
    "with": 0.04 }
  "or beyond": {
    "nothing": 0.25 }
  "or with": {
    "bridged": 0.50, "child": 0.26, "parent": -0.24, "sideways": 0.38 }
  "order": {
    "by a column of many rows": -1.42, "by a later column": -1.22, "by a name": -0.99, "by the figure": 1.41,
    "by the first column": -1.28, "takes only an adjective's direction": -0.93 }
  "order after": {
    "a comma": 0.39, "a full stop": 0.38, "a new request": -0.31, "a skipped word": 0.10,
    "a verb": -0.40, "an article": -1.00, "and": -0.16, "another preposition": 0.12,
    "be": 0.41, "by": 0.24, "have": 0.37, "in": -0.23,
    "nothing": 0.39, "of": -0.15, "that": -0.33 }
  "order before": {
    "a comma": -0.12, "a full stop": 0.07, "a new request": -0.05, "a skipped word": -0.06,
    "an article": 0.85, "another preposition": -0.18, "by": -0.26, "for": -0.06,
    "in": -0.10, "nothing": -0.53, "of": -0.48, "with": -0.14,
    "with their": -0.06 }
  "order by": {
    "a comma": -0.25, "a skipped word": 0.32, "a verb": 0.35, "an article": -0.40,
    "by": 0.37, "nothing": -0.25, "of": 0.11, "with": -0.09,
    "with their": -0.22 }
  "order by an extreme": {
    "a skipped word": 0.29, "an article": -0.17, "nothing": -0.86 }
  "order completed": {
    "a comma": 0.66, "a verb": -0.06, "an article": 0.23, "and": 0.16,
    "another preposition": 0.11, "by": 0.29, "in": 0.63, "nothing": -1.19 }
  "ordered by": {
    "a category": -0.96, "a count of rows": -0.85, "a date": 0.31, "a figure": 0.18,
    "a name or key": 0.16, "a noun with a condition": 0.22, "a quantity": 0.65, "a reference": -0.17,
    "a text that never repeats": -0.66, "rows": -0.40 }
  "ordered in": {
    "ancestor": -0.17, "bridged": -0.40, "child": 0.12, "descendant": 0.23,
    "parent": -0.78, "same": -0.41 }
  "owned by a value": {
    "a verb": -0.24, "be": 0.23, "in": -0.97, "of": -0.44 }
  "owner after": {
    "a comma": -0.86, "a full stop": -0.19, "a new request": 1.12, "a possessive": -0.20,
    "a skipped word": 0.56, "a verb": -0.34, "an article": -0.24, "and": -0.30,
    "another preposition": 0.46, "be": -0.04, "by": -0.22, "for": 0.70,
    "have": -0.06, "in": -0.60, "nothing": -0.92, "of": 0.42,
    "that": 1.22, "with": 0.37 }
  "owner before": {
    "a full stop": 1.29, "a new request": -0.28, "a possessive": 0.29, "a skipped word": -0.33,
    "a verb": 0.22, "an article": 0.95, "and": -0.29, "another preposition": -0.46,
    "be": -0.82, "by": -0.45, "have": -0.43, "in": -0.49,
    "nothing": 0.79, "of": -0.19, "that": -0.64, "with": -0.57,
    "with their": -0.08 }
  "owns a column in": {
    "ancestor": -0.21, "beside": -0.55, "bridged": -1.15, "child": -1.20,
    "descendant": -0.28, "parent": -0.36, "same": 0.38, "sideways": -0.11 }
  "owns a figure in": {
    "ancestor": -0.04, "beside": -0.09, "bridged": -0.44, "child": 0.93,
    "descendant": 1.26, "parent": -0.66, "same": -0.18 }
  "passed over": {
    "a": 0.73, "again": -1.05, "all": 0.18, "also": -1.14,
    "and": -1.02, "any": 0.11, "as": -0.34, "ask": -0.36,
    "be": -0.42, "both": 0.51, "but": -0.11, "comma": 0.14,
    "currency": 0.38, "each, at the end": -1.16, "filler": 0.15, "for": -0.38,
    "from": -0.09, "have": -0.12, "in": 0.12, "named": 0.44,
    "of": -0.15, "only": 0.92, "relates": -0.04, "stop": 0.48,
    "than": 0.40, "that": -0.84, "their": -0.79, "those": -0.53,
    "to": -0.36, "which": -0.59, "with": -0.74 }
  "picks among": {
    "names, and not their owner": 0.24, "rows, before a figure": -1.61, "rows, before their linked rows": -0.55, "the groups": -0.80,
    "the owner": -0.88, "the owner, in a query of its own": -1.21, "values, and not their owner": -1.03, "what is shown": -0.14 }
  "quantity ordered over many rows as": {
    "a sum": 0.22, "an average": -0.11, "one row's, of a value": -0.22, "one row's, of rows": 0.08 }
  "quantity per quantity": {
    "a skipped word": -0.43, "nothing": 0.20 }
  "quantity ranked over many rows as": {
    "a sum": -0.60, "an average": -0.95, "one row's, of a value": -0.91, "one row's, of rows": -0.34 }
  "quantity tested over many rows as": {
    "a sum": -0.10, "an average": -0.13, "one row's, of a value": -0.08, "one row's, of rows": 0.57 }
  "quantity tested over named rows as": {
    "a sum": -1.08, "an average": -1.16, "one row's, of a value": 1.30 }
  "range": {
    "nothing": 0.68 }
  "rank": {
    "by its order": 0.48, "by the date that is shown": 0.88, "by the figure that is shown": -0.06 }
  "rank after": {
    "a comma": -0.04, "a new request": 0.24, "a skipped word": 0.29, "a verb": -0.24,
    "an article": -0.63, "and": -0.55, "be": 0.97, "by": -0.04,
    "for": -0.06, "have": -0.12, "of": -0.74, "that": 0.73,
    "with": 0.08 }
  "rank before": {
    "a comma": -0.35, "a new request": -0.04, "a skipped word": 0.35, "a verb": 0.14,
    "an article": -0.17, "and": -0.95, "another preposition": -0.19, "by": -0.31,
    "for": -0.03, "in": -0.37, "nothing": 0.49, "of": -0.16,
    "with": -0.08, "with their": 0.44 }
  "ranked by": {
    "a skipped word": 0.09, "an article": 0.26, "by": -0.31, "in": 0.04,
    "nothing": 0.09, "of": 0.16 }
  "ranking by a column": {
    "of a number": 0.57, "of a plural": -0.51, "of a singular": 0.11 }
  "ranking by a figure": {
    "of a number": -0.32, "of a plural": -0.61, "of a singular": 0.04 }
  "row by its number": {
    "a skipped word": 0.65, "an article": -0.18, "another preposition": -0.17, "nothing": -0.35 }
  "rows absent in": {
    "bridged": 1.61, "child": 1.14, "descendant": 0.51, "parent": -0.77,
    "same": 0.16, "sideways": -0.04 }
  "rows and bound": {
    "a verb": -0.05, "be": -0.22, "nothing": 0.04 }
  "rows are followed by": {
    "a condition in place of a like one": -0.51, "a condition in place of the last": -0.54, "a condition on those that were ranked": -0.38, "a figure for each of them": -1.03,
    "a figure of the rows": 0.25, "a first condition": -0.08, "a further group": -0.85, "a further value, in other linked rows": -0.24,
    "a ranking": 0.90, "a ranking by the figure": -0.32, "an order": -0.34, "another aggregate": 0.59,
    "another bound": 0.10, "another condition on its column": 0.61, "other columns": 0.50, "other rows": 1.16,
    "the ranked figure alone": 0.14, "the ranked figure too": -0.26, "the same measure, ranked anew": 0.64, "the same ranking of other rows": -0.27,
    "the same ranking of something else": 0.40, "without repeats": 0.13 }
  "rows linked to": {
    "a selection": -0.72, "a table named before": -1.33, "a top row": -0.30, "ancestor": -0.16,
    "bridged": 0.58, "child": 1.04, "descendant": 0.04, "parent": 0.70,
    "sideways": -0.09 }
  "rows listed with a column in": {
    "bridged": -0.09, "child": 1.01, "parent": -0.94, "same": -0.37 }
  "rows listed with rows in": {
    "beside": -0.19, "bridged": 0.14, "child": -0.17, "parent": -0.41 }
  "rule": {
    "aggregate": -0.25, "aggregate after": -0.24, "aggregate after a condition": 0.07, "aggregate of a condition": 0.16,
    "all but those": 0.12, "amount": 0.77, "and another bound": -0.83, "and that figure": 1.03,
    "between": 0.65, "bound": -0.16, "bound alone": -0.76, "bound and noun": 0.46,
    "bound by a name": -0.54, "bound by a noun": -0.22, "bound by an aggregate": 0.25, "by a date": -0.21,
    "by alone": -0.35, "columns in a later sentence": -0.58, "comparative of a noun": 0.62, "condition after": 0.21,
    "condition before": -1.17, "conditions on one row": 0.62, "count after": -0.21, "date alone": -0.23,
    "direction after": -1.38, "distinct": -0.32, "every row": -0.05, "everything": -0.35,
    "everything after": -0.64, "extreme after": -0.54, "extreme first": 0.80, "from one extreme": -0.22,
    "group after": -0.47, "group before": -0.11, "has a value": -0.92, "in a unit": 0.58,
    "instead of": 0.04, "linked after": 0.05, "linked before": -1.95, "list": -0.18,
    "literal and noun": -0.25, "named again": 0.56, "never done": 0.09, "not": 0.13,
    "not a value": -0.11, "number after rank": 0.05, "number before noun": -0.24, "number before rank": -0.90,
    "or": 0.16, "or beyond": 0.26, "order after": -0.22, "order before": -1.16,
    "order by": -0.04, "order by an extreme": -0.74, "order completed": 0.84, "owned by a value": -1.42,
    "owner after": 0.43, "owner before": -0.56, "quantity per quantity": -0.24, "range": 0.68,
    "rank after": -0.18, "rank before": -0.90, "ranked by": 0.24, "row by its number": -0.04,
    "rows and bound": -0.23, "several aggregates": 1.27, "several numbers": -0.52, "several texts": 0.10,
    "share": 0.10, "share after": 0.12, "term and its value": 0.35, "term and literal": -0.11,
    "value and its term": 0.30, "value is missing": 0.08, "value is not missing": -1.08, "values in a list": -0.28,
    "without rows": 0.53 }
  "search": {
    "found": 0.13, "not found": -0.08 }
  "several aggregates": {
    "a comma": 1.22, "and": 0.12 }
  "several numbers": {
    "nothing": -0.52 }
  "several texts": {
    "nothing": 0.10 }
  "share": {
    "of": 0.10, "of all": 0.51, "of each group": 0.04, "of some": -0.29,
    "whose every condition is the part": -0.75, "whose first condition is the part": -0.58, "whose last condition is the part": 0.67, "whose noun is the part": -0.25,
    "whose part comes after the noun": 1.11 }
  "share after": {
    "a new request": 0.43, "nothing": -0.31 }
  "shown": {
    "a flag": -1.45, "a reference": -0.69, "is also a condition": -1.56, "is also bounded": 0.65 }
  "shows columns of": {
    "ancestor": -0.79, "beside": -0.54, "bridged": -0.95, "child": -0.78,
    "descendant": -0.31, "parent": 0.36, "sideways": -0.32 }
  "skipped": {
    "a column that is named as an owner": -1.85, "a column that the plan lacks": -2.20, "a column's name": -1.99, "a general word for what is asked about": -2.51,
    "a near name that the plan lacks": -1.58, "a stored value": -2.20, "a table that is named": -3.73, "a table that the plan lacks": -2.54,
    "a table's name": -2.15, "a verb": -1.94, "a verb that may ask for an order": -2.95, "a word that a plain rival uses": -0.62,
    "after": -3.29, "alphabetical": -3.06, "an adjective": -2.74, "an aside": -2.02,
    "an unknown noun": -1.98, "an unknown participle": -2.40, "an unknown word": -2.54, "an unknown word in -s": -2.53,
    "an unknown word that qualifies a column": -3.44, "average": -3.50, "before": -3.67, "between": -2.93,
    "contains": -1.30, "count": -1.90, "descending": -3.74, "distinct": -3.74,
    "each": -2.27, "everything": -3.09, "first": -3.29, "highest": -3.36,
    "how": -2.19, "in_total": -2.77, "lowest": -2.50, "more": -3.30,
    "most": -3.19, "or_less": -3.15, "or_more": -3.28, "order": -3.67,
    "over": -3.42, "part of a comparison": -2.49, "part of a name": -1.79, "past": -2.39,
    "people": -2.38, "per": -2.37, "percentage": -2.62, "rows": -0.83,
    "same": -3.23, "since": -2.63, "sum": -2.75, "this": -3.53,
    "under": -3.35, "write": -2.84 }
  "skipped word": {
    "may be a verb": 0.22, "names what another word does": 0.56, "names what the plan has": 0.24, "says what the plan does": 0.07 }
  "starts afresh": {
    "with no rows named": -2.03, "with rows named": -2.03 }
  "tables read": {
    "one": 0.63, "three": 0.36, "two": 0.45 }
  "term and bound": {
    "a skipped word": 0.10, "a verb": -0.62, "an article": 0.43, "be": 0.74,
    "by": -0.07, "for": 0.05, "have": -0.36, "in": -0.12,
    "nothing": 0.14, "of": 0.25, "with": -0.28 }
  "term and its value": {
    "a skipped word": 0.73, "a verb": -0.41, "an article": -0.24, "another preposition": 1.08,
    "be": -0.18, "by": 0.22, "in": -0.52, "nothing": -0.11,
    "of": 0.75, "that": -0.87 }
  "term and literal": {
    "a skipped word": -0.36, "a verb": -0.05, "another preposition": -0.21, "be": 0.34,
    "by": 0.06, "for": 0.08, "in": 0.28, "nothing": -0.18,
    "of": -0.12 }
  "text": {
    "is announced": -0.06, "is quoted": -1.30 }
  "than": {
    "a column": -0.33, "a column of other rows": -0.35, "a figure": 0.69, "a literal": -0.19,
    "a row's name": 0.04, "a value": 0.14, "an aggregate": 0.71, "rows": -0.20 }
  "the fewest": {
    "leaves out those with none": -1.14, "takes in those with none": -1.34 }
  "the first name": {
    "is a group": 0.68, "is not shown": -0.27, "is shown": 1.36, "is shown first": 0.68,
    "is skipped": 0.16, "is the owner": -0.19 }
  "the name after which or how many": {
    "is a group": -0.17, "is not shown": 0.39, "is shown": -0.09, "is shown first": 0.90,
    "is skipped": 0.09, "is the owner": -0.23 }
  "two values": {
    "a figure for each": -0.58, "each, in linked rows": 0.35, "either": -2.32, "either, of many rows": -1.50,
    "either, which is all that they can mean": -1.04 }
  "unknown word after": {
    "a": 1.21, "a column": 0.42, "a value": -0.21, "all": 0.32,
    "an operator": 0.50, "and": -0.29, "another": 0.07, "any": -0.15,
    "ask": 0.32, "be": 1.00, "by": -0.82, "comma": -0.53,
    "filler": 0.66, "for": -0.13, "have": 0.67, "in": -0.60,
    "of": 0.47, "relates": -0.18, "rows": -0.13, "that": -0.33,
    "the end": -0.30, "their": 0.35, "to": 0.13, "which": -0.75,
    "with": 0.03 }
  "unknown word before": {
    "a column": 0.86, "a value": -0.84, "also": 0.17, "an operator": -0.50,
    "and": 0.13, "another": -0.16, "any": -0.83, "as": 0.14,
    "ask": 0.13, "be": -0.30, "both": 0.24, "but": 0.05,
    "by": -0.89, "comma": 0.52, "filler": 0.58, "for": 0.68,
    "from": 0.05, "have": -0.34, "in": -0.87, "named": 0.07,
    "of": 0.99, "only": 0.14, "relates": 0.46, "rows": -0.05,
    "than": 0.11, "that": 1.11, "the end": -0.45, "they": 0.17,
    "those": 0.04, "to": -0.13, "which": -0.73, "with": 0.92 }
  "unlabelled groups shown by": {
    "their key": -0.45, "their parent's label": -0.17 }
  "unlabelled rows shown by": {
    "every column": -2.93, "their first unique text": 0.45, "their key": -0.46, "their parent's label": -0.23 }
  "unlikely": {
    "a bound on what is no quantity": -2.99, "a command as a name": -1.84, "a count of the row that is named": -2.03, "a date of birth or of bookkeeping": -1.93,
    "a far date, where the table has its own": -2.52, "a far name or key, where a named table has one": -1.43, "a figure of single rows": -2.92, "a follow-up leaves nothing": -1.66,
    "a group with a condition, after by": -1.47, "a later of several dates": -2.95, "a name as a value": -2.02, "a near name beside a table's": -1.01,
    "a near name beside a whole one": -1.31, "a quantity as a group": -2.34, "a rank with no direction": -1.75, "a role of a role": -2.10,
    "a role's value, apart from the role's name": -0.05, "a short word as a value": -1.03, "a stored name as a function word": -1.61, "a value and another test of its column": -1.67,
    "a value of the column that is asked for": -0.96, "a verb, and the first of several dates": -0.50, "a view": -0.67, "a whole question as a follow-up": -1.22,
    "a word of time, and no date": -1.60, "also, and nothing is kept": -2.05, "an exact count beside a ranking": -1.60, "an order with no key or direction": -0.77,
    "another name, where a named table has the very one": -0.47, "by, before rows of which nothing is said": -1.62, "compared with another column": -0.89, "except, of one among many rows": -1.61,
    "highest of a text": -1.56, "highest of rows": -2.27, "no row comes out": -4.13, "not, of only the first side of or": -1.72,
    "or, of bare values in two columns": -0.65, "or, parting two values of a column": -1.73, "part of a longer phrase": -0.05, "rows that only share a parent": -2.23,
    "shows only the values that it was given": -1.06, "shows only what it was told": -4.27, "tables with no link": -1.57, "unnamed rows are counted, beside a guess": -1.85,
    "what may be a year, as a row's number": -1.57, "what was asked first is not shown": -2.28 }
  "unnamed date": {
    "is named elsewhere": 0.14, "the only one": -0.69, "the plain one": 0.09 }
  "value": {
    "is a label": 0.13, "is a reference": -0.44, "is capitalised or quoted": 0.19, "is in lower case": 0.26,
    "is in lower case, as stored": 0.20, "is no label": 0.42, "is part of several": 1.66 }
  "value and its term": {
    "an article": -1.09, "another preposition": 0.42, "for": 0.17, "in": 0.73,
    "nothing": 0.62, "of": -0.52 }
  "value is missing": {
    "a verb": 0.08 }
  "value is not missing": {
    "nothing": -1.08 }
  "value named by": {
    "a reference to its table": -0.55 }
  "values absent in": {
    "ancestor": -0.07, "bridged": -0.03, "descendant": 0.25, "parent": -0.49,
    "same": 0.36 }
  "values are followed by": {
    "a count of the values": 0.37, "a figure for each of them": 0.41, "a figure of the rows": -0.21, "a further condition": -0.05,
    "more columns": -0.30, "other columns": 0.22, "other rows": -0.49 }
  "values in a list": {
    "a skipped word": -0.15, "and": -0.23, "nothing": 0.10 }
  "values linked to": {
    "a selection": -0.39, "a table named before": -0.37, "a top row": -0.05, "ancestor": -0.19,
    "beside": -0.24, "bridged": -0.68, "child": -1.17, "descendant": -0.26,
    "parent": -0.46, "sideways": -0.13, "unlinked": -0.07 }
  "verb as": {
    "a column": -0.23, "rows": 0.13 }
  "which asks for": {
    "a column": 0.07, "a figure": -0.96, "rows": 0.22 }
  "which gives": {
    "a column": -0.05, "a figure": -1.74, "a number or a date": -1.18 }
  "who gives": {
    "a column": 0.04, "a figure": -1.38, "named rows": 1.11, "numbered rows": -0.03 }
  "whole name": {
    "a column": 0.49, "a column, and the word for a name": -0.24, "a full name": -0.73, "a key": 0.17,
    "a key, as an id": -0.78, "a label named like its table": 0.04, "a label, as a name": -0.65, "a reference": -0.95,
    "a role": 0.67, "a stored count of a table": -0.14, "a table": 0.18, "a table named after two others": -1.47,
    "one of several dates": -1.78, "the date": -0.89, "what a column refers to": -0.31, "what a header has in brackets": -0.77 }
  "without a value": {
    "a skipped word": 0.16, "a verb": -0.22, "an article": -0.52, "have": 0.04,
    "nothing": 0.52, "or with zero": 0.10 }
  "without rows": {
    "a skipped word": -0.43, "a verb": -0.18, "an article": 0.36, "another preposition": 0.30,
    "at all": 1.01, "for": 0.30, "have": 1.30, "in": -0.06,
    "nothing": -1.32, "of": 0.04, "of a kind": -0.50, "with": 0.28 }
  "words guessed or skipped": {
    "more": 2.54, "none": 0.23, "one": 0.55, "two": 1.14 }
