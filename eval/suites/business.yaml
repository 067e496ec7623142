version: 1
description: Each kind of question that a business asks, on the demo data.
dataset: retail
mode: deterministic
cases:
  - category: wording
    question: Monthly revenue in 2024
    sql: >
      SELECT m, r FROM (SELECT CAST(date_trunc('month', sold_on) AS DATE) AS m, sum(unit_price * quantity) AS
      r FROM sale GROUP BY 1) WHERE year(m) = 2024
  - category: wording
    question: Top 3 best-selling shops
    sql: >
      SELECT shop.name, sum(unit_price * quantity) FROM sale JOIN product ON sku = product_id JOIN shop USING
      (shop_id) GROUP BY 1 ORDER BY 2 DESC LIMIT 3
  - category: change
    question: Revenue growth from 2023 to 2024
    sql: >
      SELECT 100 * (sum(unit_price * quantity) FILTER (year(sold_on) = 2024) / sum(unit_price * quantity)
      FILTER (year(sold_on) = 2023) - 1) FROM sale
  - category: change
    question: Month over month change in revenue in 2024
    sql: >
      SELECT m, r - lag(r) OVER (ORDER BY m) FROM (SELECT CAST(date_trunc('month', sold_on) AS DATE) AS m,
      sum(unit_price * quantity) AS r FROM sale GROUP BY 1) QUALIFY year(m) = 2024
  - category: to date
    question: Year to date revenue as of 15 June 2024
    sql: SELECT sum(unit_price * quantity) FROM sale WHERE sold_on BETWEEN '2024-01-01' AND '2024-06-15'
  - category: running total
    question: Running total of revenue by month in 2024
    sql: >
      SELECT m, sum(r) OVER (ORDER BY m) FROM (SELECT CAST(date_trunc('month', sold_on) AS DATE) AS m,
      sum(unit_price * quantity) AS r FROM sale GROUP BY 1) WHERE year(m) = 2024
  - category: moving average
    question: 3-month moving average of revenue in 2024
    sql: >
      SELECT m, avg(r) OVER (ORDER BY m ROWS 2 PRECEDING) FROM (SELECT CAST(date_trunc('month', sold_on) AS
      DATE) AS m, sum(unit_price * quantity) AS r FROM sale GROUP BY 1) QUALIFY year(m) = 2024
  - category: fiscal year
    question: Revenue in FY2024
    sql: SELECT sum(unit_price * quantity) FROM sale WHERE sold_on BETWEEN '2023-04-01' AND '2024-03-31'
  - category: arithmetic
    question: Average sale by year
    sql: SELECT year(sold_on), sum(unit_price * quantity) / count(*) FROM sale GROUP BY 1
  - category: side by side
    question: Revenue in Leeds vs York
    sql: >
      SELECT city, sum(unit_price * quantity) FROM sale JOIN product ON sku = product_id JOIN shop USING
      (shop_id) WHERE city IN ('Leeds', 'York') GROUP BY 1
  - category: own group
    question: Which products have a price above the average for their shop?
    sql: SELECT name FROM product QUALIFY price > avg(price) OVER (PARTITION BY shop_id)
  - category: percentile
    question: What is the 90th percentile of the weight of products?
    sql: SELECT quantile_cont(weight, 0.9) FROM product
  - category: place
    question: Which shop has the second highest revenue?
    sql: >
      SELECT shop.name FROM sale JOIN product ON sku = product_id JOIN shop USING (shop_id) GROUP BY 1 ORDER
      BY sum(unit_price * quantity) DESC LIMIT 1 OFFSET 1
  - category: yes or no
    question: Was revenue higher in 2024 than in 2023?
    sql: >
      SELECT sum(unit_price * quantity) FILTER (year(sold_on) = 2024) > sum(unit_price * quantity) FILTER
      (year(sold_on) = 2023) FROM sale
  - category: several facts
    question: Revenue and number of reviews by year
    sql: >
      SELECT y, r, n FROM (SELECT year(sold_on) AS y, sum(unit_price * quantity) AS r FROM sale GROUP BY 1)
      JOIN (SELECT year(posted) AS y, count(*) AS n FROM review GROUP BY 1) USING (y)
  - category: balance
    question: Stock as of 15 August 2024
    sql: SELECT sum(on_hand) FROM stocktake WHERE taken_on = '2024-06-30'
  - category: cohort
    question: Which products had sales in 2023 but not in 2024?
    sql: >
      SELECT name FROM product WHERE product_id IN (SELECT sku FROM sale WHERE year(sold_on) = 2023) AND
      product_id NOT IN (SELECT sku FROM sale WHERE year(sold_on) = 2024)
  - category: hierarchy
    question: Who reports to Owen Sugden?
    sql: SELECT name FROM staff WHERE manager_id = 2
  - category: hierarchy
    question: Who reports to Ida Thornber, directly or indirectly?
    sql: SELECT name FROM staff WHERE staff_id > 1
  - category: why
    question: Why did revenue change in March 2024?
    contains: This is arithmetic
  - category: help
    question: What can I ask?
    contains: revenue
