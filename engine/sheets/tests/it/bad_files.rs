//! Files that are not what they should be, and files at the limits.

use proptest::prelude::*;
use quern_config::files::ReadSettings;
use quern_core::ErrorCode;
use quern_sheets::{ReadLimits, Workbook};
use quern_testkit::workbooks::xlsx;

use crate::drawn::read;
use crate::spellings::seeded;
use crate::values::zipped;

#[test]
fn each_bad_file_is_named_for_what_it_is() {
    let whole = xlsx("a|b\n1|2");
    let container = b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1".iter().copied();
    let encrypted =
        container.clone().chain("EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes)).collect();
    let cases: [(Vec<u8>, &str); 12] = [
        (Vec::new(), "the file is empty"),
        (b" \n\n".to_vec(), "the file is empty"),
        (whole[..whole.len() / 2].to_vec(), "damaged or cut short"),
        (container.collect(), "damaged or cut short"),
        (encrypted, "is encrypted"),
        ("a,b\n1,2\n".encode_utf16().flat_map(u16::to_le_bytes).collect(), "UTF-16 with no byte-order mark"),
        (b"\xEF\xBB\xBFa,b\n1,\xE9\n".to_vec(), "line 2 is not UTF-8"),
        (b"\x01\x02\x03a,b".to_vec(), "binary data"),
        (b"%PDF-1.7".to_vec(), "a PDF"),
        (b"<!DOCTYPE html><table>".to_vec(), "a web page"),
        (zipped(&[("word/document.xml", b"")]), "a Word document"),
        (b"a,b\n1,2\n3,\"cut".to_vec(), "opens on line 3"),
    ];
    for (bytes, expected) in cases {
        let error = read(bytes).unwrap_err();
        assert!(
            error.message.starts_with("file: ") && error.message.contains(expected) && error.hint.is_some(),
            "{error:?}"
        );
        assert_eq!(error.code, ErrorCode::InvalidFile);
    }
}

#[test]
fn each_limit_admits_a_file_at_it_and_names_itself_past_it() {
    let hint = |bytes: &[u8], limits| {
        Workbook::read("file", bytes.to_vec(), &ReadSettings::default(), limits)
            .err()
            .and_then(|error| error.hint)
    };
    let (text, usual) = (b"a,b\n1,2\n", ReadLimits::default());
    assert_eq!(hint(text, ReadLimits { file_bytes: 8, cells: 4, ..usual }), None);
    assert!(hint(text, ReadLimits { file_bytes: 7, ..usual }).unwrap().contains("limits.upload_size"));
    assert!(hint(text, ReadLimits { cells: 3, ..usual }).unwrap().contains("limits.cells"));
    let inflating = zipped(&[("xl/workbook.xml", &vec![b' '; 1 << 20])]);
    assert!(
        hint(&inflating, ReadLimits { unpacked_bytes: 1 << 19, ..usual })
            .unwrap()
            .contains("limits.unpacked_size")
    );
    let repeating = include_str!("opendocument.xml")
        .replace("=\"16384\"", "=\"16384\" office:value-type=\"float\" office:value=\"1\"");
    assert!(
        hint(&zipped(&[("content.xml", repeating.as_bytes())]), ReadLimits { cells: 100_000, ..usual })
            .unwrap()
            .contains("limits.cells")
    );
}

#[test]
fn no_text_makes_the_reader_panic() {
    let check = |text: String| {
        match read(text) {
            Ok(workbook) => prop_assert!(workbook.tables("file").len() >= workbook.blocks().len()),
            Err(error) => prop_assert_eq!(error.code, ErrorCode::InvalidFile),
        }
        Ok(())
    };
    let pieces = r#"([0-9]{1,4}|[,;\t\n\r"\\ ]|[-+./:%$()eTZ'’é€−１]|May|pm|Total|sep=){0,40}"#;
    seeded(1200).run(&pieces, check).unwrap();
}
