version: 1
description: Facts that exist only inside text.
dataset: retail
cases:
  - id: city
    category: text
    question: How many shops are in Leeds?
    rows: [[4]]
  - id: city-inside-a-county
    category: text
    question: How many shops are in York?
    rows: [[3]]
  - id: two-spellings
    category: text
    question: How many shops are in St. Helens?
    rows: [[2]]
  - id: mixed-dates
    category: text
    question: How many reviews were posted in 2023?
    rows: [[67]]
  - id: county-across-stores
    category: text
    question: What is the average rating of shops in South Yorkshire?
    rows: [[3.767442]]
    tolerance: 0.00001
  - id: undeclared-street
    category: text
    question: Which street is Steel Kettle on?
    rows: [["Division Street"]]
    needs_model: true
    mode: agent
