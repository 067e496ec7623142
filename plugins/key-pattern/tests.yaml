version: 1
cases:
  - options: { pattern: 'INV-(\d+)' }
    normalize:
      paid INV-12 late: "12"
      INV-12, again INV-12: "12"
      INV-12 and INV-13: null
      nothing: null
  - options: { pattern: 'INV-\d+', first: true }
    normalize: { INV-12 and INV-13: INV-12 }
  - options: { pattern: "(" }
    normalize: {}
    error: unclosed group
  - normalize: {}
    error: missing field `pattern`
