version: 1
cases:
  - options: { pattern: ' in ([^,]+), [A-Z]{2}' }
    extract:
      A bakery in Saint Paul, MN, open daily: Saint Paul
      A bakery: null
  - options: { pattern: '(\d+) rooms', as: integer }
    extract: { has 12 rooms: 12, has 99999999999999999999 rooms: null }
  - options: { pattern: '[\d.]+', as: double }
    extract: { v 1.5: 1.5, v 1.5.2: null }
  - options: { pattern: '(?i)wifi', as: boolean }
    extract: { Free WiFi: true, Parking: false }
  - options: { pattern: '#(\w+)', as: list }
    extract: { "#a and #b": [a, b], none: [] }
  - options: { pattern: '(?<=a)b' }
    extract: {}
    error: look-around
