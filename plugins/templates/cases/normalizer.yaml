version: 1
cases:
  # Each key, and its canonical form.
  - normalize:
      ab-12: AB12
      AB 12: AB12
      "--": null
  - options: { keep_case: true }
    normalize:
      ab-12: ab12
