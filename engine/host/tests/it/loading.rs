//! Which files are plugins, and what a reload keeps.

use quern_config::Position;
use quern_host::Origin;

use crate::project::{Folder, fixture, normalize};

#[test]
fn a_dropped_in_component_replaces_the_builtin_until_it_is_removed() {
    let folder = Folder::with("released-1.0.0", "strip-prefix", "");
    let replaced = folder.load();
    assert_eq!(replaced.list()[0].origin, Origin::Project);
    assert_eq!(normalize(&replaced, "strip-prefix", "a-1").unwrap().unwrap(), "a1");

    std::fs::remove_file(folder.path("plugins/strip-prefix.wasm")).unwrap();
    let restored = folder.load_after(Some(&replaced)).unwrap();
    assert_eq!(normalize(&restored, "strip-prefix", "a-1").unwrap().unwrap(), "1");
    assert_eq!(
        normalize(&replaced, "strip-prefix", "a-1").unwrap().unwrap(),
        "a1",
        "a running request keeps its own"
    );
}

#[test]
fn only_a_change_of_code_or_settings_is_a_change() {
    let folder = Folder::with("misfit", "mine", "");
    let first = folder.load();
    folder.write("plugins/mine.wasm", fixture("misfit"));
    folder.write("plugins/.half-written.wasm", "\0as");
    assert!(folder.load_after(Some(&first)).unwrap().is_same_as(&first));

    folder.configure("plugins: { trim: { options: { marks: _ } } }");
    let second = folder.load_after(Some(&first)).unwrap();
    assert!(!second.is_same_as(&first) && second.fingerprint() != first.fingerprint());
    assert_eq!(normalize(&second, "trim", "_7").unwrap().unwrap(), "7");
}

#[test]
fn a_bad_file_is_rejected_by_name() {
    let whole = fixture("misfit");
    for (content, words) in [
        (&b""[..], "is not WebAssembly"),
        (&whole[..whole.len() / 2], "is damaged or incomplete"),
        (b"\0asm\x01\0\0\0", "is a core module"),
        (b"\0asm\x0d\0\x01\0", "exports no interface of quern:plugin@1.0.0"),
    ] {
        let folder = Folder::with("misfit", "good", "");
        folder.write("plugins/bad.wasm", content);
        let error = folder.load_after(None).unwrap_err();
        assert!(
            error.position == Position::of_file("plugins/bad.wasm") && error.message.contains(words),
            "{error}"
        );
    }
}

#[test]
fn wrong_settings_are_rejected_with_their_line() {
    for (settings, words) in [
        ("plugins: { mien: {} }", "there is no plugins/mien.wasm"),
        ("plugins: { units: { options: { defin: {} } } }", "unknown field `defin`"),
    ] {
        let error = Folder::with("misfit", "mine", settings).load_after(None).unwrap_err();
        assert_eq!((&*error.position.file, error.position.line), ("config/tools.yaml", 2));
        assert!(error.message.contains(words), "{error}");
    }
}
