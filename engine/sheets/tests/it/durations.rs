//! Lengths of time.

use arrow::array::AsArray;
use arrow::datatypes::IntervalMonthDayNanoType;
use proptest::prelude::*;
use quern_sheets::Workbook;
use quern_testkit::workbooks::formatted;

use crate::drawn::{last_column, notes, read, read_with, refusals};
use crate::spellings::seeded;

/// The last column, which must be one of durations that can be queried.
#[track_caller]
fn seconds(workbook: &Workbook) -> Vec<f64> {
    assert_eq!(refusals(workbook), "");
    let table = workbook.tables("file").remove(0);
    let last = table.columns.iter().rposition(|column| !column.is_lineage).unwrap();
    let lengths = table.batches[0][last].as_primitive::<IntervalMonthDayNanoType>().iter();
    lengths.map(|length| length.unwrap().nanoseconds as f64 / 1e9).collect()
}

#[test]
fn a_duration_keeps_its_length_in_a_workbook_and_in_text() {
    let check = |mut millis: Vec<i64>| {
        millis.push(90_000_000);
        let expected: Vec<f64> = millis.iter().map(|millis| *millis as f64 / 1e3).collect();
        let cells: Vec<_> = expected.iter().map(|seconds| (seconds / 86_400.0, "[h]:mm:ss.000")).collect();
        prop_assert_eq!(&seconds(&read(formatted("a", &cells)).unwrap()), &expected);
        let line = |millis: &i64| {
            let (sign, size) = (if *millis < 0 { "-" } else { "" }, millis.abs());
            format!(
                "x,{sign}{}:{:02}:{:02}.{:03}\n",
                size / 3_600_000,
                size / 60_000 % 60,
                size / 1000 % 60,
                size % 1000
            )
        };
        let text = format!("k,a\n{}", millis.iter().map(line).collect::<String>());
        prop_assert_eq!(seconds(&read(text).unwrap()), expected);
        Ok(())
    };
    seeded(40).run(&prop::collection::vec(-90_000_000..2_000_000_000_i64, 1..6), check).unwrap();
}

#[test]
fn two_parts_are_named_by_the_header_or_a_setting() {
    let text = |header: &str| format!("k,{header}\nx,9:30\ny,45:10\n");
    let refused = refusals(&read(text("a")).unwrap());
    assert!(refused.contains("`9:30` in B2") && refused.contains("`clock`"), "{refused}");
    assert_eq!(seconds(&read_with(text("a"), "columns: {a: {clock: minutes_seconds}}")), [570.0, 2710.0]);
    assert_eq!(seconds(&read(text("Lap (mm:ss)")).unwrap()), [570.0, 2710.0]);
    assert_eq!(seconds(&read(text("Hours")).unwrap()), [34_200.0, 162_600.0]);
}

#[test]
fn a_short_duration_is_told_from_a_time_of_day_by_its_header_or_type() {
    let text = |header: &str| format!("k,{header}\nx,0:09:30\ny,1:00:00\n");
    assert_eq!(last_column(&read(text("start")).unwrap()), "start TIME|00:09:30|01:00:00");
    assert_eq!(seconds(&read(text("Time spent")).unwrap()), [570.0, 3600.0]);
    assert_eq!(seconds(&read_with(text("a"), "columns: {a: {type: duration}}")), [570.0, 3600.0]);
}

#[test]
fn a_total_of_durations_is_set_apart() {
    assert_eq!(
        seconds(&read("k,a\nx,20:00:00\ny,30:00:00\nTotal,50:00:00\n").unwrap()),
        [72_000.0, 108_000.0]
    );
}

#[test]
fn a_format_that_counts_days_shows_a_duration() {
    for format in ["d \"days\" h:mm", "dd:hh:mm:ss", "d\\d h\\h"] {
        let workbook = read(formatted("a", &[(1.25, format), (0.25, format)])).unwrap();
        assert_eq!(seconds(&workbook), [108_000.0, 21_600.0], "{format}");
    }
    let dated = read(formatted("a", &[(45_474.25, "d h:mm")])).unwrap();
    assert_eq!(last_column(&dated), "a TIMESTAMP|2024-07-01T06:00:00");
}

#[test]
fn what_may_be_a_length_is_no_time_of_day_in_silence() {
    let songs = |header: &str| read(format!("song,{header}\na,3:45\nb,4:10\n")).unwrap();
    assert!(refusals(&songs("length")).contains("`clock`"));
    assert_eq!(seconds(&songs("Lap (mm:ss)")), [225.0, 250.0]);
    assert!(notes(&songs("time")).contains("`3:45` in B2 was read as a time of day"));
    assert_eq!(notes(&songs("start")), "");
}
