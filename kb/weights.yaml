# What each feature adds to a reading's score. `quern fit` writes this file.
version: 1
fitted_on:
  - "Spider 1.0, training set (Yu et al., 2018, Yale LILY lab; CC BY-SA 4.0)"
  - "Quern's own questions and suites, model-labelled"
weights:
  "a count gives": {
    "one row": 0.62, "only nulls or zeros": -1.30 }
  "a figure gives": {
    "one row": 1.61, "only nulls or zeros": -1.38 }
  "a figure is followed by": {
    "a condition in place of a like one": -0.47, "a condition in place of the last": -0.45, "a further condition": 0.05, "a further group": 1.25,
    "a further value, in other linked rows": -0.14, "a ranking": -0.54, "another aggregate": 0.57, "another bound": 0.10,
    "another condition on its column": 0.68, "another figure": -0.77, "more columns": -0.86, "the rows behind a figure": -0.48,
    "the same figure of something else": 0.10, "the same ranking of something else": -0.56, "the values behind a count": 0.43 }
  "a level is taken as": {
    "a sum": -1.27, "an average": -1.36, "one row's, of a value": 0.42, "one row's, of rows": -0.05,
    "the figure that is shown": -0.04 }
  "a low count": {
    "leaves out those with none": -0.40, "takes in those with none": -1.10 }
  "a plural gives": {
    "a few rows": 1.46, "many rows": 0.77, "no row": -1.67, "one row": 1.39,
    "one value throughout": -0.59, "only nulls or zeros": -0.46 }
  "a plural word for a count": {
    "after a name": -0.41, "before of": -0.30, "elsewhere": -0.75 }
  "a quantity alone": {
    "is added up": -0.21, "is added up, though its rows are named": -1.26 }
  "a request for a top one gives": {
    "a column": -0.57, "a number or a date": -0.48, "named rows": -1.42, "numbered rows": -0.34 }
  "a singular gives": {
    "a few rows": 0.59, "many rows": 0.17, "no row": -1.37, "one row": 0.95,
    "one value throughout": 0.22, "only nulls or zeros": -0.22 }
  "a stored count gives": {
    "a few rows": 0.39, "many rows": -1.31, "one row": 0.56, "one value throughout": 1.07,
    "only nulls or zeros": -0.03 }
  "a table's name as": {
    "a column": 0.42, "a reference": -0.16 }
  "a top few gives": {
    "a few rows": 0.83, "many rows": -0.64, "one value throughout": -1.13 }
  "a top few over many rows as": {
    "a sum": 1.46, "an average": -0.30, "one row's, of a value": -0.52, "one row's, of rows": -0.62 }
  "a top one gives": {
    "a few rows": 1.11, "many rows": -1.77, "no row": -0.07, "one value throughout": -0.53,
    "only nulls or zeros": -0.05 }
  "a value for its rows": {
    "in the plural": -0.58 }
  "a word for a count": {
    "after a name": -0.77, "before of": 0.46, "elsewhere": -0.35 }
  "absence": {
    "for a value": 1.12, "for a value of named rows": -0.54, "of its own kind of row": -0.50 }
  "adjective": {
    "of a column that it measures": 0.18, "of any date": -0.07 }
  "after a preposition": {
    "a condition in place of a like one": -0.10, "a first condition": 0.41, "a further condition": 0.51, "an order": -0.04,
    "another bound": 0.04, "another group": 0.26, "follows up": 0.98, "more columns": 0.83,
    "other columns": -0.77, "starts afresh": -0.87, "the rows behind a figure": -0.16, "the same figure of something else": -0.12 }
  "after a pronoun": {
    "a bound on the figure": 0.35, "a condition on those that were ranked": -0.07, "a figure for each of them": -0.54, "a figure of the rows": 0.62,
    "a first condition": -0.25, "a further condition": 0.16, "a further group": -0.06, "a ranking": 0.06,
    "a ranking by the figure": 0.20, "an order": 0.13, "another aggregate": 0.40, "another figure": 0.54,
    "another limit": 0.05, "follows up": 0.83, "more columns": -1.58, "other columns": -0.22,
    "other rows": -0.07, "starts afresh": -0.18, "the ranked figure alone": 0.20, "the ranked figure too": -0.26,
    "the rows behind a figure": 0.32, "the same figure of something else": -0.33, "the same ranking of other rows": -0.27, "the same ranking of something else": -0.20,
    "the values behind a count": 0.99 }
  "after a question word": {
    "a bound on the figure": 0.17, "a condition in place of a like one": -0.86, "a condition in place of the last": -0.33, "a count of the values": 0.46,
    "a figure for each of them": -0.31, "a figure of the rows": 0.82, "a first condition": -0.37, "a further condition": -0.94,
    "a further group": 0.65, "a ranking": 0.72, "a ranking by the figure": 0.62, "another aggregate": -0.58,
    "another bound": -0.04, "another condition on its column": -0.05, "another figure": -1.50, "another group, by its name alone": 0.49,
    "follows up": 0.98, "more columns": -0.52, "other columns": 0.26, "other rows": 0.78,
    "starts afresh": 1.43, "the rows behind a figure": -0.17, "the same figure of something else": 0.10, "the same ranking of something else": 0.20,
    "without repeats": 0.19 }
  "after a skipped word, asks for": {
    "a column": -0.99, "a figure": 0.20, "rows": -0.89 }
  "after a word or two": {
    "a first condition": 0.17, "a further condition": -0.06, "a further group": 0.13, "a ranking": -0.08,
    "an order": 0.15, "another condition on its column": 0.13, "follows up": 0.84, "more columns": -0.03,
    "starts afresh": -0.56, "the rows behind a figure": -0.22, "the same figure of something else": 0.72 }
  "after also": {
    "a further condition": 0.05, "a further value, in other linked rows": 0.15, "a ranking": -0.15, "another aggregate": -0.22,
    "another condition on its column": -0.12, "follows up": 0.94, "more columns": 1.55, "other columns": -0.30,
    "starts afresh": -0.62 }
  "after and their": {
    "a figure of the rows": -0.10, "another figure": 0.20, "follows up": 0.30, "more columns": -0.46,
    "other columns": 0.66 }
  "after each of them": {
    "a count of the values": -0.05, "a figure for each of them": 0.56, "a figure of the rows": -0.22, "a first condition": -0.06,
    "a further condition": -0.12, "a further group": -0.19, "follows up": -0.09, "more columns": 0.71,
    "other rows": -0.80, "starts afresh": -0.21 }
  "after no opener": {
    "a condition in place of a like one": -0.06, "a condition in place of the last": -0.13, "a condition on those that were ranked": -0.29, "a figure for each of them": -0.14,
    "a figure of the rows": -1.10, "a first condition": -0.17, "a further condition": 0.29, "a further group": -0.22,
    "a ranking": -0.13, "a ranking by the figure": -0.12, "an order": -0.47, "another aggregate": 0.21,
    "another condition on its column": 0.42, "another figure": 0.27, "follows up": -0.27, "more columns": -0.53,
    "other columns": 0.71, "starts afresh": -0.07, "the ranked figure alone": -0.09, "the ranked figure too": -0.07,
    "the rows behind a figure": -0.03, "the same figure of something else": -0.04 }
  "after only": {
    "a condition in place of a like one": -0.19, "a condition in place of the last": -0.33, "a first condition": 0.85, "a further condition": 1.56,
    "a ranking by the figure": 0.08, "another group, by its name alone": -0.42, "follows up": 1.27, "other columns": -0.35,
    "other rows": -0.23, "starts afresh": -0.85, "the rows behind a figure": -0.03, "the same figure of something else": -0.46 }
  "after what about": {
    "a condition in place of a like one": -0.05, "a condition in place of the last": -0.22, "a further condition": -0.98, "a further group": -0.48,
    "a further value, in other linked rows": -0.43, "a ranking": -0.14, "a ranking by the figure": -0.21, "an order": -0.08,
    "another aggregate": 1.21, "another bound": 0.25, "another condition on its column": 1.00, "another figure": 0.14,
    "another group": 0.51, "another group, by its name alone": -0.68, "columns in place of a figure": -0.50, "follows up": -0.58,
    "more columns": -0.90, "other columns": 0.24, "other rows": 1.02, "starts afresh": -2.37,
    "the rows behind a figure": -0.18, "the same figure of something else": 0.17, "the same measure, ranked anew": 0.74, "the same ranking of other rows": -0.04,
    "the same ranking of something else": -0.21, "the values behind a count": -0.56 }
  "after what about those": {
    "a figure of the rows": 0.07, "a further group": -0.07, "another figure": 0.30, "another group": 0.08,
    "follows up": 0.36, "more columns": -0.58, "other columns": 0.57, "other rows": -0.05 }
  "aggregate": {
    "a comma": -0.49, "a skipped word": 0.75, "a verb": 0.22, "an article": 0.12,
    "be": -0.75, "for": -0.06, "have": 0.15, "nothing": -0.22,
    "of": -0.50 }
  "aggregate after": {
    "a comma": 0.54, "a possessive": -0.04, "a skipped word": -0.09, "a verb": -0.31,
    "an article": -0.17, "another preposition": -0.08, "be": 0.08, "have": 0.07,
    "in": 0.26, "nothing": 0.26, "of": -0.35, "that": -0.32,
    "with": -0.21 }
  "aggregate after a condition": {
    "nothing": 0.07 }
  "aggregate of": {
    "average in place of a sum": 0.31, "average of rows": -0.88, "extreme": 0.24, "extreme of a date or key": -0.96,
    "figure": -0.67, "quantity": 1.46, "several": 0.23, "total of a figure": 0.36,
    "total of rows": -1.64 }
  "aggregate of a condition": {
    "a skipped word": 0.03, "nothing": 0.09, "of": 0.07 }
  "all but those": {
    "nothing": 0.13 }
  "amount": {
    "an article": -0.11, "nothing": 0.54 }
  "an amount is taken as": {
    "a sum": 0.31, "an average": -1.33, "one row's, of a value": -0.40, "one row's, of rows": -0.99 }
  "an average count": {
    "leaves out those with none": -0.34, "takes in those with none": -0.35 }
  "and another bound": {
    "a skipped word": 0.07, "in": 0.07, "nothing": -0.50 }
  "and that figure": {
    "a comma": 0.06, "a new request": 0.34, "and": 0.95, "of": -0.40 }
  "another quantity is taken as": {
    "a sum": -1.00, "an average": -1.21, "one row's, of rows": 0.16 }
  "asks for": {
    "a column": 0.54, "rows": 0.81 }
  "bare value in": {
    "ancestor": 0.17, "bridged": 0.23, "child": 0.24, "descendant": -0.11,
    "parent": 0.32, "same": 0.04, "sideways": -0.08 }
  "between": {
    "and": 0.53, "another preposition": 0.04 }
  "beyond it": {
    "nothing": -0.71 }
  "both of two values": {
    "each, in linked rows": 2.03, "each, in rows that share a value": 2.05, "either": -0.85, "either, of many rows": -1.47 }
  "bound": {
    "an article": -0.07, "another preposition": -0.32, "nothing": -0.32, "of": 0.26 }
  "bound alone": {
    "by its unit": -0.49, "on the column that it names": 0.67 }
  "bound and noun": {
    "a skipped word": 0.17, "an article": 0.54, "for": -0.27, "in": 0.57,
    "nothing": 0.15, "of": -0.60 }
  "bound by a name": {
    "a skipped word": -0.08, "an article": 0.23, "another preposition": -0.15, "nothing": -0.63,
    "that": 0.19 }
  "bound by a noun": {
    "an article": -0.55, "another preposition": -0.12, "nothing": -0.21, "of": 0.73,
    "that": -0.12 }
  "bound by an aggregate": {
    "a skipped word": 0.29, "an article": -0.54, "nothing": 0.48 }
  "by": {
    "a category": 1.19, "a date": -0.43, "a name or key": -0.14, "a period": -0.06,
    "a quantity": -0.66, "a reference": -0.18, "rows": 0.34 }
  "by a date": {
    "nothing": -0.05 }
  "by alone": {
    "a skipped word": -0.16, "an article": -0.19, "nothing": 0.07 }
  "calibration": {
    "sharpness": 0.10, "shift": 1.00, "slope": -0.50 }
  "column listed with rows in": {
    "bridged": -0.32, "child": -0.38, "parent": -0.04, "same": -1.88 }
  "column ranked in": {
    "bridged": -0.35, "child": -0.14, "descendant": -0.13, "parent": -0.49,
    "same": -0.19 }
  "columns in a later sentence": {
    "a full stop": 0.39, "a new request": -0.85, "with their": -0.05 }
  "comparative of a noun": {
    "a skipped word": 0.05, "an article": 0.36, "nothing": 0.16 }
  "compared": {
    "a date": 0.77, "a number in a text": 0.18, "a quantity with what may be a year": 0.54 }
  "compared with": {
    "a column": -0.77, "a figure": 0.77, "a literal": -0.20, "a row's name": 0.04,
    "a term of its row": -0.28, "a value": -0.88, "all of them": -0.29, "an aggregate": -0.48,
    "any of them": -0.23, "rows": -0.33, "the same column": -0.66 }
  "compared with rows in": {
    "bridged": 0.60, "child": -0.40, "parent": -0.52, "same": -0.03 }
  "condition after": {
    "a comma": -0.75, "a new request": 0.43, "a possessive": 0.43, "a skipped word": -0.07,
    "a verb": 0.15, "an article": -1.05, "and": -0.04, "another preposition": -0.16,
    "be": -0.08, "by": 0.46, "for": 0.91, "have": 0.30,
    "in": -1.07, "nothing": 0.03, "that": 0.85, "with": 0.96,
    "with their": -0.06 }
  "condition before": {
    "a comma": -0.10, "a full stop": -0.27, "a new request": 0.16, "a possessive": -0.33,
    "a skipped word": -0.22, "a verb": -0.12, "an article": -0.35, "and": 1.15,
    "another preposition": -0.28, "by": 0.06, "for": -0.09, "have": -0.49,
    "in": 0.11, "nothing": 0.60, "of": -0.57, "that": -0.03,
    "with": -0.69, "with their": -0.25 }
  "condition from": {
    "a date": -1.20, "a flag": 0.65 }
  "condition in": {
    "ancestor": 0.09, "bridged": -0.91, "child": -1.09, "descendant": -0.34,
    "parent": -0.57, "same": -0.39 }
  "conditions on one row": {
    "a full name": 1.64, "a skipped word": -0.58, "an article": -0.56, "and": 0.05,
    "nothing": 0.06, "with": 0.54 }
  "count": {
    "a skipped word": -0.09, "a verb": -0.28, "an article": 0.35, "be": -0.96,
    "nothing": -0.13, "of": 0.18 }
  "count after": {
    "a comma": 0.45, "a new request": -0.09, "a skipped word": -0.34, "nothing": -0.15 }
  "count of": {
    "a column's rows": -1.94, "a column's values": -0.85, "a name's rows": 0.23, "a name's values": 0.33,
    "a namesake's values": 0.45, "a quantity's rows": -1.26, "a quantity's values": -0.53, "a quantity, added": -0.69,
    "a quantity, as stored": 0.39, "a tally, added": 0.06, "a tally, as stored": -0.25, "distinct values": 1.06,
    "periods": -0.23, "rows": 1.37, "several": -0.58 }
  "counted in a condition": {
    "a column's rows": -0.32, "a column's values": -0.67, "a name's rows": 0.03, "a namesake's values": 0.14,
    "a quantity's rows": -0.85, "a quantity's values": -0.11, "rows": 0.54 }
  "counts named rows in": {
    "bridged": -0.08, "child": -0.45, "parent": -0.19, "same": 0.15 }
  "counts unnamed rows in": {
    "child": -0.82, "same": 0.10 }
  "denied in": {
    "bridged": -0.58, "child": -0.19, "parent": -0.26, "same": 0.57 }
  "direction after": {
    "in": -0.97, "nothing": -0.48 }
  "distance": {
    "a capitalised word as a text": -1.21, "a contracted name": -0.05, "a count of the rows before": -0.13, "a count without the word for it": -0.50,
    "a date without the word for it": -0.33, "a derived word": -1.00, "a far column is shown, and not the owner's like one": -0.58, "a field without its parent": -0.35,
    "a function word as a name": -0.05, "a function word that also names something": -0.17, "a month of any year": -0.31, "a name inside a longer one": -0.44,
    "a name that is parted": -0.60, "a name that is turned round": -0.05, "a period of a date": -0.95, "a preposition or a verb inside a list": -1.23,
    "a pronoun for rows": -1.23, "a query inside": -0.14, "a related word": -1.32, "a value for its rows": -0.80,
    "a verb as a value": -0.05, "a word for any rows": -1.53, "a word for people": -1.24, "an inflected value": -0.05,
    "an owner that is named twice": -0.82, "function words as a value": -0.35, "only what is ranked by is shown": -0.92, "over one link": -1.28,
    "over several links": -1.52, "rows that must exist": -1.89, "several changes in one follow-up": -2.47, "through a table that is not named": -1.02,
    "to a table that is not named": -0.12, "to the first of several dates": -0.54, "two words, shortened and run together": -0.05 }
  "distinct": {
    "a skipped word": -0.45, "an article": -0.81, "nothing": 0.52, "of": -0.04 }
  "doubt": {
    "a column is compared with a near name": -2.39, "a column that the plan lacks": -2.24, "a date of many rows that are not named": -1.74, "a denied verb, apart from what it is about": -2.73,
    "a figure of rows that many others share": -2.72, "a number for a column that is not named": -3.05, "a number in a name is left out": -0.13, "a question of yes or no": -1.17,
    "a rank by no named measure": -2.79, "a role, without the row that gives it": -2.53, "a skipped word may be a condition": -2.60, "a skipped word may change the name beside it": -0.82,
    "a table that the plan lacks": -2.07, "a value that no row has": -3.50, "a value that the plan lacks": -1.91, "a verb that links nothing": -1.44,
    "a word for another date than the plan's": -1.82, "a word for people, of other rows": -2.95, "a word that qualifies a noun is skipped": -1.17, "all may mean every one": -2.54,
    "an adjective that ranks, compares or groups is skipped": -2.28, "an item of a list is skipped": -3.72, "an order by any of several": -1.98, "an unknown noun at either end": -1.17,
    "an unknown word for rows": -3.11, "an unknown word is what an operator is about": -1.42, "an unknown word may be a condition": -1.47, "another way between the plan's tables": -3.14,
    "both, as either": -2.83, "each, and nothing for each": -2.94, "every may mean all of them": -1.98, "half of a hyphenated word": -3.45,
    "how much, and no amount": -2.89, "it may follow a question that had no answer": -2.07, "no group is named": -3.64, "no measure is named": -3.88,
    "numbers, as one count": -3.08, "part of a value, in a table that is not named": -2.72, "rows are guessed at, beside an unknown word": -0.07, "some rows, in no order": -2.93,
    "what is asked about is skipped": -1.91, "who, of a number or a date": -2.34, "who, of rows that have no name": -3.43 }
  "each": {
    "a category": 0.78, "a date": 0.17, "a name or key": -1.00, "a period": 1.43,
    "a quantity": -0.36, "a reference": -1.08, "a text that never repeats": -0.12, "adds its column to others": -2.37,
    "adds its rows to other columns": -1.91, "has a count unsaid": -0.23, "has its own ranking": -0.88, "is left unsaid": -1.98,
    "rows": -0.61 }
  "each row, with its own columns": {
    "is not shown": -0.26, "is shown": -0.37 }
  "each, with a list": {
    "is not shown": -0.84, "is shown": -1.59 }
  "each, with no aggregate said": {
    "an average": -1.15 }
  "every row": {
    "an article": -0.13, "nothing": 0.28 }
  "everything": {
    "a verb": -0.04, "an article": -0.20, "another preposition": 0.26, "by": -0.24,
    "for": 0.52, "in": 0.31, "of": -0.88 }
  "everything after": {
    "nothing": -0.56 }
  "extreme after": {
    "a skipped word": -0.08, "an article": 0.39, "be": -1.41, "nothing": 0.48,
    "that": -0.08 }
  "extreme beside a column": {
    "is a row": -1.22, "is for each group": -0.05 }
  "extreme first": {
    "a skipped word": 0.36, "nothing": 0.47 }
  "figure listed with": {
    "ancestor": -0.08, "beside": -0.40, "bridged": -0.41, "child": 0.33,
    "descendant": 0.63, "parent": -0.28, "same": 0.05, "sideways": -0.26 }
  "figure ranked in": {
    "beside": 0.18, "bridged": -0.18, "child": 0.76, "descendant": 1.25,
    "parent": -0.87, "same": 0.26, "sideways": -0.16 }
  "figure tested in": {
    "beside": -0.08, "bridged": -0.78, "child": 0.34, "descendant": 0.35,
    "parent": -1.00, "same": -0.65, "sideways": -0.04 }
  "figures": {
    "of several tables": -0.69 }
  "follow-up": {
    "a bound on the figure": 0.51, "a condition in place of a like one": -1.30, "a condition in place of the last": -1.08, "a condition on those that were ranked": -0.38,
    "a count of the values": 0.42, "a figure for each of them": -0.44, "a figure of the rows": 0.05, "a first condition": 0.58,
    "a further condition": 0.39, "a further group": -0.25, "a further value, in other linked rows": -0.28, "a ranking": 0.28,
    "a ranking by the figure": 0.54, "an order": -0.32, "another aggregate": 1.02, "another bound": 0.28,
    "another condition on its column": 1.39, "another figure": -0.06, "another group": 0.82, "another group, by its name alone": -0.63,
    "another limit": 0.05, "columns in place of a figure": -0.50, "more columns": -1.47, "names its subject again": 1.12,
    "other columns": 0.77, "other rows": 0.57, "the ranked figure alone": 0.11, "the ranked figure too": -0.33,
    "the rows behind a figure": -0.48, "the same figure of something else": 0.04, "the same measure, ranked anew": 0.75, "the same ranking of other rows": -0.34,
    "the same ranking of something else": -0.24, "the values behind a count": 0.43, "without repeats": 0.19 }
  "follow-up shows": {
    "ancestor": -0.16, "bridged": 0.41, "child": -0.36, "descendant": -0.10,
    "parent": -0.18, "sideways": -0.04 }
  "follow-up tests": {
    "ancestor": 0.56, "bridged": -0.18, "child": -0.38, "descendant": -0.19,
    "parent": 0.20, "same": -0.27 }
  "from one extreme": {
    "an article": 0.07, "nothing": -0.30 }
  "function word": {
    "is also a name": -0.26 }
  "group": {
    "a skipped word": 0.27, "an article": -1.32, "nothing": 0.59, "of": -0.56,
    "of several": -0.05 }
  "group after": {
    "a comma": -0.09, "a full stop": 0.07, "a skipped word": -0.73, "a verb": -0.18,
    "an article": 0.24, "and": -0.12, "another preposition": 0.04, "be": 1.11,
    "for": -0.28, "have": -1.62, "in": -0.96, "nothing": 0.75,
    "of": 0.54 }
  "group before": {
    "a comma": 0.58, "a new request": 0.90, "a skipped word": -0.09, "a verb": -0.13,
    "and": 0.49, "another preposition": -0.23, "be": -0.05, "by": -0.22,
    "for": 0.20, "have": -0.44, "nothing": -0.18, "of": -0.23,
    "with their": -0.06 }
  "group in": {
    "ancestor": 0.74, "bridged": -0.54, "child": -0.15, "descendant": -0.81,
    "parent": 0.55, "same": -0.88, "sideways": -0.13 }
  "groups": {
    "with no word for them": -1.26 }
  "groups are followed by": {
    "a bound on the figure": 0.51, "a condition in place of a like one": -0.08, "a first condition": 0.67, "a further condition": 0.25,
    "a further group": -0.61, "a ranking": -0.24, "a ranking by the figure": 0.80, "an order": -0.11,
    "another aggregate": -0.09, "another bound": 0.09, "another condition on its column": 0.30, "another figure": 0.71,
    "another group": 0.84, "another group, by its name alone": -0.63, "columns in place of a figure": -0.50, "more columns": -0.41,
    "the same figure of something else": -0.06 }
  "groups give": {
    "a few rows": 1.16, "many rows": 1.39, "no row": -0.07, "one row": -0.33,
    "one value throughout": -0.77 }
  "guessed": {
    "a count of unnamed rows": -1.90, "a derived noun for a table": -1.69, "a misspelt name": -0.56, "a misspelt value": -1.58,
    "a name of two letters": -1.68, "a name that is cut short": -0.40, "a number for a count": -1.27, "a number for an age": -1.42,
    "a search in a label": -1.79, "a search in any text": -1.95, "a sum with no word for it": -2.97, "a table's main quantity": -0.05,
    "a unit for its column": -1.68, "a unit that the column does not state": -1.26, "a value that only a like column has": -2.20, "a verb for rows that are absent": -1.54,
    "an ordinal as a number": -1.10, "another name for a value": -0.76, "first, by a date": -1.57, "part of a value": -0.20,
    "part of a value, in lower case": -0.75, "the rows of a ranking": -1.31 }
  "has a value": {
    "a verb": -0.86, "above zero": 0.19, "have": 0.42, "known": -1.04,
    "that": -0.14, "with": -0.25 }
  "has a value of": {
    "a category": 0.24, "a date": -0.10, "a name or key": -0.44, "a period": -0.10,
    "a quantity": -0.50, "a text that never repeats": 0.06 }
  "highest of": {
    "a date or key": -1.03, "a figure": -0.34, "a quantity": -0.16, "what its adjective implies": -0.12 }
  "implausible": {
    "a change that its opener belies": -4.22, "a test is split off from its side of or": -4.05, "a value, beside the name of another that holds it": -3.74, "an event is shown as its date": -3.76,
    "one table's name for another": -4.19, "part of an idiom": -4.05, "the number of rows as their identifier": -4.12 }
  "in a unit": {
    "a skipped word": 0.45, "in": 0.13 }
  "instead of": {
    "nothing": 0.03 }
  "its table": {
    "is named": -0.22, "is not named, nor any": -0.15, "is the only one": 0.28, "was in the question before": 0.63 }
  "joins": {
    "ancestor": 0.05, "beside": -0.37, "bridged": 0.18, "child": 0.21,
    "descendant": -0.38, "parent": 0.41, "sideways": 0.32 }
  "labelled groups shown by": {
    "their label": 0.58 }
  "labelled rows shown by": {
    "their label": 0.94 }
  "left out": {
    "a unit": -0.30, "a word for a name": -1.02, "an idle word": -0.42 }
  "linked after": {
    "a comma": -1.06, "a full stop": -0.05, "a new request": 0.39, "a possessive": 0.11,
    "a skipped word": -0.77, "a verb": 0.12, "an article": 0.22, "and": 0.76,
    "another preposition": -0.61, "be": 0.56, "by": -0.28, "for": 0.10,
    "have": 0.56, "in": -0.17, "nothing": -0.72, "that": 0.56,
    "with": 0.83, "with their": 0.15 }
  "linked before": {
    "a full stop": 0.17, "a new request": 0.04, "a possessive": 0.77, "a skipped word": -0.07,
    "a verb": -0.29, "an article": -0.13, "and": -0.06, "another preposition": -0.09,
    "be": -0.18, "for": -0.12, "have": 0.11, "in": 0.11,
    "nothing": -0.85, "of": -0.13, "that": -0.29, "with": -0.14 }
  "linked by and": {
    "after a like link": 1.12, "after no like link": -1.13 }
  "list": {
    "a comma": -0.28, "a full stop": -0.94, "a later item's condition": -1.45, "a new request": -0.38,
    "a verb": -0.14, "and": 0.68, "be": -0.30, "by": -0.14,
    "ends with an order that has no key": -0.80, "goes on after a clause": -1.52, "have": -0.14, "of": -0.42,
    "repeats": -1.63, "with": -2.78, "with their": 1.93 }
  "listed with": {
    "ancestor": 0.34, "beside": -0.13, "bridged": 0.77, "child": -0.39,
    "descendant": -0.40, "parent": 0.53, "same": 0.58 }
  "literal and noun": {
    "another preposition": 0.19, "nothing": -0.11, "of": -0.11 }
  "most of": {
    "a figure": -0.25, "a quantity": 0.70 }
  "name": {
    "a total, added up": 0.45, "has a further word": 0.13, "is denied by a prefix": 0.22, "with of": 0.24 }
  "named again": {
    "a skipped word": -0.94, "an article": 0.32, "be": 0.37, "by": -0.10,
    "for": -0.07, "in": -0.11, "nothing": 1.82, "of": 0.07,
    "that": -0.85 }
  "named by": {
    "a label": 0.62 }
  "named rows ignored in": {
    "ancestor": 0.19, "beside": -0.05, "bridged": -1.16, "child": -0.75,
    "descendant": 0.70, "parent": -0.59, "sideways": 0.10, "unlinked": -0.09 }
  "named rows must exist in": {
    "a role": 0.10, "ancestor": -0.54, "beside": -0.13, "bridged": 0.37,
    "child": -0.51, "descendant": -0.30, "parent": -1.09, "sideways": 0.75 }
  "near name": {
    "a column": 0.38, "a key": 0.04, "a label named like its table": 0.03, "a reference": -1.19,
    "a role": -0.13, "a stored count of a table": -0.50, "a table": 0.24, "a table named after two others": -0.10,
    "what a column refers to": 0.54 }
  "never done": {
    "a skipped word": -0.28, "an article": 0.30, "be": 0.26, "have": 0.05,
    "nothing": -0.37 }
  "no noun is asked for after": {
    "a request": -0.53, "which or who": -0.39 }
  "none of these": {
    "at all": -0.58, "for each unknown word": -0.88, "for every three words": 0.10, "in a conversation": -0.82,
    "where a likelier plan lacks a link": 1.34, "where a likelier plan loses a word": 0.70 }
  "not": {
    "a skipped word": -0.08, "a verb": 0.09, "another preposition": 0.41, "have": -0.59,
    "in": 0.22, "nothing": -0.45, "of several conditions": -0.37, "that": 0.08,
    "with": 0.04 }
  "not a value": {
    "a skipped word": 0.13, "a verb": -0.16, "an article": 0.44, "have": -0.04,
    "nothing": -0.37 }
  "not of any row, by": {
    "a verb": 0.93, "except": -0.39, "not": 0.10, "without": -0.09 }
  "not of one row, by": {
    "a verb": -1.03, "except": 0.55, "non": 0.32, "not": -0.64,
    "without": -0.07 }
  "number after rank": {
    "nothing": 0.16 }
  "number before noun": {
    "a verb": -0.04, "nothing": -0.44, "ranked": -0.29, "unranked": -0.20 }
  "number before rank": {
    "a possessive": -0.03, "nothing": -0.53 }
  "number bounds": {
    "outside the range": -1.33, "within the range": 1.04 }
  "number equals": {
    "outside the range": -0.39, "within the range": 0.65 }
  "omitted": {
    "a word for a key": -0.05, "a word that is said elsewhere": -0.30, "an earlier word": -0.05, "the last word": -1.24 }
  "one of several routes": {
    "the shortest": -1.06, "through a named table": 0.21 }
  "or": {
    "a new request": 0.30, "a skipped word": 0.49, "a verb": 1.62, "an article": -0.44,
    "another preposition": 0.08, "be": -0.71, "have": 0.67, "in": 0.31,
    "nothing": -1.36, "of one column": -0.62, "of several conditions": -0.06, "that": -0.27,
    "with": 0.10 }
  "or another value": {
    "a skipped word": -0.31, "in": -0.07, "nothing": -0.98 }
  "or beyond": {
    "nothing": 0.32 }
  "or with": {
    "bridged": 0.23, "child": 0.49, "parent": -0.44, "same": -0.65,
    "sideways": 0.33 }
  "order": {
    "by a column of many rows": -1.25, "by a later column": -1.26, "by a name": -0.99, "by the figure": 1.38,
    "by the first column": -1.39, "by the only column": 0.15, "takes only an adjective's direction": -1.01 }
  "order after": {
    "a comma": 0.51, "a full stop": 0.43, "a new request": -0.57, "a verb": -0.77,
    "an article": -0.13, "and": -0.24, "another preposition": 0.10, "be": 0.65,
    "by": 0.34, "have": 0.16, "in": -0.34, "nothing": 0.37,
    "of": -0.29, "that": -0.30, "with their": -0.04 }
  "order before": {
    "a comma": -0.16, "a full stop": 0.22, "a new request": -0.11, "an article": 0.83,
    "and": -0.06, "another preposition": -0.11, "by": -0.27, "for": -0.10,
    "in": -0.09, "nothing": -0.47, "of": -0.60, "with": -0.11 }
  "order by": {
    "a comma": -0.42, "a skipped word": 0.14, "a verb": 0.37, "an article": -0.45,
    "by": 0.47, "nothing": -0.27, "of": 0.32, "with": -0.12,
    "with their": -0.19 }
  "order by an extreme": {
    "a skipped word": 0.27, "an article": -0.22, "nothing": -0.87 }
  "order completed": {
    "a comma": 0.65, "a verb": -0.04, "an article": 0.16, "and": 0.15,
    "another preposition": 0.10, "by": 0.33, "in": 0.60, "nothing": -1.20 }
  "ordered by": {
    "a category": -1.08, "a count of rows": -0.94, "a date": 0.33, "a figure": 0.17,
    "a name or key": 0.14, "a noun with a condition": 0.38, "a quantity": 0.55, "a reference": -0.13,
    "a text that never repeats": -0.89 }
  "ordered in": {
    "ancestor": -0.19, "bridged": -0.39, "child": -0.24, "descendant": 0.12,
    "parent": -0.63, "same": -0.51 }
  "owned by a value": {
    "a verb": -0.20, "be": 0.07, "for": -0.36, "in": -1.00,
    "of": -0.09 }
  "owner after": {
    "a comma": -1.06, "a full stop": -0.48, "a new request": 0.79, "a skipped word": -0.08,
    "a verb": 0.38, "and": -1.64, "another preposition": 0.04, "be": 0.67,
    "for": 0.73, "in": -0.82, "nothing": -0.79, "of": 0.65,
    "that": 0.31, "with": -0.47 }
  "owner before": {
    "a comma": -0.50, "a full stop": 1.75, "a new request": -0.36, "a possessive": 0.08,
    "a skipped word": -0.33, "a verb": 0.09, "an article": 1.03, "and": -0.30,
    "another preposition": -0.36, "be": -1.09, "by": -0.67, "for": -0.27,
    "have": -0.35, "in": 0.52, "nothing": 0.95, "of": -0.51,
    "that": -0.65, "with": -0.85, "with their": -0.25 }
  "owns a column in": {
    "ancestor": -0.82, "beside": -0.50, "bridged": -1.12, "child": -1.37,
    "descendant": -0.27, "parent": -0.65, "same": 0.37, "sideways": -0.10 }
  "owns a figure in": {
    "beside": -0.07, "bridged": -0.36, "child": 1.39, "descendant": 1.51,
    "parent": -0.28, "same": -0.21, "sideways": -0.04 }
  "passed over": {
    "a": 0.70, "again": -0.86, "all": 0.30, "also": -0.93,
    "and": -1.16, "as": -0.53, "ask": -0.28, "be": -0.49,
    "both": 0.30, "but": -0.33, "by": 0.11, "comma": 0.22,
    "currency": 0.36, "each, at the end": -1.23, "filler": 0.13, "for": -0.38,
    "from": 0.04, "have": -0.22, "in": 0.22, "named": 0.30,
    "of": 0.09, "only": 0.62, "relates": -0.06, "stop": 0.44,
    "than": 0.62, "that": -1.01, "their": -0.59, "those": -0.65,
    "to": -0.62, "which": -0.65, "with": -1.01, "word": 0.07 }
  "picks among": {
    "names, and not their owner": 0.41, "rows, before a figure": -1.74, "rows, before their linked rows": -0.58, "the groups": -1.01,
    "the owner": -1.00, "the owner, in a query of its own": -1.32, "values, and not their owner": -1.47, "what is shown": -0.17 }
  "quantity ordered over many rows as": {
    "a sum": 0.04, "an average": -0.18, "one row's, of a value": -0.16, "one row's, of rows": -0.08,
    "the figure that is shown": -0.04 }
  "quantity per quantity": {
    "a skipped word": -0.40, "nothing": 0.15 }
  "quantity ranked over many rows as": {
    "a sum": -0.60, "an average": -0.96, "one row's, of a value": -0.64, "one row's, of rows": -0.15 }
  "quantity tested over many rows as": {
    "a sum": -0.27, "an average": -0.18, "one row's, of a value": 0.24, "one row's, of rows": 0.29 }
  "quantity tested over named rows as": {
    "a sum": -1.09, "an average": -1.13, "one row's, of a value": 1.11, "one row's, of rows": -0.32 }
  "range": {
    "nothing": 0.49 }
  "rank": {
    "by its order": 0.61, "by the date that is shown": 1.15, "by the figure that is shown": -0.12 }
  "rank after": {
    "a comma": -0.08, "a new request": 0.08, "a skipped word": 0.16, "a verb": -0.34,
    "an article": -0.28, "and": -0.49, "be": 0.81, "by": 0.03,
    "for": -0.07, "have": 0.03, "in": -0.06, "nothing": 0.29,
    "of": -0.79, "that": 0.52, "with": 0.25 }
  "rank before": {
    "a comma": -0.54, "a new request": 0.05, "a skipped word": 0.29, "a verb": -0.30,
    "an article": -0.18, "and": -0.80, "another preposition": -0.18, "by": -0.40,
    "in": -0.47, "nothing": 0.41, "of": -0.14, "with": -0.07,
    "with their": 0.49 }
  "ranked by": {
    "a skipped word": -0.08, "an article": 0.35, "by": -0.40, "nothing": -0.33,
    "of": 0.78 }
  "ranking by a column": {
    "of a number": 0.42, "of a plural": -0.60, "of a singular": 0.20 }
  "ranking by a figure": {
    "of a number": -0.36, "of a plural": -0.44, "of a singular": 0.19 }
  "row by its number": {
    "a skipped word": 0.68, "an article": -0.18, "another preposition": -0.23, "nothing": -0.36 }
  "rows absent in": {
    "ancestor": -0.13, "child": 1.41, "descendant": 0.44, "parent": 0.39,
    "same": 0.14, "sideways": -0.10 }
  "rows and bound": {
    "a verb": -0.05, "be": -0.30, "nothing": 0.17 }
  "rows are followed by": {
    "a condition in place of a like one": -0.75, "a condition in place of the last": -0.60, "a condition on those that were ranked": -0.36, "a figure for each of them": -0.65,
    "a figure of the rows": 0.39, "a first condition": -0.09, "a further condition": 0.24, "a further group": -0.79,
    "a further value, in other linked rows": -0.14, "a ranking": 1.06, "a ranking by the figure": -0.25, "an order": -0.21,
    "another aggregate": 0.53, "another bound": 0.08, "another condition on its column": 0.39, "other columns": 0.48,
    "other rows": 0.97, "the ranked figure alone": 0.11, "the ranked figure too": -0.33, "the same measure, ranked anew": 0.75,
    "the same ranking of other rows": -0.34, "the same ranking of something else": 0.33, "without repeats": 0.17 }
  "rows linked to": {
    "a selection": -0.64, "a table named before": -0.96, "a top row": -0.48, "ancestor": -0.43,
    "beside": -0.12, "bridged": 0.83, "child": 0.81, "descendant": 0.30,
    "parent": 0.72, "sideways": -0.14 }
  "rows listed with a column in": {
    "bridged": -0.11, "child": 0.93, "parent": -0.62, "same": -0.26 }
  "rows listed with rows in": {
    "beside": -0.13, "bridged": 0.84, "child": -0.13, "parent": -0.34,
    "same": -0.12, "sideways": -0.07 }
  "rule": {
    "aggregate": -0.26, "aggregate after": -0.34, "aggregate after a condition": 0.07, "aggregate of a condition": 0.20,
    "all but those": 0.13, "amount": 0.43, "and another bound": -0.36, "and that figure": 0.95,
    "between": 0.57, "beyond it": -0.71, "bound": -0.23, "bound alone": -0.39,
    "bound and noun": 0.41, "bound by a name": -0.46, "bound by a noun": -0.32, "bound by an aggregate": 0.23,
    "by a date": -0.05, "by alone": -0.29, "columns in a later sentence": -0.51, "comparative of a noun": 0.57,
    "condition after": 0.31, "condition before": -1.00, "conditions on one row": -0.57, "count": -0.04,
    "count after": -0.04, "date alone": -0.57, "direction after": -1.47, "distinct": -0.34,
    "every row": 0.17, "everything": -0.27, "everything after": -0.57, "extreme after": -0.72,
    "extreme first": 0.83, "from one extreme": -0.23, "group": -0.19, "group after": -0.92,
    "group before": 0.53, "has a value": -0.87, "in a unit": 0.60, "instead of": 0.04,
    "linked after": 0.17, "linked before": -1.23, "list": -0.28, "literal and noun": -0.05,
    "named again": 0.53, "never done": -0.04, "not": -0.31, "number after rank": 0.16,
    "number before noun": -0.49, "number before rank": -0.56, "or": 0.59, "or another value": -1.36,
    "or beyond": 0.33, "order after": -0.14, "order before": -1.06, "order by": -0.11,
    "order by an extreme": -0.83, "order completed": 0.77, "owned by a value": -1.58, "owner after": 0.10,
    "owner before": -0.66, "quantity per quantity": -0.25, "range": 0.49, "rank after": 0.04,
    "rank before": -1.09, "row by its number": -0.09, "rows and bound": -0.17, "several aggregates": 1.50,
    "several numbers": -0.65, "several texts": 0.07, "share": -0.09, "share after": -0.26,
    "term and bound": 0.31, "term and its value": 0.65, "term and literal": -0.29, "value and its term": 0.51,
    "value is missing": 0.07, "value is not missing": -1.11, "values in a list": -0.34, "without rows": 0.55 }
  "search": {
    "found": 0.06, "not found": -0.09 }
  "several aggregates": {
    "a comma": 1.27, "and": 0.32 }
  "several numbers": {
    "nothing": -0.65 }
  "several texts": {
    "nothing": 0.07 }
  "share": {
    "of": -0.09, "of all": 0.05, "of each group": 0.06, "of some": -0.40,
    "whose every condition is the part": -0.55, "whose first condition is the part": -0.57, "whose last condition is the part": 0.68, "whose noun is the part": -0.96,
    "whose part comes after the noun": 1.24 }
  "share after": {
    "a new request": 0.27, "nothing": -0.54 }
  "shown": {
    "a flag": -1.46, "a reference": -0.55, "is also a condition": -1.51, "is also bounded": 0.63 }
  "shows columns of": {
    "ancestor": -0.63, "beside": -0.51, "bridged": -0.92, "child": -0.88,
    "descendant": -0.33, "parent": 0.22, "sideways": -0.33 }
  "skipped": {
    "a column that is named as an owner": -1.54, "a column that the plan lacks": -2.33, "a column's name": -1.80, "a general word for what is asked about": -2.41,
    "a near name that the plan lacks": -1.53, "a stored value": -2.32, "a table that is named": -4.65, "a table that the plan lacks": -2.60,
    "a table's name": -1.81, "a verb": -1.94, "a verb that may ask for an order": -2.94, "a word that a plain rival uses": -0.68,
    "after": -3.16, "alphabetical": -3.07, "an adjective": -2.78, "an aside": -1.96,
    "an unknown noun": -1.85, "an unknown participle": -2.41, "an unknown word": -2.55, "an unknown word in -s": -2.60,
    "an unknown word that qualifies a column": -3.49, "average": -3.43, "before": -3.77, "between": -2.96,
    "contains": -1.35, "count": -2.41, "descending": -3.73, "distinct": -3.35,
    "each": -1.75, "everything": -3.14, "filler": -3.76, "first": -3.27,
    "highest": -3.34, "how": -2.13, "how_many": -3.05, "in_total": -2.87,
    "lowest": -2.60, "more": -3.50, "most": -3.16, "or": -3.13,
    "or_less": -3.15, "or_more": -3.04, "order": -3.65, "over": -3.53,
    "part of a comparison": -2.46, "part of a name": -2.01, "past": -2.60, "people": -2.40,
    "per": -2.14, "percentage": -2.69, "rows": -0.66, "same": -3.19,
    "since": -2.58, "sum": -2.71, "this": -3.60, "under": -3.34,
    "write": -2.85 }
  "skipped word": {
    "may be a verb": 0.11, "names what another word does": 0.57, "names what the plan has": 0.37, "says what the plan does": -0.28 }
  "starts afresh": {
    "with no rows named": -2.07, "with rows named": -2.20 }
  "tables read": {
    "more": -0.11, "one": 0.70, "three": 0.48, "two": 0.40 }
  "term and bound": {
    "a skipped word": 0.27, "a verb": -0.41, "an article": 0.32, "be": 0.66,
    "by": -0.07, "have": -0.40, "in": -0.16, "nothing": 0.14,
    "of": 0.67, "that": 0.21, "with": -0.25 }
  "term and its value": {
    "a skipped word": 0.58, "a verb": -0.29, "another preposition": 1.19, "be": -0.25,
    "by": 0.52, "in": -0.77, "nothing": -0.05, "of": 0.55,
    "that": -0.73 }
  "term and literal": {
    "a skipped word": -0.31, "a verb": -0.74, "an article": 0.04, "another preposition": -0.16,
    "be": 0.50, "for": 0.09, "nothing": 0.26, "of": -0.11 }
  "text": {
    "is announced": -0.07, "is quoted": -1.29 }
  "than": {
    "a column": -0.26, "a column of other rows": -0.30, "a figure": 0.61, "a literal": -0.22,
    "a row's name": 0.19, "a value": 0.18, "an aggregate": 0.71 }
  "the fewest": {
    "leaves out those with none": -1.20, "takes in those with none": -1.45 }
  "the first name": {
    "is a group": 0.49, "is not shown": -0.28, "is shown": 1.41, "is shown first": 0.73,
    "is skipped": 0.12, "is the owner": -0.33 }
  "the name after which or how many": {
    "is a group": -0.34, "is not shown": 0.44, "is shown": -0.26, "is shown first": 0.93,
    "is skipped": 0.09, "is the owner": -0.47 }
  "two values": {
    "a figure for each": -0.66, "each, in linked rows": 0.41, "each, in rows that share a value": 0.27, "either": -2.25,
    "either, of many rows": -1.55, "either, which is all that they can mean": -1.07 }
  "unknown word after": {
    "a": 1.07, "a column": 0.49, "a value": -0.30, "all": 0.17,
    "an operator": 0.62, "and": -0.47, "any": -0.18, "ask": 0.44,
    "be": 1.10, "by": -0.79, "comma": -0.67, "filler": 0.58,
    "for": -0.12, "have": 0.78, "in": -0.54, "of": 0.50,
    "relates": -0.13, "that": -0.33, "the end": -0.45, "their": 0.38,
    "to": 0.25, "which": -0.78, "with": 0.03 }
  "unknown word before": {
    "a": -0.09, "a column": 0.99, "a value": -0.65, "also": 0.13,
    "an operator": -0.48, "and": 0.25, "another": -0.19, "any": -0.71,
    "as": 0.13, "ask": 0.23, "be": -0.09, "both": 0.18,
    "but": 0.06, "by": -0.89, "comma": 0.36, "filler": 0.29,
    "for": 0.49, "from": 0.16, "have": -0.45, "in": -0.93,
    "named": 0.09, "of": 0.92, "only": -0.33, "relates": 0.64,
    "rows": -0.25, "than": 0.07, "that": 1.19, "the end": -0.38,
    "they": 0.14, "those": 0.03, "to": 0.24, "which": -0.66,
    "with": 0.95 }
  "unlabelled groups shown by": {
    "their key": -0.08, "their parent's label": -0.12 }
  "unlabelled rows shown by": {
    "every column": -2.88, "their code": -0.08, "their first unique text": 0.46, "their key": -0.37,
    "their parent's label": -0.20 }
  "unlikely": {
    "a bound on what is no quantity": -2.48, "a command as a name": -1.93, "a count of the row that is named": -2.34, "a date of birth or of bookkeeping": -1.86,
    "a far date, where the table has its own": -2.69, "a far name or key, where a named table has one": -2.40, "a figure of single rows": -3.32, "a follow-up leaves nothing": -1.67,
    "a group with a condition, after by": -1.72, "a join through a shared parent": -1.55, "a later of several dates": -2.86, "a name as a value": -1.89,
    "a near name beside a table's": -1.17, "a near name beside a whole one": -1.28, "a quantity as a group": -2.48, "a rank with no direction": -1.74,
    "a role of a role": -2.33, "a role's value, apart from the role's name": -0.13, "a short word as a value": -1.20, "a stored name as a function word": -1.61,
    "a value and another test of its column": -1.66, "a value of the column that is asked for": -1.26, "a verb, and the first of several dates": -0.62, "a view": -0.67,
    "a whole question as a follow-up": -1.28, "a word of time, and no date": -1.67, "also, and nothing is kept": -2.12, "an exact count beside a ranking": -1.56,
    "an order with no key or direction": -0.71, "another name, where a named table has the very one": -0.79, "another name, where its table has the very one": -2.17, "by, before rows of which nothing is said": -1.60,
    "compared with another column": -1.01, "except, of one among many rows": -1.63, "highest of a text": -1.43, "highest of rows": -2.44,
    "no row comes out": -4.23, "not, of only the first side of or": -1.71, "or, of bare values in two columns": -0.64, "or, parting two values of a column": -1.79,
    "part of a date as a number": -1.66, "part of a longer phrase": -0.05, "part of a name as a function word": -1.57, "rows as one side of or": -1.99,
    "rows that only share a parent": -2.44, "shows only the values that it was given": -1.21, "shows only what it was told": -4.36, "tables with no link": -1.62,
    "unnamed rows are counted, beside a guess": -1.93, "what may be a year, as a row's number": -1.58, "what was asked first is not shown": -2.30 }
  "unnamed date": {
    "is named elsewhere": 0.57, "the only one": -0.48, "the plain one": 0.16 }
  "value": {
    "has several words": -0.03, "is a label": 0.28, "is a reference": -0.55, "is capitalised or quoted": 0.18,
    "is in lower case": 0.34, "is in lower case, as stored": 0.34, "is no label": 0.38, "is part of several": 1.58 }
  "value and its term": {
    "an article": -0.97, "another preposition": 0.62, "for": 0.17, "in": 0.68,
    "nothing": 0.61, "of": -0.55 }
  "value is missing": {
    "a verb": 0.07 }
  "value is not missing": {
    "nothing": -1.11 }
  "value named by": {
    "a reference to its table": -0.24 }
  "values absent in": {
    "ancestor": -0.06, "beside": -0.47, "bridged": 0.52, "descendant": 0.19,
    "parent": 0.11, "same": 0.98 }
  "values are followed by": {
    "a count of the values": 0.42, "a figure for each of them": 0.21, "a figure of the rows": -0.34, "a further condition": -0.09,
    "a further group": -0.09, "more columns": -0.21, "other columns": 0.30, "other rows": -0.39 }
  "values in a list": {
    "a skipped word": -0.15, "and": -0.20 }
  "values linked to": {
    "a selection": -0.16, "a table named before": 0.09, "a top row": -0.12, "ancestor": -0.33,
    "beside": -0.15, "bridged": -0.87, "child": -0.81, "descendant": -0.29,
    "parent": -0.33, "sideways": -0.11, "unlinked": -0.06 }
  "verb as": {
    "rows": 0.09 }
  "which asks for": {
    "a column": 0.14, "a figure": -1.12, "rows": 0.41 }
  "which gives": {
    "a column": -0.06, "a figure": -1.58, "a number or a date": -1.22, "named rows": 0.05,
    "numbered rows": 0.16 }
  "who gives": {
    "a column": -0.34, "a figure": -1.19, "named rows": 1.22, "numbered rows": -0.04 }
  "whole name": {
    "a column": 0.50, "a column, and the word for a name": -0.28, "a full name": -0.50, "a key": 0.14,
    "a key, as an id": -0.60, "a label named like its table": 0.21, "a label, as a name": -0.74, "a reference": -1.00,
    "a role": 0.51, "a stored count of a table": -0.21, "a table": 0.21, "a table named after two others": -1.48,
    "one of several dates": -1.91, "the date": -0.92, "what a column refers to": -0.14, "what a header has in brackets": -0.50 }
  "without a value": {
    "a skipped word": 0.19, "a verb": -0.22, "an article": -0.47, "have": 0.04,
    "nothing": 0.50, "or with zero": 0.12 }
  "without rows": {
    "a skipped word": -0.14, "a verb": 0.05, "an article": 0.29, "another preposition": 0.26,
    "at all": 0.79, "for": 0.49, "have": 1.22, "in": 0.13,
    "nothing": -1.05, "of": -0.11, "of a kind": -0.31, "with": -0.50 }
  "words guessed or skipped": {
    "more": 2.47, "none": 0.29, "one": 0.51, "two": 1.13 }
