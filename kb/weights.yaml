# What each feature adds to a reading's score. `quern fit` writes this file.
version: 1
fitted_on:
  - "Spider 1.0, training set (Yu et al., 2018, Yale LILY lab; CC BY-SA 4.0)"
  - "Quern's own questions and suites, model-labelled"
weights:
  "a count gives": {
    "one row": 0.80, "only nulls or zeros": -1.22 }
  "a figure gives": {
    "a few rows": -0.06, "one row": 1.66, "only nulls or zeros": -1.29 }
  "a figure is followed by": {
    "a condition in place of a like one": -0.46, "a condition in place of the last": -0.33, "a further condition": 0.31, "a further group": 1.26,
    "a further value, in other linked rows": -0.38, "a ranking": -0.55, "another aggregate": 0.54, "another bound": 0.08,
    "another condition on its column": 0.22, "another figure": -0.83, "another limit": 0.04, "more columns": -0.92,
    "the rows behind a figure": -0.64, "the same figure of something else": -0.05, "the same ranking of something else": -0.56, "the values behind a count": 0.35,
    "without repeats": 0.04 }
  "a level is taken as": {
    "a sum": -1.11, "an average": -1.40, "one row's, of a value": -0.10, "one row's, of rows": 0.16 }
  "a low count": {
    "leaves out those with none": -0.53, "takes in those with none": -1.39 }
  "a plural gives": {
    "a few rows": 1.53, "many rows": 0.78, "no row": -1.53, "one row": 1.51,
    "one value throughout": -0.35, "only nulls or zeros": -0.63 }
  "a plural word for a count": {
    "after a name": -0.37, "before of": -0.57, "elsewhere": -0.74 }
  "a quantity alone": {
    "is added up": -0.84, "is added up, though its rows are named": -0.39 }
  "a request for a top one gives": {
    "a column": -0.57, "a figure": 0.30, "a number or a date": -0.55, "named rows": -1.36,
    "numbered rows": -0.40 }
  "a singular gives": {
    "a few rows": 0.46, "many rows": -0.04, "no row": -1.36, "one row": 1.15,
    "one value throughout": 0.24, "only nulls or zeros": -0.35 }
  "a stored count gives": {
    "a few rows": 0.33, "many rows": -1.33, "one row": 0.33, "one value throughout": 1.02 }
  "a table's name as": {
    "a column": 0.22, "a reference": -0.19 }
  "a top few gives": {
    "a few rows": 1.09, "many rows": -0.61, "one value throughout": -0.40 }
  "a top few over many rows as": {
    "a sum": 1.43, "an average": -0.27, "one row's, of a value": -0.64, "one row's, of rows": -0.76 }
  "a top one gives": {
    "a few rows": 1.08, "many rows": -1.93, "one value throughout": -0.41, "only nulls or zeros": -0.05 }
  "a value for its rows": {
    "in the plural": -0.10, "in the singular": -0.04 }
  "a word for a count": {
    "after a name": -0.63, "before of": 0.53, "elsewhere": -0.35 }
  "absence": {
    "for a value": 0.70, "for a value of named rows": -0.32, "of its own kind of row": -1.09 }
  "after a preposition": {
    "a condition in place of a like one": -0.11, "a condition in place of the last": -0.03, "a first condition": 0.43, "a further condition": 0.42,
    "another bound": 0.05, "another group": 0.25, "follows up": 0.93, "more columns": 0.86,
    "other columns": -0.80, "starts afresh": -0.81, "the rows behind a figure": -0.17, "the same figure of something else": -0.10 }
  "after a pronoun": {
    "a bound on the figure": 0.32, "a condition in place of a like one": -0.04, "a condition on those that were ranked": -0.10, "a figure for each of them": -0.60,
    "a figure of the rows": 0.60, "a first condition": -0.26, "a further condition": -0.06, "a further group": -0.06,
    "a ranking": 0.05, "a ranking by the figure": 0.05, "an order": 0.15, "another aggregate": 0.52,
    "another figure": 0.39, "another limit": 0.06, "follows up": 0.60, "more columns": -1.39,
    "other rows": -0.28, "starts afresh": -0.18, "the ranked figure alone": 0.22, "the ranked figure too": -0.21,
    "the rows behind a figure": 0.47, "the same figure of something else": -0.35, "the same ranking of other rows": -0.22, "the same ranking of something else": -0.20,
    "the values behind a count": 0.93 }
  "after a question word": {
    "a bound on the figure": 0.17, "a condition in place of a like one": -0.68, "a condition in place of the last": -0.24, "a count of the values": 0.43,
    "a figure for each of them": -0.30, "a figure of the rows": 0.72, "a first condition": -0.24, "a further condition": -1.07,
    "a further group": 0.61, "a ranking": 0.78, "a ranking by the figure": 0.67, "another aggregate": -0.56,
    "another bound": -0.06, "another figure": -1.54, "another group, by its name alone": 0.47, "follows up": 0.88,
    "more columns": -0.40, "other columns": 0.07, "other rows": 0.66, "starts afresh": 1.37,
    "the rows behind a figure": -0.17, "the same figure of something else": 0.06, "the same ranking of something else": 0.14, "without repeats": 0.18 }
  "after a skipped word, asks for": {
    "a column": -1.04, "a figure": 0.18, "rows": -0.56 }
  "after a word or two": {
    "a figure of the rows": -0.04, "a first condition": 0.15, "a further condition": -0.07, "a further group": 0.16,
    "a ranking": -0.05, "an order": 0.14, "another condition on its column": 0.11, "follows up": 0.89,
    "starts afresh": -0.60, "the rows behind a figure": -0.24, "the same figure of something else": 0.72 }
  "after also": {
    "a further condition": 0.07, "a further value, in other linked rows": 0.12, "a ranking": -0.12, "another aggregate": -0.21,
    "another condition on its column": -0.10, "follows up": 1.10, "more columns": 1.67, "other columns": -0.32,
    "starts afresh": -0.54 }
  "after and their": {
    "a figure of the rows": -0.09, "another figure": 0.20, "follows up": 0.32, "more columns": -0.46,
    "other columns": 0.68 }
  "after each of them": {
    "a count of the values": -0.04, "a figure for each of them": 0.72, "a figure of the rows": -0.15, "a first condition": -0.10,
    "a further condition": -0.21, "a further group": -0.24, "a ranking": -0.34, "follows up": -0.32,
    "other columns": -0.07, "starts afresh": -0.26 }
  "after no opener": {
    "a condition in place of a like one": -0.06, "a condition in place of the last": -0.18, "a condition on those that were ranked": -0.27, "a figure for each of them": -0.12,
    "a figure of the rows": -1.08, "a first condition": -0.20, "a further condition": 0.30, "a further group": -0.21,
    "a ranking by the figure": -0.11, "an order": -0.56, "another aggregate": 0.22, "another condition on its column": 0.47,
    "another figure": 0.25, "another group": -0.04, "follows up": -0.19, "more columns": -0.47,
    "other columns": 0.76, "starts afresh": -0.05, "the ranked figure alone": -0.08, "the ranked figure too": -0.06,
    "the rows behind a figure": -0.03, "the same figure of something else": -0.03 }
  "after only": {
    "a condition in place of a like one": -0.20, "a condition in place of the last": -0.35, "a first condition": 0.83, "a further condition": 1.63,
    "a ranking by the figure": 0.07, "another group, by its name alone": -0.34, "follows up": 1.24, "more columns": 0.07,
    "other columns": -0.40, "other rows": -0.17, "starts afresh": -0.99, "the same figure of something else": -0.45 }
  "after what about": {
    "a condition in place of a like one": -0.10, "a condition in place of the last": -0.06, "a further condition": -0.45, "a further group": -0.49,
    "a further value, in other linked rows": -0.68, "a ranking": -0.10, "a ranking by the figure": -0.18, "an order": -0.05,
    "another aggregate": 1.20, "another bound": 0.29, "another condition on its column": 0.66, "another figure": 0.35,
    "another group": 0.50, "another group, by its name alone": -0.71, "columns in place of a figure": -0.47, "follows up": -0.52,
    "more columns": -0.87, "other columns": 0.20, "other rows": 0.62, "starts afresh": -2.12,
    "the rows behind a figure": -0.47, "the same figure of something else": 0.12, "the same measure, ranked anew": 0.74, "the same ranking of other rows": -0.03,
    "the same ranking of something else": -0.27, "the values behind a count": -0.58 }
  "after what about those": {
    "a figure of the rows": 0.04, "a further group": -0.07, "another figure": 0.31, "another group": 0.07,
    "follows up": 0.38, "more columns": -0.54, "other columns": 0.58, "other rows": -0.04 }
  "aggregate": {
    "a comma": -0.40, "a skipped word": 0.80, "a verb": 0.19, "an article": -0.04,
    "be": -0.87, "for": -0.10, "have": 0.13, "nothing": -0.09,
    "of": -0.48 }
  "aggregate after": {
    "a comma": 0.48, "a possessive": -0.10, "a verb": -0.46, "an article": -0.10,
    "another preposition": -0.09, "be": 0.08, "have": 0.08, "in": 0.66,
    "nothing": -0.13, "of": -0.18, "that": -0.32, "with": -0.20 }
  "aggregate after a condition": {
    "nothing": 0.08 }
  "aggregate of": {
    "average in place of a sum": 0.27, "average of rows": -0.95, "extreme": 0.21, "extreme of a date or key": -0.70,
    "figure": -0.69, "quantity": 1.31, "several": 0.49, "total of a figure": 0.25,
    "total of rows": -1.65 }
  "aggregate of a condition": {
    "nothing": 0.13, "of": 0.07 }
  "all but those": {
    "nothing": 0.14 }
  "amount": {
    "an article": -0.11, "nothing": 0.96 }
  "an amount is taken as": {
    "a sum": 0.29, "an average": -1.40, "one row's, of a value": -0.22, "one row's, of rows": -1.15 }
  "an average count": {
    "leaves out those with none": -0.44, "takes in those with none": -0.44 }
  "and another bound": {
    "a skipped word": 0.09, "in": -0.20, "nothing": -0.74 }
  "and that figure": {
    "a comma": 0.07, "a new request": 0.36, "and": 0.93, "of": -0.27 }
  "another quantity is taken as": {
    "a sum": -1.02, "an average": -1.15, "one row's, of a value": -0.17, "one row's, of rows": 0.11 }
  "asks for": {
    "a column": 0.57, "rows": 0.88 }
  "bare value in": {
    "ancestor": -0.14, "beside": 0.11, "bridged": 0.20, "child": 0.25,
    "descendant": -0.10, "parent": 0.27, "same": -0.20, "sideways": -0.11 }
  "between": {
    "and": 0.66, "another preposition": 0.03 }
  "both of two values": {
    "each, in linked rows": 2.14, "each, in rows that share a value": 2.35, "either": -0.81, "either, of many rows": -1.37 }
  "bound": {
    "an article": -0.05, "another preposition": -0.47, "nothing": -0.18, "of": 0.29 }
  "bound alone": {
    "by its unit": -0.27, "on the column that it names": 0.88 }
  "bound and noun": {
    "a skipped word": 0.28, "an article": 0.53, "another preposition": -0.10, "in": 0.47,
    "nothing": 0.10, "of": -0.56 }
  "bound by a name": {
    "an article": 0.23, "another preposition": -0.15, "nothing": -0.72, "that": 0.17 }
  "bound by a noun": {
    "a skipped word": -0.12, "an article": -0.68, "another preposition": -0.14, "of": 0.85,
    "that": -0.14 }
  "bound by an aggregate": {
    "a skipped word": 0.27, "an article": -0.60, "nothing": 0.57 }
  "by": {
    "a category": 1.02, "a date": -0.39, "a name or key": -0.20, "a quantity": -0.65,
    "rows": 0.68 }
  "by a date": {
    "nothing": -0.14 }
  "by alone": {
    "a skipped word": -0.18, "an article": -0.27, "nothing": 0.08 }
  "calibration": {
    "sharpness": 0.10, "shift": 0.80, "slope": -0.40 }
  "column listed with rows in": {
    "bridged": -1.10, "child": -0.59, "parent": 0.03, "same": -1.07 }
  "column ranked in": {
    "bridged": -0.35, "child": 0.04, "descendant": -0.15, "parent": -0.64,
    "same": -0.16 }
  "columns in a later sentence": {
    "a full stop": 0.40, "a new request": -0.85, "with their": -0.08 }
  "comparative of a noun": {
    "a skipped word": 0.06, "an article": 0.37, "nothing": 0.12 }
  "compared": {
    "a date": 0.76, "a number in a text": 0.16, "a quantity with what may be a year": 0.51 }
  "compared with": {
    "a column": -0.48, "a column of other rows": -0.10, "a figure": 0.83, "a literal": -0.15,
    "a row's name": 0.04, "a term of its row": -0.48, "a value": -0.84, "all of them": -0.27,
    "an aggregate": -0.45, "any of them": -0.21, "rows": -0.14, "the same column": -0.47 }
  "compared with rows in": {
    "bridged": 0.64, "child": -0.42, "parent": -0.33, "same": 0.05,
    "unlinked": -0.04 }
  "condition after": {
    "a comma": -0.67, "a new request": 0.26, "a possessive": 0.50, "a skipped word": -0.46,
    "a verb": 0.51, "an article": -1.39, "and": -0.46, "another preposition": -0.17,
    "by": 0.63, "for": 0.77, "have": 0.20, "in": -0.65,
    "nothing": 0.10, "of": -0.20, "that": 0.81, "with": 0.43 }
  "condition before": {
    "a comma": -0.34, "a full stop": -0.16, "a new request": 0.44, "a skipped word": -0.13,
    "a verb": -0.18, "an article": -0.52, "and": 1.19, "another preposition": -0.40,
    "be": -0.05, "by": -0.16, "for": -0.06, "have": -0.66,
    "in": -0.57, "nothing": 0.85, "of": -0.36, "that": -0.04,
    "with": -0.46, "with their": -0.29 }
  "condition from": {
    "a date": -1.35, "a flag": 0.56 }
  "condition in": {
    "ancestor": 0.12, "bridged": -0.74, "child": -0.96, "descendant": -0.43,
    "parent": -0.73, "same": -0.05 }
  "conditions on one row": {
    "a full name": 0.78, "and": -0.05, "nothing": 0.66, "with": 0.16 }
  "count": {
    "a skipped word": -0.15, "a verb": -0.32, "an article": 0.31, "be": -0.82,
    "nothing": -0.17, "of": 0.21 }
  "count after": {
    "a comma": 0.28, "a skipped word": -0.44, "nothing": -0.08 }
  "count of": {
    "a column's rows": -1.82, "a column's values": -0.79, "a metric": -0.05, "a name's rows": 0.22,
    "a name's values": -0.19, "a namesake's values": 0.43, "a quantity's rows": -1.22, "a quantity's values": -0.35,
    "a quantity, added": -0.54, "a quantity, as stored": 0.65, "a tally, added": 0.20, "a tally, as stored": -0.29,
    "distinct values": 0.96, "periods": -0.15, "rows": 1.21, "several": -0.55 }
  "counted in a condition": {
    "a column's rows": -0.39, "a column's values": -0.53, "a name's rows": -0.26, "a name's values": -0.13,
    "a namesake's values": 0.14, "a quantity's rows": -0.83, "a quantity's values": -0.11, "rows": 0.49 }
  "counts named rows in": {
    "bridged": -0.11, "child": -0.37, "parent": -0.28, "same": 0.14 }
  "counts unnamed rows in": {
    "child": -0.74, "descendant": -0.03, "same": 0.04 }
  "denied in": {
    "bridged": -0.36, "child": -0.25, "parent": 0.34, "same": 0.70 }
  "direction after": {
    "in": -0.85, "nothing": -0.44 }
  "distance": {
    "a capitalised word as a text": -1.07, "a contracted name": -0.05, "a count of the rows before": -0.05, "a count without the word for it": -0.34,
    "a date without the word for it": -0.37, "a derived word": -1.05, "a far column is shown, and not the owner's like one": -0.59, "a function word as a name": -0.05,
    "a function word that also names something": -0.22, "a month of any year": -0.26, "a name inside a longer one": -0.49, "a name that is parted": -0.81,
    "a name that is turned round": -0.15, "a period of a date": -1.10, "a preposition or a verb inside a list": -1.13, "a pronoun for rows": -0.90,
    "a query inside": -0.24, "a related word": -1.29, "a value for its rows": -0.52, "a verb as a value": -0.05,
    "a word for any rows": -1.86, "a word for people": -0.82, "an inflected value": -0.28, "an owner that is named twice": -0.36,
    "function words as a value": -0.36, "only what is ranked by is shown": -0.84, "over one link": -1.33, "over several links": -1.29,
    "rows that must exist": -1.86, "several changes in one follow-up": -2.65, "through a table that is not named": -1.10, "to a table that is not named": -0.11,
    "to the first of several dates": -0.67, "two words, shortened and run together": -0.05 }
  "distinct": {
    "a skipped word": -0.36, "an article": -0.87, "nothing": 0.47, "of": -0.06 }
  "doubt": {
    "a column is compared with a near name": -2.12, "a column that the plan lacks": -1.98, "a date of many rows that are not named": -1.75, "a denied quantity": -2.57,
    "a far column, where the table has its own": -2.60, "a figure of rows that many others share": -2.69, "a number for a column that is not named": -2.57, "a number in a name is left out": -0.14,
    "a question of yes or no": -0.97, "a rank by no named measure": -2.98, "a role, without the row that gives it": -2.54, "a skipped word may be a condition": -2.57,
    "a skipped word may change the name beside it": -0.89, "a value that no row has": -3.39, "a value that the plan lacks": -1.90, "a verb that links nothing": -1.55,
    "a word for another date than the plan's": -1.72, "a word for people, of other rows": -2.96, "a word that qualifies a noun is skipped": -1.33, "an adjective that ranks, compares or groups is skipped": -2.29,
    "an item of a list is skipped": -3.73, "an operator that the plan lacks": -2.04, "an order by any of several": -1.96, "an unknown noun at either end": -1.10,
    "an unknown word for rows": -3.27, "an unknown word is what an operator is about": -1.39, "an unknown word may be a condition": -1.43, "another way between the plan's tables": -2.98,
    "both, as either": -3.25, "each, and nothing for each": -3.34, "every may mean all of them": -1.74, "half of a hyphenated word": -3.53,
    "how much, and no amount": -2.98, "it may follow a question that had no answer": -2.06, "no group is named": -3.54, "no measure is named": -3.83,
    "numbers, as one count": -3.39, "one row, in an order": -2.44, "part of a value, in a table that is not named": -2.71, "rows are guessed at, beside an unknown word": -0.06,
    "some rows, in no order": -3.18, "what is asked about is skipped": -1.65, "who, of a number or a date": -2.46, "who, of rows that have no name": -3.42 }
  "each": {
    "a category": 0.60, "a date": 0.20, "a name or key": -1.11, "a period": 1.46,
    "a quantity": -0.29, "a reference": -0.99, "a text that never repeats": -0.21, "adds its column to others": -2.55,
    "adds its rows to other columns": -1.86, "has a count unsaid": -0.23, "has its own ranking": -1.00, "is left unsaid": -1.84,
    "is ranked": -0.04, "rows": -0.21 }
  "each row, with its own columns": {
    "is not shown": -0.65, "is shown": -0.52 }
  "each, with a list": {
    "is not shown": -0.95, "is shown": -1.77 }
  "each, with no aggregate said": {
    "a sum": -0.22, "an average": -1.26 }
  "every row": {
    "nothing": 0.41, "of": -0.55 }
  "everything": {
    "a verb": -0.04, "an article": -0.21, "another preposition": 0.17, "by": -0.41,
    "for": 0.71, "in": 0.33, "of": -0.87 }
  "everything after": {
    "nothing": -0.60 }
  "extreme after": {
    "a skipped word": -0.08, "an article": 0.71, "be": -1.50, "nothing": 0.43,
    "that": -0.12 }
  "extreme beside a column": {
    "is a row": -1.08, "is for each group": 0.45 }
  "extreme first": {
    "a skipped word": 0.58, "nothing": 0.45 }
  "figure listed with": {
    "ancestor": -0.07, "beside": -0.42, "bridged": -0.19, "child": 0.92,
    "descendant": 0.70, "parent": -0.25, "same": 0.19, "sideways": -0.31 }
  "figure ranked in": {
    "beside": 0.16, "bridged": -0.42, "child": 0.79, "descendant": 1.38,
    "parent": -0.90, "same": 0.25, "sideways": -0.15 }
  "figure tested in": {
    "beside": -0.09, "bridged": -0.73, "child": 0.38, "descendant": 0.40,
    "parent": -0.90, "same": -0.68, "sideways": -0.03 }
  "figures": {
    "of several tables": -0.60 }
  "follow-up": {
    "a bound on the figure": 0.49, "a condition in place of a like one": -1.19, "a condition in place of the last": -0.86, "a condition on those that were ranked": -0.38,
    "a count of the values": 0.39, "a figure for each of them": -0.32, "a first condition": 0.62, "a further condition": 0.50,
    "a further group": -0.31, "a further value, in other linked rows": -0.56, "a ranking": 0.23, "a ranking by the figure": 0.48,
    "an order": -0.36, "another aggregate": 1.15, "another bound": 0.28, "another condition on its column": 1.13,
    "another figure": -0.05, "another group": 0.78, "another group, by its name alone": -0.59, "another limit": 0.06,
    "columns in place of a figure": -0.50, "more columns": -1.52, "names its subject again": 1.61, "other columns": 0.70,
    "other rows": 0.72, "the ranked figure alone": 0.14, "the ranked figure too": -0.27, "the rows behind a figure": -0.64,
    "the same measure, ranked anew": 0.75, "the same ranking of other rows": -0.28, "the same ranking of something else": -0.35, "the values behind a count": 0.35,
    "without repeats": 0.18 }
  "follow-up shows": {
    "ancestor": -0.15, "bridged": 0.26, "child": -0.56, "descendant": -0.09,
    "parent": -0.07, "same": 0.23, "sideways": -0.03 }
  "follow-up tests": {
    "ancestor": 0.50, "bridged": -0.24, "child": -0.38, "descendant": -0.09,
    "parent": 0.10, "same": -0.29 }
  "from one extreme": {
    "an article": 0.09, "nothing": -0.30 }
  "function word": {
    "is also a name": -0.17 }
  "group": {
    "a skipped word": 0.07, "an article": -0.47, "nothing": 0.37, "of": -0.32,
    "of several": 0.12 }
  "group after": {
    "a comma": -0.10, "a full stop": -0.15, "a skipped word": -0.80, "a verb": 0.16,
    "an article": 0.27, "and": -0.10, "be": 1.07, "by": -0.03,
    "for": -0.22, "have": -1.04, "in": -0.75, "nothing": 0.61,
    "that": 0.22 }
  "group before": {
    "a comma": 0.63, "a full stop": -0.15, "a new request": 0.85, "a skipped word": -0.15,
    "a verb": -0.10, "an article": -1.14, "and": 0.69, "another preposition": -0.24,
    "by": -0.11, "have": -0.46, "in": -0.16, "nothing": 0.45,
    "of": 0.12, "that": -0.10, "with": -0.03, "with their": -0.03 }
  "group in": {
    "ancestor": 0.43, "bridged": -0.44, "child": 0.31, "descendant": -0.71,
    "parent": 0.23, "same": -0.49, "sideways": -0.13 }
  "groups": {
    "with no word for them": -1.20 }
  "groups are followed by": {
    "a bound on the figure": 0.49, "a condition in place of a like one": -0.09, "a first condition": 0.81, "a further condition": 0.28,
    "a further group": -0.58, "a ranking": -0.23, "a ranking by the figure": 0.77, "an order": -0.06,
    "another aggregate": 0.04, "another bound": 0.13, "another condition on its column": 0.35, "another figure": 0.77,
    "another group": 0.82, "another group, by its name alone": -0.59, "columns in place of a figure": -0.50, "more columns": -0.36 }
  "groups give": {
    "a few rows": 0.96, "many rows": 1.11, "no row": -0.08, "one row": -0.80,
    "one value throughout": -0.84 }
  "guessed": {
    "a count of unnamed rows": -1.80, "a denied word for a missing value": -1.57, "a derived noun for a table": -1.87, "a misspelt name": -0.61,
    "a misspelt value": -1.56, "a name of two letters": -2.01, "a name that is cut short": -0.52, "a number for an age": -1.28,
    "a search in a label": -1.80, "a search in any text": -1.98, "a sum with no word for it": -2.73, "a table's main quantity": -0.05,
    "a unit for its column": -1.16, "a unit that the column does not state": -1.29, "a value that only a like column has": -1.98, "a verb for rows that are absent": -1.44,
    "an ordinal as a number": -1.24, "another name for a value": -0.81, "first, by a date": -1.53, "part of a value": -0.05,
    "part of a value, in lower case": -1.02, "the rows of a condition": -1.81, "the rows of a ranking": -1.22 }
  "has a value": {
    "a verb": -0.74, "above zero": 0.09, "have": 0.22, "known": -1.09,
    "that": -0.16, "with": -0.31 }
  "has a value of": {
    "a category": 0.18, "a date": -0.09, "a name or key": -0.31, "a period": -0.14,
    "a quantity": -0.63 }
  "highest of": {
    "a date or key": -0.91, "a figure": -0.34, "a quantity": -0.47, "what its adjective implies": 0.15 }
  "implausible": {
    "a change that its opener belies": -4.48, "a value, beside the name of another that holds it": -3.54, "an event is shown as its date": -3.90, "one table's name for another": -4.25,
    "part of an idiom": -4.05 }
  "in a unit": {
    "a skipped word": 0.52, "in": 0.10 }
  "instead of": {
    "nothing": 0.03 }
  "its table": {
    "is named": -0.22, "is named in part": 0.06, "is not named, nor any": -0.13, "is the only one": 0.31,
    "was in the question before": 0.66 }
  "joins": {
    "ancestor": 0.05, "beside": -0.31, "bridged": 0.25, "child": 0.11,
    "descendant": -0.45, "parent": 0.58, "sideways": 0.25 }
  "labelled groups shown by": {
    "their label": 0.24 }
  "labelled rows shown by": {
    "their label": 0.83 }
  "left out": {
    "a unit": -0.43, "a word for a name": -1.07, "an idle word": -0.29 }
  "linked after": {
    "a comma": -1.06, "a full stop": -0.37, "a new request": 0.06, "a possessive": -0.06,
    "a skipped word": -0.50, "a verb": 0.39, "an article": 0.14, "and": 0.49,
    "another preposition": -0.07, "be": 0.46, "by": -0.14, "have": 0.81,
    "in": 0.26, "nothing": -0.82, "of": 0.11, "that": 0.37,
    "with": 0.32 }
  "linked before": {
    "a comma": -0.08, "a full stop": 0.19, "a new request": 0.78, "a possessive": 0.65,
    "a skipped word": -0.12, "a verb": -0.33, "an article": -0.41, "and": -0.07,
    "be": -0.65, "by": -0.18, "for": -0.17, "have": -0.15,
    "nothing": -0.66, "of": 0.13, "that": -0.39, "with": -0.28 }
  "linked by and": {
    "after a like link": 1.11, "after no like link": -1.71 }
  "list": {
    "a comma": -0.19, "a full stop": -0.93, "a later item's condition": -1.25, "a new request": -0.62,
    "a verb": -0.16, "and": 0.77, "be": -0.31, "ends with an order that has no key": -0.87,
    "goes on after a clause": -1.36, "have": -0.08, "of": -0.37, "repeats": -1.45,
    "that": -0.04, "with": -2.88, "with their": 1.94 }
  "listed with": {
    "ancestor": 0.42, "beside": -0.11, "bridged": 0.43, "child": -0.39,
    "descendant": -0.43, "parent": 0.68, "same": 0.63, "sideways": 0.07 }
  "literal and noun": {
    "another preposition": 0.10, "nothing": -0.16, "of": -0.10 }
  "most of": {
    "a figure": -0.54, "a quantity": 1.01 }
  "name": {
    "a total, added up": 0.34, "has a further word": 0.11, "is denied by a prefix": 0.25, "with of": 0.25 }
  "named again": {
    "a skipped word": -0.88, "an article": 0.34, "be": 0.34, "by": -0.12,
    "for": -0.04, "in": -0.09, "nothing": 1.81, "of": 0.08,
    "that": -0.74 }
  "named by": {
    "a label": 0.52 }
  "named rows ignored in": {
    "ancestor": 0.46, "beside": -0.09, "bridged": -1.30, "child": -0.78,
    "descendant": 0.68, "parent": -0.08, "sideways": 0.51, "unlinked": -0.07 }
  "named rows must exist in": {
    "a role": -0.16, "ancestor": -0.47, "beside": -0.19, "bridged": 0.52,
    "child": -0.29, "descendant": -0.21, "parent": -1.04, "sideways": 0.40 }
  "near name": {
    "a column": 0.48, "a key": 0.49, "a label named like its table": 0.09, "a reference": -1.17,
    "a role": -0.08, "a stored count of a table": -0.97, "a table": 0.35, "a table named after two others": -0.23,
    "what a column refers to": 0.83 }
  "never done": {
    "a skipped word": -0.46, "an article": 0.28, "be": 0.34, "nothing": -0.10 }
  "no noun is asked for after": {
    "a request": -0.38, "which or who": -0.71 }
  "none of these": {
    "at all": -0.59, "for each unknown word": -0.84, "for every three words": 0.10, "in a conversation": -0.78,
    "where a likelier plan lacks a link": 1.75, "where a likelier plan loses a word": 0.74 }
  "not": {
    "a skipped word": -0.18, "an article": 0.25, "another preposition": 0.56, "have": -0.32,
    "in": 0.20, "nothing": -0.60, "of several conditions": -0.58, "that": 0.10 }
  "not a value": {
    "a skipped word": -0.45, "an article": 0.49, "nothing": -0.19 }
  "not of any row, by": {
    "a verb": 0.86, "except": -0.40, "not": -0.04, "without": -0.16 }
  "not of one row, by": {
    "a verb": -0.89, "except": 0.43, "non": 0.14, "not": -0.10,
    "without": 0.16 }
  "number after rank": {
    "nothing": 0.13 }
  "number before noun": {
    "a verb": -0.07, "nothing": -0.16, "ranked": -0.09, "unranked": -0.16 }
  "number before rank": {
    "a possessive": -0.03, "nothing": -0.89 }
  "number bounds": {
    "outside the range": -1.19, "within the range": 1.07 }
  "number equals": {
    "outside the range": -0.42, "within the range": 0.66 }
  "omitted": {
    "a word for a key": -0.43, "a word that is said elsewhere": -0.47, "an earlier word": -0.12, "the last word": -1.31 }
  "one of several routes": {
    "the shortest": -1.27 }
  "or": {
    "a new request": 0.24, "a verb": 1.27, "an article": 0.08, "another preposition": 0.10,
    "be": -0.67, "have": 0.45, "in": 0.29, "nothing": -0.61,
    "of one column": -0.72, "of several conditions": -0.14, "that": -1.16, "with": 0.12 }
  "or beyond": {
    "nothing": 0.23 }
  "or with": {
    "bridged": 0.19, "child": 0.30, "parent": -0.17, "same": 0.04,
    "sideways": 0.36 }
  "order": {
    "by a column of many rows": -1.76, "by a later column": -1.35, "by a name": -1.02, "by the figure": 1.30,
    "by the first column": -1.45, "by the only column": 0.06, "takes only an adjective's direction": -0.84 }
  "order after": {
    "a comma": 0.35, "a full stop": 0.45, "a new request": -0.39, "a skipped word": 0.08,
    "a verb": -0.49, "an article": -1.06, "and": -0.31, "another preposition": 0.10,
    "be": 0.70, "by": -0.03, "have": 0.22, "in": 0.12,
    "nothing": 0.40, "of": -0.13, "that": -0.31, "with": 0.04,
    "with their": -0.04 }
  "order before": {
    "a comma": -0.12, "a full stop": 0.17, "a new request": -0.07, "a skipped word": -0.05,
    "an article": 0.82, "and": -0.05, "another preposition": -0.09, "by": -0.38,
    "for": -0.08, "in": -0.11, "nothing": -0.52, "of": -0.50,
    "with": -0.15, "with their": -0.06 }
  "order by": {
    "a comma": -0.13, "a skipped word": 0.12, "a verb": 0.34, "an article": -0.33,
    "by": 0.42, "nothing": -0.27, "with": -0.09, "with their": -0.22 }
  "order by an extreme": {
    "a skipped word": 0.33, "an article": -0.18, "nothing": -0.88 }
  "order completed": {
    "a comma": 0.56, "a verb": -0.05, "an article": 0.20, "and": 0.19,
    "another preposition": 0.12, "by": 0.30, "in": 0.71, "nothing": -1.16 }
  "ordered by": {
    "a category": -0.87, "a count of rows": -0.68, "a date": 0.33, "a figure": 0.10,
    "a name or key": 0.19, "a noun with a condition": 0.18, "a quantity": 0.72, "a reference": -0.32,
    "a text that never repeats": -0.75, "rows": -0.45 }
  "ordered in": {
    "ancestor": -0.13, "bridged": -0.40, "child": 0.20, "descendant": 0.28,
    "parent": -0.88, "same": -0.49 }
  "owned by a value": {
    "a verb": -0.25, "be": 0.30, "for": -0.13, "in": -0.99,
    "of": -0.44 }
  "owner after": {
    "a comma": -0.87, "a full stop": -0.13, "a new request": 1.31, "a possessive": -0.04,
    "a skipped word": 0.54, "a verb": -0.57, "and": -0.31, "another preposition": 0.37,
    "be": 0.16, "by": -0.30, "for": 0.79, "have": 0.11,
    "in": -0.63, "nothing": -0.96, "of": 0.43, "that": 0.72 }
  "owner before": {
    "a comma": -0.04, "a full stop": 1.47, "a new request": -0.46, "a possessive": -0.06,
    "a skipped word": -0.35, "a verb": -0.04, "an article": 0.75, "and": -0.39,
    "another preposition": -0.39, "be": -0.17, "by": -0.50, "have": -0.50,
    "in": -0.38, "nothing": 0.83, "of": -0.11, "that": -0.58,
    "with": -0.25, "with their": -0.13 }
  "owns a column in": {
    "ancestor": -0.16, "beside": -0.52, "bridged": -0.98, "child": -1.01,
    "descendant": -0.22, "parent": -0.44, "same": 0.43, "sideways": -0.10 }
  "owns a figure in": {
    "beside": -0.08, "bridged": -0.38, "child": 1.09, "descendant": 1.24,
    "parent": -0.82, "same": -0.28 }
  "passed over": {
    "a": 0.69, "again": -1.20, "all": 0.19, "also": -1.15,
    "and": -1.12, "as": -0.45, "ask": -0.37, "be": -0.45,
    "both": 0.67, "but": -0.17, "by": -0.07, "comma": 0.10,
    "currency": 0.41, "each, at the end": -1.17, "filler": 0.15, "for": -0.35,
    "from": 0.09, "have": -0.18, "in": 0.15, "named": 0.48,
    "only": 0.94, "stop": 0.49, "than": 0.52, "that": -0.92,
    "their": -0.80, "they": -0.04, "those": -0.48, "to": -0.40,
    "which": -0.50, "with": -0.84, "word": 0.05 }
  "picks among": {
    "names, and not their owner": 0.45, "rows, before a figure": -1.61, "rows, before their linked rows": -0.55, "the groups": -0.88,
    "the owner": -0.83, "the owner, in a query of its own": -1.11, "values, and not their owner": -1.04, "what is shown": -0.19 }
  "quantity ordered over many rows as": {
    "a sum": 0.13, "an average": -0.09, "one row's, of a value": -0.26, "one row's, of rows": 0.09 }
  "quantity per quantity": {
    "a skipped word": -0.48, "nothing": 0.15 }
  "quantity ranked over many rows as": {
    "a sum": -0.57, "an average": -0.93, "one row's, of a value": -0.70, "one row's, of rows": -0.06 }
  "quantity tested over many rows as": {
    "a sum": -0.19, "an average": -0.11, "one row's, of a value": -0.04, "one row's, of rows": 0.52 }
  "quantity tested over named rows as": {
    "a sum": -1.21, "an average": -1.28, "one row's, of a value": 1.16, "one row's, of rows": -0.67 }
  "range": {
    "nothing": 0.63 }
  "rank": {
    "by its order": 0.46, "by the date that is shown": 0.81, "by the figure that is shown": -0.08 }
  "rank after": {
    "a comma": -0.05, "a new request": 0.12, "a skipped word": 0.28, "a verb": -0.31,
    "an article": -0.49, "and": -0.54, "be": 0.96, "by": -0.07,
    "for": -0.12, "have": 0.05, "in": -0.04, "nothing": 0.12,
    "of": -0.79, "that": 0.65, "with": 0.19 }
  "rank before": {
    "a comma": -0.32, "a skipped word": 0.31, "a verb": 0.30, "an article": -0.17,
    "and": -1.01, "another preposition": -0.14, "by": -0.32, "for": -0.03,
    "in": -0.57, "nothing": 0.52, "of": -0.27, "with": -0.10,
    "with their": 0.45 }
  "ranked by": {
    "an article": 0.26, "by": -0.35, "nothing": -0.13, "of": 0.59 }
  "ranking by a column": {
    "of a number": 0.63, "of a plural": -0.61, "of a singular": 0.22 }
  "ranking by a figure": {
    "of a number": -0.34, "of a plural": -0.57, "of a singular": 0.16 }
  "row by its number": {
    "a skipped word": 0.73, "an article": -0.21, "another preposition": -0.25, "nothing": -0.27 }
  "rows absent in": {
    "ancestor": -0.20, "bridged": 1.38, "child": 1.18, "descendant": 0.56,
    "parent": -0.38, "same": 0.37, "sideways": -0.05 }
  "rows and bound": {
    "a verb": -0.04, "be": -0.31, "nothing": 0.11 }
  "rows are followed by": {
    "a condition in place of a like one": -0.64, "a condition in place of the last": -0.51, "a condition on those that were ranked": -0.37, "a figure for each of them": -0.51,
    "a figure of the rows": 0.30, "a first condition": -0.18, "a further condition": 0.11, "a further group": -0.89,
    "a further value, in other linked rows": -0.18, "a ranking": 1.01, "a ranking by the figure": -0.28, "an order": -0.30,
    "another aggregate": 0.57, "another bound": 0.07, "another condition on its column": 0.55, "another group": -0.04,
    "more columns": -0.06, "other columns": 0.40, "other rows": 1.18, "the ranked figure alone": 0.14,
    "the ranked figure too": -0.27, "the same measure, ranked anew": 0.75, "the same ranking of other rows": -0.28, "the same ranking of something else": 0.20,
    "without repeats": 0.15 }
  "rows linked to": {
    "a selection": -0.94, "a table named before": -1.32, "a top row": -0.38, "ancestor": -0.17,
    "bridged": 0.68, "child": 0.93, "descendant": 0.26, "parent": 0.64,
    "sideways": -0.06 }
  "rows listed with a column in": {
    "bridged": -0.19, "child": 0.97, "parent": -0.94, "same": -0.33 }
  "rows listed with rows in": {
    "beside": -0.20, "bridged": 0.28, "child": -0.18, "parent": -0.41 }
  "rule": {
    "aggregate": -0.26, "aggregate after": -0.31, "aggregate after a condition": 0.08, "aggregate of a condition": 0.21,
    "all but those": 0.14, "amount": 0.84, "and another bound": -0.85, "and that figure": 1.09,
    "between": 0.70, "bound": -0.17, "bound alone": -0.74, "bound and noun": 0.49,
    "bound by a name": -0.47, "bound by a noun": -0.27, "bound by an aggregate": 0.25, "by a date": -0.14,
    "by alone": -0.35, "columns in a later sentence": -0.54, "comparative of a noun": 0.54, "condition after": 0.18,
    "condition before": -1.17, "conditions on one row": 0.73, "count": -0.03, "count after": -0.17,
    "date alone": -0.23, "direction after": -1.30, "distinct": -0.38, "every row": -0.04,
    "everything": -0.31, "everything after": -0.61, "extreme after": -0.55, "extreme first": 1.03,
    "from one extreme": -0.21, "group": 0.03, "group after": -0.59, "has a value": -1.00,
    "in a unit": 0.64, "instead of": 0.04, "linked after": 0.09, "linked before": -1.81,
    "list": -0.21, "literal and noun": -0.19, "named again": 0.68, "never done": 0.06,
    "not a value": -0.18, "number after rank": 0.12, "number before noun": -0.25, "number before rank": -0.92,
    "or": -0.06, "or beyond": 0.23, "order after": -0.24, "order before": -1.23,
    "order by": -0.12, "order by an extreme": -0.73, "order completed": 0.81, "owned by a value": -1.51,
    "owner after": 0.38, "owner before": -0.48, "quantity per quantity": -0.34, "range": 0.63,
    "rank after": -0.09, "rank before": -0.94, "ranked by": 0.15, "rows and bound": -0.24,
    "several aggregates": 1.34, "several numbers": -0.55, "several texts": 0.10, "share": -0.06,
    "share after": 0.07, "term and bound": 0.08, "term and its value": 0.34, "term and literal": -0.11,
    "value and its term": 0.29, "value is missing": 0.06, "value is not missing": -1.06, "values in a list": -0.31,
    "without rows": 0.47 }
  "search": {
    "found": 0.25, "not found": -0.08 }
  "several aggregates": {
    "a comma": 1.27, "and": 0.15 }
  "several numbers": {
    "nothing": -0.55 }
  "several texts": {
    "nothing": 0.10 }
  "share": {
    "of": -0.06, "of all": 0.33, "of each group": 0.05, "of some": -0.31,
    "whose every condition is the part": -0.72, "whose first condition is the part": -0.55, "whose last condition is the part": 0.69, "whose noun is the part": -0.71,
    "whose part comes after the noun": 1.26 }
  "share after": {
    "a new request": 0.41, "nothing": -0.34 }
  "shown": {
    "a flag": -1.43, "a reference": -0.88, "is also a condition": -1.65, "is also bounded": 0.57 }
  "shows columns of": {
    "ancestor": -0.92, "beside": -0.52, "bridged": -0.87, "child": -0.86,
    "descendant": -0.20, "parent": 0.33, "sideways": -0.33 }
  "skipped": {
    "a column that is named as an owner": -1.91, "a column that the plan lacks": -2.22, "a column's name": -2.15, "a general word for what is asked about": -2.15,
    "a near name that the plan lacks": -1.60, "a stored value": -2.35, "a table that is named": -3.67, "a table that the plan lacks": -2.58,
    "a table's name": -2.00, "a verb": -2.05, "a verb that may ask for an order": -2.94, "a word that a plain rival uses": -0.66,
    "after": -3.27, "alphabetical": -3.06, "an adjective": -2.79, "an aside": -2.03,
    "an unknown noun": -2.01, "an unknown participle": -2.33, "an unknown word": -2.50, "an unknown word in -s": -2.67,
    "an unknown word that qualifies a column": -3.53, "average": -3.44, "before": -3.70, "between": -2.81,
    "contains": -1.29, "count": -2.06, "descending": -3.86, "distinct": -3.33,
    "each": -2.36, "everything": -3.12, "first": -3.29, "highest": -3.44,
    "how": -2.26, "in_total": -2.75, "lowest": -2.53, "most": -3.19,
    "or": -3.38, "or_less": -3.16, "or_more": -3.29, "order": -3.66,
    "over": -3.54, "part of a comparison": -2.59, "part of a name": -1.86, "past": -2.44,
    "people": -2.37, "per": -2.39, "percentage": -2.75, "rows": -0.75,
    "same": -3.20, "since": -2.61, "sum": -2.83, "this": -3.57,
    "under": -3.37, "write": -2.85 }
  "skipped word": {
    "may be a verb": 0.21, "names what another word does": 0.73, "names what the plan has": 0.36, "says what the plan does": -0.15 }
  "starts afresh": {
    "with no rows named": -2.05, "with rows named": -2.10 }
  "tables read": {
    "more": 0.04, "one": 0.66, "three": 0.44, "two": 0.44 }
  "term and bound": {
    "a skipped word": -0.09, "a verb": -0.52, "an article": 0.33, "be": 0.71,
    "by": -0.07, "have": -0.39, "in": -0.06, "of": 0.81,
    "with": -0.27 }
  "term and its value": {
    "a skipped word": 0.69, "a verb": -0.37, "an article": -0.03, "another preposition": 0.98,
    "be": -0.35, "by": 0.26, "in": -0.45, "nothing": -0.28,
    "of": 0.80, "that": -0.81 }
  "term and literal": {
    "a skipped word": -0.38, "a verb": -0.09, "another preposition": -0.15, "be": 0.39,
    "for": 0.09, "in": 0.19, "nothing": 0.10, "of": -0.29,
    "that": -0.04 }
  "text": {
    "is announced": 0.04, "is quoted": -1.27 }
  "than": {
    "a column": -0.35, "a column of other rows": -0.14, "a figure": 0.63, "a literal": -0.16,
    "a row's name": 0.13, "a value": 0.20, "an aggregate": 0.70, "rows": -0.45 }
  "the fewest": {
    "leaves out those with none": -1.22, "takes in those with none": -1.47 }
  "the first name": {
    "is a group": 0.57, "is not shown": -0.30, "is shown": 1.27, "is shown first": 0.75,
    "is the owner": -0.17 }
  "the name after which or how many": {
    "is a group": -0.26, "is not shown": 0.44, "is shown first": 1.01, "is skipped": -0.05 }
  "two values": {
    "a figure for each": -0.54, "each, in linked rows": 0.33, "each, in rows that share a value": 0.07, "either": -2.30,
    "either, of many rows": -1.57, "either, which is all that they can mean": -1.02 }
  "unknown word after": {
    "a": 1.23, "a column": 0.51, "a value": -0.40, "all": 0.28,
    "an operator": 0.57, "and": -0.27, "another": 0.07, "any": -0.09,
    "ask": 0.45, "be": 0.92, "by": -0.76, "comma": -0.55,
    "filler": 0.64, "for": -0.20, "have": 0.78, "in": -0.60,
    "of": 0.51, "relates": -0.27, "rows": -0.20, "that": -0.42,
    "the end": -0.25, "their": 0.39, "to": 0.12, "which": -0.77 }
  "unknown word before": {
    "a": -0.09, "a column": 0.98, "a value": -0.86, "also": 0.19,
    "an operator": -0.54, "and": 0.17, "another": -0.19, "any": -0.79,
    "as": 0.10, "ask": 0.13, "be": -0.23, "both": 0.25,
    "but": 0.04, "by": -0.87, "comma": 0.60, "filler": 0.40,
    "for": 0.57, "from": 0.18, "have": -0.54, "in": -0.92,
    "named": 0.07, "of": 0.87, "only": 0.19, "relates": 0.47,
    "rows": -0.12, "than": 0.12, "that": 1.14, "the end": -0.50,
    "they": 0.21, "those": 0.04, "to": 0.09, "which": -0.69,
    "with": 1.00 }
  "unlabelled groups shown by": {
    "their key": -0.39, "their parent's label": -0.19 }
  "unlabelled rows shown by": {
    "every column": -2.83, "their code": 0.08, "their first unique text": 0.41, "their key": -0.26,
    "their parent's label": -0.25 }
  "unlikely": {
    "a bound on what is no quantity": -3.10, "a command as a name": -1.87, "a count of the row that is named": -2.04, "a date of birth or of bookkeeping": -1.90,
    "a far date, where the table has its own": -2.61, "a far name or key, where a named table has one": -1.98, "a figure of single rows": -2.95, "a follow-up leaves nothing": -1.66,
    "a join through a shared parent": -1.60, "a later of several dates": -3.02, "a name as a value": -2.14, "a near name beside a table's": -1.18,
    "a near name beside a whole one": -1.35, "a near value beside an exact sense": -1.54, "a quantity as a group": -2.44, "a rank with no direction": -1.72,
    "a role of a role": -2.14, "a role's value, apart from the role's name": -0.05, "a short word as a value": -1.22, "a stored name as a function word": -1.61,
    "a value and another test of its column": -1.83, "a value of the column that is asked for": -0.78, "a verb, and the first of several dates": -0.54, "a view": -0.96,
    "a whole question as a follow-up": -1.27, "a word of time, and no date": -1.68, "also, and nothing is kept": -2.04, "an exact count beside a ranking": -1.60,
    "an order with no key or direction": -0.59, "another name, where a named table has the very one": -0.58, "another name, where its table has the very one": -1.67, "by, before rows of which nothing is said": -1.60,
    "compared with another column": -0.95, "except, of one among many rows": -1.62, "highest of rows": -2.17, "no row comes out": -4.10,
    "not, of only the first side of or": -1.56, "or, of bare values in two columns": -0.46, "or, parting two values of a column": -1.73, "part of a date as a number": -1.61,
    "part of a longer phrase": -0.05, "part of a name as a function word": -1.54, "rows as one side of or": -2.40, "rows that only share a parent": -2.21,
    "shows only the values that it was given": -1.05, "shows only what it was told": -4.33, "tables with no link": -1.61, "unnamed rows are counted, beside a guess": -1.89,
    "what may be a year, as a row's number": -1.62, "what was asked first is not shown": -2.27 }
  "unnamed date": {
    "is named elsewhere": 0.27, "the only one": -0.61, "the plain one": 0.15 }
  "value": {
    "has several words": 0.05, "is a label": 0.11, "is a reference": -0.42, "is capitalised or quoted": 0.25,
    "is in lower case": 0.26, "is in lower case, as stored": 0.30, "is no label": 0.56, "is part of several": 1.68 }
  "value and its term": {
    "an article": -1.07, "another preposition": 0.35, "for": 0.22, "in": 0.72,
    "nothing": 0.53, "of": -0.41 }
  "value is missing": {
    "a verb": 0.06 }
  "value is not missing": {
    "nothing": -1.06 }
  "value named by": {
    "a reference to its table": 0.09 }
  "values absent in": {
    "ancestor": -0.11, "beside": -0.07, "bridged": 0.15, "child": -0.04,
    "descendant": 0.28, "parent": -0.44, "same": 0.51 }
  "values are followed by": {
    "a count of the values": 0.39, "a figure for each of them": 0.19, "a figure of the rows": -0.31, "a further condition": -0.14,
    "a further group": -0.10, "more columns": -0.21, "other columns": 0.30, "other rows": -0.45 }
  "values in a list": {
    "a skipped word": -0.15, "and": -0.20, "nothing": 0.05 }
  "values linked to": {
    "a selection": -0.51, "a table named before": -0.15, "a top row": -0.13, "ancestor": -0.16,
    "beside": -0.23, "bridged": -0.72, "child": -1.11, "descendant": -0.28,
    "parent": -0.60, "sideways": -0.11, "unlinked": -0.06 }
  "verb as": {
    "a column": -0.16, "rows": 0.33 }
  "which asks for": {
    "a column": -0.04, "a figure": -1.06, "rows": 0.18 }
  "which gives": {
    "a figure": -1.74, "a number or a date": -1.29, "named rows": 0.03, "numbered rows": -0.07 }
  "who gives": {
    "a figure": -1.38, "named rows": 1.18, "numbered rows": -0.04 }
  "whole name": {
    "a column": 0.49, "a column, and the word for a name": -0.25, "a full name": -0.78, "a key": 0.11,
    "a key, as an id": -0.91, "a label named like its table": 0.10, "a label, as a name": -0.79, "a reference": -0.94,
    "a role": 0.60, "a stored count of a table": 0.22, "a table": 0.14, "a table named after two others": -0.90,
    "one of several dates": -1.99, "the date": -1.00, "what a column refers to": -0.42, "what a header has in brackets": -0.79 }
  "without a value": {
    "a skipped word": 0.15, "a verb": -0.27, "an article": -0.35, "nothing": 0.48,
    "or with zero": 0.09 }
  "without rows": {
    "a skipped word": -0.48, "a verb": 0.16, "an article": -0.15, "another preposition": 0.35,
    "at all": 1.00, "for": 0.32, "have": 1.14, "in": 0.20,
    "nothing": -1.20, "of": -0.12, "of a kind": -0.59, "with": 0.28 }
  "words guessed or skipped": {
    "more": 2.60, "none": 0.26, "one": 0.55, "two": 1.13 }
