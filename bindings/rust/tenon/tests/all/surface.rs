//! What the crate offers as a whole, and what rustc must refuse.

use crate::*;
use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

const HERE: &str = env!("CARGO_MANIFEST_DIR");

const _: () = {
    const fn is_shared<T: Send + Sync + std::panic::RefUnwindSafe + 'static>() {}
    is_shared::<(Context, Module, Builder, TypedBuilder<fn(*mut u8)>, Value<*mut u8>, Error)>();
    is_shared::<(Jit, Code, Pin, Compiled<fn(*mut u8)>, Library, Reloadable, Object)>();
};

fn text_under(path: &Path) -> String {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| text_under(&entry.unwrap().path())).collect(),
        Err(_) => std::fs::read_to_string(path).unwrap(),
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}

#[test]
fn every_call_and_choice_of_the_library_is_offered() {
    let offered_otherwise = "
        tn_add tn_sub tn_mul tn_div tn_rem tn_jit_new tn_jit_function tn_jit_global
        tn_module_context tn_builder_module tn_print_value
        tn_host_type tn_host_const tn_host_array tn_host_bind
        TN_TRAIT_POINTER_SIZED TN_TRAIT_C_LONG TN_TRAIT_STRING
        TN_OK TN_ERROR_STATE TN_KIND_NONE TN_RELOAD_UNCHANGED TN_RELOAD_REFUSED";
    let source = text_under(&Path::new(HERE).join("src"));
    let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    let used: BTreeSet<_> = code.chain([offered_otherwise]).flat_map(words).collect();
    let declared = include_str!("../../../tenon-sys/src/generated.rs").lines().filter_map(|line| {
        let enumerator = line.strip_prefix("pub const ").filter(|rest| rest.contains(": tn_"));
        words(line.strip_prefix("    pub fn ").or(enumerator)?).next()
    });
    let (offered, missing): (Vec<_>, Vec<_>) = declared.partition(|name| used.contains(name));
    assert!(offered.len() > 400 && missing.is_empty(), "{missing:?}");
}

/// Each line that ends in `//~ WORDS` must have an error with those words, and no other line any.
#[test]
fn rustc_refuses_what_is_wrong() {
    let (folder, source) = (scratch("refused"), format!("{HERE}/tests/refused/cases.rs"));
    let manifest = format!(
        "package = {{ name = 'refused', edition = '2024' }}\nlib.path = {source:?}\n\
         dependencies.tenon.path = {HERE:?}\n[workspace]"
    );
    std::fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    let output = Command::new(env!("CARGO"))
        .args(["check", "--offline", "--quiet", "--message-format=short", "--target-dir"])
        .arg(folder.with_extension("target"))
        .env("DOCS_RS", "1") // so that no library is built
        .current_dir(folder)
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stderr);
    for (number, line) in (1..).zip(std::fs::read_to_string(source).unwrap().lines()) {
        let at = format!("cases.rs:{number}:");
        let mut errors = report.lines().filter(|each| each.contains(&at) && each.contains("error"));
        let is_right = match line.split_once("//~ ") {
            Some((_, words)) => errors.any(|error| error.contains(words)),
            None => errors.next().is_none(),
        };
        assert!(is_right, "line {number}: {line}\n{report}");
    }
}
