//! The dynamic handles.

use crate::*;

#[test]
fn an_error_has_its_parts_and_the_module_goes_on() -> Result<()> {
    let m = module();
    let cx = m.context();
    let function = m.declare("f", cx.signature(cx.void()?, &[])?)?;
    let b = m.begin(function)?;
    let at = Location { file: cx.source_file("demo.src")?, line: 7, column: 12 };
    b.set_location(at)?;
    let stored = b.store(b.local(cx.uint(8)?, None)?, b.value(1_u64)?);
    let error = refused(stored, ErrorKind::Type, "demo.src:7:12: tn_store: cannot store u64");
    assert_eq!((error.location(), error.text()), (at, "cannot store u64 in a place of type u8"));
    assert_eq!((error.expected(), error.actual()), (Some(cx.uint(8)?), Some(cx.uint(64)?)));
    assert_eq!(b.ret_void(), Err(error.clone()));
    assert_eq!(b.end(), Err(error));

    refused(m.check(), ErrorKind::State, "'f'");
    m.drop_function(function)?;
    define::<fn() -> u8>(&m, "f", |b, ()| b.value(4))?;
    assert_eq!(unsafe { load(&m)?.function::<fn() -> u8>("f")?.call() }?, 4);
    Ok(())
}

#[test]
fn switches_merge_through_block_parameters() -> Result<()> {
    let grade = compile::<fn(u8) -> i32>(|b, (x,)| {
        let join = b.block_new_with(&[b.context().int(32)?])?;
        let blocks = [b.block_new()?, b.block_new()?, b.block_new()?];
        let range = Case { first: b.value(10)?, last: b.value(19)?, target: blocks[1] };
        b.switch(x, &[Case::one(b.value(3)?, blocks[0]), range], blocks[2])?;
        for (number, block) in (1_i32..).zip(blocks) {
            b.position(block)?;
            b.jump_with(join, &[b.value(number)?.erase()])?;
        }
        b.position(join)?;
        b.typed(b.block_param(join, 0)?)
    })?;
    assert_eq!([3, 10, 19, 20].map(|x| unsafe { grade.call_unguarded(x) }), [1, 2, 2, 3]);
    Ok(())
}

#[test]
fn further_results_come_back() -> Result<()> {
    let overflows = compile::<fn(u8) -> bool>(|b, (x,)| Ok(b.binary_flagged(Op::Add, x, 200)?.1))?;
    assert_eq!(unsafe { (overflows.call(55)?, overflows.call(56)?) }, (false, true));

    let claim = compile::<fn(*mut u32) -> bool>(|b, (word,)| {
        let order = Ordering::Sequential;
        Ok(b.atomic_compare_exchange(b.deref(word)?, 0, 9, order, order)?.1)
    })?;
    let mut word = 0;
    assert_eq!(unsafe { (claim.call(&mut word)?, claim.call(&mut word)?, word) }, (true, false, 9));
    Ok(())
}

#[test]
fn vectors_and_variadic_calls() -> Result<()> {
    let write = compile::<fn(*mut u8) -> i32>(|b, (buffer,)| {
        let (cx, m) = (b.context(), b.module());
        let lanes = b.const_value(m.const_scalars(cx.vector(cx.int(32)?, 4)?, &[1, 2, 3, 4])?)?;
        let sum = b.reduce(Op::Add, b.shuffle(lanes, lanes, &[3, 7])?)?;
        let format = b.string_value("%d %.1f")?;
        let params = [b.value_type(buffer)?, b.value_type(format)?];
        let sprintf = m.declare(
            "sprintf",
            cx.signature_with(cx.int(32)?, &params, SignatureFlags::VARIADIC)?,
        )?;
        b.typed(b.call(sprintf, [buffer.erase(), format, sum, b.value(2.5_f32)?.erase()])?)
    })?;
    let mut buffer = [0; 16];
    assert_eq!(unsafe { write.call(buffer.as_mut_ptr()) }?, 5);
    assert_eq!(&buffer[..5], b"8 2.5");
    Ok(())
}

#[test]
fn a_call_may_have_no_arguments() -> Result<()> {
    let m = module();
    let one = define::<fn() -> u8>(&m, "one", |b, ()| b.value(1))?.erase();
    define::<fn() -> u8>(&m, "two", |b, ()| {
        b.typed(b.add(b.call(one, [])?, b.call(one, Vec::new())?)?)
    })?;
    assert_eq!(unsafe { load(&m)?.function::<fn() -> u8>("two")?.call() }?, 2);
    Ok(())
}

#[test]
fn a_thrown_value_is_caught() -> Result<()> {
    let m = module();
    let thrower = m.function::<fn(i32)>(None)?;
    let b = m.begin(thrower)?;
    b.throw(b.params()?.0)?;
    b.end()?;
    define::<fn(i32) -> i32>(&m, "f", |b, (x,)| {
        assert_eq!(b.current_handler()?, None);
        let handler = b.catch_new(b.context().int(32)?)?;
        b.set_handler(Some(handler))?;
        b.call(thrower, (x,))?;
        b.set_handler(None)?;
        b.unreachable()?;
        b.position(handler)?;
        b.mul(b.typed(b.block_param(handler, 0)?)?, 2)
    })?;
    assert_eq!(unsafe { load(&m)?.function::<fn(i32) -> i32>("f")?.call(21) }?, 42);
    Ok(())
}

#[test]
fn a_generic_function_serves_two_types() -> Result<()> {
    let m = module();
    let cx = m.context();
    let t = cx.type_parameter("T")?;
    let size = m.declare(None, cx.generic_signature(&[t], cx.signature(cx.usize()?, &[])?)?)?;
    let b = m.begin(size)?;
    b.ret(b.size_value(cx.array(t, 3)?)?)?;
    b.end()?;
    define::<fn() -> usize>(&m, "f", |b, ()| {
        let of = |ty| b.call_generic(size, &[ty], &[]);
        b.typed(b.add(of(cx.int(16)?)?, of(cx.float(64)?)?)?)
    })?;
    assert_eq!(unsafe { load(&m)?.function::<fn() -> usize>("f")?.call() }?, 6 + 24);
    Ok(())
}

#[test]
fn constants_from_bytes_hold_addresses() -> Result<()> {
    let m = module();
    let ty = m.context().type_of::<[*const u8; 2]>()?;
    let value = m.const_bytes(ty, &[], &[(size_of::<usize>() as u64, m.const_string(b"a\0b")?)])?;
    m.const_global("texts", value, GlobalFlags::CONST)?;
    let code = load(&m)?;
    assert_eq!(code.global_flags("texts")?, GlobalFlags::CONST);
    let [null, text] = unsafe { code.global::<[*const u8; 2]>("texts")?.read() };
    assert!(null.is_null());
    assert_eq!(unsafe { text.cast::<[u8; 4]>().read() }, *b"a\0b\0");
    Ok(())
}
