version: 1
description: Joins on keys that the two stores write differently.
dataset: retail
cases:
  - id: two-prefixes
    category: keys
    question: How many reviews does Minster Loaf have?
    rows: [[9]]
    checks: { join_match: pass }
  - id: one-is-not-eleven
    category: keys
    question: How many reviews does Millstone Bakery have?
    rows: [[18]]
    checks: { join_match: pass }
  - id: text-against-integer
    category: keys
    question: What is the total quantity of Flapjack sales?
    rows: [[104]]
    assumes: strip-prefix
  - id: no-partner
    category: keys
    question: Which shops have no reviews?
    rows: [["Ferry Lane Books"]]
  - id: grouped-across
    category: keys
    question: What is the average rating by category?
    rows:
      - ["bakery", 4.24]
      - ["bookshop", 4.040816]
      - ["cafe", 3.884058]
      - ["grocer", 3.736842]
    tolerance: 0.00001
