# What each feature adds to a reading's score. `quern fit` writes this file.
version: 1
fitted_on:
  - "Spider 1.0, training set (Yu et al., 2018, Yale LILY lab; CC BY-SA 4.0)"
  - "Quern's own questions and suites, model-labelled"
weights:
  "a count gives": {
    "one row": 0.77, "only nulls or zeros": -1.24 }
  "a figure gives": {
    "a few rows": -0.04, "one row": 1.58, "only nulls or zeros": -1.24 }
  "a figure is followed by": {
    "a condition in place of a like one": -0.47, "a condition in place of the last": -0.32, "a further condition": 0.31, "a further group": 1.24,
    "a further value, in other linked rows": -0.38, "a ranking": -0.55, "another aggregate": 0.57, "another bound": 0.10,
    "another condition on its column": 0.28, "another figure": -0.77, "another limit": 0.04, "more columns": -0.94,
    "the rows behind a figure": -0.68, "the same figure of something else": -0.08, "the values behind a count": 0.36, "without repeats": 0.04 }
  "a level is taken as": {
    "a sum": -0.97, "an average": -1.37, "one row's, of rows": 0.48 }
  "a low count": {
    "leaves out those with none": -0.38, "takes in those with none": -1.07 }
  "a plural gives": {
    "a few rows": 1.50, "many rows": 0.83, "no row": -1.65, "one row": 1.46,
    "one value throughout": -0.78, "only nulls or zeros": -0.47 }
  "a plural word for a count": {
    "after a name": -0.39, "before of": -0.54, "elsewhere": -0.75 }
  "a quantity alone": {
    "is added up": -0.55, "is added up, though its rows are named": -0.83 }
  "a request for a top one gives": {
    "a column": -0.41, "a figure": 0.30, "a number or a date": -0.51, "named rows": -1.49,
    "numbered rows": -0.30 }
  "a singular gives": {
    "a few rows": 0.48, "no row": -1.78, "one row": 1.06, "one value throughout": 0.47,
    "only nulls or zeros": -0.35 }
  "a stored count gives": {
    "a few rows": 0.41, "many rows": -1.24, "one row": 0.61, "one value throughout": 1.12,
    "only nulls or zeros": -0.03 }
  "a table's name as": {
    "a column": 0.27, "a reference": -0.16 }
  "a top few gives": {
    "a few rows": 0.96, "many rows": -0.57, "one value throughout": -0.50 }
  "a top few over many rows as": {
    "a sum": 1.61, "an average": -0.26, "one row's, of a value": -0.44, "one row's, of rows": -0.67 }
  "a top one gives": {
    "a few rows": 1.05, "many rows": -1.89, "one value throughout": -0.45, "only nulls or zeros": -0.05 }
  "a value for its rows": {
    "in the plural": -0.07, "in the singular": 0.07 }
  "a word for a count": {
    "after a name": -0.60, "before of": 0.53, "elsewhere": -0.41 }
  "absence": {
    "for a value": 0.45, "of its own kind of row": -0.76 }
  "adjective": {
    "of a column that it measures": -0.09, "of any date": 0.05 }
  "after a preposition": {
    "a condition in place of a like one": -0.11, "a first condition": 0.42, "a further condition": 0.45, "an order": -0.04,
    "another bound": 0.05, "another group": 0.27, "follows up": 0.94, "more columns": 0.80,
    "other columns": -0.76, "starts afresh": -0.82, "the rows behind a figure": -0.17, "the same figure of something else": -0.12 }
  "after a pronoun": {
    "a bound on the figure": 0.38, "a condition in place of a like one": -0.04, "a condition on those that were ranked": -0.10, "a figure for each of them": -0.39,
    "a figure of the rows": 0.57, "a first condition": -0.32, "a further condition": -0.18, "a further group": -0.06,
    "an order": 0.17, "another aggregate": 0.54, "another figure": 0.50, "another limit": 0.06,
    "follows up": 0.61, "more columns": -1.49, "other columns": -0.08, "other rows": -0.38,
    "starts afresh": -0.17, "the ranked figure alone": 0.20, "the ranked figure too": -0.23, "the rows behind a figure": 0.51,
    "the same figure of something else": -0.34, "the same ranking of other rows": -0.18, "the same ranking of something else": -0.14, "the values behind a count": 0.90 }
  "after a question word": {
    "a bound on the figure": 0.18, "a condition in place of a like one": -0.60, "a condition in place of the last": -0.26, "a count of the values": 0.44,
    "a figure for each of them": -0.29, "a figure of the rows": 0.68, "a first condition": -0.22, "a further condition": -1.09,
    "a further group": 0.66, "a ranking": 0.74, "a ranking by the figure": 0.70, "another aggregate": -0.60,
    "another figure": -1.64, "another group, by its name alone": 0.46, "follows up": 0.96, "more columns": -0.43,
    "other columns": 0.26, "other rows": 0.68, "starts afresh": 1.41, "the rows behind a figure": -0.17,
    "the same figure of something else": 0.07, "the same ranking of something else": 0.12, "without repeats": 0.16 }
  "after a skipped word, asks for": {
    "a column": -0.96, "a figure": 0.33, "rows": -0.59 }
  "after a word or two": {
    "a figure of the rows": -0.04, "a first condition": 0.17, "a further condition": -0.06, "a further group": 0.14,
    "a ranking": -0.06, "an order": 0.15, "another condition on its column": 0.11, "follows up": 0.91,
    "starts afresh": -0.61, "the rows behind a figure": -0.22, "the same figure of something else": 0.72 }
  "after also": {
    "a further condition": 0.11, "a further value, in other linked rows": 0.12, "a ranking": -0.11, "another aggregate": -0.18,
    "another condition on its column": -0.10, "follows up": 1.15, "more columns": 1.59, "other columns": -0.26,
    "starts afresh": -0.48 }
  "after and their": {
    "a figure of the rows": -0.09, "another figure": 0.20, "follows up": 0.29, "more columns": -0.50,
    "other columns": 0.68 }
  "after each of them": {
    "a count of the values": -0.07, "a figure for each of them": 0.10, "a figure of the rows": -0.15, "a first condition": -0.19,
    "a further condition": -0.14, "a further group": -0.25, "a ranking": -0.41, "follows up": -0.58,
    "more columns": 0.57, "other columns": -0.04, "other rows": -0.16, "starts afresh": -0.19 }
  "after no opener": {
    "a condition in place of a like one": -0.07, "a condition in place of the last": -0.17, "a condition on those that were ranked": -0.27, "a figure for each of them": -0.07,
    "a figure of the rows": -1.08, "a first condition": -0.17, "a further condition": 0.31, "a further group": -0.23,
    "a ranking by the figure": -0.15, "an order": -0.53, "another aggregate": 0.21, "another condition on its column": 0.50,
    "another figure": 0.25, "follows up": -0.20, "more columns": -0.53, "other columns": 0.70,
    "starts afresh": -0.04, "the ranked figure alone": -0.11, "the ranked figure too": -0.08, "the rows behind a figure": -0.03,
    "the same figure of something else": -0.04 }
  "after only": {
    "a condition in place of a like one": -0.23, "a condition in place of the last": -0.35, "a first condition": 0.89, "a further condition": 1.58,
    "a ranking by the figure": 0.08, "another group, by its name alone": -0.33, "follows up": 1.30, "more columns": 0.15,
    "other columns": -0.37, "other rows": -0.21, "starts afresh": -1.01, "the same figure of something else": -0.51 }
  "after what about": {
    "a condition in place of a like one": -0.10, "a condition in place of the last": -0.05, "a further condition": -0.42, "a further group": -0.48,
    "a further value, in other linked rows": -0.68, "a ranking": -0.05, "a ranking by the figure": -0.18, "an order": -0.07,
    "another aggregate": 1.16, "another bound": 0.29, "another condition on its column": 0.66, "another figure": 0.34,
    "another group": 0.50, "another group, by its name alone": -0.73, "columns in place of a figure": -0.52, "follows up": -0.45,
    "more columns": -0.97, "other columns": 0.15, "other rows": 0.98, "starts afresh": -2.22,
    "the rows behind a figure": -0.57, "the same figure of something else": 0.11, "the same measure, ranked anew": 0.69, "the same ranking of other rows": -0.03,
    "the values behind a count": -0.55 }
  "after what about those": {
    "a figure of the rows": 0.06, "a further group": -0.07, "another figure": 0.31, "another group": 0.08,
    "follows up": 0.36, "more columns": -0.59, "other columns": 0.58, "other rows": -0.05 }
  "aggregate": {
    "a comma": -0.35, "a skipped word": 0.75, "a verb": 0.25, "an article": -0.06,
    "be": -0.79, "for": -0.08, "have": 0.13, "nothing": -0.09,
    "of": -0.48 }
  "aggregate after": {
    "a comma": 0.14, "a possessive": -0.04, "a verb": -0.33, "an article": -0.17,
    "be": 0.11, "have": 0.05, "in": 0.24, "nothing": 0.45,
    "of": -0.34, "that": -0.35, "with": -0.16 }
  "aggregate after a condition": {
    "nothing": 0.07 }
  "aggregate of": {
    "average in place of a sum": 0.29, "average of rows": -0.96, "extreme": 0.24, "extreme of a date or key": -0.69,
    "figure": -0.82, "quantity": 1.35, "several": 0.39, "total of a figure": 0.20,
    "total of rows": -1.71 }
  "aggregate of a condition": {
    "nothing": 0.14, "of": 0.07 }
  "all but those": {
    "nothing": 0.15 }
  "amount": {
    "an article": -0.11, "nothing": 0.91 }
  "an amount is taken as": {
    "a sum": 0.30, "an average": -1.37, "one row's, of a value": -0.30, "one row's, of rows": -0.99 }
  "an average count": {
    "leaves out those with none": -0.41, "takes in those with none": -0.41 }
  "and another bound": {
    "a skipped word": 0.18, "in": -0.31, "nothing": -0.52 }
  "and that figure": {
    "a comma": 0.07, "a new request": 0.33, "and": 1.01, "of": -0.31 }
  "another quantity is taken as": {
    "a sum": -1.12, "an average": -1.24, "one row's, of rows": 0.10 }
  "asks for": {
    "a column": 0.54, "a figure": 0.03, "rows": 0.87 }
  "bare value in": {
    "ancestor": -0.16, "bridged": 0.27, "child": 0.13, "descendant": -0.08,
    "parent": 0.29, "sideways": -0.11 }
  "between": {
    "and": 0.74, "another preposition": 0.04 }
  "both of two values": {
    "each, in linked rows": 2.23, "each, in rows that share a value": 2.26, "either": -0.83, "either, of many rows": -1.34 }
  "bound": {
    "an article": -0.03, "another preposition": -0.44, "nothing": -0.23, "of": 0.28 }
  "bound alone": {
    "by its unit": -0.29, "on the column that it names": 0.72 }
  "bound and noun": {
    "a skipped word": 0.24, "an article": 0.41, "another preposition": -0.07, "in": 0.55,
    "nothing": 0.07, "of": -0.62 }
  "bound by a name": {
    "an article": 0.10, "another preposition": -0.12, "nothing": -0.74, "that": 0.25 }
  "bound by a noun": {
    "a skipped word": 0.13, "an article": -0.68, "another preposition": -0.20, "nothing": -0.10,
    "of": 0.71, "that": -0.11 }
  "bound by an aggregate": {
    "a skipped word": 0.28, "an article": -0.60, "nothing": 0.52 }
  "by": {
    "a category": 1.02, "a date": -0.34, "a name or key": -0.07, "a quantity": -0.58,
    "rows": 0.61 }
  "by a date": {
    "nothing": -0.15 }
  "by alone": {
    "a skipped word": -0.17, "an article": -0.20, "nothing": 0.04 }
  "calibration": {
    "sharpness": 0.10, "shift": 1.00, "slope": -0.50 }
  "column listed with rows in": {
    "bridged": -0.69, "child": -0.32, "parent": 0.11, "same": -1.20 }
  "column ranked in": {
    "bridged": -0.32, "child": 0.13, "descendant": -0.14, "parent": -0.54,
    "same": -0.10 }
  "columns in a later sentence": {
    "a full stop": 0.10, "a new request": -0.59, "with their": -0.10 }
  "comparative of a noun": {
    "a skipped word": -0.14, "an article": 0.39, "nothing": 0.18 }
  "compared": {
    "a date": 0.68, "a number in a text": 0.37, "a quantity with what may be a year": 0.52 }
  "compared with": {
    "a column": -0.43, "a figure": 0.92, "a literal": -0.08, "a row's name": 0.04,
    "a term of its row": -0.56, "a value": -0.87, "all of them": -0.03, "an aggregate": -0.52,
    "any of them": -0.08, "rows": -0.22, "the same column": -0.48 }
  "compared with rows in": {
    "bridged": 0.60, "child": -0.32, "parent": -0.46, "same": 0.06 }
  "condition after": {
    "a comma": -0.67, "a new request": 0.29, "a possessive": 0.36, "a skipped word": -0.40,
    "a verb": 0.39, "an article": -1.17, "and": -0.62, "another preposition": -0.28,
    "be": -0.04, "by": 0.53, "for": 0.70, "have": 0.16,
    "in": -0.69, "nothing": 0.06, "of": -0.15, "that": 0.80,
    "with": 0.71, "with their": -0.14 }
  "condition before": {
    "a comma": -0.31, "a full stop": -0.23, "a new request": 0.52, "a possessive": 0.06,
    "a skipped word": -0.13, "a verb": -0.21, "an article": -0.33, "and": 1.07,
    "another preposition": -0.46, "be": -0.08, "by": -0.26, "for": -0.07,
    "have": -0.42, "in": -0.45, "nothing": 0.73, "of": -0.49,
    "that": -0.04, "with": -0.46, "with their": -0.36 }
  "condition from": {
    "a date": -1.37, "a flag": 0.43 }
  "condition in": {
    "ancestor": 0.23, "bridged": -0.40, "child": -0.83, "descendant": -0.60,
    "parent": -0.99, "same": 0.08 }
  "conditions on one row": {
    "a full name": 0.51, "and": -0.05, "nothing": 0.66, "with": 0.12 }
  "count": {
    "a skipped word": -0.10, "a verb": -0.31, "an article": 0.33, "be": -0.85,
    "nothing": -0.06, "of": 0.19 }
  "count after": {
    "a comma": 0.16, "a full stop": 0.06, "a skipped word": -0.45, "nothing": -0.05 }
  "count of": {
    "a column's rows": -1.76, "a column's values": -0.71, "a metric": -0.04, "a name's rows": 0.43,
    "a name's values": -0.29, "a namesake's values": 0.31, "a quantity's rows": -1.20, "a quantity's values": -0.38,
    "a quantity, added": -0.59, "a quantity, as stored": 0.55, "a tally, added": 0.13, "a tally, as stored": -0.28,
    "distinct values": 1.01, "periods": -0.18, "rows": 1.15, "several": -0.52 }
  "counted in a condition": {
    "a column's rows": -0.28, "a column's values": -0.30, "a name's values": -0.12, "a namesake's values": 0.17,
    "a quantity's rows": -0.81, "a quantity's values": -0.12, "rows": 0.52 }
  "counts named rows in": {
    "bridged": -0.13, "child": -0.24, "parent": -0.34, "same": 0.15 }
  "counts unnamed rows in": {
    "child": -0.88, "descendant": -0.04, "parent": -0.04, "same": 0.05 }
  "denied in": {
    "bridged": -0.46, "child": -0.07, "parent": 0.11, "same": 0.45 }
  "direction after": {
    "in": -0.96, "nothing": -0.49 }
  "distance": {
    "a capitalised word as a text": -1.09, "a contracted name": -0.05, "a count of the rows before": -0.05, "a count without the word for it": -0.86,
    "a date without the word for it": -0.31, "a derived word": -0.90, "a far column is shown, and not the owner's like one": -0.88, "a field without its parent": -0.46,
    "a function word as a name": -0.05, "a function word that also names something": -0.22, "a month of any year": -0.26, "a name inside a longer one": -0.45,
    "a name that is parted": -1.12, "a name that is turned round": -0.16, "a period of a date": -1.00, "a preposition or a verb inside a list": -1.13,
    "a pronoun for rows": -0.94, "a query inside": -0.20, "a related word": -1.36, "a value for its rows": -0.43,
    "a verb as a value": -0.05, "a word for any rows": -1.59, "a word for people": -0.80, "an owner that is named twice": -0.21,
    "only what is ranked by is shown": -1.27, "over one link": -1.28, "over several links": -1.19, "rows that must exist": -1.78,
    "several changes in one follow-up": -2.62, "through a table that is not named": -1.24, "to a table that is not named": -0.16, "to the first of several dates": -0.63,
    "two words, shortened and run together": -0.05 }
  "distinct": {
    "a skipped word": -0.37, "an article": -0.80, "nothing": 0.41, "of": -0.06 }
  "doubt": {
    "a column is compared with a near name": -2.34, "a column that the plan lacks": -1.99, "a date of many rows that are not named": -1.69, "a denied quantity": -2.53,
    "a denied verb, apart from what it is about": -2.74, "a far column, where the table has its own": -2.61, "a figure of rows that many others share": -2.63, "a number for a column that is not named": -2.56,
    "a number in a name is left out": -0.17, "a question of yes or no": -1.01, "a rank by no named measure": -2.93, "a skipped word may be a condition": -2.57,
    "a skipped word may change the name beside it": -0.93, "a table that the plan lacks": -2.26, "a value that no row has": -3.48, "a value that the plan lacks": -1.96,
    "a verb that links nothing": -1.53, "a word for another date than the plan's": -1.73, "a word for people, of other rows": -2.98, "a word that qualifies a noun is skipped": -1.48,
    "all may mean every one": -2.57, "an adjective that ranks, compares or groups is skipped": -1.81, "an item of a list is skipped": -3.85, "an operator that the plan lacks": -2.06,
    "an order by any of several": -1.92, "an unknown noun at either end": -1.09, "an unknown word for rows": -3.37, "an unknown word is what an operator is about": -1.37,
    "an unknown word may be a condition": -1.42, "another way between the plan's tables": -3.00, "both, as either": -2.90, "each, and nothing for each": -3.32,
    "every may mean all of them": -1.92, "half of a hyphenated word": -3.53, "how much, and no amount": -2.98, "it may follow a question that had no answer": -2.07,
    "no group is named": -3.51, "no measure is named": -3.95, "numbers, as one count": -3.40, "one row, in an order": -2.36,
    "part of a value, in a table that is not named": -2.72, "rows are guessed at, beside an unknown word": -0.06, "some rows, in no order": -2.97, "what is asked about is skipped": -1.82,
    "who, of a number or a date": -2.38, "who, of rows that have no name": -3.41 }
  "each": {
    "a category": 0.58, "a date": 0.13, "a name or key": -1.11, "a period": 1.40,
    "a quantity": -0.33, "a reference": -0.92, "a text that never repeats": -0.08, "adds its column to others": -2.51,
    "adds its rows to other columns": -1.91, "has a count unsaid": -0.29, "has its own ranking": -1.04, "is left unsaid": -1.92,
    "is ranked": 0.16, "rows": -0.32 }
  "each row, with its own columns": {
    "is not shown": -0.33, "is shown": -0.47 }
  "each, with a list": {
    "is not shown": -0.89, "is shown": -1.85 }
  "each, with no aggregate said": {
    "a sum": -0.18, "an average": -1.23 }
  "every row": {
    "a skipped word": -0.07, "nothing": 0.47, "of": -0.57 }
  "everything": {
    "a verb": -0.04, "an article": -0.20, "another preposition": 0.15, "by": -0.41,
    "for": 0.72, "in": 0.35, "of": -0.94 }
  "everything after": {
    "nothing": -0.57 }
  "extreme after": {
    "a skipped word": -0.06, "a verb": -0.08, "an article": 0.62, "be": -1.46,
    "nothing": 0.40, "that": -0.08 }
  "extreme beside a column": {
    "is a row": -1.30, "is for each group": -0.29 }
  "extreme first": {
    "a skipped word": 0.32, "nothing": 0.44 }
  "figure listed with": {
    "ancestor": -0.06, "beside": -0.42, "bridged": -0.23, "child": 0.66,
    "descendant": 0.63, "parent": -0.32, "same": 0.14, "sideways": -0.32 }
  "figure ranked in": {
    "beside": 0.17, "bridged": -0.46, "child": 0.66, "descendant": 1.17,
    "parent": -0.92, "same": 0.25, "sideways": -0.12 }
  "figure tested in": {
    "beside": -0.09, "bridged": -0.48, "child": 0.36, "descendant": 0.38,
    "parent": -0.97, "same": -0.57, "sideways": -0.04 }
  "figures": {
    "of several tables": -0.64 }
  "follow-up": {
    "a bound on the figure": 0.56, "a condition in place of a like one": -1.15, "a condition in place of the last": -0.89, "a condition on those that were ranked": -0.39,
    "a count of the values": 0.37, "a figure for each of them": -0.67, "a figure of the rows": -0.05, "a first condition": 0.58,
    "a further condition": 0.49, "a further group": -0.28, "a further value, in other linked rows": -0.56, "a ranking": 0.16,
    "a ranking by the figure": 0.46, "an order": -0.33, "another aggregate": 1.13, "another bound": 0.34,
    "another condition on its column": 1.16, "another figure": -0.06, "another group": 0.82, "another group, by its name alone": -0.62,
    "another limit": 0.06, "columns in place of a figure": -0.54, "more columns": -1.41, "names its subject again": 1.66,
    "other columns": 0.84, "other rows": 0.83, "the ranked figure alone": 0.09, "the ranked figure too": -0.31,
    "the rows behind a figure": -0.68, "the same figure of something else": -0.09, "the same measure, ranked anew": 0.70, "the same ranking of other rows": -0.25,
    "the same ranking of something else": -0.03, "the values behind a count": 0.36, "without repeats": 0.16 }
  "follow-up shows": {
    "ancestor": -0.13, "bridged": 0.26, "child": -0.52, "descendant": -0.08,
    "parent": -0.04, "same": 0.25, "sideways": -0.04 }
  "follow-up tests": {
    "ancestor": 0.53, "bridged": -0.18, "child": -0.44, "descendant": -0.07,
    "parent": 0.08, "same": -0.35 }
  "from one extreme": {
    "an article": 0.04, "nothing": -0.32 }
  "function word": {
    "is also a name": -0.32 }
  "group": {
    "a skipped word": 0.24, "an article": -0.33, "nothing": 0.39, "of": -0.62,
    "of several": 0.19 }
  "group after": {
    "a comma": -0.17, "a full stop": -0.05, "a skipped word": -0.74, "a verb": 0.07,
    "an article": 0.27, "and": -0.10, "be": 1.12, "by": -0.03,
    "for": -0.26, "have": -1.08, "in": -0.77, "nothing": 0.68,
    "of": 0.14, "that": 0.15 }
  "group before": {
    "a comma": 0.55, "a full stop": -0.09, "a new request": 0.83, "a skipped word": -0.19,
    "a verb": -0.09, "an article": -1.13, "and": 1.01, "another preposition": -0.13,
    "by": -0.17, "have": -0.40, "in": -0.21, "nothing": 0.36,
    "that": -0.12 }
  "group in": {
    "ancestor": 0.48, "bridged": -0.44, "child": 0.13, "descendant": -0.74,
    "parent": 0.34, "same": -0.72, "sideways": -0.05 }
  "groups": {
    "with no word for them": -1.18 }
  "groups are followed by": {
    "a bound on the figure": 0.56, "a condition in place of a like one": -0.09, "a first condition": 0.82, "a further condition": 0.30,
    "a further group": -0.56, "a ranking": -0.24, "a ranking by the figure": 0.81, "an order": -0.09,
    "another aggregate": -0.04, "another bound": 0.12, "another condition on its column": 0.35, "another figure": 0.71,
    "another group": 0.84, "another group, by its name alone": -0.62, "columns in place of a figure": -0.54, "more columns": -0.39 }
  "groups give": {
    "a few rows": 1.07, "many rows": 1.22, "no row": -0.06, "one row": -0.60,
    "one value throughout": -0.87 }
  "guessed": {
    "a count of unnamed rows": -1.87, "a denied word for a missing value": -1.53, "a derived noun for a table": -1.94, "a misspelt name": -0.44,
    "a misspelt value": -1.54, "a name of two letters": -1.97, "a name that is cut short": -0.49, "a number for an age": -1.25,
    "a search in a label": -1.73, "a search in any text": -1.97, "a sum with no word for it": -2.88, "a table's main quantity": -0.05,
    "a text as part of a value": -1.43, "a unit for its column": -1.34, "a unit that the column does not state": -1.33, "a value that only a like column has": -2.08,
    "a verb for rows that are absent": -1.37, "an ordinal as a number": -1.20, "another name for a value": -0.77, "first, by a date": -1.45,
    "part of a value": -0.05, "part of a value, in lower case": -1.01, "the rows of a condition": -1.73, "the rows of a ranking": -1.44 }
  "has a value": {
    "a verb": -0.67, "above zero": 0.08, "have": 0.37, "known": -1.20,
    "that": -0.15, "with": -0.66 }
  "has a value of": {
    "a category": 0.21, "a date": -0.12, "a name or key": -0.23, "a period": -0.13,
    "a quantity": -0.47, "a reference": -0.37 }
  "highest of": {
    "a date or key": -0.87, "a figure": -0.31, "a quantity": -0.32 }
  "implausible": {
    "a change that its opener belies": -4.46, "a value, beside the name of another that holds it": -3.83, "an event is shown as its date": -3.85, "one table's name for another": -4.22,
    "part of an idiom": -4.05, "the number of rows as their identifier": -4.10 }
  "in a unit": {
    "a skipped word": 0.51, "in": 0.10 }
  "instead of": {
    "nothing": 0.03 }
  "its table": {
    "is named": -0.21, "is not named, nor any": -0.15, "is the only one": 0.24, "was in the question before": 0.70 }
  "joins": {
    "ancestor": 0.05, "beside": -0.28, "bridged": 0.36, "child": 0.13,
    "descendant": -0.50, "parent": 0.70, "sideways": 0.47 }
  "labelled groups shown by": {
    "their label": 0.38 }
  "labelled rows shown by": {
    "their label": 0.81 }
  "left out": {
    "a unit": -0.44, "a word for a name": -1.01, "an idle word": -0.23 }
  "linked after": {
    "a comma": -1.21, "a full stop": -0.64, "a new request": 0.26, "a possessive": -0.33,
    "a skipped word": -0.48, "a verb": 0.38, "an article": 0.08, "and": 0.47,
    "another preposition": -0.11, "be": 0.55, "for": -0.40, "have": 0.73,
    "in": 0.49, "nothing": -0.57, "of": 0.05, "that": 0.41,
    "with": 0.38, "with their": 0.05 }
  "linked before": {
    "a comma": -0.10, "a full stop": 0.05, "a new request": 1.04, "a possessive": 1.41,
    "a skipped word": -0.12, "a verb": -0.37, "an article": -0.21, "and": -0.07,
    "another preposition": -0.18, "be": -0.53, "by": -0.13, "for": -0.23,
    "have": -0.33, "nothing": -0.92, "that": -0.20, "with": -0.61 }
  "linked by and": {
    "after a like link": 1.31, "after no like link": -1.85 }
  "list": {
    "a comma": -0.28, "a full stop": -1.14, "a later item's condition": -1.13, "a new request": -0.73,
    "a verb": -0.14, "and": 0.90, "be": -0.35, "by": -0.11,
    "ends with an order that has no key": -0.80, "goes on after a clause": -1.39, "have": -0.08, "of": -0.38,
    "repeats": -1.58, "that": -0.04, "with": -2.63, "with their": 1.81 }
  "listed with": {
    "ancestor": 0.29, "beside": -0.14, "bridged": 0.66, "child": -0.45,
    "descendant": -0.49, "parent": 0.79, "same": 0.48, "sideways": -0.04 }
  "literal and noun": {
    "another preposition": 0.12, "nothing": -0.37, "of": -0.08 }
  "most of": {
    "a figure": -0.46, "a quantity": 1.21 }
  "name": {
    "a total, added up": 0.72, "is denied by a prefix": 0.31, "with of": 0.35 }
  "named again": {
    "a skipped word": -0.88, "an article": 0.30, "be": 0.32, "by": -0.12,
    "in": -0.11, "nothing": 1.73, "of": 0.09, "that": -0.79 }
  "named by": {
    "a label": 0.55, "no label": 0.06 }
  "named rows ignored in": {
    "ancestor": 0.41, "beside": -0.07, "bridged": -0.97, "child": -0.74,
    "descendant": 0.66, "parent": -0.17, "sideways": 0.15, "unlinked": -0.09 }
  "named rows must exist in": {
    "a role": -0.23, "ancestor": -0.54, "beside": -0.18, "bridged": 0.78,
    "child": -0.40, "descendant": -0.15, "parent": -1.22, "sideways": 0.63 }
  "near name": {
    "a column": 0.48, "a key": 0.28, "a label named like its table": 0.04, "a reference": -0.95,
    "a role": -0.08, "a stored count of a table": -1.01, "a table": 0.40, "a table named after two others": -0.23,
    "what a column refers to": 0.73 }
  "never done": {
    "a skipped word": -0.39, "an article": 0.36, "be": 0.28, "have": 0.09,
    "nothing": -0.22 }
  "no noun is asked for after": {
    "a request": -0.40, "another word": -0.12, "which or who": -0.65 }
  "none of these": {
    "at all": -0.58, "for each unknown word": -0.86, "for every three words": 0.09, "in a conversation": -0.76,
    "where a likelier plan lacks a link": 1.77, "where a likelier plan loses a word": 0.70 }
  "not": {
    "a skipped word": -0.14, "a verb": -0.08, "an article": 0.29, "another preposition": 0.48,
    "have": -0.21, "in": 0.20, "nothing": -0.56, "of several conditions": -0.56,
    "that": 0.16, "with": -0.03 }
  "not a value": {
    "a skipped word": 0.12, "an article": 0.41, "have": -0.11, "nothing": -0.28 }
  "not of any row, by": {
    "a verb": 0.91, "except": -0.42, "not": 0.37, "without": -0.11 }
  "not of one row, by": {
    "a verb": -0.80, "except": 0.52, "non": 0.13, "not": -0.61,
    "without": 0.12 }
  "number after rank": {
    "nothing": 0.16 }
  "number before noun": {
    "a verb": -0.03, "nothing": -0.37, "ranked": -0.09, "unranked": -0.32 }
  "number before rank": {
    "a possessive": -0.04, "nothing": -0.80 }
  "number bounds": {
    "outside the range": -1.17, "within the range": 0.96 }
  "number equals": {
    "outside the range": -0.48, "within the range": 0.58 }
  "omitted": {
    "a word for a key": -0.17, "a word that is said elsewhere": -0.45, "an earlier word": -0.09, "the last word": -1.37 }
  "one of several routes": {
    "the shortest": -1.22 }
  "or": {
    "a new request": 0.22, "a verb": 1.39, "another preposition": 0.08, "be": -0.61,
    "have": 0.93, "in": 0.22, "nothing": -0.73, "of one column": -0.71,
    "of several conditions": -0.15, "that": -1.25, "with": 0.06 }
  "or beyond": {
    "nothing": 0.41 }
  "or with": {
    "bridged": 0.37, "child": 0.34, "parent": -0.24, "same": 0.05,
    "sideways": 0.43 }
  "order": {
    "by a column of many rows": -1.35, "by a later column": -1.34, "by a name": -1.04, "by the figure": 1.33,
    "by the first column": -1.42, "takes only an adjective's direction": -0.80 }
  "order after": {
    "a comma": 0.56, "a full stop": 0.28, "a new request": -0.30, "a skipped word": 0.13,
    "a verb": -0.68, "an article": -1.01, "and": -0.26, "another preposition": 0.10,
    "be": 0.70, "by": -0.06, "have": 0.27, "in": 0.12,
    "nothing": 0.36, "of": -0.15, "that": -0.24, "with their": -0.04 }
  "order before": {
    "a comma": -0.15, "a full stop": 0.07, "a new request": -0.03, "a skipped word": -0.05,
    "an article": 0.88, "and": -0.08, "another preposition": -0.13, "by": -0.25,
    "for": -0.10, "in": -0.11, "nothing": -0.56, "of": -0.49,
    "with": -0.16, "with their": -0.05 }
  "order by": {
    "a comma": -0.16, "a skipped word": 0.32, "a verb": 0.28, "an article": -0.36,
    "by": 0.37, "nothing": -0.26, "with": -0.08, "with their": -0.23 }
  "order by an extreme": {
    "a skipped word": 0.19, "an article": -0.14, "nothing": -0.86 }
  "order completed": {
    "a comma": 0.49, "an article": 0.21, "and": 0.04, "another preposition": 0.06,
    "by": 0.27, "in": 0.72, "nothing": -1.07 }
  "ordered by": {
    "a category": -0.95, "a count of rows": -0.80, "a date": 0.25, "a figure": 0.14,
    "a name or key": 0.40, "a noun with a condition": 0.39, "a quantity": 0.70, "a reference": -0.36,
    "a text that never repeats": -0.81, "rows": -0.44 }
  "ordered in": {
    "ancestor": -0.09, "bridged": -0.62, "descendant": 0.33, "parent": -0.73,
    "same": -0.42 }
  "owned by a value": {
    "a verb": -0.12, "be": -0.11, "for": -0.08, "in": -1.00,
    "of": -0.16 }
  "owner after": {
    "a comma": -0.39, "a full stop": -0.07, "a new request": 0.87, "a possessive": -0.08,
    "a skipped word": 0.38, "a verb": -0.15, "an article": -0.22, "and": -0.43,
    "another preposition": 0.09, "be": 0.31, "by": -0.48, "for": 0.70,
    "in": -0.72, "nothing": -1.12, "of": 0.37, "that": 1.27,
    "with": 0.05 }
  "owner before": {
    "a comma": -0.04, "a full stop": 1.54, "a new request": -0.14, "a skipped word": -0.25,
    "an article": 0.17, "and": -0.31, "another preposition": -0.91, "be": -0.18,
    "by": -0.55, "have": -0.13, "in": -0.91, "nothing": 0.71,
    "of": 0.32, "that": -0.68, "with": -0.31 }
  "owns a column in": {
    "ancestor": -0.22, "beside": -0.36, "bridged": -1.27, "child": -1.06,
    "descendant": -0.23, "parent": -0.06, "same": 0.46, "sideways": -0.10 }
  "owns a figure in": {
    "ancestor": -0.06, "beside": -0.07, "bridged": -0.48, "child": 1.22,
    "descendant": 1.30, "parent": -0.73, "same": -0.58, "sideways": -0.04 }
  "passed over": {
    "a": 0.54, "again": -1.12, "all": 0.28, "also": -1.41,
    "and": -1.15, "as": -0.38, "ask": -0.36, "be": -0.43,
    "both": 0.46, "but": -0.12, "by": 0.04, "comma": 0.33,
    "currency": 0.37, "each, at the end": -1.32, "filler": 0.11, "for": -0.32,
    "from": 0.10, "have": -0.14, "in": 0.12, "named": 0.54,
    "only": 0.89, "relates": 0.06, "stop": 0.45, "than": 0.50,
    "that": -0.91, "their": -0.80, "they": 0.08, "those": -0.64,
    "to": -0.56, "which": -0.51, "with": -0.92, "word": 0.15 }
  "picks among": {
    "names, and not their owner": 0.51, "rows, before a figure": -1.62, "rows, before their linked rows": -0.56, "the groups": -0.93,
    "the owner": -0.86, "the owner, in a query of its own": -0.89, "values, and not their owner": -1.12, "what is shown": -0.13 }
  "quantity ordered over many rows as": {
    "a sum": 0.13, "an average": -0.14, "one row's, of a value": -0.21, "one row's, of rows": 0.14 }
  "quantity per quantity": {
    "a skipped word": -0.46, "nothing": 0.13 }
  "quantity ranked over many rows as": {
    "a sum": -0.75, "an average": -1.04, "one row's, of a value": -1.09, "one row's, of rows": -0.23 }
  "quantity tested over many rows as": {
    "a sum": -0.13, "an average": -0.12, "one row's, of a value": 0.03, "one row's, of rows": 0.65 }
  "quantity tested over named rows as": {
    "a sum": -1.09, "an average": -1.19, "one row's, of a value": 1.40, "one row's, of rows": -0.30 }
  "range": {
    "nothing": 0.64 }
  "rank": {
    "by its order": 0.57, "by the date that is shown": 0.98, "by the figure that is shown": -0.19 }
  "rank after": {
    "a comma": -0.06, "a new request": 0.07, "a possessive": 0.03, "a skipped word": 0.45,
    "a verb": -0.37, "an article": -0.63, "and": -0.61, "be": 1.03,
    "by": -0.08, "for": -0.15, "in": 0.04, "nothing": -0.06,
    "of": -0.61, "that": 0.80, "with": 0.15 }
  "rank before": {
    "a comma": -0.31, "a new request": 0.03, "a skipped word": 0.25, "a verb": 0.20,
    "an article": -0.19, "and": -0.90, "another preposition": -0.11, "by": -0.27,
    "for": -0.03, "in": -0.55, "nothing": 0.49, "of": -0.38,
    "that": -0.12, "with": -0.11, "with their": 0.48 }
  "ranked by": {
    "a skipped word": 0.11, "an article": 0.35, "by": -0.37, "in": -0.04,
    "nothing": -0.21, "of": 0.65 }
  "ranking by a column": {
    "of a number": 0.63, "of a plural": -0.53, "of a singular": 0.16 }
  "ranking by a figure": {
    "of a number": -0.42, "of a plural": -0.71, "of a singular": 0.20 }
  "row by its number": {
    "a skipped word": 0.71, "an article": -0.14, "another preposition": -0.27, "nothing": -0.30 }
  "rows absent in": {
    "ancestor": -0.17, "bridged": 0.93, "child": 1.16, "descendant": 0.48,
    "parent": -0.36, "same": 0.35 }
  "rows and bound": {
    "a verb": -0.05, "be": -0.30, "nothing": 0.03 }
  "rows are followed by": {
    "a condition in place of a like one": -0.59, "a condition in place of the last": -0.54, "a condition on those that were ranked": -0.38, "a figure for each of them": -1.12,
    "a figure of the rows": 0.30, "a first condition": -0.23, "a further condition": 0.11, "a further group": -0.82,
    "a further value, in other linked rows": -0.18, "a ranking": 0.95, "a ranking by the figure": -0.35, "an order": -0.23,
    "another aggregate": 0.59, "another bound": 0.12, "another condition on its column": 0.52, "more columns": 0.20,
    "other columns": 0.47, "other rows": 1.33, "the ranked figure alone": 0.09, "the ranked figure too": -0.31,
    "the same measure, ranked anew": 0.70, "the same ranking of other rows": -0.25, "without repeats": 0.12 }
  "rows linked to": {
    "a selection": -0.73, "a table named before": -1.31, "a top row": -0.46, "ancestor": -0.15,
    "bridged": 0.48, "child": 0.94, "descendant": 0.34, "parent": 0.54,
    "sideways": -0.14 }
  "rows listed with a column in": {
    "bridged": -0.16, "child": 1.08, "parent": -0.95, "same": -0.46 }
  "rows listed with rows in": {
    "beside": -0.19, "bridged": 0.42, "child": -0.17, "parent": -0.37,
    "same": -0.12 }
  "rule": {
    "aggregate": -0.20, "aggregate after": -0.42, "aggregate after a condition": 0.07, "aggregate of a condition": 0.23,
    "all but those": 0.15, "amount": 0.80, "and another bound": -0.65, "and that figure": 1.09,
    "between": 0.78, "bound": -0.18, "bound alone": -0.68, "bound and noun": 0.41,
    "bound by a name": -0.52, "bound by a noun": -0.29, "bound by an aggregate": 0.19, "by a date": -0.15,
    "by alone": -0.32, "columns in a later sentence": -0.59, "comparative of a noun": 0.44, "condition after": 0.16,
    "condition before": -1.11, "conditions on one row": 0.67, "count after": -0.19, "date alone": -0.23,
    "direction after": -1.44, "distinct": -0.40, "every row": -0.06, "everything": -0.36,
    "everything after": -0.57, "extreme after": -0.66, "extreme first": 0.76, "from one extreme": -0.27,
    "group after": -0.54, "group before": 0.15, "has a value": -1.12, "in a unit": 0.63,
    "instead of": 0.04, "linked after": 0.05, "linked before": -1.62, "list": -0.20,
    "literal and noun": -0.33, "named again": 0.54, "never done": 0.13, "not": 0.11,
    "not a value": 0.13, "number after rank": 0.14, "number before noun": -0.41, "number before rank": -0.84,
    "or": 0.12, "or beyond": 0.42, "order after": -0.22, "order before": -1.26,
    "order by": -0.12, "order by an extreme": -0.81, "order completed": 0.72, "owned by a value": -1.47,
    "owner after": 0.34, "owner before": -0.47, "quantity per quantity": -0.34, "range": 0.64,
    "rank after": -0.07, "rank before": -1.03, "ranked by": 0.20, "rows and bound": -0.32,
    "several aggregates": 1.30, "several numbers": -0.50, "several texts": 0.06, "share": -0.06,
    "share after": 0.11, "term and bound": 0.07, "term and its value": 0.56, "term and literal": -0.22,
    "value and its term": 0.31, "value is missing": 0.07, "value is not missing": -1.10, "values in a list": -0.32,
    "without a value": -0.07, "without rows": 0.42 }
  "search": {
    "found": 0.20, "not found": -0.09 }
  "several aggregates": {
    "a comma": 1.25, "and": 0.10 }
  "several numbers": {
    "nothing": -0.50 }
  "several texts": {
    "nothing": 0.06 }
  "share": {
    "of": -0.06, "of all": 0.36, "of some": -0.30, "whose every condition is the part": -0.70,
    "whose first condition is the part": -0.54, "whose last condition is the part": 0.68, "whose noun is the part": -0.70, "whose part comes after the noun": 1.29 }
  "share after": {
    "a new request": 0.38, "nothing": -0.27 }
  "shown": {
    "a flag": -1.44, "a reference": -0.67, "is also a condition": -1.51, "is also bounded": 0.59 }
  "shows columns of": {
    "ancestor": -0.89, "beside": -0.38, "bridged": -0.89, "child": -0.93,
    "descendant": -0.19, "parent": 0.23, "sideways": -0.25 }
  "skipped": {
    "a column that is named as an owner": -1.70, "a column that the plan lacks": -2.24, "a column's name": -2.15, "a general word for what is asked about": -2.32,
    "a near name that the plan lacks": -1.58, "a stored value": -2.39, "a table that is named": -3.80, "a table that the plan lacks": -2.67,
    "a table's name": -2.10, "a verb": -2.03, "a verb that may ask for an order": -2.91, "a word that a plain rival uses": -0.53,
    "after": -3.27, "alphabetical": -3.07, "an adjective": -2.31, "an aside": -1.86,
    "an unknown noun": -1.93, "an unknown participle": -2.39, "an unknown word": -2.51, "an unknown word in -s": -2.49,
    "an unknown word that qualifies a column": -3.63, "average": -3.46, "before": -3.76, "between": -2.88,
    "contains": -1.40, "count": -1.91, "descending": -3.86, "distinct": -3.19,
    "each": -2.23, "everything": -3.20, "first": -3.33, "highest": -3.40,
    "how": -2.28, "in_total": -2.80, "lowest": -2.57, "more": -3.06,
    "most": -3.17, "or": -3.13, "or_less": -3.18, "or_more": -3.29,
    "order": -3.64, "over": -3.40, "part of a comparison": -2.78, "part of a name": -1.84,
    "past": -2.35, "people": -2.30, "per": -2.43, "percentage": -2.81,
    "rows": -0.98, "same": -3.13, "since": -2.66, "sum": -2.69,
    "this": -3.54, "under": -3.32, "write": -2.82 }
  "skipped word": {
    "may be a verb": 0.16, "names what another word does": 0.62, "names what the plan has": 0.29, "says what the plan does": -0.12 }
  "starts afresh": {
    "with no rows named": -2.08, "with rows named": -2.03 }
  "tables read": {
    "more": 0.10, "one": 0.68, "three": 0.34, "two": 0.41 }
  "term and bound": {
    "a skipped word": -0.15, "a verb": -0.64, "an article": 0.35, "be": 0.67,
    "by": -0.07, "have": -0.46, "in": -0.09, "nothing": 0.09,
    "of": 0.72, "that": 0.16, "with": -0.25 }
  "term and its value": {
    "a skipped word": 0.76, "a verb": -0.25, "an article": -0.26, "another preposition": 1.18,
    "be": -0.52, "by": 0.32, "in": -0.33, "nothing": -0.33,
    "of": 0.54, "that": -0.42 }
  "term and literal": {
    "a skipped word": -0.30, "a verb": -0.11, "another preposition": -0.17, "be": 0.44,
    "by": 0.05, "for": 0.08, "in": 0.29, "nothing": 0.13,
    "of": -0.62, "that": -0.04 }
  "text": {
    "is quoted": -1.23 }
  "than": {
    "a column of other rows": -0.53, "a figure": 0.42, "a literal": -0.26, "a row's name": 0.08,
    "a value": 0.23, "an aggregate": 0.71, "rows": -0.38 }
  "the fewest": {
    "leaves out those with none": -0.87, "takes in those with none": -1.16 }
  "the first name": {
    "is a group": 0.45, "is not shown": -0.17, "is shown": 1.38, "is shown first": 0.73,
    "is skipped": 0.15, "is the owner": -0.35 }
  "the name after which or how many": {
    "is a group": -0.24, "is not shown": 0.53, "is shown": 0.11, "is shown first": 1.00,
    "is skipped": -0.06, "is the owner": -0.19 }
  "two values": {
    "a figure for each": -0.62, "each, in linked rows": 0.46, "each, in rows that share a value": -0.03, "either": -2.38,
    "either, of many rows": -1.51, "either, which is all that they can mean": -0.92 }
  "unknown word after": {
    "a": 1.37, "a column": 0.51, "a value": -0.41, "all": 0.31,
    "an operator": 0.56, "and": -0.20, "any": -0.13, "ask": 0.44,
    "be": 0.96, "by": -0.82, "comma": -0.67, "filler": 0.68,
    "for": -0.15, "have": 0.82, "in": -0.54, "of": 0.52,
    "relates": -0.21, "rows": -0.24, "that": -0.44, "the end": -0.31,
    "their": 0.36, "to": 0.04, "which": -0.68, "with": 0.03 }
  "unknown word before": {
    "a column": 0.91, "a value": -0.77, "also": 0.21, "an operator": -0.59,
    "and": 0.19, "another": -0.19, "any": -0.78, "as": 0.10,
    "ask": 0.09, "be": -0.30, "both": 0.30, "but": 0.07,
    "by": -0.99, "comma": 0.45, "filler": 0.46, "for": 0.51,
    "have": -0.04, "in": -0.92, "named": 0.11, "of": 0.86,
    "only": 0.15, "relates": 0.63, "rows": -0.15, "than": 0.09,
    "that": 0.98, "the end": -0.48, "they": 0.17, "to": 0.12,
    "which": -0.63, "with": 1.04 }
  "unlabelled groups shown by": {
    "their key": -0.39, "their parent's label": -0.16 }
  "unlabelled rows shown by": {
    "every column": -2.86, "their first unique text": 0.39, "their key": -0.37, "their parent's label": -0.26 }
  "unlikely": {
    "a bound on what is no quantity": -3.14, "a command as a name": -1.90, "a count of the row that is named": -2.17, "a date of birth or of bookkeeping": -1.93,
    "a far date, where the table has its own": -2.60, "a far name or key, where a named table has one": -1.90, "a figure of single rows": -3.27, "a follow-up leaves nothing": -1.65,
    "a join through a shared parent": -1.31, "a later of several dates": -2.94, "a name as a value": -2.09, "a near name beside a table's": -1.42,
    "a near name beside a whole one": -1.27, "a near value beside an exact sense": -1.53, "a quantity as a group": -2.40, "a rank with no direction": -1.75,
    "a role of a role": -2.08, "a role's value, apart from the role's name": -0.07, "a short word as a value": -1.32, "a stored name as a function word": -1.63,
    "a value and another test of its column": -1.36, "a value of the column that is asked for": -0.92, "a verb, and the first of several dates": -0.44, "a view": -0.63,
    "a whole question as a follow-up": -1.27, "a word of time, and no date": -1.75, "also, and nothing is kept": -1.98, "an exact count beside a ranking": -2.00,
    "an order with no key or direction": -0.78, "another name, where a named table has the very one": -0.29, "another name, where its table has the very one": -1.75, "by, before rows of which nothing is said": -1.66,
    "compared with another column": -1.01, "except, of one among many rows": -1.64, "highest of rows": -2.25, "no row comes out": -4.38,
    "not, of only the first side of or": -1.63, "or, of bare values in two columns": -0.55, "or, parting two values of a column": -1.71, "part of a date as a number": -1.60,
    "part of a longer phrase": -0.05, "part of a name as a function word": -1.43, "rows as one side of or": -1.57, "rows that only share a parent": -2.16,
    "shows only the values that it was given": -1.05, "shows only what it was told": -4.24, "tables with no link": -1.60, "unnamed rows are counted, beside a guess": -1.95,
    "what may be a year, as a row's number": -1.60, "what was asked first is not shown": -1.79 }
  "unnamed date": {
    "is named elsewhere": 0.40, "the only one": -0.66, "the plain one": 0.08 }
  "value": {
    "has several words": 0.04, "is a label": 0.13, "is a reference": -0.41, "is capitalised or quoted": 0.25,
    "is in lower case": 0.19, "is in lower case, as stored": 0.28, "is no label": 0.50, "is part of several": 1.66 }
  "value and its term": {
    "an article": -1.04, "another preposition": 0.49, "for": 0.15, "in": 0.71,
    "nothing": 0.54, "of": -0.51 }
  "value is missing": {
    "a verb": 0.07 }
  "value is not missing": {
    "nothing": -1.10 }
  "value named by": {
    "a reference to its table": -0.21 }
  "values absent in": {
    "ancestor": -0.10, "bridged": 0.54, "child": 0.26, "descendant": 0.14,
    "parent": -0.37, "same": 0.32 }
  "values are followed by": {
    "a count of the values": 0.37, "a figure for each of them": 0.45, "a figure of the rows": -0.34, "a further condition": -0.18,
    "a further group": -0.15, "more columns": -0.30, "other columns": 0.36, "other rows": -0.50 }
  "values in a list": {
    "a skipped word": -0.11, "and": -0.22 }
  "values linked to": {
    "a selection": -0.48, "a table named before": -0.07, "a top row": -0.21, "ancestor": -0.19,
    "beside": -0.23, "bridged": -0.65, "child": -1.31, "descendant": -0.27,
    "parent": -0.49, "sideways": -0.09, "unlinked": -0.06 }
  "verb as": {
    "a column": -0.12, "rows": -0.05 }
  "which asks for": {
    "a figure": -1.02, "rows": 0.17 }
  "which gives": {
    "a column": -0.05, "a figure": -1.77, "a number or a date": -1.31, "numbered rows": -0.06 }
  "who gives": {
    "a figure": -1.33, "named rows": 1.32, "numbered rows": -0.03 }
  "whole name": {
    "a column": 0.53, "a column, and the word for a name": -0.46, "a full name": -0.68, "a key": 0.16,
    "a key, as an id": -1.29, "a label named like its table": 0.31, "a label, as a name": -0.80, "a reference": -1.08,
    "a role": 0.59, "a stored count of a table": -0.56, "a table": 0.12, "a table named after two others": -1.38,
    "one of several dates": -1.92, "the date": -0.95, "what a column refers to": -0.20, "what a header has in brackets": -0.62 }
  "without a value": {
    "a skipped word": 0.17, "a verb": -0.26, "an article": -0.38, "have": 0.03,
    "nothing": 0.40, "or with zero": 0.14 }
  "without rows": {
    "a skipped word": -0.36, "a verb": 0.32, "another preposition": 0.22, "at all": 1.04,
    "for": 0.34, "have": 0.69, "in": 0.19, "nothing": -1.20,
    "of": -0.09, "of a kind": -0.72, "with": 0.32 }
  "words guessed or skipped": {
    "more": 2.58, "none": 0.25, "one": 0.54, "two": 1.09 }
