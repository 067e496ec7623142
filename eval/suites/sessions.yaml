version: 1
description: Follow-ups and replies to clarifications, on the demo data.
dataset: retail
mode: deterministic
cases:
  - after: How many reviews were there in 2022?
    question: and in 2023?
    sql: SELECT count(*) FROM review WHERE year(posted) = 2023
  - after: What is the average rating of shops in Leeds?
    question: What about York?
    sql: SELECT avg(rating) FROM review JOIN shop ON shop_ref = shop_id WHERE city = 'York'
  - after: What is the revenue by city?
    question: only the top three
    sql: >
      SELECT city, sum(unit_price * quantity) AS revenue
      FROM sale JOIN product ON sku = product_id JOIN shop USING (shop_id)
      GROUP BY city ORDER BY revenue DESC LIMIT 3
  - after: How many shops are there?
    question: by county
    sql: SELECT county, count(*) FROM shop GROUP BY county
  - after: What is the average price of products?
    question: and the median?
    sql: SELECT median(price) FROM product
  - after: List the shops in Leeds.
    question: How many of those are open?
    sql: SELECT count(*) FROM shop WHERE city = 'Leeds' AND is_open = 1
  - after: What is the average of products?
    question: weight
    sql: SELECT avg(weight) FROM product
  - after: What is the average of products?
    question: the first one
    sql: SELECT avg(price) FROM product
  - after: How many shops are in Leeds?
    question: How many products are there?
    sql: SELECT count(*) FROM product
  - after: How many shops are in Leeds?
    question: and in Atlantis?
    expect: refusal
