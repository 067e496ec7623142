models:
  - name: tanks
    semantic_model: { enabled: true }
    agg_time_dimension: read_on
    primary_entity: reading
    columns:
      - { name: town_id, entity: { name: town, type: foreign } }
      - { name: read_on, granularity: day, dimension: time }
    metrics:
      - { name: outlay, type: simple, agg: sum, expr: cost }
      - { name: reserve, type: simple, agg: sum, expr: litres, non_additive_dimension: { name: read_on, window_agg: max } }
      - { name: burden, type: cumulative, input_metric: outlay, period_agg: last }
metrics:
  - name: surplus
    type: derived
    expr: takings - western
    input_metrics:
      - name: takings
      - { name: outlay, alias: western, filter: "{{ Dimension('town__coast') }} = 'west'" }
