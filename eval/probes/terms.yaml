version: 1
description: Words whose meaning is in the dataset's declarations or in kb/domain, and not in its schema.
dataset: retail
cases:
  - id: term
    category: terms
    question: How many open shops are there?
    rows: [[14]]
  - id: metric
    category: terms
    question: What was the revenue in 2024?
    rows: [[1914.52]]
    tolerance: 0.00001
  - id: term-and-metric
    category: terms
    question: What is the revenue of closed shops?
    rows: [[1197.12]]
    tolerance: 0.00001
  - id: synonym
    category: terms
    question: What is the average score by town?
    rows:
      - ["Bradford", 3.666667]
      - ["Harrogate", 4.043478]
      - ["Leeds", 3.846154]
      - ["Saint Helens", 4.111111]
      - ["Sheffield", 3.767442]
      - ["York", 4.5]
    tolerance: 0.00001
  - id: undefined
    category: terms
    question: How many flagship shops are there?
    expect: no_answer
  - id: only-in-the-knowledge-base
    category: terms
    question: How many complaints were there?
    rows: [[14]]
    needs_model: true
    mode: agent
