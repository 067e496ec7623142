version: 1
cases:
  - extract:
      1m 58sec: 118
      2 hours and 5 minutes: 7500
      1:02:03: 3723
      PT1H30M: 5400
      1 day, 2:00:00: 93600
      1.5h: 5400
      "12:30": null
      2 months: null
      2 to 3 hours: null
      an hour and a half: null
      "90": null
  - options: { unit: minutes, bare: minutes, clock: hours-minutes }
    extract: { "90": 90, "12:30": 750 }
