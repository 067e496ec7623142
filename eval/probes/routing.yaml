version: 1
description: Questions that must reach the right stores, and only those.
dataset: retail
cases:
  - id: one-store-shops
    category: routing
    question: How many bakery shops are there?
    rows: [[4]]
  - id: one-store-ratings
    category: routing
    question: What is the total quantity of sales?
    rows: [[1081]]
  - id: filter-here-measure-there
    category: routing
    question: What is the average rating of cafe shops?
    rows: [[3.884058]]
    tolerance: 0.00001
  - id: shelf-price-not-sale-price
    category: routing
    question: What is the average price of products?
    rows: [[6.325417]]
    tolerance: 0.00001
  - id: three-tables
    category: routing
    question: What is the revenue of Millstone Bakery?
    rows: [[225.1]]
    tolerance: 0.00001
  - id: in-no-store
    category: routing
    question: How many employees does each shop have?
    expect: no_answer
