version: 1
cases:
  - call: { text: one two three }
    expect: { words: 3 }
