metrics:
  - { name: returns, type: conversion, type_params: { conversion_type_params: { entity: rider } } }
  - name: growth
    type: derived
    type_params: { expr: takings - before, metrics: [takings, { name: takings, alias: before, offset_window: 1 month }] }
  - { name: growth_share, type: ratio, type_params: { numerator: growth, denominator: takings } }
  - { name: regulars, type_params: { measure: fares }, filter: "{{ Metric('takings', group_by=['rider']) }} > 20" }
  - { name: misspelt, type_params: { measure: fares }, filters: "{{ Entity('rider') }} = 1" }
  - { name: lost, type_params: { measure: fares }, filter: "{{ Dimension('rider__age') }} > 20" }
  - { name: nested, type_params: { measure: fares }, filter: "{{ Entity('rider') }} IN (SELECT 1)" }
  - { name: hen, type: derived, type_params: { expr: egg, metrics: [egg] } }
  - { name: egg, type: derived, type_params: { expr: hen, metrics: [hen] } }
  - { name: hourly, type: cumulative, type_params: { measure: fares, window: 6 hours } }
  - { name: late, type: cumulative, type_params: { measure: fares }, filter: "{{ TimeDimension('metric_time') }} > '2024-02-01'" }
  - { name: west_reserve, type: derived, expr: reserve, input_metrics: [reserve], filter: "{{ Entity('town') }} = 1" }
  - { name: retired, type_params: { measure: fares }, config: { enabled: false } }
seeds:
  - name: towns
    description: "{{ env_var('HOME') }}"
    columns:
      - { name: mayor, description: Dropped long ago. }
      - name: town_id
        tests:
          - relationships: { to: ref('counties'), field: id }
          - relationships: { to: ref('tanks'), field: town_id, config: { where: "coast = 'west'" } }
