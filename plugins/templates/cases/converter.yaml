version: 1
cases:
  - convert: { value: 2, from: gross, to: dozen }
    expect: 24
  - convert: { value: 2, from: gross, to: heap }
    error: "`heap` is not known"
