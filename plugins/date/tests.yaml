version: 1
cases:
  - options: { as: date }
    extract:
      5th March 2019: 2019-03-05
      2020, April 7th: 2020-04-07
      March 5, 2019: 2019-03-05
      05-Mar-19: 2019-03-05
      signed on the 1st of Sept. 2021 in Leeds: 2021-09-01
      "20200407": 2020-04-07
      30 February 2020: null
      from 2020-01-01 to 2020-02-01: null
      March 5, 20 people came: null
      version 1.2.3.2020: null
  - extract:
      August 01, 2016 at 03:44 AM: 2016-08-01T03:44:00
      29 May 2013, 23:01: 2013-05-29T23:01:00
      2020-04-07T12:30:05.25+02:00: 2020-04-07T10:30:05.250
      12:05 am on 7 April 2020: 2020-04-07T00:05:00
      Tue Mar 05 10:11:12 UTC 2019: 2019-03-05T10:11:12
      "1586262605": 2020-04-07T12:30:05
      "1586262605250": 2020-04-07T12:30:05.250
      2020-04-07 25:70: null
      "42": null
  # The column decides the order, never the cell.
  - options: { as: date }
    extract: { 03/04/2020: 2020-04-03, 25/04/2020: 2020-04-25 }
    assumption: day first, because of 25/04/2020
  - options: { as: date }
    extract: { 03/04/2020: 2020-03-04, 04/25/2020: 2020-04-25 }
    assumption: month first
  - options: { as: date }
    extract: { 03/04/2020: null, 05/05/2020: 2020-05-05 }
    assumption: none shows its order
  - options: { as: date }
    extract: { 03/04/2020: null, 25/04/2020: 2020-04-25, 04/26/2020: 2020-04-26 }
    assumption: differ in order
  - options: { as: date, order: month-first }
    extract: { 03/04/2020: 2020-03-04, 25/04/2020: null }
  - options: { as: date, preceded_by: to }
    extract: { from 2020-01-01 to 2020-02-01: 2020-02-01 }
  - options: { epoch: seconds }
    extract: { "42": 1970-01-01T00:00:42 }
  - options: { as: instant }
    extract:
      2020-04-07T00:30:00+08:00: 2020-04-06T16:30:00
      2020-04-07T00:30:00Z: 2020-04-07T00:30:00
      "1586262605": 2020-04-07T12:30:05
      2020-04-07 00:30: null
      "20200407": null
