version: 1
description: Each kind of question that the planner covers, in English, on the demo data.
dataset: retail
mode: deterministic
cases:
  - { category: list, question: "List the names of shops in York.", sql: SELECT name FROM shop WHERE city = 'York' }
  - category: list
    question: Which shops are closed?
    sql: SELECT name FROM shop WHERE is_open = 0
  - category: distinct
    question: What are the different categories of shops?
    sql: SELECT DISTINCT category FROM shop
  - category: count
    question: How many open shops are there in West Yorkshire?
    sql: SELECT count(*) FROM shop WHERE is_open = 1 AND county = 'West Yorkshire'
  - category: count
    question: How many different towns are there?
    sql: SELECT count(DISTINCT city) FROM shop
  - category: aggregate
    question: What is the average rating of shops in St. Helens?
    sql: SELECT avg(rating) FROM review JOIN shop ON shop_ref = shop_id WHERE city = 'Saint Helens'
    checks: { join_match: pass, fan_out: pass }
    assumes: strip-prefix
  - category: aggregate
    question: What are the lowest, median and highest price of products?
    sql: SELECT min(price), median(price), max(price) FROM product
  - category: metric
    question: What is the total revenue in 2024?
    sql: SELECT sum(unit_price * quantity) FROM sale WHERE year(sold_on) = 2024
  - category: group
    question: What is the average score by city?
    sql: SELECT city, avg(rating) FROM review JOIN shop ON shop_ref = shop_id GROUP BY city
  - category: group
    question: How many reviews were there each year?
    sql: SELECT year(posted), count(*) FROM review GROUP BY 1
  - category: grain
    question: For each city, show the average price and the average rating.
    sql: >
      SELECT city, price, rating
      FROM (SELECT city, avg(price) AS price FROM product JOIN shop USING (shop_id) GROUP BY city)
      FULL JOIN (SELECT city, avg(rating) AS rating FROM review JOIN shop ON shop_ref = shop_id GROUP BY city)
      USING (city)
  - category: grain
    question: What is the total weight of products that have sales?
    sql: SELECT sum(weight) FROM product WHERE product_id IN (SELECT sku FROM sale)
  - category: having
    question: Which cities have more than 2 shops?
    sql: SELECT city FROM shop GROUP BY city HAVING count(*) > 2
  - category: having
    question: How many shops have an average rating of at least 4?
    sql: SELECT count(*) FROM (SELECT shop_ref FROM review GROUP BY shop_ref HAVING avg(rating) >= 4)
  - category: order
    question: List the names of shops in reverse alphabetical order.
    sql: SELECT name FROM shop ORDER BY name DESC
  - category: top
    question: Top 3 shops by revenue
    sql: >
      SELECT shop.name, sum(unit_price * quantity) AS revenue
      FROM sale JOIN product ON sku = product_id JOIN shop USING (shop_id)
      GROUP BY shop.name ORDER BY revenue DESC LIMIT 3
  - category: top
    question: What is the name of the heaviest product?
    sql: SELECT name FROM product WHERE weight = (SELECT max(weight) FROM product)
  - category: top
    question: Which shop has the most reviews?
    sql: >
      SELECT name FROM shop JOIN review ON shop_ref = shop_id GROUP BY name
      QUALIFY rank() OVER (ORDER BY count(*) DESC) = 1
  - category: compare
    question: How many products have a price between 2 and 5?
    sql: SELECT count(*) FROM product WHERE price BETWEEN 2 AND 5
  - category: compare
    question: How many products are more expensive than average?
    sql: SELECT count(*) FROM product WHERE price > (SELECT avg(price) FROM product)
  - category: compare
    question: How many reviews have 4 stars or more?
    sql: SELECT count(*) FROM review WHERE rating >= 4
  - category: logic
    question: How many shops are in York or Leeds but are not bakeries?
    sql: SELECT count(*) FROM shop WHERE city IN ('York', 'Leeds') AND category <> 'bakery'
  - category: logic
    question: Which shops have no reviews?
    sql: SELECT name FROM shop WHERE shop_id NOT IN (SELECT shop_ref FROM review)
  - category: logic
    question: How many shops had reviews in both 2022 and 2024?
    sql: >
      SELECT count(*) FROM (SELECT shop_ref FROM review WHERE year(posted) = 2022
      INTERSECT SELECT shop_ref FROM review WHERE year(posted) = 2024)
  - category: share
    question: What percentage of shops are open?
    sql: SELECT 100 * avg(is_open) FROM shop
  - category: share
    question: What is the share of reviews by rating?
    sql: SELECT rating, count(*) / sum(count(*)) OVER () FROM review GROUP BY rating
  - category: date
    question: How many sales were there in March 2024?
    sql: SELECT count(*) FROM sale WHERE sold_on BETWEEN '2024-03-01' AND '2024-03-31'
  - category: date
    question: How many reviews were posted before 15 June 2023?
    sql: SELECT count(*) FROM review WHERE posted < '2023-06-15'
  - category: unit
    question: What is the average weight of products in kilograms?
    sql: SELECT avg(weight) / 1000 FROM product
  - category: unit
    question: How many products weigh more than 0.5 kg?
    sql: SELECT count(*) FROM product WHERE weight > 500
  - category: typo
    question: How many reveiws are there?
    sql: SELECT count(*) FROM review
    assumes: reveiws

  - { category: unknown, question: "How many vegan shops are there?", expect: refusal, contains: vegan }
  - { category: unknown, question: "How many shops are in Atlantis?", expect: refusal, contains: Atlantis }
  - { category: unknown, question: "How many shops 7?", expect: refusal }
  - { category: unknown, question: "How many shops are not?", expect: refusal }
  - { category: unknown, question: "Which shops have only reviews with 5 stars?", expect: refusal }
  - { category: unknown, question: "How many reviews do they have?", expect: refusal }
  - { category: ambiguous, question: "What is the average by city?", expect: clarification }
  - { category: write, question: "Please delete the closed shops.", expect: unsafe, contains: change data }
  - { category: write, question: "Show the reviews and then remove them.", expect: unsafe, contains: change data }
