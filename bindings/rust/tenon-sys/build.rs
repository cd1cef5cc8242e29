//! Links libtenon: the one in `TENON_LIB_DIR`, or else one that pkg-config knows, or else one that
//! is built here. It uses no other crate, so that a path dependency needs no registry.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

fn setting(name: &str) -> Option<String> {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).ok().filter(|value| !value.is_empty())
}

fn from_cargo(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| panic!("Cargo did not set {name}"))
}

fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}

/// A package carries the library's sources, and a checkout has them at its top.
fn sources() -> PathBuf {
    let here = PathBuf::from(from_cargo("CARGO_MANIFEST_DIR"));
    let carried = here.join("library");
    if carried.exists() { carried } else { here.ancestors().nth(3).unwrap_or(&here).to_owned() }
}

fn output_of(command: &mut Command) -> Result<String, String> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output = command.output().map_err(|error| format!("cannot run {name}: {error}"))?;
    let text = |bytes| String::from_utf8_lossy(bytes).trim().to_owned();
    if output.status.success() {
        return Ok(text(&output.stdout));
    }
    Err(format!("{name} failed:\n{}\n{}", text(&output.stdout), text(&output.stderr)))
}

// ---- Finding it ----

fn ask_pkg_config(question: &str) -> Option<String> {
    let program = setting("PKG_CONFIG").unwrap_or_else(|| "pkg-config".into());
    output_of(Command::new(program).arg(question).arg("tenon")).ok()
}

fn has_these_headers(include: &Path) -> bool {
    let mut own = fs::read_dir(sources().join("include/tenon")).into_iter().flatten().flatten();
    own.all(|header| {
        fs::read(header.path()).ok()
            == fs::read(include.join("tenon").join(header.file_name())).ok()
    })
}

/// The API grows between releases too, so a library of the crate's own version must have its headers.
fn installed() -> Option<PathBuf> {
    setting("PKG_CONFIG_PATH");
    let own = from_cargo("CARGO_PKG_VERSION");
    let version = ask_pkg_config("--modversion")?;
    let is_enough = if version == own {
        has_these_headers(Path::new(&ask_pkg_config("--variable=includedir")?))
    } else {
        ask_pkg_config(&format!("--atleast-version={own}")).is_some()
    };
    if !is_enough {
        println!("cargo::warning=the installed Tenon {version} is not this crate's; building that");
        return None;
    }
    // pkg-config escapes the spaces of a path.
    Some(ask_pkg_config("--variable=libdir")?.replace("\\ ", " ").into())
}

// ---- Building it ----

fn configure(folder: &Path, with_llvm: bool) -> Result<String, String> {
    output_of(
        Command::new("cmake")
            .args(["-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_C_FLAGS_RELEASE=-O2"])
            .args(["-DTENON_COMPILER=OFF", &format!("-DTENON_LLVM={}", u8::from(with_llvm))])
            .args([Path::new("-S"), &sources(), Path::new("-B"), folder]),
    )
}

fn build() -> Result<PathBuf, String> {
    for part in ["CMakeLists.txt", "cmake", "include", "runtime", "src"] {
        watch(&sources().join(part));
    }
    let folder = Path::new(&from_cargo("OUT_DIR")).join("build");
    match setting("TENON_LLVM") {
        Some(choice) => configure(&folder, choice != "0")?,
        None => configure(&folder, true).or_else(|_| {
            let configured = configure(&folder, false)?;
            println!("cargo::warning=LLVM was not found, so Tenon has only its direct back end");
            Ok::<_, String>(configured)
        })?,
    };
    output_of(Command::new("cmake").arg("--build").arg(&folder).args([
        "--target",
        "tenon_static",
        "--parallel",
        &from_cargo("NUM_JOBS"),
    ]))?;
    Ok(folder)
}

fn library_folder() -> Result<PathBuf, String> {
    let given = setting("TENON_LIB_DIR").map(PathBuf::from);
    if given.is_none() && from_cargo("TARGET") != from_cargo("HOST") {
        return Err(
            "to cross-compile, set TENON_LIB_DIR to the target's libtenon.a's folder".into()
        );
    }
    let Some(folder) = given.or_else(installed) else { return build() };
    let archive = folder.join("libtenon.a");
    if !folder.is_absolute() || !archive.exists() {
        return Err(format!("{} is not the absolute path of a file", archive.display()));
    }
    watch(&archive);
    Ok(folder)
}

fn main() {
    if setting("DOCS_RS").is_some() {
        return; // nothing will be linked
    }
    let folder = library_folder().unwrap_or_else(|cause| {
        eprintln!("tenon-sys has no library to link: {cause}");
        std::process::exit(1)
    });
    println!("cargo::rustc-link-search=native={}", folder.display());
    println!("cargo::rustc-link-lib=static=tenon");
}
