# What each feature adds to a reading's score. `quern fit` writes this file.
version: 1
fitted_on:
  - "Spider 1.0, training set (Yu et al., 2018, Yale LILY lab; CC BY-SA 4.0)"
  - "Quern's own questions and suites, model-labelled"
weights:
  "a count gives": {
    "a few rows": -0.04, "one row": 0.93, "one value throughout": -0.04, "only nulls or zeros": -1.00 }
  "a figure gives": {
    "a few rows": -0.03, "one row": 1.91, "only nulls or zeros": -1.34 }
  "a figure is followed by": {
    "a condition in place of a like one": -0.49, "a condition in place of the last": -0.38, "a further condition": 0.28, "a further group": 1.07,
    "a further value, in other linked rows": -0.34, "a ranking": -0.55, "another aggregate": 0.54, "another bound": 0.19,
    "another condition on its column": 0.29, "another figure": -0.81, "another limit": 0.03, "more columns": -0.95,
    "the rows behind a figure": -0.71, "the same figure of something else": -0.08, "the same ranking of something else": -0.06, "the values behind a count": 0.35 }
  "a level is taken as": {
    "a sum": -1.36, "an average": -1.19, "one row's, of a value": 0.51, "one row's, of rows": 0.24 }
  "a low count": {
    "leaves out those with none": -0.57, "takes in those with none": -1.24 }
  "a plural gives": {
    "a few rows": 1.77, "many rows": 1.06, "no row": -3.77, "one row": 1.85,
    "one value throughout": -0.77, "only nulls or zeros": -0.30 }
  "a plural word for a count": {
    "after a name": -0.40, "before of": -0.46, "elsewhere": -0.78 }
  "a quantity alone": {
    "is added up": -0.80, "is added up, though its rows are named": -0.51 }
  "a request for a top one gives": {
    "a column": -0.33, "a figure": 0.06, "a number or a date": -0.19, "named rows": -1.39,
    "numbered rows": -0.32 }
  "a singular gives": {
    "a few rows": 1.01, "many rows": 0.34, "no row": -3.86, "one row": 1.42,
    "one value throughout": 0.35, "only nulls or zeros": -0.29 }
  "a stored count gives": {
    "a few rows": 0.45, "many rows": -1.07, "no row": -0.09, "one row": 0.33,
    "one value throughout": 1.17, "only nulls or zeros": -0.03 }
  "a table's name as": {
    "a column": 0.33, "a reference": -0.16 }
  "a top few gives": {
    "a few rows": 1.20, "many rows": -0.56, "no row": -0.13, "one value throughout": -1.11 }
  "a top one gives": {
    "a few rows": 1.25, "many rows": -1.77, "no row": -0.63, "one value throughout": -0.64,
    "only nulls or zeros": -0.06 }
  "a value for its rows": {
    "in the singular": 0.12 }
  "a word for a count": {
    "after a name": -0.87, "before of": 0.62, "elsewhere": -0.67 }
  "absence": {
    "for a value": 0.44, "for a value of named rows": 0.26, "of its own kind of row": -1.42 }
  "adjective": {
    "of a column that it measures": -0.04, "of any date": 0.10 }
  "after a preposition": {
    "a condition in place of a like one": -0.11, "a first condition": 0.47, "a further condition": 0.44, "a further group": -0.40,
    "an order": -0.04, "another bound": 0.13, "another group": 0.21, "follows up": 0.45,
    "more columns": 0.79, "other columns": -0.74, "starts afresh": -1.08, "the rows behind a figure": -0.28,
    "the same figure of something else": -0.11 }
  "after a pronoun": {
    "a bound on the figure": 0.35, "a condition in place of a like one": -0.05, "a condition on those that were ranked": -0.13, "a figure for each of them": -0.49,
    "a figure of the rows": 0.84, "a first condition": -0.33, "a further condition": 0.05, "a further group": 0.13,
    "a ranking": 0.08, "a ranking by the figure": 0.14, "an order": 0.05, "another aggregate": 0.44,
    "another figure": 0.50, "another limit": 0.06, "follows up": 0.69, "more columns": -1.57,
    "other columns": -0.26, "other rows": -0.18, "starts afresh": -0.13, "the ranked figure alone": 0.21,
    "the ranked figure too": -0.20, "the rows behind a figure": 0.57, "the same figure of something else": -0.35, "the same ranking of other rows": -0.30,
    "the same ranking of something else": -0.27, "the values behind a count": 0.88 }
  "after a question word": {
    "a bound on the figure": 0.23, "a condition in place of a like one": -0.68, "a condition in place of the last": -0.22, "a count of the values": 0.43,
    "a figure for each of them": -0.31, "a figure of the rows": 0.67, "a first condition": -0.27, "a further condition": -1.08,
    "a further group": 0.77, "a ranking": 0.76, "a ranking by the figure": 0.67, "another aggregate": -0.62,
    "another bound": -0.08, "another condition on its column": -0.04, "another figure": -1.61, "another group, by its name alone": 0.40,
    "follows up": 1.10, "more columns": -0.41, "other columns": 0.26, "other rows": 0.58,
    "starts afresh": 1.59, "the rows behind a figure": -0.17, "the same figure of something else": 0.06, "the same ranking of other rows": -0.04,
    "the same ranking of something else": 0.27, "without repeats": 0.15 }
  "after a skipped word, asks for": {
    "a column": -1.03, "a figure": 0.40, "rows": -0.90 }
  "after a word or two": {
    "a figure of the rows": -0.04, "a first condition": 0.10, "a further condition": -0.10, "a further group": 0.16,
    "a ranking": -0.05, "an order": 0.13, "another condition on its column": 0.17, "follows up": 0.86,
    "starts afresh": -0.62, "the rows behind a figure": -0.21, "the same figure of something else": 0.72 }
  "after also": {
    "a further condition": 0.08, "a further value, in other linked rows": 0.12, "a ranking": -0.14, "another aggregate": -0.21,
    "another condition on its column": -0.10, "follows up": 1.01, "more columns": 1.60, "other columns": -0.25,
    "starts afresh": -0.55, "the same ranking of something else": -0.06 }
  "after and their": {
    "a figure of the rows": -0.09, "another figure": 0.19, "follows up": 0.24, "more columns": -0.54,
    "other columns": 0.68 }
  "after each of them": {
    "a count of the values": -0.04, "a figure for each of them": 0.47, "a figure of the rows": -0.39, "a further condition": -0.14,
    "a further group": -0.39, "a ranking": -0.46, "follows up": -0.19, "more columns": 0.58,
    "other columns": -0.04, "other rows": -0.13, "starts afresh": -0.20 }
  "after no opener": {
    "a condition in place of a like one": -0.08, "a condition in place of the last": -0.16, "a condition on those that were ranked": -0.25, "a figure for each of them": -0.11,
    "a figure of the rows": -1.10, "a first condition": -0.11, "a further condition": 0.29, "a further group": -0.16,
    "a ranking by the figure": -0.16, "an order": -0.47, "another aggregate": 0.23, "another condition on its column": 0.48,
    "another figure": 0.24, "follows up": -0.28, "more columns": -0.53, "other columns": 0.60,
    "starts afresh": -0.09, "the ranked figure alone": -0.13, "the ranked figure too": -0.10, "the rows behind a figure": -0.04,
    "the same figure of something else": -0.05 }
  "after only": {
    "a condition in place of a like one": -0.22, "a condition in place of the last": -0.37, "a first condition": 0.79, "a further condition": 1.57,
    "a ranking by the figure": 0.07, "another group, by its name alone": -0.38, "follows up": 1.21, "more columns": 0.15,
    "other columns": -0.39, "other rows": -0.19, "starts afresh": -0.93, "the same figure of something else": -0.47 }
  "after what about": {
    "a condition in place of the last": -0.11, "a further condition": -0.60, "a further group": -0.45, "a further value, in other linked rows": -0.62,
    "a ranking": -0.04, "a ranking by the figure": -0.17, "an order": -0.08, "another aggregate": 1.18,
    "another bound": 0.30, "another condition on its column": 0.68, "another figure": 0.31, "another group": 0.51,
    "another group, by its name alone": -0.68, "columns in place of a figure": -0.51, "follows up": -0.40, "more columns": -0.97,
    "other columns": 0.25, "other rows": 0.58, "starts afresh": -2.23, "the rows behind a figure": -0.56,
    "the same figure of something else": 0.10, "the same measure, ranked anew": 0.67, "the same ranking of other rows": -0.06, "the same ranking of something else": 0.52,
    "the values behind a count": -0.54 }
  "after what about those": {
    "a figure of the rows": 0.07, "a further group": -0.07, "another figure": 0.30, "another group": 0.08,
    "follows up": 0.38, "more columns": -0.58, "other columns": 0.60, "other rows": -0.05 }
  "aggregate": {
    "a comma": -0.41, "a skipped word": 0.33, "a verb": 0.41, "an article": -0.06,
    "be": -0.75, "for": -0.05, "have": 0.14, "nothing": -0.07,
    "of": -0.69 }
  "aggregate after": {
    "a comma": 0.47, "a skipped word": -0.03, "a verb": -0.36, "an article": -0.18,
    "be": 0.10, "in": 0.19, "nothing": 0.30, "of": -0.33,
    "that": -0.26, "with": -0.14 }
  "aggregate after a condition": {
    "nothing": 0.05 }
  "aggregate of": {
    "average in place of a sum": 0.32, "average of rows": -1.00, "extreme": 0.09, "extreme of a date or key": -0.66,
    "figure": -0.71, "quantity": 1.33, "several": 0.34, "total of a figure": 0.19,
    "total of rows": -1.65 }
  "aggregate of a condition": {
    "a skipped word": 0.04, "nothing": 0.16, "of": 0.03 }
  "all but those": {
    "nothing": 0.13 }
  "amount": {
    "an article": -0.09, "nothing": 0.75 }
  "an amount is taken as": {
    "a sum": 0.19, "an average": -1.34, "one row's, of a value": -0.11, "one row's, of rows": -1.07 }
  "an average count": {
    "leaves out those with none": -0.42, "takes in those with none": -0.42 }
  "and another bound": {
    "a skipped word": 0.05, "a verb": -0.09, "in": -0.17, "nothing": -0.66 }
  "and that figure": {
    "a comma": 0.05, "a new request": 0.30, "and": 1.06, "of": -0.32 }
  "another quantity is taken as": {
    "a sum": -1.17, "an average": -1.06, "one row's, of a value": -0.24, "one row's, of rows": 0.33 }
  "asks for": {
    "a column": 0.45, "rows": 0.73 }
  "bare value in": {
    "ancestor": -0.05, "beside": -0.04, "bridged": 0.45, "child": 0.23,
    "descendant": -0.09, "parent": 0.27, "same": -0.32, "sideways": -0.10 }
  "between": {
    "and": 0.76, "another preposition": 0.04 }
  "both of two values": {
    "each, in linked rows": 2.12, "each, in rows that share a value": 1.86, "either": -1.78, "either, of many rows": -1.39 }
  "bound": {
    "a skipped word": 0.40, "an article": -0.14, "another preposition": -0.39, "nothing": -0.22,
    "of": 0.24 }
  "bound alone": {
    "by its unit": -0.43, "on the column that it names": 1.01 }
  "bound and noun": {
    "a skipped word": 0.18, "an article": 0.47, "another preposition": -0.13, "in": 0.50,
    "nothing": 0.23, "of": -0.77 }
  "bound by a name": {
    "an article": 0.34, "another preposition": -0.31, "nothing": -0.45, "that": -0.29 }
  "bound by a noun": {
    "a skipped word": -0.11, "an article": -0.20, "another preposition": -0.36, "nothing": 0.26,
    "of": 0.52, "that": -0.22 }
  "bound by an aggregate": {
    "a skipped word": 0.36, "an article": -0.65, "nothing": 0.54 }
  "by": {
    "a category": 1.17, "a date": -0.89, "a name or key": 0.35, "a quantity": -0.61,
    "rows": 0.44 }
  "by a date": {
    "nothing": -0.19 }
  "by alone": {
    "a skipped word": -0.21, "an article": -0.10, "of": 0.08 }
  "calibration": {
    "sharpness": 0.10, "shift": 1.00, "slope": -0.50 }
  "column listed with rows in": {
    "bridged": -0.89, "child": -0.18, "parent": -0.09, "same": -1.49 }
  "column ranked in": {
    "bridged": -0.30, "child": 0.09, "descendant": -0.11, "parent": -0.44,
    "same": -0.09 }
  "columns in a later sentence": {
    "a full stop": 0.15, "a new request": -0.55, "with their": -0.14 }
  "comparative of a noun": {
    "a skipped word": 0.10, "an article": 0.39, "nothing": -0.11 }
  "compared": {
    "a date": 0.89, "a number in a text": 0.21, "a quantity with what may be a year": 0.59 }
  "compared with": {
    "a column": -0.49, "a column of other rows": -0.16, "a figure": 0.91, "a literal": -0.03,
    "a row's name": 0.07, "a term of its row": -0.40, "a value": -0.74, "all of them": -0.17,
    "an aggregate": -0.32, "any of them": -0.35, "rows": -0.11, "the same column": -0.67 }
  "compared with rows in": {
    "bridged": 0.65, "child": -0.46, "parent": -0.38, "same": -0.15,
    "unlinked": -0.03 }
  "condition after": {
    "a comma": -0.90, "a new request": 0.07, "a possessive": 0.17, "a skipped word": -0.22,
    "a verb": 0.05, "an article": -0.95, "and": -0.40, "another preposition": -0.38,
    "be": -0.03, "by": 0.95, "for": 0.60, "have": 0.50,
    "in": -0.56, "of": -0.22, "that": 0.87, "with": 0.86,
    "with their": 0.11 }
  "condition before": {
    "a comma": -0.24, "a full stop": -0.10, "a new request": 1.16, "a possessive": -0.75,
    "a skipped word": -0.26, "a verb": -0.22, "an article": -0.51, "and": 1.01,
    "another preposition": -0.76, "be": 0.12, "by": -0.20, "for": -0.06,
    "have": -0.48, "in": -0.67, "nothing": 0.90, "of": -0.38,
    "that": -0.04, "with": -0.26, "with their": -0.45 }
  "condition from": {
    "a date": -1.38, "a flag": 0.50 }
  "condition in": {
    "ancestor": 0.22, "bridged": -0.65, "child": -0.65, "descendant": -0.62,
    "parent": -0.44, "same": -0.08 }
  "conditions on one row": {
    "a full name": 0.59, "and": -0.08, "nothing": 0.66 }
  "count": {
    "a skipped word": -0.22, "a verb": -0.32, "be": -0.50, "of": 0.09 }
  "count after": {
    "a comma": 0.28, "a full stop": 0.07, "a new request": -0.14, "a skipped word": -0.39,
    "nothing": -0.11 }
  "count of": {
    "a column's rows": -1.84, "a column's values": -0.65, "a metric": -0.07, "a name's rows": 0.26,
    "a name's values": 0.04, "a namesake's values": 0.40, "a quantity's rows": -1.17, "a quantity's values": -0.41,
    "a quantity, added": -0.57, "a quantity, as stored": 0.50, "a tally, added": 0.12, "a tally, as stored": -0.30,
    "distinct values": 1.05, "periods": -0.18, "rows": 1.14, "several": -0.52 }
  "counted in a condition": {
    "a column's rows": -0.26, "a column's values": -0.34, "a name's rows": -0.25, "a name's values": -0.28,
    "a namesake's values": 0.09, "a quantity's rows": -0.85, "a quantity's values": -0.20, "rows": 0.85 }
  "counts named rows in": {
    "bridged": -0.17, "child": -0.06, "parent": -0.15, "same": 0.27 }
  "counts unnamed rows in": {
    "child": -0.74, "descendant": -0.03, "same": 0.05 }
  "denied in": {
    "bridged": -0.71, "child": -0.25, "parent": 0.23, "same": 0.67 }
  "direction after": {
    "an article": -0.03, "in": -0.95, "nothing": -0.41 }
  "distance": {
    "a capitalised word as a text": -1.13, "a contracted name": -0.05, "a count of the rows before": -0.05, "a count without the word for it": -0.69,
    "a date without the word for it": -0.52, "a derived word": -0.84, "a far column is shown, and not the owner's like one": -0.68, "a field without its parent": -0.55,
    "a function word as a name": -0.05, "a function word that also names something": -0.12, "a month of any year": -0.28, "a name inside a longer one": -0.49,
    "a name that is parted": -0.94, "a name that is turned round": -0.05, "a period of a date": -0.82, "a preposition or a verb inside a list": -1.16,
    "a pronoun for rows": -1.06, "a query inside": -0.19, "a related word": -1.38, "a value for its rows": -0.35,
    "a verb as a value": -0.05, "a word for any rows": -1.34, "a word for people": -0.68, "an inflected value": -0.32,
    "an owner that is named twice": -0.27, "function words as a value": -0.30, "only what is ranked by is shown": -0.89, "over one link": -1.27,
    "over several links": -1.33, "rows that must exist": -1.90, "several changes in one follow-up": -2.44, "through a table that is not named": -1.25,
    "to a table that is not named": -0.16, "to the first of several dates": -0.74, "two words, shortened and run together": -0.05 }
  "distinct": {
    "a skipped word": -0.40, "an article": -0.89, "nothing": 0.51, "of": -0.06 }
  "doubt": {
    "a column is compared with a near name": -2.60, "a column that the plan lacks": -1.98, "a date of many rows that are not named": -1.80, "a far column, where the table has its own": -2.37,
    "a figure of rows that many others share": -2.60, "a number for a column that is not named": -2.16, "a number in a name is left out": -0.27, "a question of yes or no": -1.03,
    "a rank by no named measure": -2.93, "a skipped word may be a condition": -2.58, "a skipped word may change the name beside it": -1.11, "a table that the plan lacks": -2.35,
    "a value that no row has": -3.48, "a value that the plan lacks": -1.89, "a verb that links nothing": -1.44, "a word for another date than the plan's": -1.76,
    "a word that qualifies a noun is skipped": -1.53, "all may mean every one": -2.54, "an adjective that ranks, compares or groups is skipped": -1.85, "an item of a list is skipped": -3.71,
    "an operator that the plan lacks": -2.18, "an order by any of several": -1.94, "an unknown noun at either end": -1.29, "an unknown word for rows": -3.27,
    "an unknown word is what an operator is about": -1.58, "an unknown word may be a condition": -1.42, "another way between the plan's tables": -2.76, "each, and nothing for each": -3.37,
    "every may mean all of them": -1.87, "figures under different conditions": -1.99, "half of a hyphenated word": -3.51, "how much, and no amount": -3.06,
    "it may follow a question that had no answer": -1.95, "no group is named": -3.56, "no measure is named": -3.96, "numbers, as one count": -3.22,
    "rows are guessed at, beside an unknown word": -0.05, "some rows, in no order": -2.83, "who, of a number or a date": -2.35, "who, of rows that have no name": -3.56 }
  "each": {
    "a category": 0.72, "a date": 0.13, "a name or key": -1.14, "a period": 1.38,
    "a quantity": -0.44, "a reference": -0.79, "a text that never repeats": -0.20, "adds its column to others": -2.56,
    "adds its rows to other columns": -1.99, "has a count unsaid": -0.38, "has its own ranking": -1.12, "is left unsaid": -2.00,
    "is ranked": 0.07, "rows": -0.35 }
  "each row, with its own columns": {
    "is not shown": -0.54, "is shown": -0.56 }
  "each, with a list": {
    "is not shown": -1.08, "is shown": -1.83 }
  "each, with no aggregate said": {
    "a sum": -0.07, "an average": -1.24 }
  "every row": {
    "nothing": 0.36, "of": -0.61 }
  "everything": {
    "an article": -0.18, "another preposition": 0.17, "by": -0.24, "for": 0.56,
    "in": 0.31, "of": -1.01 }
  "everything after": {
    "nothing": -0.57 }
  "extreme after": {
    "a skipped word": -0.05, "a verb": -0.15, "an article": 0.55, "be": -1.37,
    "nothing": 0.32, "that": -0.06 }
  "extreme beside a column": {
    "is a row": -1.07, "is for each group": -0.40 }
  "extreme first": {
    "a skipped word": 0.46, "nothing": 0.46 }
  "figure listed with": {
    "ancestor": -0.05, "beside": -0.50, "bridged": -0.56, "child": 0.66,
    "descendant": 0.54, "parent": -0.16, "same": 0.26, "sideways": -0.27 }
  "figure ranked in": {
    "beside": 0.05, "bridged": -0.08, "child": 0.46, "descendant": 1.20,
    "parent": -0.80, "same": 0.36, "sideways": -0.09 }
  "figure tested in": {
    "beside": -0.17, "bridged": -0.54, "descendant": 0.47, "parent": -1.24,
    "same": -0.40, "sideways": -0.05 }
  "figures": {
    "of several tables": -0.61 }
  "follow-up": {
    "a bound on the figure": 0.57, "a condition in place of a like one": -1.17, "a condition in place of the last": -0.94, "a condition on those that were ranked": -0.40,
    "a count of the values": 0.39, "a figure for each of them": -0.46, "a figure of the rows": -0.03, "a first condition": 0.66,
    "a further condition": 0.45, "a further group": -0.39, "a further value, in other linked rows": -0.51, "a ranking": 0.17,
    "a ranking by the figure": 0.53, "an order": -0.42, "another aggregate": 1.01, "another bound": 0.35,
    "another condition on its column": 1.21, "another figure": -0.08, "another group": 0.78, "another group, by its name alone": -0.67,
    "another limit": 0.06, "columns in place of a figure": -0.52, "more columns": -1.52, "names its subject again": 1.45,
    "other columns": 0.70, "other rows": 0.60, "the ranked figure alone": 0.08, "the ranked figure too": -0.30,
    "the rows behind a figure": -0.71, "the same figure of something else": -0.10, "the same measure, ranked anew": 0.68, "the same ranking of other rows": -0.41,
    "the same ranking of something else": 0.47, "the values behind a count": 0.35, "without repeats": 0.15 }
  "follow-up shows": {
    "ancestor": -0.14, "bridged": 0.19, "child": -0.44, "descendant": -0.04,
    "parent": -0.15, "same": 0.23, "sideways": -0.04 }
  "follow-up tests": {
    "ancestor": 0.48, "bridged": -0.18, "child": -0.32, "descendant": -0.08,
    "parent": 0.11, "same": -0.38 }
  "from one extreme": {
    "an article": 0.04, "nothing": -0.27 }
  "function word": {
    "is also a name": -0.27 }
  "group": {
    "a skipped word": 0.05, "an article": -0.67, "nothing": 0.34, "of": -0.33,
    "of several": 0.12 }
  "group after": {
    "a comma": -0.15, "a full stop": -0.05, "a skipped word": -0.75, "a verb": 0.16,
    "an article": 0.15, "and": -0.13, "be": 1.12, "by": -0.04,
    "for": -0.46, "have": -1.16, "in": -0.75, "nothing": 0.50,
    "of": 0.64, "that": 0.16 }
  "group before": {
    "a full stop": -0.05, "a new request": 1.08, "a skipped word": -0.26, "a verb": -0.10,
    "an article": -1.08, "and": 0.94, "another preposition": -0.09, "have": -0.43,
    "in": -0.05, "nothing": 0.41, "of": -0.06, "with their": -0.03 }
  "group in": {
    "ancestor": 0.62, "bridged": -0.45, "child": 0.15, "descendant": -0.71,
    "parent": 0.47, "same": -0.57, "sideways": -0.05 }
  "groups": {
    "with no word for them": -1.06 }
  "groups are followed by": {
    "a bound on the figure": 0.57, "a condition in place of a like one": -0.08, "a first condition": 0.79, "a further condition": 0.29,
    "a further group": -0.52, "a ranking": -0.24, "a ranking by the figure": 0.87, "an order": -0.11,
    "another aggregate": -0.08, "another bound": 0.13, "another condition on its column": 0.34, "another figure": 0.73,
    "another group": 0.80, "another group, by its name alone": -0.67, "columns in place of a figure": -0.52, "more columns": -0.38 }
  "groups give": {
    "a few rows": 1.35, "many rows": 1.41, "no row": -1.03, "one row": -0.34,
    "one value throughout": -0.76 }
  "guessed": {
    "a count of unnamed rows": -2.15, "a denied word for a missing value": -2.00, "a derived noun for a table": -1.80, "a misspelt name": -0.52,
    "a misspelt value": -1.62, "a name of two letters": -2.07, "a name that is cut short": -0.47, "a number for a count": -0.90,
    "a number for an age": -1.53, "a search in a label": -1.70, "a search in any text": -1.84, "a sum with no word for it": -2.80,
    "a table's main quantity": -0.05, "a text as part of a value": -1.45, "a unit that the column does not state": -1.21, "a value that only a like column has": -1.56,
    "a verb for rows that are absent": -1.47, "a word for people, of other rows": -3.05, "an ordinal as a number": -1.15, "another name for a value": -0.70,
    "part of a value": -0.05, "part of a value, in lower case": -2.01, "the rows of a condition": -1.65, "the rows of a ranking": -1.36 }
  "has a value": {
    "a verb": -0.75, "above zero": 0.17, "have": 0.53, "known": -1.18,
    "that": -0.11, "with": -0.67 }
  "has a value of": {
    "a category": 0.21, "a date": -0.05, "a name or key": -0.22, "a period": -0.09,
    "a quantity": -0.49, "a reference": -0.34 }
  "highest of": {
    "a date or key": -0.79, "a figure": -0.28, "a quantity": -0.48 }
  "implausible": {
    "a change that its opener belies": -4.58, "a far value, where a named table has one": -3.49, "a test is split off from its side of or": -4.24, "a value, beside the name of another that holds it": -4.11,
    "an event is shown as its date": -3.86, "the number of rows as their identifier": -4.12 }
  "in a unit": {
    "a skipped word": 0.46, "in": 0.14 }
  "instead of": {
    "nothing": 0.04 }
  "its table": {
    "is named": -0.25, "is named in part": -0.08, "is not named, nor any": -0.11, "is the only one": 0.24,
    "was in the question before": 0.65 }
  "joins": {
    "ancestor": 0.09, "beside": -0.12, "bridged": 0.49, "child": 0.14,
    "descendant": -0.33, "parent": 0.46, "sideways": 0.34 }
  "labelled groups shown by": {
    "their label": 0.43 }
  "labelled rows shown by": {
    "their label": 0.77 }
  "left out": {
    "a unit": -0.22, "a word for a name": -1.12, "an idle word": -0.20 }
  "linked after": {
    "a comma": -1.25, "a full stop": -0.55, "a new request": 0.05, "a possessive": -0.24,
    "a skipped word": -0.47, "a verb": 0.65, "an article": 0.09, "and": 0.51,
    "another preposition": 0.09, "be": 0.49, "by": 0.23, "for": -0.55,
    "have": 0.55, "in": 0.07, "nothing": -0.75, "of": 0.40,
    "that": 0.19, "with": 0.68 }
  "linked before": {
    "a comma": -0.26, "a full stop": 0.22, "a new request": 0.71, "a possessive": 1.66,
    "a skipped word": -0.10, "a verb": -0.28, "an article": 0.33, "and": -0.05,
    "another preposition": -0.53, "be": -0.76, "by": -0.22, "for": -0.33,
    "have": -0.15, "nothing": -0.81, "of": -0.29, "that": -0.32,
    "with": -0.39 }
  "linked by and": {
    "after a like link": 0.96, "after no like link": -1.91 }
  "list": {
    "a comma": -0.24, "a full stop": -0.72, "a later item's condition": -0.58, "a new request": -0.50,
    "a verb": -0.10, "and": 0.66, "be": -0.37, "by": -0.14,
    "ends with an order that has no key": -0.62, "goes on after a clause": -1.57, "have": -0.13, "of": -0.28,
    "repeats": -1.57, "with": -2.62, "with their": 2.15 }
  "listed with": {
    "ancestor": 0.34, "beside": -0.15, "bridged": 0.78, "child": -0.31,
    "descendant": -0.42, "parent": 0.71, "same": 0.70 }
  "literal and noun": {
    "another preposition": 0.12, "nothing": -0.41, "of": -0.07 }
  "most of": {
    "a figure": -0.40, "a quantity": 0.82 }
  "name": {
    "a total, added up": 0.42, "has a further word": 0.10, "is denied by a prefix": -0.12, "with of": 0.19 }
  "named again": {
    "a skipped word": -0.78, "an article": 0.37, "be": 0.13, "by": -0.08,
    "for": -0.04, "in": -0.12, "nothing": 1.81, "of": -0.18,
    "that": -0.78 }
  "named by": {
    "a label": 0.56, "no label": 0.13 }
  "named rows ignored in": {
    "ancestor": 0.32, "beside": -0.13, "bridged": -0.63, "child": -0.57,
    "descendant": 0.60, "parent": -0.25, "sideways": 0.13, "unlinked": -0.11 }
  "named rows must exist in": {
    "a role": -0.23, "ancestor": -0.48, "beside": -0.26, "bridged": 0.40,
    "child": -0.32, "descendant": -0.14, "parent": -1.02, "sideways": 0.57 }
  "near name": {
    "a column": 0.39, "a key": 0.31, "a reference": -1.00, "a role": -0.19,
    "a stored count of a table": -0.03, "a table": 0.43, "a table named after two others": 0.11, "one of several dates": -0.65,
    "the date": -1.43, "what a column refers to": 0.57 }
  "never done": {
    "a skipped word": -0.31, "an article": 0.35, "be": 0.23, "nothing": -0.25 }
  "no noun is asked for after": {
    "a request": -0.31, "another word": -0.21, "which or who": -0.54 }
  "none of these": {
    "at all": -0.49, "for each unknown word": -0.82, "for every three words": 0.07, "in a conversation": -0.62,
    "where a likelier plan lacks a link": 1.37, "where a likelier plan loses a word": 0.09 }
  "not": {
    "a skipped word": -0.05, "a verb": 0.10, "an article": 0.55, "another preposition": 0.55,
    "have": -0.43, "in": 0.23, "nothing": -0.44, "of": -0.09,
    "of several conditions": -0.63, "that": 0.09, "with": -0.50 }
  "not a value": {
    "a skipped word": 0.23, "an article": 0.38, "have": -0.15, "nothing": -0.39 }
  "not of any row, by": {
    "a verb": 0.68, "except": -0.28, "not": 0.10, "without": 0.12 }
  "not of one row, by": {
    "a verb": -1.10, "except": 0.50, "non": 0.10, "not": 0.15,
    "without": -0.28 }
  "number after rank": {
    "nothing": 0.19 }
  "number before noun": {
    "a verb": -0.07, "nothing": -0.42, "ranked": -0.13, "unranked": -0.36 }
  "number before rank": {
    "a possessive": -0.05, "nothing": -0.66 }
  "number bounds": {
    "outside the range": -1.03, "within the range": 0.99 }
  "number equals": {
    "outside the range": -0.53, "within the range": 0.71 }
  "omitted": {
    "a word for a key": -0.19, "a word that is said elsewhere": -0.30, "an earlier word": -0.12, "the last word": -1.33 }
  "one of several routes": {
    "the shortest": -1.24, "through a named table": 0.08 }
  "or": {
    "a new request": 0.13, "a skipped word": 0.25, "a verb": 1.21, "an article": -0.07,
    "another preposition": 0.09, "be": -0.67, "have": 0.42, "in": 0.08,
    "nothing": -0.76, "of one column": -0.55, "of several conditions": -0.31, "that": -0.35,
    "with": 0.09 }
  "or another value": {
    "a skipped word": 0.04, "in": -0.04 }
  "or beyond": {
    "nothing": 0.39 }
  "or with": {
    "bridged": 0.20, "child": 0.89, "parent": -0.32, "same": -0.23,
    "sideways": 0.40 }
  "order": {
    "by a column of many rows": -1.37, "by a later column": -1.37, "by a name": -1.05, "by the figure": 1.41,
    "by the first column": -1.43, "by the only column": 0.16, "takes only an adjective's direction": -0.86 }
  "order after": {
    "a comma": 0.64, "a full stop": 0.33, "a new request": -0.14, "a skipped word": 0.05,
    "a verb": -0.75, "an article": -0.97, "and": -0.37, "another preposition": 0.05,
    "be": 0.65, "by": 0.24, "have": 0.28, "in": -0.12,
    "nothing": 0.35, "of": -0.17, "that": -0.32, "with": 0.04,
    "with their": -0.03 }
  "order before": {
    "a comma": -0.12, "a full stop": 0.14, "a new request": -0.07, "a skipped word": -0.03,
    "an article": 0.80, "and": -0.06, "another preposition": -0.10, "be": -0.05,
    "by": -0.30, "for": -0.09, "in": -0.11, "nothing": -0.56,
    "of": -0.54, "with": -0.04, "with their": -0.05 }
  "order by": {
    "a comma": -0.12, "a skipped word": 0.27, "a verb": 0.41, "an article": -0.43,
    "by": 0.36, "nothing": -0.37, "of": 0.18, "with": -0.11,
    "with their": -0.16 }
  "order by an extreme": {
    "a skipped word": 0.30, "an article": -0.19, "nothing": -0.92 }
  "order completed": {
    "a comma": 0.56, "a verb": -0.06, "an article": 0.15, "and": 0.16,
    "another preposition": 0.05, "by": 0.29, "in": 0.76, "nothing": -1.10 }
  "ordered by": {
    "a category": -1.02, "a count of rows": -0.84, "a date": 0.10, "a figure": 0.40,
    "a name or key": 0.46, "a noun with a condition": 0.41, "a quantity": 0.80, "a reference": -0.59,
    "a text that never repeats": -0.66, "rows": -0.20 }
  "ordered in": {
    "ancestor": -0.14, "bridged": -0.57, "child": 0.13, "descendant": 0.24,
    "parent": -0.60, "same": -0.51 }
  "owned by a value": {
    "a verb": -0.07, "be": 0.06, "for": -0.15, "in": -1.04,
    "of": -0.23 }
  "owner after": {
    "a comma": -0.33, "a full stop": -0.10, "a new request": 0.90, "a possessive": -0.04,
    "a skipped word": 0.54, "a verb": -0.13, "an article": 0.20, "and": -0.35,
    "another preposition": 0.22, "be": -0.52, "by": -0.57, "for": 0.77,
    "have": 0.17, "in": -0.53, "nothing": -0.99, "of": 0.42,
    "that": 0.03, "with": -0.03 }
  "owner before": {
    "a full stop": 1.33, "a new request": 0.06, "a possessive": -0.18, "a skipped word": -0.18,
    "an article": 0.10, "and": -0.35, "be": -0.20, "by": -0.48,
    "have": -0.31, "in": -0.28, "nothing": 0.32, "of": 0.30,
    "that": -0.53, "with": -0.37 }
  "owns a column in": {
    "beside": -0.48, "bridged": -0.99, "child": -1.06, "descendant": -0.72,
    "parent": -0.38, "same": 0.51, "sideways": -0.14 }
  "owns a figure in": {
    "beside": -0.06, "bridged": -0.31, "child": 1.30, "descendant": 1.49,
    "parent": -0.81, "same": -0.49 }
  "passed over": {
    "a": 0.69, "again": -1.10, "all": 0.42, "also": -1.02,
    "and": -1.20, "any": 0.04, "as": -0.27, "ask": -0.34,
    "be": -0.43, "both": 0.48, "but": -0.26, "by": 0.03,
    "comma": 0.18, "currency": 0.17, "each, at the end": -1.16, "filler": 0.12,
    "for": -0.32, "from": 0.09, "have": -0.13, "in": 0.10,
    "named": 0.64, "of": -0.05, "only": 0.90, "stop": 0.50,
    "than": 0.55, "that": -1.00, "their": -0.73, "they": 0.14,
    "those": -0.44, "to": -0.60, "which": -0.47, "with": -1.07,
    "word": 0.08 }
  "picks among": {
    "names, and not their owner": 0.17, "rows, before a figure": -1.72, "rows, before their linked rows": -0.56, "the groups": -1.34,
    "the owner": -0.71, "the owner, in a query of its own": -1.25, "values, and not their owner": -1.03, "what is shown": -0.34 }
  "quantity ordered over many rows as": {
    "a sum": 0.13, "an average": -0.13, "one row's, of a value": -0.38 }
  "quantity per quantity": {
    "a skipped word": -0.41, "nothing": 0.13 }
  "quantity ranked over many rows as": {
    "a sum": 0.07, "an average": -1.00, "one row's, of a value": -1.17, "one row's, of rows": -0.52 }
  "quantity tested over many rows as": {
    "a sum": -0.22, "an average": -0.20, "one row's, of a value": 0.52, "one row's, of rows": 0.62 }
  "quantity tested over named rows as": {
    "a sum": -0.94, "an average": -1.01, "one row's, of a value": 1.19, "one row's, of rows": -0.59 }
  "range": {
    "nothing": 0.69 }
  "rank": {
    "by its order": 0.59, "by the date that is shown": 0.94, "by the figure that is shown": -0.17 }
  "rank after": {
    "a comma": -0.04, "a new request": -0.18, "a skipped word": 0.32, "a verb": -0.27,
    "an article": -0.48, "and": -0.57, "be": 0.93, "for": -0.14,
    "in": 0.05, "nothing": 0.35, "of": -1.09, "that": 0.78,
    "with": 0.17 }
  "rank before": {
    "a comma": -0.46, "a skipped word": 0.72, "a verb": 0.31, "an article": -0.23,
    "and": -0.88, "another preposition": -0.07, "by": -0.35, "for": -0.04,
    "in": -0.56, "nothing": 0.24, "of": -0.13, "with": -0.12,
    "with their": 0.43 }
  "ranked by": {
    "a skipped word": 0.29, "an article": 0.38, "by": -0.38, "nothing": -0.09,
    "of": 0.14 }
  "ranking by a column": {
    "of a number": 0.33, "of a plural": -0.84, "of a singular": 0.32 }
  "ranking by a figure": {
    "of a plural": -0.88, "of a singular": 0.25 }
  "row by its number": {
    "a skipped word": 0.89, "an article": -0.24, "another preposition": -0.32, "nothing": -0.27 }
  "rows absent in": {
    "ancestor": -0.24, "bridged": 0.43, "child": 1.00, "descendant": 0.38,
    "parent": -0.30, "same": 0.14, "sideways": -0.11 }
  "rows and bound": {
    "a verb": -0.04, "be": -0.29, "nothing": 0.22 }
  "rows are followed by": {
    "a condition in place of a like one": -0.60, "a condition in place of the last": -0.54, "a condition on those that were ranked": -0.39, "a figure for each of them": -0.72,
    "a figure of the rows": 0.31, "a first condition": -0.12, "a further condition": 0.10, "a further group": -0.85,
    "a further value, in other linked rows": -0.17, "a ranking": 0.96, "a ranking by the figure": -0.33, "an order": -0.31,
    "another aggregate": 0.54, "another condition on its column": 0.58, "more columns": 0.09, "other columns": 0.34,
    "other rows": 1.08, "the ranked figure alone": 0.08, "the ranked figure too": -0.30, "the same measure, ranked anew": 0.68,
    "the same ranking of other rows": -0.41, "the same ranking of something else": 0.53, "without repeats": 0.12 }
  "rows linked to": {
    "a selection": -0.79, "a table named before": -1.41, "a top row": 0.08, "ancestor": -0.26,
    "bridged": 0.70, "child": 0.69, "descendant": 0.07, "parent": 0.64,
    "sideways": -0.13 }
  "rows listed with a column in": {
    "bridged": -0.15, "child": 0.94, "parent": -0.81, "same": -0.37 }
  "rows listed with rows in": {
    "beside": -0.20, "bridged": 0.32, "child": -0.15, "parent": -0.51 }
  "rule": {
    "aggregate": -0.34, "aggregate after": -0.26, "aggregate after a condition": 0.05, "aggregate of a condition": 0.23,
    "all but those": 0.13, "amount": 0.66, "and another bound": -0.86, "and that figure": 1.09,
    "between": 0.80, "bound": -0.10, "bound alone": -0.55, "bound and noun": 0.42,
    "bound by a name": -0.73, "bound by a noun": -0.15, "bound by an aggregate": 0.25, "by a date": -0.19,
    "by alone": -0.22, "columns in a later sentence": -0.53, "comparative of a noun": 0.37, "condition after": 0.21,
    "condition before": -1.13, "conditions on one row": 0.51, "count": -0.04, "count after": -0.19,
    "date alone": -0.23, "direction after": -1.40, "distinct": -0.40, "every row": -0.18,
    "everything": -0.41, "everything after": -0.58, "extreme after": -0.75, "extreme first": 0.92,
    "from one extreme": -0.23, "group": -0.06, "group after": -0.56, "group before": 0.12,
    "has a value": -1.01, "in a unit": 0.61, "instead of": 0.05, "linked after": 0.09,
    "linked before": -1.56, "list": -0.21, "literal and noun": -0.38, "named again": 0.32,
    "never done": 0.03, "not a value": 0.05, "number after rank": 0.16, "number before noun": -0.49,
    "number before rank": -0.71, "or": 0.22, "or beyond": 0.42, "order after": -0.24,
    "order before": -1.21, "order by an extreme": -0.80, "order completed": 0.83, "owned by a value": -1.44,
    "owner after": 0.29, "owner before": -0.18, "quantity per quantity": -0.28, "range": 0.69,
    "rank after": -0.12, "rank before": -0.83, "ranked by": 0.21, "row by its number": 0.07,
    "rows and bound": -0.11, "several aggregates": 1.29, "several numbers": -0.36, "several texts": 0.05,
    "share": 0.04, "share after": -0.06, "term and bound": 0.18, "term and its value": 0.70,
    "term and literal": -0.22, "value and its term": 0.28, "value is missing": 0.06, "value is not missing": -1.13,
    "values in a list": -0.11, "without a value": -0.16, "without rows": 0.45 }
  "search": {
    "found": 0.15, "not found": -0.14 }
  "several aggregates": {
    "a comma": 1.15, "and": 0.18 }
  "several numbers": {
    "nothing": -0.36 }
  "several texts": {
    "nothing": 0.05 }
  "share": {
    "of": 0.04, "of all": 0.28, "of some": -0.30, "whose every condition is the part": -0.77,
    "whose first condition is the part": -0.62, "whose last condition is the part": 0.68, "whose noun is the part": -0.34, "whose part comes after the noun": 1.09 }
  "share after": {
    "a new request": 0.51, "nothing": -0.56 }
  "shown": {
    "a flag": -1.51, "a reference": -0.64, "is also a condition": -1.56, "is also bounded": 0.55 }
  "shows columns of": {
    "ancestor": -0.65, "beside": -0.44, "bridged": -0.89, "child": -0.96,
    "descendant": -0.46, "parent": 0.29, "sideways": -0.26 }
  "skipped": {
    "a column that is named as an owner": -1.56, "a column that the plan lacks": -2.31, "a column's name": -1.73, "a general word for what is asked about": -2.82,
    "a near name that the plan lacks": -1.42, "a stored value": -2.43, "a table that is named": -3.64, "a table that the plan lacks": -2.30,
    "a table's name": -1.75, "a verb": -1.94, "a verb that may ask for an order": -2.93, "a word that a plain rival uses": -0.81,
    "alphabetical": -3.11, "an adjective": -2.35, "an aside": -2.00, "an unknown noun": -1.93,
    "an unknown participle": -2.30, "an unknown word": -2.46, "an unknown word in -s": -2.33, "an unknown word that qualifies a column": -3.61,
    "average": -3.37, "before": -3.88, "between": -2.96, "contains": -1.51,
    "count": -2.35, "descending": -3.78, "distinct": -3.80, "each": -2.34,
    "everything": -3.16, "first": -3.23, "highest": -3.44, "how": -2.11,
    "in_total": -2.85, "less": -3.04, "lowest": -2.46, "more": -3.04,
    "most": -3.19, "or": -3.15, "or_less": -3.25, "or_more": -3.30,
    "order": -3.66, "over": -3.42, "part of a comparison": -2.47, "part of a name": -1.78,
    "past": -2.47, "people": -2.83, "per": -2.38, "percentage": -2.75,
    "rows": -0.26, "same": -3.13, "since": -2.62, "sum": -2.43,
    "this": -3.51, "under": -3.27, "write": -2.76 }
  "skipped word": {
    "may be a verb": -0.08, "names what another word does": 0.50, "names what the plan has": 0.23, "says what the plan does": 0.03 }
  "starts afresh": {
    "with no rows named": -2.18, "with rows named": -2.06 }
  "tables read": {
    "one": 0.59, "three": 0.29, "two": 0.30 }
  "term and bound": {
    "a skipped word": 0.47, "a verb": -0.80, "an article": 0.37, "be": 0.50,
    "by": -0.08, "have": -0.22, "in": -0.12, "nothing": 0.10,
    "of": 0.51, "that": 0.21, "with": -0.35 }
  "term and its value": {
    "a skipped word": 0.80, "a verb": -0.41, "an article": -0.11, "another preposition": 1.14,
    "be": -0.26, "by": 0.28, "in": -0.59, "nothing": -0.54,
    "of": 0.82, "that": -0.27 }
  "term and literal": {
    "a skipped word": -0.24, "a verb": -0.17, "another preposition": -0.12, "be": 0.34,
    "by": 0.05, "in": 0.15, "nothing": 0.11, "of": -0.34,
    "that": -0.06 }
  "text": {
    "is announced": -0.07, "is quoted": -1.23 }
  "than": {
    "a column": 0.42, "a column of other rows": -0.70, "a figure": 0.55, "a literal": -0.18,
    "a row's name": 0.20, "a value": -0.25, "an aggregate": 0.56, "rows": -0.51 }
  "the fewest": {
    "leaves out those with none": -1.00, "takes in those with none": -1.23 }
  "the first name": {
    "is a group": 0.58, "is not shown": -0.31, "is shown": 1.24, "is shown first": 0.76,
    "is skipped": 0.12, "is the owner": -0.34 }
  "the name after which or how many": {
    "is a group": -0.39, "is not shown": 0.26, "is shown": 0.29, "is shown first": 0.87,
    "is skipped": -0.11, "is the owner": -0.49 }
  "two values": {
    "a figure for each": -0.64, "each, in linked rows": 0.31, "either": -2.10, "either, of many rows": -1.63 }
  "unknown word after": {
    "a": 1.30, "a column": 0.87, "a value": -0.26, "all": 0.23,
    "an operator": 0.51, "and": -0.11, "another": -0.03, "any": -0.13,
    "ask": 0.40, "be": 0.98, "by": -0.62, "comma": -0.58,
    "filler": 0.70, "for": -0.16, "have": 0.57, "in": -0.62,
    "of": 0.47, "relates": -0.22, "rows": -0.08, "that": -0.39,
    "the end": -0.14, "their": 0.43, "to": -0.09, "which": -0.75,
    "with": 0.03, "word": -0.03 }
  "unknown word before": {
    "a column": 0.95, "a value": -0.73, "also": 0.20, "an operator": -0.82,
    "and": 0.23, "another": -0.16, "any": -0.67, "as": 0.10,
    "ask": 0.10, "be": -0.23, "both": 0.14, "but": 0.07,
    "by": -0.99, "comma": 0.44, "filler": 0.78, "for": 0.41,
    "from": 0.05, "have": -0.58, "in": -1.03, "named": 0.16,
    "of": 0.71, "only": 0.06, "relates": 0.43, "rows": -0.14,
    "than": 0.08, "that": 1.43, "the end": -0.41, "they": 0.16,
    "to": 0.13, "which": -0.85, "with": 2.08 }
  "unlabelled groups shown by": {
    "their key": 0.09, "their parent's label": -0.17 }
  "unlabelled rows shown by": {
    "every column": -2.96, "their code": -0.08, "their first unique text": 0.26, "their key": -0.51,
    "their parent's label": -0.29 }
  "unlikely": {
    "a bound on what is no quantity": -2.97, "a command as a name": -1.90, "a date of birth or of bookkeeping": -1.93, "a far column, where a named table has one": -2.18,
    "a far date, where the table has its own": -2.68, "a figure of single rows": -3.14, "a join through a shared parent": -1.45, "a later of several dates": -2.85,
    "a name as a value": -2.40, "a near name beside a table's": -1.55, "a quantity as a group": -2.31, "a rank with no direction": -1.76,
    "a role of a role": -2.48, "a role's value, apart from the role's name": -0.05, "a short word as a value": -1.26, "a stored name as a function word": -1.67,
    "a value and another test of its column": -2.24, "a value of the column that is asked for": -1.14, "a verb, and the first of several dates": -0.31, "a view": -0.46,
    "a whole question as a follow-up": -1.16, "a word of time, and no date": -1.76, "also, and nothing is kept": -2.05, "an exact count beside a ranking": -1.72,
    "an order with no key or direction": -0.83, "another name, where a named table has the very one": -0.71, "another name, where its table has the very one": -1.38, "by, before rows of which nothing is said": -1.36,
    "compared with another column": -0.95, "except, of one among many rows": -1.63, "highest of rows": -2.35, "not, of only the first side of or": -1.77,
    "or, of bare values in two columns": -1.31, "or, parting two values of a column": -1.81, "part of a date as a number": -1.44, "part of a longer phrase": -0.05,
    "part of a name as a function word": -1.36, "rows as one side of or": -0.96, "rows that only share a parent": -2.21, "shows only the values that it was given": -1.03,
    "shows only what it was told": -4.48, "tables with no link": -1.64, "unnamed rows are counted, beside a guess": -1.93, "what may be a year, as a row's number": -1.60,
    "what was asked first is not shown": -1.60 }
  "unnamed date": {
    "is named elsewhere": 0.26, "the only one": -0.70, "the plain one": 0.16 }
  "value": {
    "has several words": 0.06, "is a label": 0.13, "is a reference": -0.54, "is capitalised or quoted": 0.27,
    "is in lower case": 0.13, "is in lower case, as stored": 0.32, "is no label": 0.51, "is part of several": 1.51 }
  "value and its term": {
    "an article": -1.06, "another preposition": 0.43, "for": 0.20, "in": 0.22,
    "nothing": 0.45 }
  "value is missing": {
    "a verb": 0.06 }
  "value is not missing": {
    "nothing": -1.13 }
  "value named by": {
    "a reference to its table": -0.07 }
  "values absent in": {
    "bridged": 0.88, "child": 0.56, "descendant": 0.30, "parent": -0.35,
    "same": 0.63 }
  "values are followed by": {
    "a count of the values": 0.39, "a figure for each of them": 0.26, "a figure of the rows": -0.34, "a further condition": -0.17,
    "a further group": -0.09, "more columns": -0.28, "other columns": 0.36, "other rows": -0.47 }
  "values in a list": {
    "a skipped word": -0.14 }
  "values linked to": {
    "a selection": -0.11, "a table named before": 0.11, "a top row": 0.19, "ancestor": -0.14,
    "beside": -0.34, "bridged": -0.59, "child": -1.15, "descendant": -0.26,
    "parent": -0.63, "sideways": -0.12, "unlinked": -0.11 }
  "verb as": {
    "rows": 0.25 }
  "which asks for": {
    "a column": -0.09, "a figure": -1.13, "rows": 0.12 }
  "which gives": {
    "a figure": -1.84, "a number or a date": -1.15, "named rows": 0.18, "numbered rows": 0.17 }
  "who gives": {
    "a figure": -1.41, "named rows": 0.95, "numbered rows": -0.05 }
  "whole name": {
    "a column": 0.46, "a column, and the word for a name": -0.39, "a full name": -0.85, "a key": 0.20,
    "a key, as an id": -0.85, "a label named like its table": 0.18, "a label, as a name": -0.98, "a reference": -0.91,
    "a role": 0.69, "a stored count of a table": 0.32, "a table": 0.16, "a table named after two others": -1.57,
    "one of several dates": -1.78, "the date": -0.83, "what a column refers to": -0.54, "what a header has in brackets": -0.68 }
  "without a value": {
    "a skipped word": 0.27, "a verb": -0.26, "an article": -0.43, "nothing": 0.26,
    "or with zero": 0.04 }
  "without rows": {
    "a skipped word": -0.31, "a verb": 0.36, "an article": -0.12, "another preposition": 0.20,
    "at all": 0.74, "for": 0.43, "have": 0.97, "in": 0.10,
    "nothing": -1.17, "of": 0.14, "of a kind": -0.41, "with": -0.09 }
  "words guessed or skipped": {
    "more": 2.21, "none": 0.20, "one": 0.37, "two": 1.04 }
