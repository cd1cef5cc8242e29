use crate::*;

#[test]
fn a_failed_check_is_an_error() -> Result<()> {
    let double = compile::<fn(u8) -> [u8; 40]>(|b, (x,)| {
        let items = b.uninit::<[u8; 40]>(None)?;
        b.memory_fill(b.element(items, b.value(0)?)?, b.mul(x, 2)?, b.value(40_usize)?)?;
        b.load(items)
    })?;
    refused(unsafe { double.call(200) }, ErrorKind::Panic, "integer overflow: 200 * 2");
    assert_eq!(unsafe { double.call(100) }?, [200; 40]);
    Ok(())
}

#[test]
fn names_last_while_anything_holds_their_code() -> Result<()> {
    let cx = Context::new();
    let jit = Jit::new(&cx)?;
    let first = jit.add(&adder(&cx, "f", 1)?)?.function::<Unary>("f")?;
    refused(jit.add(&adder(&cx, "f", 2)?), ErrorKind::Symbol, "duplicate symbol 'f'");
    let pinned = jit.function::<Unary>("f")?;
    drop(first);
    jit.add(&adder(&cx, "f", 2)?)?.keep();
    let second = jit.function::<Unary>("f")?;
    drop((jit, cx));
    assert_eq!(unsafe { (pinned.call(10)?, second.call(10)?) }, (11, 12));
    Ok(())
}

#[test]
fn a_replaced_function_is_reached_by_its_old_handle() -> Result<()> {
    let cx = Context::new();
    let jit = Jit::new(&cx)?;
    let version = |addend| {
        let m = adder(&cx, "f", addend)?;
        m.add_attributes(m.import::<Unary>("f")?, Attributes::REPLACEABLE)?;
        jit.add(&m)?.function::<Unary>("f")
    };
    let f = version(1)?;
    version(2)?;
    assert_eq!(unsafe { f.call(0) }?, 2);
    Ok(())
}

#[test]
fn no_code_runs_without_unsafe() -> Result<()> {
    let m = module();
    let cx = m.context();
    let flag = m.variable("flag", &false)?;
    let start =
        define::<fn()>(&m, "start", |b, ()| b.store(b.global_place(flag)?, true).and(b.value(())))?;
    let listed = m.declare_global("listed", cx.type_of::<extern "C" fn()>()?, GlobalFlags::NONE)?;
    m.define_global(listed, m.const_address(start)?)?;
    m.set_section(listed, ".init_array")?;
    refused(load(&m), ErrorKind::State, "has a constructor");
    let jit = unsafe { Jit::running_constructors(cx, &JitOptions::default()) }?;
    assert!(unsafe { jit.add(&m)?.global::<bool>("flag")?.read() });

    let failing = define::<fn()>(&m, "failing", |b, ()| {
        b.check(b.value(false)?, "no luck").and(b.value(()))
    })?;
    m.add_constructor(failing, DEFAULT_PRIORITY)?;
    assert!(jit.add(&m).unwrap_err().to_string().contains("no luck"));
    Ok(())
}

#[test]
fn code_moves_up_a_tier() -> Result<()> {
    let cx = Context::new();
    let jit = Jit::with(&cx, &JitOptions { tiered: true, hot_count: 10, ..Default::default() })?;
    let code = jit.add(&adder(&cx, "f", 1)?)?;
    let f = code.function::<Unary>("f")?;
    assert_eq!(code.locate("f")?.optimization, Optimization::O0);
    assert_eq!((0..50).try_fold(0, |x, _| unsafe { f.call(x) })?, 50);
    code.await_tiers()?;
    let site = code.locate("f")?;
    assert_eq!((&*site.function, site.optimization), ("f", Optimization::O1));
    assert_eq!(unsafe { jit.locate(site.start as *const _) }, Some(site));
    Ok(())
}

#[test]
fn the_cache_serves_a_second_jit() -> Result<()> {
    let options =
        JitOptions { cache_folder: Some(scratch("cache").join("code")), ..Default::default() };
    for is_second in [false, true] {
        let cx = Context::new();
        assert_eq!(Jit::with(&cx, &options)?.add(&adder(&cx, "f", 1)?)?.was_cached(), is_second);
    }
    Ok(())
}

#[test]
fn threads_share_a_jit_and_even_a_module() -> Result<()> {
    let common = module();
    let jit = Jit::new(common.context())?;
    let work = |thread: i64| {
        for turn in 0..20 {
            let (name, addend) = (format!("f{thread}.{turn}"), 100 * thread + turn);
            define::<Unary>(&common, &format!("common {name}"), |b, (x,)| b.add(x, addend))?;
            refused(common.context().int(1000), ErrorKind::Limit, "tn_int");
            let cx = if turn % 2 == 0 { Context::new() } else { common.context().clone() };
            let f = jit.add(&adder(&cx, &name, addend)?)?.function::<Unary>(&name)?;
            assert_eq!(unsafe { f.call(1) }?, addend + 1);
        }
        Ok::<_, Error>(())
    };
    std::thread::scope(|scope| {
        let threads = [1, 2, 3, 4].map(|thread| scope.spawn(move || work(thread)));
        threads.into_iter().try_for_each(|thread| thread.join().unwrap())
    })?;
    let f = jit.add(&common)?.function::<Unary>("common f3.7")?;
    assert_eq!(std::thread::spawn(move || unsafe { f.call(0) }).join().unwrap()?, 307);
    Ok(())
}
