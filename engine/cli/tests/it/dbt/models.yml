models:
  - name: tickets
    description: "{{ doc('tickets') }}"
    columns:
      - name: fare
        description: In {{ var('currency') }}.
      - name: seats
        description: Seats on one crossing.
  - name: riders
    columns:
      - name: town_id
        data_tests:
          - relationships:
              arguments: { to: ref('towns'), field: town_id }
semantic_models:
  - name: tickets
    model: ref('tickets')
    defaults: { agg_time_dimension: sold }
    entities:
      - { name: ticket, type: primary, expr: ticket_id }
      - { name: rider, type: foreign, expr: rider_id }
    dimensions:
      - { name: sold, type: time, expr: "cast(sold_at as date)", type_params: { time_granularity: day } }
      - { name: state, type: categorical }
      - { name: is_party, type: categorical, expr: seats > 1 }
      - { name: band, type: categorical, expr: "CASE WHEN fare < 25 THEN 'low' ELSE 'high' END" }
    measures:
      - { name: fares, agg: sum, expr: fare }
      - { name: named_tickets, agg: count, expr: rider_id, create_metric: true }
      - { name: travellers, agg: count_distinct, expr: rider_id, create_metric: true }
      - { name: parties, agg: sum_boolean, expr: seats > 1, create_metric: true }
      - name: upper_fare
        agg: percentile
        expr: fare
        agg_params: { percentile: 0.9 }
        create_metric: true
  - name: riders
    model: ref('riders')
    entities:
      - { name: rider, type: primary, expr: id }
      - { name: town, type: foreign, expr: town_id }
    dimensions:
      - { name: tier, type: categorical, expr: tier_cd, label: Membership }
  - name: towns
    model: ref('towns')
    entities:
      - { name: town, type: primary, expr: town_id }
    dimensions:
      - { name: coast, type: categorical }
