metrics:
  - { name: takings, label: Turnover, type: simple, type_params: { measure: fares } }
  - name: westerly
    label: Westerly
    type: simple
    filter: "{{ Dimension('town__coast', entity_path=['rider']) }} = 'west'"
    type_params:
      measure:
        name: fares
        filter: |
          {{ Dimension('ticket__band') }} = 'low' -- or a pass
          OR {{ Dimension('ticket__state') }} = 'day''s pass'
  - name: opening
    label: Opening
    type: simple
    filter: "{{ TimeDimension('metric_time', 'month') }} = '2024-01-01'"
    type_params: { measure: fares }
  - name: forfeits
    label: Forfeits
    type: simple
    filter: "{{ Dimension('ticket__state') }} = 'lost'"
    type_params: { measure: { name: fares, fill_nulls_with: 0 } }
  - name: loyalty
    label: Loyalty
    type: ratio
    filter: "{{ Entity('rider') }} IS NOT NULL"
    type_params:
      numerator: { name: takings, alias: gold, filter: "{{ Dimension('rider__tier') }} = 'gold'" }
      denominator: takings
  - name: kept
    label: Kept
    type: derived
    type_params:
      expr: takings - refunds + forfeits
      metrics:
        - takings
        - forfeits
        - { name: takings, alias: refunds, filter: "{{ Dimension('ticket__state') }} = 'refunded'" }
  - name: momentum
    label: Momentum
    type: cumulative
    type_params: { measure: fares, cumulative_type_params: { window: 2 days, period_agg: last } }
  - name: accrual
    label: Accrual
    type: cumulative
    type_params: { measure: fares, cumulative_type_params: { grain_to_date: month } }
