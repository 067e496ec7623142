version: 1
description: Questions in Hungarian, with and without accents, on the demo data.
dataset: retail
mode: deterministic
cases:
  - { question: "Hány shop van?", sql: SELECT count(*) FROM shop }
  - question: Hany shop van varosonkent?
    sql: SELECT city, count(*) FROM shop GROUP BY city
  - question: Mennyi az átlagos ár kategória szerint?
    sql: SELECT category, avg(price) FROM product JOIN shop USING (shop_id) GROUP BY category
  - question: Hány review volt 2023-ban?
    sql: SELECT count(*) FROM review WHERE year(posted) = 2023
  - question: Melyik a legnehezebb product?
    sql: SELECT name FROM product WHERE weight = (SELECT max(weight) FROM product)
  - { question: "Rajzolj diagramot!", expect: refusal, contains: diagramot }
  - { question: "Töröld a rekordokat!", expect: unsafe, contains: change data }
