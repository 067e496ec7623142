# The English that the planner knows. docs/questions.md explains each section.
version: 1
decimal_mark: "."

cues:
  ask: [what, whats, show, list, list of, give, find, find out, return, get, display, tell, provide, report, select,
        identify, compute, calculate, retrieve, fetch, output, print, include, showing, listing, i want, i need,
        i would like, i'd like, how much, name the, name all, pull, pull up, break down, a list of, let me know,
        could i have, can i have, can i get, could i get, can i see, could i see, i was wondering, i wonder,
        i am interested in, i'm interested in, looking for, i'm looking for, work out, flag any, rundown of,
        i'd be glad to know, i'd like to know, break it down, break that down, split it, split that, put them, put, check, confirm, need, grateful for, i'd be grateful for, i'd be grateful if, would you mind, bring up, make it, do it, look up, would it be possible to see, i was hoping to see, i was hoping, i'm trying to work out, i'm trying to find, i'd love to know, i'd love to see, i'm curious, it would help to see, i'd be interested to know, double check, how much money]
  which: [which, who, who've]
  how_many: [how many, how many times, how many of]
  filler: [the, me, us, our, please, there, out, can you, could you, would you, to know, to see, do we have,
           we have, do you have, in the database, in the data, in the dataset, in the table, in the world,
           around the world, overall, together, exist, exists, listed,
           corresponding, respective, respectively, either, currently, still, ever, been, being,
           value of, values of, values, value, specific, particular, given,
           on record, on file, then, table, field, column, one of, starting, we, we've, kindly, i, my, you, i'm, we're, thanks, thank you, would, could, can, may, if any, so far, to date, actually, really, very, one, right now, at the moment, at present, at some point, on our books, on the books, on the system, in our records, in the records, in the system, whole, entire, got, here, various, itself, themselves, if you don't mind, at all, anywhere, already, originally, a total of, up, be able to, able to, so, each of them, each of these, each of those, between them, exactly what, kind of, kinds of, types of, type of, sort of, another, ie, i.e., breakdown of, a breakdown of, combination, away, member of, members of, pls, figure, lastly, finally, available, ok, okay, inclusive, inclusive of today, including today, both inclusive, calendar, actual, smoothed with, side by side, compare, with us, from us, directly, own, break, down, smooth, in absolute terms]
  a: [a, an, some, at least one, one or more, at least 1, at least once, a single]
  any: [any]
  all: [all, all of, all the]
  of: [of]
  in: [in, at, on, during, within, across, among, amongst, inside, into, under]
  for: [for, about, regarding, concerning]
  from: [from]
  to: [to, through]
  by: [by, according to, based on, in terms of]
  with: [with, having]
  have: [have, has, had]
  be: [is, are, was, were, be, do, does, did, became]
  that: [that, whose, where, whom, for which, in which, at which, on which, from which, of which, that of, when, if]
  as: [as]
  their: [their, its, his, her]
  they: [they, it, he, she, them, him]
  those: [those, these, of those, of these, of them, among them, among those, this one, that one, the ones, those ones, that list, the results, the result, these results, those results, such]
  # Verbs that only tie two things together. One that fits a name in the data is read as that name first.
  relates: [located, situated, based, found, live, lives, living, lived, reside, resides, belong, belongs, belonging,
            belonged, own, owns, owned, owning, hold, holds, holding, held, keep, keeps, kept, raised, use, uses, used, using,
            make, makes, made, produce, produces, produced, created, built, designed, manufactured, write, writes,
            wrote, written, published, presented, speak, speaks, spoke, spoken, speaking, teach, teaches, taught,
            work, works, worked, working, play, plays, played, playing, perform, performs, performed, serve, serves,
            served, serving, offer, offers, offered, offering, sell, sells, selling, receive, receives, received,
            got, gave, take, takes, took, taken, occur, occurs, occurred, happen, happened, took place, come, comes,
            came, coming, associated, affiliated, related, linked, correspond, corresponds, corresponding, involved,
            involve, involves, involving, appear, appears, appeared, assigned, placed, shared, share, part of,
            covered, cover, covers, contain, contains, containing, includes, including, considered, operate,
            operates, operated, operating, run, runs, flow, flows, attend, attends, attended, participated,
            enrolled, hosted, host, hosts, featuring, feature, features, categorized, categorised, classified,
            earn, earns, earned, generated, stored, released, employ, employs, employed, hired, hiring, supplied,
            supply, supplies, provided, submitted, visited, awarded, scored, issued, logged, handled,
            carry, carries, carried, carrying, go, goes, went, gone, done, doing, seen, see, saw, left, sent, led, lead, leads, won, bought, sold, paid, pay, grown, ran, drove, driven, ridden, rode, known, exist in, attached, given to, drawn, chosen, put in, booked, ordered, registered, reported, posted, filed, conducted, completed, managed, manage, manages, managing, affected, obtained, purchased, participate, participates, participating, enroll, enrol, lie, lies, stay, stays, staying, studying, study, studies, gives, look after, looks after, looking after, showed up, come to, came to, comes to, carried out, picked, recorded, give, leave, fall due, fall into, fall under, grow up, grew up]
  and: [and, "&", as well as, along with, together with, plus, alongside, followed by, next to, alongside]
  comma: [","]
  stop: [".", "?", "!", ";", ":"]
  but: [but, yet, while]
  or: [or, nor]
  both: [both]
  not: [not, "no", never, neither, don't, doesn't, didn't, isn't, aren't, wasn't, weren't, haven't, hasn't, dont, doesnt, cannot, can't, won't, none, nobody, no one, hadn't, arent, isnt, havent, hasnt, didnt, "off", disabled, waiting to be, yet to be]
  non: [non]
  without: [without, lacking, w/o, lack, lacks, free of, free from]
  except: [except, except for, excluding, other than, apart from, besides, outside, outside of, exclude, leave out, leaving out, ignoring, not counting, not including, all but]
  each: [each, every, each one, each of, for different, for the different, for all the different, in different, across all the different, for the various]
  per: [per, grouped by, group by, broken down by, split by, breakdown by, broken out by, split across]
  distinct: [distinct, different, unique, distinctive, distinct list of]
  count: [number, numbers, count, counts, amount of, count the number, number of times, "#", count up, counts of, headcount, tally, frequency, how often]
  sum: [total, sum, summed, sum up, add up, totals, totalling, totaling, aggregate, add up to, adds up to, how much, total up, how much money]
  average: [average, mean, avg, averages, typical, averaging]
  in_total: [in total, in all, altogether, combined, overall, between them, all told]
  on_average: [on average]
  median: [median]
  most: [most]
  fewest: [fewest, least]
  highest: [highest, largest, greatest, biggest, maximum, max, maximal, longest, best, heaviest, tallest, peak, by the largest amount, by the most, slowest, steepest]
  lowest: [lowest, smallest, minimum, min, minimal, shortest, worst, lightest, thinnest]
  commonest: [most common, most frequent, commonest, most frequently, most often, most commonly, most popular, most typical, most used, busiest, most usual]
  rarest: [least common, least frequent, rarest, least frequently, least often, least popular, least used]
  more: [more, greater, higher, larger, bigger, longer, later, heavier, taller, better, farther, further]
  less: [less, fewer, lower, smaller, shorter, earlier, lighter, worse]
  than: [than]
  over: [over, above, exceeding, exceeds, exceed, ">", in excess of, north of, beyond, beat, beats, exceeded, surpassed]
  under: [under, below, "<"]
  at_least: [at least, no less than, no fewer than, not less than, ">=", greater than or equal to,
             more than or equal to, on or after, in or after, a minimum of, minimum of, no earlier than, higher than or equal to, larger than or equal to, bigger than or equal to, equal to or greater than]
  at_most: [at most, no more than, not more than, up to, "<=", less than or equal to, on or before, in or before, a maximum of, no later than, no greater than, smaller than or equal to, lower than or equal to, equal to or less than, within]
  equal: [equal to, equals, equal, exactly, "=", only, just]
  unequal: ["!=", "<>", different from]
  between: [between, in the range of, in the range, ranging from]
  after: [after, past the, past their, past its]
  before: [before, prior to]
  since: [since]
  until: [until, till, up to and including, up until]
  or_more: [or more, or above, or higher, or greater, or over, or after, or later, and above, and over, and later,
            onwards, onward, "+", or better, or older, or bigger, or larger, or longer, and up, and older, or up]
  or_less: [or less, or fewer, or below, or lower, or under, or before, or earlier, and below, and under, or younger, or smaller, or shorter, or worse, and younger]
  contains: [contain, contains, containing, includes, including, include, mention, mentions, mentioning, like, have the word, has the word, with the word, with the substring, say, says, saying, substring, have the letter, has the letter, with the letter, have the substring, has the substring, having the substring, contain the word, contained, included]
  starts_with: [start with, starts with, starting with, begin with, begins with, beginning with, start with the, starting in, prefix]
  ends_with: [end with, ends with, ending with, ends in, ending in, end in]
  word: [word, letter, substring, string, phrase, character, something about, anything about, words, letters, text, term]
  named: [named, called, titled]
  missing: [missing, "null", unknown, blank, empty, unspecified, unassigned, not recorded, not known]
  top: [top]
  bottom: [bottom]
  order: [order, ordered, sort, sorted, sorting, ordering, ranked, rank, in order, arranged, arrange, in the order of]
  ascending: [ascending, increasing, asc, ascendingly, low to high, from low to high, lowest first, smallest first, a to z, ascend, from a to z, chronological, chronologically]
  descending: [descending, decreasing, desc, descendingly, high to low, from high to low, highest first,
               largest first, reverse alphabetical, reversed alphabetical, reverse lexicographical, reversed lexicographical, z to a, descend, reverse, from z to a, biggest first, from the biggest down, from the top down, descending alphabetical, descending lexicographical]
  alphabetical: [alphabetical, alphabetically, alphabetic, lexicographical, lexicographic, lexicographically]
  first: [first, at the top]
  percentage: [percentage, percent, "%", pct, in percent, in percentage terms, percent terms]
  share: [share, proportion, fraction, mix]
  ratio: [ratio]
  out_of: [out of]
  rows: [record, records, row, rows, entry, entries, ones, time, times, everything, anything, item, items, things, instances, occurrences]
  people: [people, person, persons, who, whom, whose, someone, anyone, everyone, somebody, anybody]
  everything: [all information, all the information, all info, all the info, all details, all the details,
               everything, all columns, all data, all the data, information, details, info, full details, every detail, all fields, all available information]
  only: [only, just, restrict that to, restrict it to, limit that to, limit it to, narrow it to, narrow that to]
  also: [also, too, as well, in addition, add, next to each]
  that_figure: [what is it, what was it, how much is it, how much was it, how much was that, how much is that, how much,
                how many, how long is it, how many is that, the figure, that figure, the amount, that amount, the total,
                the value, that value, that number, that count, the totals, the figures]
  # A clause with one of these may be about the asker and not the data.
  aside: [i, i'm, i'd, i've, we're, my, for the, for a, for our, if, you, thanks, sorry, please, we, we've]
  same: [same, the same]
  again: [what about, how about, now, same for, the same for, instead, and for, what if, rather, do the same with, do the same for]
  instead_of: [instead of, rather than, in place of]
  how: [how]
  # No plan can say these, so a question that has one is never read without it.
  unanswerable: [will, predict, forecast, projected, expect, expected, going to, likely, trend, correlation, correlate,
                 next, variance, standard deviation, should we, twice as, times as, predominantly, mostly, mainly, primarily, exclusively, solely, rarely, "*"]
  past: [last, past, previous]
  this: [this, current]
  today: [today]
  yesterday: [yesterday]
  half: [half]
  currency: [$, €, £, dollars, dollar, euros, euro]
  # These ask for a change when they open a sentence.
  write: [delete, drop, remove, erase, truncate, insert, update, alter, create, add, set, change, modify, rename,
          replace, overwrite, wipe, purge, clear, grant, revoke, edit, increase, decrease, destroy, mark]
  # Phrases that open like a change and are none.
  no_change: [change in, change of, increase in, decrease in, drop in, set of, create a list, create a report,
              create a chart, create a summary, add up, change from, change between, increase from, decrease from]
  # Figures in time, and figures made of others.
  versus: [vs, "vs.", versus, against, compared with, compared to, relative to, in comparison to, in comparison with]
  change: [change, changes, changed, difference, differ, delta, movement, go up or down, up or down, how far up or down,
           increase or decrease, rise or fall]
  rise: [increase, increased, increases, rise, rose, risen, go up, went up, gone up, gain, gained, improve, improved,
         improvement, jump, jumped, grow, grew, grown, growing, uplift, spike, added]
  fall: [decrease, decreased, fall, fell, fallen, drop, dropped, decline, declined, declining, go down, went down,
         gone down, lost, shrink, shrank, dip, dipped, slump]
  growth: [growth, growth rate, rate of growth, grow, grew, grown, growing]
  fastest: [fastest, quickest]
  why: [why, how come, explain, what drove, what caused, what explains, what is behind, what's behind, what drives,
        what is driving, drivers of]
  previous: [previous, prior, preceding]
  earlier: [before, earlier, ago, prior]
  running: [running total, running sum, running, cumulative, cumulatively, accumulated, cumulative total, cumulative sum]
  moving: [moving, rolling, trailing]
  as_of: [as of, as at, at the end of, by the end of, as of the end of]
  end_of: [end of, close of]
  fiscal: [fy, fiscal]
  duration: [time, how long, wait, length, duration, period, lead time, turnaround, turnaround time, delay, gap, how long does it take, how long did it take, how long it takes, how long it took]
  minus: [minus, less, net of, after subtracting, after deducting]
  plus: [plus, "+"]
  times: [times, multiplied by]
  divided_by: [divided by, "/"]
  percent_of: [as a percentage of, as a percent of, as a % of, as % of, as percent of, as percentage of, as a share of,
               as a proportion of]
  percentile: [percentile]
  runner_up: [runner up, comes second, came second, is second, ranks second, ranked second, in second place, number two]
  met: [hit, meet, met, make, made, reach, reached, achieve, achieved, beat, beats]
  missed: [miss, missed, misses, fell short of, fall short of]
  actual: [actual, actuals]
  best_selling: [best selling, bestselling, top selling, biggest selling, best seller, best sellers]
  repeat: [repeat, returning]
  one_time: [one time, one off]
  lapsed: [lapsed, churned, lost]
  reports: [direct report, direct reports, subordinates, reports]
  indirect: [directly or indirectly, direct or indirect, direct and indirect, at any level, at all levels]
  whom: [whom, who]
  leads: [manages, supervises, leads, manager of, supervisor of, boss of]
  compare: [compare]
  worth: [value, worth]
  amount_of: [amount, level, levels]
  help: [help, what can i ask, what can i ask you, what can i ask about, what questions can i ask, what can you do,
         what can you answer, what can you tell me, what should i ask, suggest some questions, example questions,
         what kind of questions can i ask, what data do you have, what is in this data]

# "ies>y" replaces an ending; "s" drops it.
plurals: ["ies>y", es, s, "men>man", "ves>f", "ses>sis", "people>person", "children>child"]
derivations: [ed, "ed>e", "ied>y", ing, "ing>e", "ion>e", ion, ment, "ence>ent", "ance>ant", al, "al>e", "ght>gh",
              "pped>p", "pping>p", "tted>t", "ication>ish", "ation>e", ation, "ery>er",
              "gged>g", "ier>y", er, "er>e", or, "or>e", ee, "ee>e", "ant>y", "ication>y", "ure>", ance, "ance>e", "sion>t", "ssion>t",
              "lled>l", "rred>r", "mmed>m", "tion>t", "ival>ive", ly, "nned>n", "iption>ibe", "spent>spend", "lent>lend"]
participles: [ed, ing]
negative_prefixes: [un, in, non, im]
value_endings: [ful, "n", an, ian, "ian>y", "ian>a", "an>e", "an>o", "an>y", ese, "ese>a"]

numbers: {zero: 0, one: 1, once: 1, twice: 2, single: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9,
          ten: 10, eleven: 11, twelve: 12, thirteen: 13, fourteen: 14, fifteen: 15, sixteen: 16,
          eighteen: 18, twenty: 20, thirty: 30, forty: 40, fifty: 50}
scales: {hundred: 100, thousand: 1000, k: 1000, million: 1000000, billion: 1000000000}
ordinals: {first: 1, second: 2, third: 3, fourth: 4, fifth: 5, sixth: 6}
ordinal_endings: [st, nd, rd, th]
months: [[january, jan], [february, feb], [march, mar], [april, apr], [may], [june, jun], [july, jul], [august, aug],
         [september, sep, sept], [october, oct], [november, nov], [december, dec]]
periods: {decade: [decade], year: [year, calendar year], quarter: [quarter], month: [month, calendar month], week: [week], day: [day],
          day_of_week: [weekday, day of the week, day of week], fiscal_year: [fiscal year, financial year],
          fiscal_quarter: [fiscal quarter, financial quarter]}
every: {year: [yearly, annual, annually, year by year, year end], quarter: [quarterly, quarter by quarter, quarter end],
        month: [monthly, month by month, month end], week: [weekly, week by week], day: [daily, day by day]}
successive:
  year: [year over year, year on year, year to year, yoy, y/y, from each year to the next, from one year to the next]
  quarter: [quarter over quarter, quarter on quarter, quarter to quarter, qoq, q/q, from each quarter to the next,
            from one quarter to the next]
  month: [month over month, month on month, month to month, mom, m/m, from each month to the next,
          from one month to the next]
  week: [week over week, week on week, week to week, wow, from each week to the next, from one week to the next]
  day: [day over day, day on day]
  fiscal_year: [from each fiscal year to the next, from one fiscal year to the next]
to_date:
  year: [year to date, ytd, so far in the year]
  quarter: [quarter to date, qtd, so far in the quarter]
  month: [month to date, mtd, so far in the month]
  week: [week to date, wtd]
  fiscal_year: [fiscal year to date, financial year to date, fiscal ytd, fytd]
  fiscal_quarter: [fiscal quarter to date, fiscal qtd]
factors: {twice: 2, double: 2, triple: 3}
percentiles: {lower quartile: 25, first quartile: 25, upper quartile: 75, third quartile: 75}

units:
  mg: [mg, milligram]
  g: [g, gram]
  kg: [kg, kilogram, kilo]
  t: [t, tonne]
  lb: [lb, pound]
  oz: [oz, ounce]
  mm: [mm, millimetre, millimeter]
  cm: [cm, centimetre, centimeter]
  m: [m, metre, meter]
  km: [km, kilometre, kilometer]
  in: [inch]
  ft: [ft, foot, feet]
  mi: [mile]
  ml: [ml, millilitre, milliliter]
  l: [litre, liter]
  ha: [ha, hectare]
  km2: [km2, square kilometre, square kilometer]
  m2: [m2, square metre, square meter]
  ms: [ms, millisecond]
  s: [second]
  min: [minute]
  h: [hour]
  kg/ha: [kg/ha, kilograms per hectare]
  t/ha: [t/ha, tonnes per hectare]
  degC: [celsius]
  degF: [fahrenheit]
  "%": ["%", percent]

# What the words of table and column names are for.
name_parts:
  label: [name, title, label, nm]
  given_name: [first name, personal name, fname, firstname, given name, forename]
  family_name: [last name, lname, lastname, family name, surname]
  full_name: [full name, first and last name]
  key: [id, code, key, ref, uid, identifier, cd, sk]
  count: [num, number, count, cnt, "no", nr, total]
  amount: [population, quantity, qty, attendance, capacity, stock]
  flag: [is, has, if, yn, flag, flg, ind]
  minor: [of, the, hdr, mst, master, raw, stg, lkp, lookup, vw, v, in, "on", at, ref, tbl, data, info, list, details, names, dim, fact, full, all]
  date: [date, when, dt, datetime, timestamp, ts]
  year: [year, yr]
  percent: [percent, percentage, pct]
  personal: [age, sex, gender, birth, born, birthday, birthdate, dob]
  rank: [rank, ranking]
  level: [price, rating, rate, score, age, rank, salary, height, temperature, ratio, average, avg, mean, per, speed, stars]
  flow: [amount, amt, revenue, cost, sales, spend, spent, total, income, profit, fee, paid, value, budget, charge]
  serial: [number, "no", num, nr, nbr]
  bookkeeping: [deleted, updated, modified, archived, removed, loaded]
  place: [city, town, village, county, district, region, state, province, country, continent]
  sales: [revenue, sales, sale, turnover, takings, income, billings, billing]
  benchmark: [budget, target, goal, quota]
  price: [price]
  quantity: [quantity, qty, units]
  discount: [discount]
  stock: [balance, balances, stock, inventory, hand, headcount]
  party: [customer, client, member, user, buyer, guest, donor, patient, student, tenant, subscriber, employee, staff,
          person]
  snapshot: [snapshot, snapshots, snap, asof, eod]
  affirmative: [t, "true", "y", "yes", "1"]
  negative: [f, "false", "n", "no", "0"]

# A word of a name, and what a question may say for it.
related:
  abbrev: [abbreviation]
  addr: [address]
  address: [location, live, lives]
  age: [aged, years old, year old, years of age]
  altitude: [height, elevation]
  amount: [value, money, spend, spent, paid, pay]
  amt: [amount]
  assignee: [assigned to]
  author: [writer, wrote, written, written by]
  avg: [average]
  balance: [owe, owed]
  birth: [born]
  birthdate: [born]
  buy: [bought, purchase]
  buyer: [bought]
  capacity: [hold, holds, seat]
  category: [type, kind, sort, class]
  ccy: [currency]
  cd: [code]
  charge: [fee, cost]
  city: [town, location]
  client: [customer]
  cnt: [count, number]
  color: [colour]
  colour: [color]
  company: [firm, business]
  cost: [price, spend, spent, paid, expense]
  count: [number]
  country: [nation, nationality]
  cust: [customer]
  customer: [client, buyer]
  date: [day, time]
  delivered: [arrive, arrived, arrival]
  dept: [department]
  desc: [description, name]
  description: [name, detail]
  dest: [arrive, arriving, arrival, landing, destination, to]
  destination: [arrive, arriving, arrival, landing, to]
  detail: [name, description]
  details: [name, description]
  director: [directed]
  distance: [far, how far]
  dob: [born, birth date, birthday]
  dropoff: [to]
  dt: [date]
  duration: [last, lasts, lasted, lasting, length, how long, take, took, takes]
  email: [email address]
  emp: [employee]
  employee: [worker, staff, personnel]
  end: [finish, finished, to]
  enrollment: [enrolment]
  family: [last]
  fee: [cost, price, charge]
  film: [movie]
  first: [given, personal]
  fname: [given name, forename]
  forename: [first name, given name]
  found: [established]
  gender: [sex]
  given: [first]
  hdr: [header]
  headquarter: [headquartered, hq]
  hire: [joined, join, start, started]
  id: [identifier]
  job: [role, position]
  kg: [weight]
  last: [family]
  lname: [surname, family name]
  location: [where, place, located]
  maker: [manufacturer]
  manager: [report directly to, reports directly to, reporting directly to, line manager, boss, supervisor, report to, reports to, reporting to, works under, work under, directly under, manages, supervises, supervised by, managed by]
  manufacturer: [maker]
  max: [maximum]
  maximum: [max]
  min: [minimum]
  milliseconds: [length, duration]
  minimum: [min]
  minutes: [length, duration]
  movie: [film]
  name: [title]
  nationality: [country, nation, citizenship]
  nbr: [number]
  nm: [name]
  "no": [number]
  nr: [number]
  num: [number, count]
  number: [count]
  org: [organisation, organization]
  organisation: [organization]
  organization: [organisation]
  orig: [origin, from, left, depart, departing]
  origin: [depart, departing, departure, leaving, from, left]
  owner: [own, owns, owned]
  paid: [payment, pay, settled]
  payment: [paid, pay]
  pct: [percent, percentage]
  phone: [telephone, phone number, mobile, telephone number]
  pickup: [from]
  population: [people, inhabitant, resident]
  postcode: [zip code, postal code]
  price: [cost, costing, priced, paid]
  program: [programme]
  programme: [program]
  purchase: [bought, buy]
  qty: [quantity, unit, amount]
  quantity: [unit, amount, qty]
  rating: [star, star rating, rated, score]
  profit: [profitable]
  report: [manager, boss, supervisor, line manager, manages, supervises, work for, works for, reporting, works under, work under, directly under, supervised by, managed by]
  revenue: [income, sale, turnover, takings, spend, spent, money, earn, earned, earning, bring in, brings in,
            brought in, billed, sell, sold]
  salary: [pay, wage, paid, earn, earns, earning, earned, income]
  sale: [sold, revenue, turnover, spend, spent]
  sold: [sale, sell]
  score: [rating]
  seconds: [length, duration]
  seller: [sold]
  sex: [gender]
  source: [depart, departing, departure, leaving, from]
  spend: [spent]
  staff: [employee]
  start: [begin, began, begun, from]
  status: [state]
  stock: [inventory]
  supervisor: [boss, manager, report to, reports to, works under, work under, directly under, manages, supervises, report directly to, reports directly to, reporting to]
  supplier: [vendor]
  surname: [last name, family name]
  target: [to, into]
  title: [name]
  total: [amount]
  tx: [transaction]
  txn: [transaction]
  type: [kind, category, sort]
  vendor: [supplier]
  weight: [weigh, weighs, heavy]
  write: [written, wrote]
  wt: [weight, weigh, weighs]
  yr: [year]
  zip: [postcode, postal]

# The columns that an adjective measures: `high` ones grow with it, `low` ones shrink.
adjectives:
  - {plain: [old], more: [older], most: [oldest, eldest], high: [age], low: [birth, born, dob, date]}
  - {plain: [young], more: [younger], most: [youngest], high: [birth, born, dob], low: [age]}
  - {plain: [recent, recently, new], more: [newer], most: [newest, latest, last], high: [date]}
  - {plain: [early], more: [earlier], most: [earliest], low: [date]}
  - {plain: [late], more: [later], high: [date]}
  - {plain: [heavy], more: [heavier], most: [heaviest], high: [weight, mass]}
  - {plain: [light], more: [lighter], most: [lightest], low: [weight, mass]}
  - {plain: [tall, high], more: [taller, higher], most: [tallest, highest], high: [height, altitude, elevation]}
  - {plain: [long], more: [longer], most: [longest], high: [length, duration, minutes, seconds, milliseconds]}
  - {plain: [short], more: [shorter], most: [shortest], low: [length, height, duration, minutes, seconds, milliseconds]}
  - {plain: [large, big], more: [larger, bigger], most: [largest, biggest], high: [size, area, capacity, population]}
  - {plain: [small], more: [smaller], most: [smallest], low: [size, area, capacity, population]}
  - {plain: [expensive, costly], more: [dearer, pricier], most: [dearest, priciest], high: [price, cost, fee, charge]}
  - {plain: [cheap], more: [cheaper], most: [cheapest], low: [price, cost, fee, charge]}
  - {plain: [populous, populated], high: [population]}
  - {plain: [fast], more: [faster], most: [fastest], high: [speed]}
  - {plain: [slow], more: [slower], most: [slowest], low: [speed]}
  - {plain: [deep], more: [deeper], most: [deepest], high: [depth]}
  - {plain: [wide], more: [wider], most: [widest], high: [width]}

# Names that stand for one another as stored values.
same_values:
  - [usa, united states, us, united states of america]
  - [uk, united kingdom, british, britain]
  - [france, french]
  - [spain, spanish]
  - [netherlands, dutch]
  - [switzerland, swiss]
  - [sweden, swedish]
  - [denmark, danish]
  - [poland, polish]
  - [ireland, irish]
  - [greece, greek]
  - [portugal, portuguese]
  - [norway, norwegian]
  - [finland, finnish]

# Codes that mean something in columns with certain names.
codes:
  - columns: [sex, gender]
    values: {f: [female, woman, girl], m: [male, man, boy], female: [woman, girl], male: [man, boy]}
