//! What safe code can do wrong. Each is an error, or does no harm.

use crate::*;
use std::any::Any;

#[test]
fn everything_drops_in_any_order() -> Result<()> {
    for mut order in 0..720 {
        let m = adder(&Context::new(), "f", 1)?;
        let jit = Jit::new(m.context())?;
        let code = jit.add(&m)?;
        let (f, pin) = (code.function::<Unary>("f")?, jit.pin()?);
        let unfinished = m.begin(m.function::<fn()>(None)?)?;
        let cx = m.context().clone();
        let mut held: Vec<Box<dyn Any>> = vec![
            Box::new(cx),
            Box::new(m),
            Box::new(jit),
            Box::new(code),
            Box::new(pin),
            Box::new(unfinished),
        ];
        while let count @ 1.. = held.len() {
            held.remove(order % count);
            order /= count;
        }
        assert_eq!(unsafe { f.call(1) }?, 2);
    }
    Ok(())
}

#[test]
fn foreign_and_stale_handles_are_errors() -> Result<()> {
    let (ty, function, constant, value, place, block);
    {
        let gone = module();
        (ty, function, constant) =
            (gone.context().int(8)?, gone.function::<fn()>("f")?, gone.constant(&1)?);
        let b = gone.begin(function)?;
        (value, place, block) = (b.value(1)?, b.uninit::<i32>(None)?, b.block_new()?);
    }
    let m = module();
    let fresh = || m.begin(m.function::<fn()>(None)?);
    let results = [
        m.context().size_of(ty).map(drop),
        m.begin(function).map(drop),
        m.const_type(constant).map(drop),
        fresh()?.add(value, 1).map(drop),
        fresh()?.load(place).map(drop),
        fresh()?.jump(block),
        fresh()?.call(function, ()).map(drop),
        fresh()?.set_location(Location {
            file: Context::new().source_file("x")?,
            line: 1,
            column: 1,
        }),
    ];
    for result in results {
        refused(result, ErrorKind::Handle, "");
    }
    Ok(())
}

#[test]
fn a_dropped_function_s_builder_never_builds_another() -> Result<()> {
    let m = module();
    let begin = || m.function::<fn()>(None).and_then(|function| Ok((function, m.begin(function)?)));
    let ((function, old), (_, bystander)) = (begin()?, begin()?);
    m.drop_function(function)?;
    let reused = loop {
        let (function, b) = begin()?;
        if b.as_raw() == old.as_raw() {
            break b;
        }
        m.drop_function(function)?;
    };
    refused(old.ret_void(), ErrorKind::State, "has been dropped");
    refused(old.end(), ErrorKind::State, "has been dropped");
    for b in [reused, bystander] {
        b.ret_void()?;
        b.end()?;
    }
    m.check()
}

#[test]
fn a_nul_never_cuts_a_name_short() -> Result<()> {
    let m = adder(&Context::new(), "f", 1)?;
    let cx = m.context();
    let results = [
        m.function::<fn()>("g\0h").map(drop),
        cx.structure("S", Layout::C, &[("a\0", cx.bool()?)]).map(drop),
        load(&m)?.function::<Unary>("f\0").map(drop),
        m.emit(Format::Object, "f\0.o", &CompileOptions::default()),
        Context::for_target("wasm32-wasi\0").map(drop),
        Library::read("\0").map(drop),
    ];
    for result in results {
        refused(result, ErrorKind::Argument, "has a NUL in it");
    }
    Ok(())
}

#[test]
fn the_unwinder_is_given_no_data_of_the_module_s() -> Result<()> {
    let m = adder(&Context::new(), "f", 1)?;
    m.set_section(m.variable(None, &[0x4141_4141_u32; 8])?, ".eh_frame")?;
    refused(load(&m), ErrorKind::State, "unwind tables of its own");
    Ok(())
}

#[test]
fn no_more_is_read_than_was_given() -> Result<()> {
    let m = module();
    let cx = m.context();
    let array = cx.array(cx.int(64)?, 2)?;
    refused(m.const_scalars(array, &[1_u8, 2]), ErrorKind::Type, "has 8 bytes, not 1");
    assert!(m.const_scalars(array, &[1_i64]).is_err());
    assert!(Module::load(cx, b"").is_err() && m.join(&m).is_err());
    assert!(Descriptor::of::<u8>().matches(Descriptor::of_signature::<fn()>()).is_err());
    Ok(())
}
