//! The list of frozen declarations is made by another reader of the headers than the generator's.

const FROZEN: &str = include_str!("../../../../tests/api/frozen.txt");
const GENERATED: &str = include_str!("../src/generated.rs");

fn has_field(record: &str, field: &str) -> bool {
    let Some((_, rest)) = GENERATED.split_once(&format!("pub struct {record} {{")) else {
        return false;
    };
    let body = &rest[..rest.find('}').unwrap()];
    body.contains(&format!("pub {field}:")) || body.contains(&format!("pub {field}_:"))
}

fn is_declared(fact: &str) -> bool {
    match *fact.split([' ', ':']).filter(|word| !word.is_empty()).collect::<Vec<_>>() {
        ["function", "tn_metadata_offsets", ..] => true, // inline, so no library has it
        ["function", name, ..] => GENERATED.contains(&format!("pub fn {name}(")),
        ["member", record, _, field, ..] => has_field(record, field),
        ["enumerator", name, "=", value] => GENERATED.lines().any(|line| {
            line.starts_with(&format!("pub const {name}:"))
                && line.ends_with(&format!("= {value};"))
        }),
        ["macro" | "header" | "type", ..] => true,
        _ => false,
    }
}

#[test]
fn every_function_field_and_enumerator_is_declared() {
    let missing: Vec<_> = FROZEN.lines().filter(|fact| !is_declared(fact)).collect();
    assert!(missing.is_empty(), "{missing:#?}");
}

#[test]
fn the_library_has_the_version_of_the_crate() {
    let version = unsafe { std::ffi::CStr::from_ptr(tenon_sys::tn_version()) };
    assert_eq!(version.to_str(), Ok(env!("CARGO_PKG_VERSION")));
}
