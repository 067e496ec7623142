version: 1
cases:
  # Each text of one column, and its value.
  - extract:
      "see ticket #42, please": 42
      no ticket: null
