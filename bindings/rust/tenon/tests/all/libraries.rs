//! Tables, libraries and reloading.

use crate::typed::Point;
use crate::*;
use std::ffi::c_void;

#[derive(Type, Debug, Clone, Copy, PartialEq)]
#[repr(i8)]
enum Sign {
    Minus = -1,
    Plus = 1,
}

#[derive(Type)]
#[repr(C)]
struct Path {
    points: Slice<Point>,
    signs: [Sign; 2],
    next: *mut Path,
    visit: Option<extern "C" fn(bool) -> usize>,
}

fn write_library(m: &Module, file: &std::path::Path) -> Result<()> {
    m.add_table()?;
    m.emit(Format::Shared, file, &CompileOptions::default())
}

#[test]
fn a_library_s_functions_are_found_by_their_rust_types() -> Result<()> {
    let (m, file) = (module(), scratch("library").join("libplugin.so"));
    let scale = define::<fn(Point, i32) -> f32>(&m, "scale", |b, (point, by)| {
        b.mul(b.member(point, field!(Point, y))?, b.convert::<f32>(Mode::Checked, b.mul(by, by)?)?)
    })?;
    define::<fn(*const Path) -> Sign>(&m, "sign", |b, _| b.value(Sign::Minus))?;
    m.variable("sign of all", &Sign::Plus)?;
    m.add_entry_point("enter", Some(&[scale.erase()]))?;
    write_library(&m, &file)?;

    let read = Library::read(&file)?;
    let names: Vec<_> = read.table().functions().map(|(name, _)| name).collect();
    assert_eq!(names, ["enter", "scale", "sign"]);
    Descriptor::of::<Path>().matches(read.table().lookup_type("Path").unwrap())?;
    let sign = read.table().variables().next().unwrap().1;
    assert_eq!(sign.fields().map(|each| each.value).collect::<Vec<_>>(), [-1, 1]);
    refused(
        read.function::<fn(Point, i32) -> f32>("scale"),
        ErrorKind::NoFunction,
        "read, not opened",
    );
    refused(read.global::<Sign>("sign of all"), ErrorKind::NoVariable, "read, not opened");
    refused(read.function_of("sign", Descriptor::of::<*const u8>()), ErrorKind::Mismatch, "");

    let library = unsafe { Library::open(&file) }?;
    let words = "scale: parameter 2: expected u32, found i32";
    refused(library.function::<fn(Point, u32) -> f32>("scale"), ErrorKind::Mismatch, words);
    assert_eq!(
        unsafe { library.function::<fn(*const Path) -> Sign>("sign")?.call(std::ptr::null()) }?,
        Sign::Minus
    );
    assert_eq!(unsafe { library.global::<Sign>("sign of all")?.read() }, Sign::Plus);
    let (scale, enter) =
        (library.function::<fn(Point, i32) -> f32>("scale")?, library.entry_point("enter")?);
    drop(library);

    let point = Point { x: 0.0, y: 1.5 };
    assert_eq!(unsafe { scale.call(point, 2) }?, 6.0);
    refused(unsafe { scale.call(point, 1 << 20) }, ErrorKind::Panic, "integer overflow");
    let arguments = |by: i32| Ok::<_, Error>([encode(&point)?, encode(&by)?].concat());
    assert_eq!(unsafe { enter.call("scale", &arguments(2)?) }?, 6.0_f32.to_le_bytes());
    refused(
        unsafe { enter.call("scale", &arguments(1 << 20)?) },
        ErrorKind::Panic,
        "integer overflow",
    );
    refused(unsafe { enter.call("other", &[]) }, ErrorKind::NoFunction, "'other'");
    Ok(())
}

/// `bump` adds `step` to a variable, and the table has a struct `World` of these fields.
fn version<T: Typed + Integer + Copy>(
    name: &str,
    zero: T,
    step: T,
    fields: &[&str],
) -> Result<Module> {
    let m = module();
    let cx = m.context();
    let count = m.variable(name, &zero)?;
    define::<fn() -> i64>(&m, "bump", |b, ()| {
        let count = b.global_place(count)?;
        b.store(count, b.add(b.load(count)?, step)?)?;
        b.convert(Mode::Checked, b.load(count)?)
    })?;
    let int = cx.int(32)?;
    let world = cx.structure(
        "World",
        Layout::C,
        &fields.iter().map(|&name| (name, int)).collect::<Vec<_>>(),
    )?;
    m.set_default(world, 0, m.constant(&7)?)?;
    m.descriptor_global(world)?;
    Ok(m)
}

#[test]
fn a_file_is_reloaded_with_its_data() -> Result<()> {
    let file = scratch("reload").join("libscript.so");
    write_library(&version("count", 0_u16, 1, &["a"])?, &file)?;
    let (mut library, before) = (unsafe { Reloadable::open(&file) }?, Library::read(&file)?);
    let bump = library.function::<fn() -> i64>("bump")?;
    assert_eq!(unsafe { (bump.call()?, library.reload()?) }, (1, false));

    write_library(&version("count", 0_u64, 10, &["a"])?, &file)?;
    assert_eq!(unsafe { (library.reload()?, bump.call()?) }, (true, 11));
    assert_eq!(library.changes()[0].text, "variable count: from u16 to u64");
    assert_eq!(before.table().compare(library.table())?, library.changes());
    assert_eq!(unsafe { *library.global::<u64>("count")? }, 11);

    std::fs::write(&file, "no library").unwrap();
    refused(unsafe { library.reload() }, ErrorKind::BadFile, "libscript.so");
    drop(library);
    assert_eq!(unsafe { bump.call() }?, 21);
    Ok(())
}

#[test]
fn a_module_is_reloaded_with_objects_and_converters() -> Result<()> {
    let jit = Jit::new(&Context::new())?;
    let mut library = unsafe { jit.add_reloadable(&version("count", 0_u16, 300, &["a"])?) }?;
    drop(jit);
    let bump = unsafe { library.function_of("bump")?.cast::<fn() -> i64>() };
    let world = library.object_new("World", 1)?;
    assert_eq!(unsafe { (bump.call()?, *world.address().cast::<i32>()) }, (300, 7));
    unsafe { *world.address().cast::<i32>() = 5 };

    let next = version("total", 0_u8, 1, &["b", "a"])?;
    library.rename(None, "count", "total")?;
    refused(
        unsafe { library.reload_module(&next) },
        ErrorKind::CannotMigrate,
        "300 does not fit in u8",
    );
    library.convert("total", |_| panic!("no idea"))?;
    refused(unsafe { library.reload_module(&next) }, ErrorKind::Callback, "no idea");
    library.convert("total", |value| {
        unsafe { *value.to.cast::<u8>() = 99 };
        value.to_type.size() == 1
    })?;
    unsafe { library.reload_module(&next) }?;
    assert_eq!(unsafe { (bump.call()?, *world.address().cast::<[i32; 2]>()) }, (100, [7, 5]));
    assert_eq!(library.object_type(&world).unwrap().size(), 8);

    let kept: *mut c_void = library.object_of::<Point>(2)?.keep();
    assert!(unsafe { library.object_at(kept).is_some() && library.object_at(kept).is_none() });
    drop((library, bump));
    assert!(!world.address().is_null());
    Ok(())
}

#[test]
fn an_explainer_names_errors() -> Result<()> {
    struct Errors(Module);
    impl Explainer for Errors {
        fn explain(&self, own: Own) -> Result<Explanation> {
            assert!(own == Own::MIN, "unknown to {:?}", self.0);
            let errors = vec![("Full".into(), 3)];
            Ok(Explanation {
                name: Some("Failure".into()),
                traits: Traits::ERROR_SET,
                errors,
                sentinel: 0,
            })
        }

        fn part(&self, _: Own, _: Option<u32>) -> Result<Option<Own>> {
            Ok(None)
        }
    }
    let m = module();
    let cx = m.context();
    let code = cx.enumeration("code", cx.uint(16)?, &[], false)?;
    m.set_explainer(Errors(module()))?;
    refused(m.explained_descriptor(code, Some(Own::MAX)), ErrorKind::Callback, "unknown to");
    m.explain_type(code, Own::MIN)?;
    m.const_global("last", m.const_int(code, 3)?, GlobalFlags::NONE)?;
    let library = unsafe { Jit::new(cx)?.add_reloadable(&m) }?;
    let failure = library.table().variables().next().unwrap().1;
    assert_eq!(
        (failure.name(), failure.fields().next().unwrap().name),
        ("Failure".into(), Some("Full".into()))
    );
    Ok(())
}
