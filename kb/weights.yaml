# What each feature adds to a reading's score. `quern fit` writes this file.
version: 1
fitted_on:
  - "Spider 1.0, training set (Yu et al., 2018, Yale LILY lab; CC BY-SA 4.0)"
  - "Quern's own questions and suites, model-labelled"
weights:
  "a count gives": {
    "a few rows": -0.04, "one row": 1.23, "one value throughout": -0.04, "only nulls or zeros": -0.94 }
  "a figure gives": {
    "a few rows": -0.36, "one row": 2.31, "only nulls or zeros": -1.04 }
  "a level is taken as": {
    "a sum": -1.56, "an average": -1.50, "one row's, of rows": -0.07 }
  "a low count": {
    "leaves out those with none": -0.69, "takes in those with none": -1.84 }
  "a plural gives": {
    "a few rows": 1.95, "many rows": 1.17, "no row": -3.91, "one row": 1.91,
    "one value throughout": -0.31, "only nulls or zeros": -0.44 }
  "a plural word for a count": {
    "after a name": -1.51, "before of": -0.04, "elsewhere": -1.01 }
  "a quantity alone": {
    "is added up": -0.99, "is added up, though its rows are named": -0.38 }
  "a singular gives": {
    "a few rows": 1.25, "many rows": 0.52, "no row": -3.34, "one row": 1.57,
    "one value throughout": 0.18, "only nulls or zeros": -0.38 }
  "a top few gives": {
    "a few rows": 1.04, "many rows": -0.60, "no row": -0.13, "one value throughout": -0.63 }
  "a top one gives": {
    "a few rows": 1.53, "many rows": -1.68, "no row": -0.90, "one value throughout": -0.41,
    "only nulls or zeros": 0.04 }
  "a value for its rows": {
    "in the plural": 0.31, "in the singular": -0.48 }
  "a word for a count": {
    "after a name": -1.24, "elsewhere": -0.30 }
  "absence": {
    "for a value": 0.73, "for a value of named rows": -0.05 }
  "adjective": {
    "of a column that it measures": 0.25, "of any date": 0.29 }
  "after a preposition": {
    "a condition in place of a like one": -0.13, "a condition in place of the last": -0.03, "a first condition": 0.54, "a further condition": 0.42,
    "a further group": -0.41, "a ranking": -0.05, "an order": -0.04, "another bound": 0.13,
    "another group": 0.47, "follows up": 0.53, "more columns": 0.43, "other columns": -0.37,
    "starts afresh": -1.11, "the rows behind a figure": -0.45, "the same figure of something else": -0.09 }
  "after a pronoun": {
    "a condition in place of a like one": -0.52, "a condition in place of the last": -0.79, "a condition on those that were ranked": -0.16, "a figure of the rows": 0.93,
    "a first condition": -0.76, "a further condition": 0.35, "a further group": 0.07, "a ranking": 0.33,
    "a ranking by the figure": 0.12, "an order": -0.16, "another aggregate": 0.09, "another figure": 0.78,
    "another group": 0.26, "follows up": 0.70, "more columns": -1.52, "other columns": 1.01,
    "other rows": 0.47, "starts afresh": -0.11, "the ranked figure alone": 0.22, "the ranked figure too": -0.34,
    "the rows behind a figure": 0.80, "the same figure of something else": -0.42, "the same ranking of other rows": -0.27, "the same ranking of something else": -0.15 }
  "after a question word": {
    "a bound on the figure": 0.13, "a condition in place of a like one": -0.32, "a condition in place of the last": -0.24, "a count of the values": 0.57,
    "a figure of the rows": 0.57, "a first condition": -0.33, "a further condition": -1.17, "a further group": 0.86,
    "a ranking": 0.82, "a ranking by the figure": 1.05, "another aggregate": -0.98, "another condition on its column": -0.03,
    "another figure": -1.09, "another group, by its name alone": -0.05, "follows up": 1.05, "more columns": -1.12,
    "other columns": 0.55, "other rows": 0.85, "starts afresh": 1.64, "the rows behind a figure": -0.26,
    "the same figure of something else": 0.07, "the same ranking of other rows": -0.05 }
  "after a skipped word, asks for": {
    "a column": -1.19, "a figure": -0.26, "rows": -1.00 }
  "after a word or two": {
    "a figure of the rows": -0.04, "a first condition": 0.20, "a further condition": -0.11, "a further group": 0.24,
    "a ranking": -0.13, "a ranking by the figure": -0.10, "an order": 0.34, "another bound": 0.03,
    "another condition on its column": 0.16, "follows up": 0.96, "more columns": -0.08, "starts afresh": -0.43,
    "the rows behind a figure": -0.26, "the same figure of something else": 0.68 }
  "after also": {
    "a condition in place of a like one": -0.03, "a further condition": 0.21, "another aggregate": -0.51, "follows up": 0.38,
    "more columns": 2.27, "other columns": -0.88, "other rows": -0.29, "starts afresh": -0.79,
    "the same ranking of other rows": -0.21, "the same ranking of something else": -0.14 }
  "after no opener": {
    "a condition in place of a like one": -0.06, "a condition in place of the last": -0.08, "a condition on those that were ranked": -0.08, "a figure of the rows": -0.90,
    "a first condition": 0.12, "a further condition": 0.31, "a further group": 0.23, "a ranking": 0.16,
    "a ranking by the figure": -0.20, "an order": -0.71, "another aggregate": 0.34, "another condition on its column": 0.78,
    "another figure": -0.10, "another group": -0.11, "follows up": -0.68, "more columns": -0.32,
    "other columns": -0.15, "starts afresh": -0.31, "the ranked figure alone": -0.08, "the ranked figure too": -0.04,
    "the rows behind a figure": -0.04, "the same figure of something else": -0.08 }
  "after only": {
    "a condition in place of a like one": -0.22, "a condition in place of the last": -0.25, "a first condition": 1.39, "a further condition": 1.55,
    "a ranking by the figure": 0.49, "another group, by its name alone": -0.42, "follows up": 1.04, "more columns": 0.39,
    "other columns": -0.36, "other rows": -0.19, "starts afresh": -1.13, "the rows behind a figure": -0.04,
    "the same figure of something else": -0.40, "the same measure, ranked anew": -0.96, "the same ranking of other rows": -0.09 }
  "after what about": {
    "a condition in place of a like one": -0.19, "a condition in place of the last": -0.11, "a further condition": -0.75, "a further group": -0.72,
    "a ranking": -0.06, "a ranking by the figure": -0.56, "an order": -0.09, "another aggregate": 1.88,
    "another bound": 0.25, "another condition on its column": 0.40, "another figure": 0.44, "another group": 0.73,
    "another group, by its name alone": -0.68, "columns in place of a figure": -0.76, "follows up": 0.45, "more columns": -1.12,
    "other columns": 0.28, "other rows": 1.01, "starts afresh": -1.81, "the rows behind a figure": -0.25,
    "the same figure of something else": 0.29, "the same measure, ranked anew": 1.19, "the same ranking of other rows": -0.08, "the same ranking of something else": -0.45 }
  "aggregate": {
    "a comma": -0.52, "a skipped word": 0.69, "a verb": 0.47, "an article": -0.05,
    "be": -0.48, "for": 0.20, "have": 0.15, "of": -1.38 }
  "aggregate after": {
    "a comma": 0.65, "a possessive": -0.04, "a skipped word": -0.25, "a verb": -0.15,
    "an article": -0.34, "be": 0.14, "by": -0.04, "in": -0.09,
    "nothing": -0.16, "of": 0.10, "that": -0.21, "with": -0.15 }
  "aggregate after a condition": {
    "nothing": 0.08 }
  "aggregate of": {
    "average in place of a sum": 0.08, "average of rows": -1.32, "extreme": -0.13, "extreme of a date or key": -1.37,
    "figure": -0.85, "quantity": 1.80, "several": 0.17, "total of a figure": 0.08,
    "total of rows": -1.52 }
  "aggregate of a condition": {
    "a skipped word": 0.05, "nothing": 0.19, "of": 0.13 }
  "amount": {
    "an article": -0.07, "nothing": 1.14 }
  "an amount is taken as": {
    "a sum": 0.53, "an average": -1.13, "one row's, of rows": -0.58 }
  "an average count": {
    "leaves out those with none": -0.55, "takes in those with none": -0.57 }
  "and another bound": {
    "in": -0.09, "nothing": -0.45 }
  "and that figure": {
    "a comma": 0.08, "a new request": 0.31, "and": 1.18, "of": -0.24 }
  "another quantity is taken as": {
    "a sum": -0.83, "an average": -0.93, "one row's, of a value": 0.26, "one row's, of rows": -0.37,
    "the figure that is shown": -0.03 }
  "asks for": {
    "a column": 0.69, "a figure": -0.39, "rows": 0.59 }
  "bare value in": {
    "bridged": 0.22, "child": 0.36, "descendant": 0.67, "parent": 0.54,
    "same": -0.15, "sideways": -0.07 }
  "between": {
    "and": 0.88 }
  "both of two values": {
    "each, in linked rows": 2.82, "each, in rows that share a value": 1.86, "either": -1.92, "either, of many rows": -0.93 }
  "bound": {
    "a skipped word": 0.36, "an article": 0.06, "another preposition": -0.98, "nothing": 0.05,
    "of": 0.27 }
  "bound alone": {
    "by its unit": -0.49, "on the column that it names": 0.42 }
  "bound and noun": {
    "a skipped word": 0.48, "an article": 0.43, "another preposition": -0.24, "in": 0.63,
    "nothing": -0.25, "of": 0.12 }
  "bound by a name": {
    "a skipped word": 0.05, "an article": 0.66, "another preposition": -0.58, "nothing": -0.91,
    "that": 0.23 }
  "bound by a noun": {
    "a skipped word": -0.14, "an article": -0.05, "another preposition": -0.29, "nothing": -0.28,
    "of": 0.60, "that": -0.33 }
  "bound by an aggregate": {
    "a skipped word": 0.34, "an article": -0.76, "nothing": 0.83 }
  "by": {
    "a category": 1.53, "a date": -0.76, "a name or key": -0.35, "a period": 0.30,
    "a quantity": -0.14, "a reference": -0.34, "a text that never repeats": -0.04, "rows": 0.51 }
  "by a date": {
    "nothing": -0.16 }
  "by alone": {
    "a skipped word": -0.49, "an article": 0.13, "of": 0.23 }
  "column listed with rows in": {
    "child": -0.76, "parent": -1.05, "same": -1.53, "sideways": -0.13 }
  "column ranked in": {
    "bridged": -0.43, "child": -0.31, "parent": -0.59, "same": -0.24,
    "sideways": -0.04 }
  "columns in a later sentence": {
    "a full stop": -0.11, "a new request": -0.47, "with their": 0.36 }
  "comparative of a noun": {
    "a skipped word": 0.07, "an article": 0.49 }
  "compared": {
    "a date": 0.89, "a number in a text": 0.11, "a quantity with what may be a year": 0.63 }
  "compared with": {
    "a column": -0.55, "a column of other rows": -0.38, "a figure": 0.97, "a literal": -0.10,
    "a term of its row": -0.39, "a value": -1.06, "an aggregate": -0.05, "any of them": 0.08,
    "rows": -0.12, "the same column": -0.19 }
  "compared with rows in": {
    "child": -0.35, "parent": -0.39, "same": 0.14 }
  "condition after": {
    "a comma": -1.26, "a new request": 0.88, "a possessive": 0.37, "a skipped word": -0.39,
    "a verb": 0.19, "an article": -1.29, "and": 0.38, "another preposition": -0.75,
    "be": -0.05, "by": -0.11, "for": 0.82, "have": 0.71,
    "in": -0.25, "of": 0.29, "that": 0.80, "with": 0.80,
    "with their": 0.10 }
  "condition before": {
    "a comma": -0.39, "a full stop": -0.08, "a new request": 0.60, "a possessive": -0.28,
    "a skipped word": -0.58, "a verb": -0.15, "an article": -0.26, "and": 2.41,
    "another preposition": -0.62, "be": -0.63, "by": 0.07, "for": -1.11,
    "have": -0.07, "in": 0.25, "nothing": 1.13, "of": -0.92,
    "that": -0.32, "with": -0.37, "with their": -0.26 }
  "condition from": {
    "a date": -0.94, "a flag": 0.54 }
  "condition in": {
    "ancestor": 0.41, "bridged": -0.43, "child": -0.34, "descendant": -0.40,
    "parent": -0.30, "same": -0.04 }
  "conditions on one row": {
    "a full name": 1.04, "and": 0.42, "nothing": 0.70, "with": -0.60 }
  "count": {
    "a skipped word": -0.39, "a verb": -0.52, "an article": 0.08, "be": -0.95,
    "nothing": 0.35, "of": 0.82 }
  "count after": {
    "a comma": 0.14, "a new request": 0.15, "a skipped word": -0.55, "an article": 0.22,
    "nothing": -0.60 }
  "count of": {
    "a column's rows": -1.82, "a column's values": -0.46, "a metric": -0.04, "a name's rows": 0.04,
    "a name's values": -0.07, "a namesake's values": 0.84, "a quantity's rows": -1.10, "a quantity's values": -0.11,
    "a quantity, added": -0.35, "a quantity, as stored": -0.47, "a tally, added": 0.21, "a tally, as stored": -0.24,
    "distinct values": 1.22, "periods": -0.06, "rows": 1.22, "several": -0.74 }
  "counted in a condition": {
    "a column's rows": -0.17, "a column's values": -0.51, "a name's rows": 0.31, "a name's values": 0.27,
    "a namesake's values": 0.12, "a quantity's rows": -0.96, "a quantity's values": -0.29, "rows": 0.47 }
  "counts named rows in": {
    "bridged": -0.26, "child": -0.18, "parent": -0.48, "same": 0.37 }
  "counts unnamed rows in": {
    "child": -0.97, "descendant": -0.13, "parent": 0.34, "same": 0.25 }
  "denied in": {
    "bridged": -0.63, "child": -0.16, "parent": 0.58, "same": 0.48 }
  "direction after": {
    "in": -0.86, "nothing": -0.78 }
  "distance": {
    "a capitalised word as a text": -1.15, "a contracted name": -0.05, "a count without the word for it": -0.32, "a date without the word for it": -0.45,
    "a derived word": -1.39, "a far column is shown, and not the owner's like one": -0.62, "a field without its parent": -0.65, "a function word as a name": -0.05,
    "a function word that also names something": -0.05, "a month of any year": -0.26, "a name inside a longer one": -0.61, "a name that is parted": -1.17,
    "a name that is turned round": -0.05, "a period of a date": -1.06, "a preposition or a verb inside a list": -1.10, "a pronoun for rows": -1.25,
    "a query inside": -0.62, "a related word": -1.44, "a value for its rows": -0.55, "a verb as a value": -0.05,
    "a word for any rows": -1.25, "a word for people": -0.51, "an inflected value": -0.36, "only what is ranked by is shown": -1.27,
    "over one link": -1.73, "over several links": -1.21, "rows that must exist": -1.58, "several changes in one follow-up": -2.61,
    "through a table that is not named": -1.52, "to a table that is not named": -0.63, "to the first of several dates": -0.68 }
  "distinct": {
    "a skipped word": -0.52, "an article": -1.03, "nothing": 0.97, "of": -0.14 }
  "doubt": {
    "a far column, where the table has its own": -2.37, "a figure of rows that many others share": -2.91, "a number for a column that is not named": -2.92, "a number in a name is left out": -0.05,
    "a question of yes or no": -1.51, "a rank by no named measure": -2.89, "a skipped word may change the name beside it": -0.52, "a value that no row has": -3.45,
    "a value that the plan lacks": -0.68, "a verb that links nothing": -1.42, "a word that qualifies a noun is skipped": -1.22, "an operator that the plan lacks": -1.50,
    "an unknown noun at either end": -1.63, "an unknown word for rows": -3.84, "an unknown word is what an operator is about": -2.35, "an unknown word may be a condition": -1.50,
    "how much, and no amount": -2.73, "it may follow a question that had no answer": -2.16, "no group is named": -3.74, "no measure is named": -3.82,
    "some rows, in no order": -3.60 }
  "each": {
    "a category": 0.72, "a date": 0.07, "a name or key": -1.65, "a period": 1.27,
    "a quantity": -0.05, "a reference": -1.10, "a text that never repeats": -0.42, "adds its column to others": -2.81,
    "adds its rows to other columns": -2.51, "has a count unsaid": -0.63, "has its own ranking": -1.56, "is left unsaid": -1.86,
    "is ranked": -0.50, "rows": 0.56 }
  "each row, with its own columns": {
    "is not shown": -0.50, "is shown": -0.17 }
  "each, with a list": {
    "is shown": -1.86 }
  "each, with no aggregate said": {
    "a sum": 0.29, "an average": -1.25 }
  "everything": {
    "a verb": -0.30, "an article": 0.39, "another preposition": 0.22, "by": -0.52,
    "for": 1.20, "in": 0.24, "of": -1.57 }
  "everything after": {
    "nothing": -0.73 }
  "extreme after": {
    "a skipped word": -0.07, "a verb": -0.32, "an article": 0.14, "be": -1.11,
    "nothing": 1.14, "that": -0.12 }
  "extreme beside a column": {
    "is a row": -0.58, "is for each group": -0.37 }
  "extreme first": {
    "a skipped word": 0.45, "nothing": 0.18 }
  "figure listed with": {
    "ancestor": -0.21, "bridged": 0.74, "descendant": -0.16, "parent": 0.12,
    "same": 0.18, "sideways": -0.80 }
  "figure ranked in": {
    "bridged": -0.40, "child": 0.62, "descendant": 1.16, "parent": -1.12,
    "same": -0.12, "sideways": 0.13 }
  "figure tested in": {
    "bridged": -0.57, "child": 0.92, "descendant": 0.23, "parent": -1.11,
    "same": -0.68, "sideways": -0.13 }
  "figures": {
    "of several tables": -0.85 }
  "follow-up": {
    "a bound on the figure": 0.12, "a condition in place of a like one": -1.49, "a condition in place of the last": -1.51, "a condition on those that were ranked": -0.25,
    "a count of the values": 0.57, "a figure of the rows": 0.55, "a first condition": 1.15, "a further condition": 0.79,
    "a further group": 0.27, "a ranking": 1.06, "a ranking by the figure": 0.81, "an order": -0.66,
    "another aggregate": 0.79, "another bound": 0.40, "another condition on its column": 1.33, "another group": 1.36,
    "another group, by its name alone": -1.16, "columns in place of a figure": -0.79, "more columns": -1.08, "names its subject again": 1.71,
    "other columns": 0.07, "other rows": 1.84, "the ranked figure alone": 0.14, "the ranked figure too": -0.39,
    "the rows behind a figure": -0.54, "the same figure of something else": 0.06, "the same measure, ranked anew": 0.23, "the same ranking of other rows": -0.71,
    "the same ranking of something else": -0.73 }
  "follow-up shows": {
    "ancestor": -0.38, "bridged": 0.59, "descendant": -0.10, "parent": -0.15,
    "same": 0.09, "sideways": -0.08 }
  "follow-up tests": {
    "ancestor": 0.56, "bridged": -0.10, "child": -0.32, "descendant": -0.04,
    "parent": 0.55, "same": -0.61 }
  "from one extreme": {
    "an article": 0.09, "nothing": -0.38 }
  "function word": {
    "is also a name": 0.04 }
  "group": {
    "a skipped word": -0.10, "an article": -0.63, "nothing": 0.60, "of": -0.08,
    "of several": 0.11 }
  "group after": {
    "a comma": -0.26, "a full stop": -0.16, "a skipped word": -1.19, "a verb": 0.86,
    "an article": -0.24, "and": -0.06, "be": 0.62, "by": 0.35,
    "for": 0.08, "have": -1.95, "nothing": 0.30, "of": 0.69,
    "that": 0.11 }
  "group before": {
    "a comma": 0.44, "a full stop": -0.10, "a new request": 1.05, "a possessive": 0.67,
    "a skipped word": -0.14, "an article": -0.83, "and": 0.89, "by": -0.32,
    "have": -0.54, "in": 0.13, "nothing": -0.47, "of": 0.22,
    "that": -0.54, "with their": -0.25 }
  "group in": {
    "ancestor": 0.28, "bridged": -1.21, "child": 0.12, "descendant": -0.62,
    "parent": 0.58, "same": -0.16, "sideways": -0.05 }
  "groups": {
    "with no word for them": -0.85 }
  "groups give": {
    "a few rows": 1.58, "many rows": 1.40, "no row": -1.30, "one row": -0.61,
    "one value throughout": -0.98 }
  "guessed": {
    "a count of unnamed rows": -1.42, "a denied word for a missing value": -1.31, "a misspelt name": -0.85, "a misspelt value": -1.68,
    "a name of two letters": -2.09, "a name that is cut short": -0.60, "a number for a count": -1.64, "a number for an age": -1.21,
    "a search in a label": -1.76, "a search in any text": -1.97, "a sum with no word for it": -2.87, "a table's main quantity": -0.41,
    "a text as part of a value": -1.44, "a unit for its column": -2.05, "a unit that the column does not state": -1.34, "a value that only a like column has": -1.60,
    "a verb for rows that are absent": -1.81, "a word for people, of other rows": -4.01, "another name for a value": -0.86, "first, by a date": -0.64,
    "part of a value": -0.05, "part of a value, in lower case": -1.73, "the rows of a condition": -2.06, "the rows of a ranking": -1.75 }
  "has a value": {
    "a verb": -0.66, "above zero": 0.36, "have": 0.13, "known": -1.34,
    "that": -0.14, "with": -0.31 }
  "has a value of": {
    "a category": 0.54, "a date": -0.05, "a name or key": -0.28, "a period": -0.07,
    "a quantity": -0.11, "a reference": -0.94, "a text that never repeats": -0.06 }
  "highest of": {
    "a date or key": -1.19, "a figure": 0.08, "a quantity": 0.05, "what its adjective implies": 0.41 }
  "in a unit": {
    "a skipped word": 0.48, "in": 0.15, "nothing": 0.03 }
  "its table": {
    "is named": -0.31, "is named in part": -0.20, "is not named, nor any": -0.27, "was in the question before": 0.59 }
  "joins": {
    "ancestor": 0.69, "bridged": 0.12, "child": 0.12, "descendant": -0.36,
    "parent": 0.78, "sideways": 0.78 }
  "labelled groups shown by": {
    "their label": 0.36 }
  "labelled rows shown by": {
    "their label": 0.81 }
  "left out": {
    "a unit": -0.55, "a word for a name": -0.49, "an idle word": -0.10 }
  "linked after": {
    "a comma": -1.60, "a full stop": -0.55, "a new request": 0.61, "a possessive": 0.51,
    "a skipped word": 0.29, "a verb": -0.13, "an article": -0.31, "and": -1.67,
    "another preposition": -0.58, "be": 0.22, "by": -0.67, "for": 0.13,
    "have": 1.07, "in": 0.28, "nothing": -0.87, "of": 0.65,
    "that": 0.82, "with": 1.23 }
  "linked before": {
    "a comma": -0.28, "a full stop": 1.33, "a new request": 1.01, "a possessive": 1.13,
    "a skipped word": -0.09, "a verb": -0.51, "an article": -0.62, "and": -0.55,
    "another preposition": -0.41, "be": -0.39, "by": -0.44, "for": -0.24,
    "have": -0.40, "in": 0.34, "nothing": -0.94, "of": 0.08,
    "that": -0.64, "with": 0.04 }
  "list": {
    "a comma": 0.17, "a full stop": -1.37, "a later item's condition": -0.31, "a new request": -1.12,
    "a verb": -0.14, "and": 1.20, "be": -0.13, "by": -0.07,
    "ends with an order that has no key": -0.44, "goes on after a clause": -1.52, "have": -0.10, "of": -0.29,
    "repeats": -1.90, "that": -0.03, "with": -2.75, "with their": 2.54 }
  "listed with": {
    "ancestor": 0.39, "bridged": 0.34, "child": 0.11, "descendant": -0.51,
    "parent": 0.34, "same": 0.82, "sideways": 0.11 }
  "literal and noun": {
    "a skipped word": -0.05, "another preposition": 0.24, "nothing": -0.33, "of": -0.12 }
  "most of": {
    "a figure": -0.28, "a quantity": 1.04 }
  "name": {
    "a total, added up": -0.35, "has a further word": 0.16, "with of": 0.08 }
  "named by": {
    "a label": 0.52 }
  "named rows ignored in": {
    "bridged": -1.24, "child": -0.31, "unlinked": -0.05 }
  "named rows must exist in": {
    "ancestor": -0.74, "bridged": 0.50, "child": -0.62, "descendant": -0.15,
    "parent": -1.23, "sideways": 1.25 }
  "near name": {
    "a column": 0.64, "a key": 0.48, "a reference": -0.63, "a role": -0.35,
    "a stored count of a table": -0.15, "a table": 0.53, "a table named after two others": 1.14, "one of several dates": -0.81,
    "the date": -1.39, "what a column refers to": 1.05 }
  "never done": {
    "a skipped word": -0.30, "an article": 0.48, "nothing": -0.51 }
  "none of these": {
    "at all": -0.47, "for each unknown word": -0.85, "for every three words": 0.09, "in a conversation": -0.41,
    "where a likelier plan lacks a link": 1.11, "where a likelier plan loses a word": -0.31 }
  "not": {
    "a verb": 0.21, "an article": -0.37, "another preposition": 0.28, "have": -0.66,
    "in": 0.25, "nothing": -0.06, "of several conditions": -0.48, "that": 0.11,
    "with": 0.20 }
  "not a value": {
    "a verb": -0.05, "an article": 0.41, "have": -0.05, "nothing": -0.58 }
  "not of any row, by": {
    "a verb": 0.31, "not": 0.27 }
  "not of one row, by": {
    "a verb": -0.64, "except": -0.14, "non": 0.07, "not": -0.08,
    "without": 0.12 }
  "number after rank": {
    "nothing": -0.12 }
  "number before noun": {
    "a skipped word": -0.13, "an article": -0.05, "ranked": 0.27, "unranked": -0.43 }
  "number before rank": {
    "nothing": -0.71 }
  "number bounds": {
    "outside the range": -1.33, "within the range": 0.85 }
  "number equals": {
    "outside the range": -0.68, "within the range": 0.79 }
  "omitted": {
    "a word for a key": -0.05, "a word that is said elsewhere": -0.50, "an earlier word": -0.12, "the last word": -1.22 }
  "one of several routes": {
    "a longer one": -0.07, "the shortest": -0.97, "through a named table": 0.23 }
  "or": {
    "a new request": 0.17, "a skipped word": 0.16, "a verb": 1.22, "an article": 0.41,
    "another preposition": 0.06, "be": -0.62, "have": 1.18, "in": -0.82,
    "nothing": -1.35, "of one column": -0.22, "of several conditions": -0.67, "that": -0.34,
    "with": 0.22 }
  "or another value": {
    "a skipped word": 0.05, "in": -0.12, "nothing": 0.24 }
  "or beyond": {
    "a skipped word": 0.08, "nothing": -0.09 }
  "or with": {
    "bridged": 0.17, "same": -0.77, "sideways": 0.98 }
  "order": {
    "by a column of many rows": -0.79, "by a later column": -2.07, "by the figure": 1.16, "by the first column": -1.62,
    "by the only column": 0.32, "takes only an adjective's direction": -0.48 }
  "order after": {
    "a comma": 0.66, "a full stop": 0.25, "a new request": -0.05, "a skipped word": -0.41,
    "a verb": -1.02, "an article": -1.20, "and": 0.27, "another preposition": -0.06,
    "be": 0.52, "by": 0.40, "have": -0.15, "in": 0.11,
    "nothing": 0.45, "of": 0.03, "that": -0.22, "with": 0.05,
    "with their": -0.08 }
  "order before": {
    "a comma": -0.04, "a full stop": 0.09, "a new request": 0.05, "an article": -0.30,
    "by": -0.15, "for": -0.04, "in": -0.09, "nothing": -0.33,
    "of": -0.96 }
  "order by": {
    "a comma": -0.05, "a skipped word": -0.04, "a verb": 0.53, "an article": -0.10,
    "by": 0.04, "nothing": -0.29, "of": 0.52, "with": -0.08,
    "with their": -0.25 }
  "order by an extreme": {
    "a skipped word": 0.35, "an article": -0.24, "by": -0.05, "nothing": -0.54 }
  "order completed": {
    "a comma": 0.75, "a skipped word": 0.14, "a verb": -0.07, "an article": -0.24,
    "and": 0.23, "by": 0.37, "in": 0.11, "nothing": -0.53 }
  "ordered by": {
    "a category": -0.63, "a count of rows": -0.84, "a date": 0.31, "a figure": 0.48,
    "a noun with a condition": 0.79, "a period": -0.14, "a quantity": 1.07, "a reference": -0.33,
    "a text that never repeats": -0.75, "rows": -0.63 }
  "ordered in": {
    "ancestor": -0.18, "bridged": -0.51, "child": 0.27, "descendant": 0.48,
    "parent": -0.99, "same": 0.03 }
  "owned by a value": {
    "a verb": 0.32, "be": -0.45, "for": -0.21, "in": -0.81,
    "of": 0.09 }
  "owner after": {
    "a comma": -0.83, "a new request": 0.46, "a possessive": -0.05, "a skipped word": 0.36,
    "a verb": 0.59, "an article": -0.10, "and": 0.52, "another preposition": 0.13,
    "be": -0.50, "by": -0.63, "for": 1.16, "have": -0.08,
    "in": -0.21, "nothing": -0.59, "of": 0.38, "that": -0.10,
    "with": 0.04 }
  "owner before": {
    "a comma": -0.13, "a full stop": 1.27, "a new request": -0.43, "a possessive": -0.47,
    "a skipped word": 0.20, "a verb": 0.48, "an article": -0.27, "and": -0.53,
    "be": -0.18, "by": -0.37, "for": -0.23, "have": -0.15,
    "in": 0.70, "nothing": 1.00, "of": -0.36, "that": -0.88,
    "with": -0.37, "with their": -0.25 }
  "owns a column in": {
    "ancestor": -0.25, "bridged": -1.31, "child": -1.11, "descendant": -0.49,
    "parent": -0.15, "same": 0.04, "sideways": -0.25 }
  "owns a figure in": {
    "ancestor": -0.07, "bridged": -0.12, "child": 1.60, "descendant": 1.13,
    "parent": -0.51, "same": 0.09 }
  "passed over": {
    "a": 0.40, "again": -1.07, "all": 0.33, "also": -1.63,
    "and": -1.72, "any": -0.08, "as": -0.69, "ask": -0.94,
    "be": -0.49, "but": -0.48, "by": -0.07, "comma": -0.15,
    "currency": 0.56, "each, at the end": -1.32, "filler": 0.26, "for": -0.64,
    "from": -0.22, "have": -0.45, "in": -0.27, "named": 0.64,
    "of": -0.36, "only": 0.55, "relates": -0.09, "stop": 0.77,
    "than": 0.39, "that": -0.87, "their": -0.28, "they": 0.57,
    "those": -0.27, "to": -0.64, "which": -0.81, "with": -1.35,
    "word": 0.35 }
  "picks among": {
    "names, and not their owner": 0.17, "rows, before a figure": -1.69, "rows, before their linked rows": -0.83, "the groups": -1.90,
    "the owner": -0.70, "the owner, in a query of its own": -0.94, "values, and not their owner": -0.94, "what is shown": -0.24 }
  "quantity ordered over many rows as": {
    "a sum": -0.09, "an average": -0.15, "one row's, of a value": 0.15, "one row's, of rows": -0.12 }
  "quantity per quantity": {
    "a skipped word": -0.35, "nothing": 0.18 }
  "quantity ranked over many rows as": {
    "a sum": 0.21, "an average": -0.99, "one row's, of a value": -0.84, "one row's, of rows": -0.61 }
  "quantity tested over many rows as": {
    "a sum": -0.38, "an average": -0.33, "one row's, of a value": 0.03, "one row's, of rows": -0.05,
    "the figure that is shown": -0.03 }
  "quantity tested over named rows as": {
    "a sum": -0.52, "an average": -0.85, "one row's, of a value": 0.92, "one row's, of rows": -0.24 }
  "range": {
    "nothing": 0.64 }
  "rank": {
    "by its order": 1.04, "by the figure that is shown": -0.28 }
  "rank after": {
    "a comma": -0.72, "a full stop": -0.04, "a new request": 0.07, "a possessive": 0.16,
    "a skipped word": 0.23, "a verb": -0.20, "an article": -0.30, "and": -0.81,
    "another preposition": -0.05, "be": 1.17, "by": -0.14, "for": -0.31,
    "have": 0.29, "in": 0.51, "of": -1.03, "that": 0.84,
    "with": 0.40 }
  "rank before": {
    "a comma": -0.27, "a full stop": -0.33, "a verb": 0.25, "an article": -0.05,
    "and": -0.65, "another preposition": -0.09, "by": -0.36, "for": -0.06,
    "in": -0.40, "nothing": 0.83, "of": -0.54, "that": -0.06,
    "with": -0.06, "with their": 0.66 }
  "ranked by": {
    "a skipped word": -0.33, "a verb": -0.03, "an article": 0.50, "by": -0.42,
    "in": -0.04, "nothing": 0.12, "of": 0.09 }
  "ranking by a column": {
    "of a number": 0.33, "of a plural": -0.67, "of a singular": -0.15 }
  "ranking by a figure": {
    "of a number": -0.19, "of a plural": -0.96, "of a singular": -0.15 }
  "row by its number": {
    "a skipped word": 0.38, "an article": -0.33, "another preposition": -0.08, "nothing": -0.89 }
  "rows absent in": {
    "bridged": 0.18, "child": 1.31, "descendant": 0.17, "parent": -0.37,
    "same": 0.70, "sideways": -0.03 }
  "rows and bound": {
    "a verb": -0.16, "be": -0.30 }
  "rows linked to": {
    "a selection": -1.34, "a table named before": -1.57, "a top row": -0.16, "ancestor": -0.43,
    "bridged": 1.14, "child": 1.08, "descendant": -0.17, "parent": 0.33,
    "sideways": -0.10 }
  "rows listed with a column in": {
    "bridged": -0.05, "child": 0.84, "parent": -0.41, "same": -0.19 }
  "rows listed with rows in": {
    "bridged": 1.01, "child": 0.49, "parent": -0.28, "same": -0.11,
    "sideways": -0.12 }
  "rule": {
    "aggregate": -0.38, "aggregate after": -0.54, "aggregate after a condition": 0.08, "aggregate of a condition": 0.37,
    "amount": 1.07, "and another bound": -0.53, "and that figure": 1.33, "between": 0.90,
    "bound": -0.08, "bound alone": -0.82, "bound and noun": 0.93, "bound by a name": -0.55,
    "bound by a noun": -0.50, "bound by an aggregate": 0.42, "by a date": -0.16, "by alone": -0.10,
    "columns in a later sentence": -0.24, "comparative of a noun": 0.54, "condition after": 0.40, "condition before": -1.21,
    "conditions on one row": 0.49, "count": 0.20, "count after": -0.62, "date alone": -0.16,
    "direction after": -1.64, "distinct": -0.53, "everything": -0.34, "everything after": -0.73,
    "extreme after": -0.35, "extreme first": 0.63, "from one extreme": -0.29, "group": 0.08,
    "group after": -0.71, "group before": 0.14, "has a value": -0.98, "in a unit": 0.66,
    "linked after": 0.08, "linked before": -1.54, "list": -0.13, "literal and noun": -0.27,
    "never done": -0.31, "not": -0.04, "not a value": -0.28, "number after rank": -0.12,
    "number before noun": -0.16, "number before rank": -0.71, "or": 0.26, "or another value": 0.17,
    "order after": -0.53, "order before": -1.81, "order by": 0.29, "order by an extreme": -0.51,
    "order completed": 0.70, "owned by a value": -1.08, "owner after": 0.37, "owner before": -0.69,
    "quantity per quantity": -0.17, "range": 0.64, "rank after": 0.05, "rank before": -1.15,
    "ranked by": -0.03, "row by its number": -0.93, "rows and bound": -0.49, "several aggregates": 0.99,
    "several texts": 0.04, "share": 0.31, "share after": -0.07, "term and bound": 0.25,
    "term and its value": 0.46, "term and literal": -0.07, "value and its term": 0.25, "value is missing": 0.07,
    "value is not missing": -1.33, "values in a list": -0.31, "without a value": 0.06, "without rows": 0.69 }
  "search": {
    "found": -0.06, "not found": -0.17 }
  "several aggregates": {
    "a comma": 0.88, "and": 0.13 }
  "several texts": {
    "nothing": 0.04 }
  "share": {
    "of": 0.31, "of all": 0.33, "of some": -0.09, "whose every condition is the part": -0.62,
    "whose first condition is the part": -0.47, "whose noun is the part": -0.28, "whose part comes after the noun": 1.62 }
  "share after": {
    "a new request": 0.33, "nothing": -0.39 }
  "shown": {
    "a flag": -1.75, "a reference": -1.00, "is also a condition": -1.71, "is also bounded": 0.66 }
  "shows columns of": {
    "ancestor": -0.53, "bridged": -0.99, "child": -1.56, "descendant": -0.61,
    "parent": 0.13, "sideways": -0.67 }
  "skipped": {
    "a column that is named as an owner": -1.98, "a column that the plan lacks": -2.04, "a column's name": -1.70, "a general word for what is asked about": -2.48,
    "a near name that the plan lacks": -1.05, "a stored value": -3.94, "a table that is named": -4.65, "a table that the plan lacks": -2.47,
    "a table's name": -1.55, "a verb": -1.92, "a verb that may ask for an order": -2.91, "a word that a plain rival uses": -1.11,
    "after": -4.19, "alphabetical": -3.10, "an aside": -2.57, "an unknown noun": -1.97,
    "an unknown participle": -2.10, "an unknown word": -2.42, "an unknown word in -s": -2.37, "an unknown word that qualifies a column": -3.10,
    "average": -3.35, "before": -4.45, "between": -2.87, "commonest": -3.06,
    "contains": -1.23, "count": -1.67, "descending": -3.73, "distinct": -3.63,
    "each": -2.68, "equal": -3.05, "everything": -2.95, "first": -3.46,
    "highest": -4.15, "how": -2.41, "in_total": -2.81, "less": -3.24,
    "lowest": -4.37, "more": -3.60, "most": -3.47, "or": -3.96,
    "or_less": -3.58, "or_more": -3.56, "order": -1.23, "over": -2.44,
    "part of a comparison": -1.62, "part of a name": -1.64, "past": -2.95, "people": -2.37,
    "per": -2.44, "percentage": -2.71, "rows": -0.05, "same": -2.87,
    "share": -3.04, "since": -2.65, "sum": -2.22, "this": -3.09,
    "under": -3.04, "write": -2.67 }
  "skipped word": {
    "may be a verb": -0.27, "names what the plan has": 0.65, "says what the plan does": -0.07 }
  "starts afresh": {
    "with no rows named": -2.28, "with rows named": -1.76 }
  "tables read": {
    "more": -0.23, "one": 0.47, "three": 0.18, "two": 0.41 }
  "term and bound": {
    "a skipped word": 1.19, "a verb": -0.71, "an article": 0.54, "be": 0.12,
    "for": 0.09, "have": -0.32, "in": -0.25, "nothing": 0.25,
    "of": 0.42, "that": -0.19, "with": -0.79 }
  "term and its value": {
    "a skipped word": 0.35, "a verb": 0.11, "an article": -0.10, "another preposition": 1.32,
    "be": -0.56, "by": 0.12, "in": -0.60, "nothing": -0.13,
    "of": 0.71, "that": -0.68 }
  "term and literal": {
    "a skipped word": -0.04, "a verb": -0.28, "an article": -0.25, "another preposition": -0.46,
    "be": 0.43, "by": 0.05, "for": 0.08, "in": 0.86,
    "nothing": 0.28, "of": -0.63, "that": -0.09 }
  "text": {
    "is announced": -0.38, "is quoted": -1.38 }
  "than": {
    "a column of other rows": -0.60, "a figure": 0.11, "a row's name": 0.66, "a value": -0.17,
    "an aggregate": 0.47, "rows": 0.09 }
  "the fewest": {
    "leaves out those with none": -0.89, "takes in those with none": -1.33 }
  "the first name": {
    "is a group": 0.62, "is shown": 1.57, "is shown first": 0.77, "is skipped": 0.43,
    "is the owner": 0.49 }
  "the name after which or how many": {
    "is a group": -0.56, "is not shown": 0.33, "is shown": 0.54, "is shown first": 0.31,
    "is skipped": -0.66, "is the owner": -0.59 }
  "two values": {
    "a figure for each": -0.69, "each, in linked rows": 0.33, "each, in rows that share a value": 0.27, "either": -2.83,
    "either, of many rows": -1.65 }
  "unknown word after": {
    "a": 1.14, "a column": 0.59, "a value": -0.23, "all": 0.90,
    "an operator": 0.38, "and": -0.86, "another": -0.08, "any": -0.83,
    "ask": 0.22, "be": 0.80, "by": -0.80, "comma": -0.78,
    "filler": 0.92, "have": 0.85, "in": -0.22, "of": 0.91,
    "only": 0.03, "relates": -0.58, "rows": -0.21, "that": 0.20,
    "the end": 0.47, "their": -0.83, "they": 0.20, "to": 0.45,
    "which": -0.66, "with": 0.06 }
  "unknown word before": {
    "a": -0.44, "a column": 0.59, "a value": -0.76, "also": 0.07,
    "an operator": -0.56, "and": -0.57, "another": -0.12, "any": -0.63,
    "as": 0.15, "ask": 1.13, "be": -0.62, "both": 0.12,
    "but": 0.25, "by": -1.39, "comma": 0.91, "filler": 0.58,
    "for": 0.24, "from": 0.54, "have": -0.95, "in": -0.45,
    "named": 0.37, "of": 0.57, "only": 0.04, "relates": 0.69,
    "rows": -0.64, "than": 0.05, "that": 1.86, "the end": -0.72,
    "they": 0.04, "to": 0.48, "which": -0.30, "with": 1.51 }
  "unlabelled groups shown by": {
    "their first unique text": -0.07, "their key": -0.33, "their parent's label": -0.19 }
  "unlabelled rows shown by": {
    "every column": -2.89, "their code": -0.36, "their first unique text": -0.65, "their key": -0.07 }
  "unlikely": {
    "a bound on what is no quantity": -3.16, "a date of birth or of bookkeeping": -1.64, "a far date, where the table has its own": -2.12, "a figure of single rows": -3.56,
    "a join through a shared parent": -1.39, "a later of several dates": -2.09, "a name as a value": -2.68, "a near name beside a whole one": -2.27,
    "a quantity as a group": -2.21, "a rank with no direction": -1.66, "a role of a role": -1.73, "a short word as a value": -0.90,
    "a stored name as a function word": -1.73, "a value and another test of its column": -2.19, "a value of the column that is asked for": -1.17, "a view": -0.60,
    "a whole question as a follow-up": -0.85, "a word of time, and no date": -1.23, "an exact count beside a ranking": -2.03, "an order with no key or direction": -1.40,
    "another name, where its table has the very one": -1.97, "compared with another column": -1.58, "highest of a text": -1.14, "highest of rows": -2.23,
    "not, of only the first side of or": -1.72, "or, parting two values of a column": -1.56, "part of a date as a number": -1.66, "part of a longer phrase": -0.74,
    "part of a name as a function word": -0.98, "rows as one side of or": -2.82, "rows that only share a parent": -2.33, "shows only what it was told": -4.32,
    "tables with no link": -1.57, "what was asked first is not shown": -2.27 }
  "unnamed date": {
    "is named elsewhere": 0.43, "the only one": -0.39, "the plain one": 0.71 }
  "value": {
    "has several words": 0.07, "is a label": 0.29, "is a reference": -0.94, "is capitalised or quoted": 0.13,
    "is in lower case": 0.27, "is in lower case, as stored": 0.78, "is no label": 0.72, "is part of several": 1.31 }
  "value and its term": {
    "an article": -0.63, "another preposition": 0.57, "for": -0.06, "in": 0.15,
    "nothing": 0.26 }
  "value is missing": {
    "a verb": 0.07 }
  "value is not missing": {
    "nothing": -1.33 }
  "value named by": {
    "a reference to its table": 0.47 }
  "values absent in": {
    "ancestor": -0.10, "bridged": 0.57, "child": -0.25, "descendant": -0.10,
    "same": -0.10 }
  "values in a list": {
    "a comma": -0.12, "a skipped word": -0.26, "nothing": 0.07 }
  "values linked to": {
    "a selection": 0.06, "a table named before": 0.38, "a top row": -0.29, "ancestor": -0.38,
    "bridged": -1.32, "child": -0.49, "descendant": -0.32, "parent": -0.82,
    "sideways": -0.20, "unlinked": -0.04 }
  "verb as": {
    "a column": -0.30, "rows": 0.46 }
  "which asks for": {
    "a column": 0.28, "a figure": -1.23, "rows": 0.66 }
  "whole name": {
    "a column": 0.58, "a column, and the word for a name": -0.14, "a full name": -0.81, "a key": 0.36,
    "a key, as an id": -0.39, "a label named like its table": 0.16, "a label, as a name": -0.71, "a reference": -0.43,
    "a role": -0.32, "a stored count of a table": 0.43, "a table": 0.35, "a table named after two others": -1.39,
    "one of several dates": -2.11, "the date": -0.69, "what a column refers to": -0.60 }
  "without a value": {
    "a skipped word": 0.11, "a verb": -0.15, "an article": -0.11, "nothing": 0.20,
    "or with zero": 0.18 }
  "without rows": {
    "a skipped word": 0.09, "a verb": 0.31, "an article": -0.03, "another preposition": 0.61,
    "at all": 0.69, "have": 1.54, "in": -0.08, "nothing": -1.69,
    "of": 0.21, "with": -0.23 }
  "words guessed or skipped": {
    "more": 1.46, "none": 0.07, "one": 0.42, "two": 0.88 }
