//! Closures that the library or generated code calls, and their panics.

use crate::*;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};

fn lazy_struct(
    cx: &Context,
    fields: impl FnOnce(&Context, Type) -> Result<()> + Send + 'static,
) -> Result<Type> {
    cx.record(
        Kind::Struct,
        "Lazy",
        RecordOptions { lazy_fields: Some(Box::new(fields)), ..Default::default() },
    )
}

#[test]
fn a_struct_points_to_an_array_of_its_own_size() -> Result<()> {
    let cx = Context::new();
    let record = lazy_struct(&cx, |cx, record| {
        let bytes =
            cx.array_lazy(cx.uint(8)?, move |cx| cx.size_of(record), Location::default())?;
        let options = PointerOptions {
            lazy_pointee: Some(Box::new(move |_| Ok(bytes))),
            ..Default::default()
        };
        cx.add_field(record, "backup", cx.pointer_with(None, options)?)
    })?;
    assert_eq!(cx.length_of(cx.child_type(cx.field_type(record, 0)?)?)?, size_of::<usize>() as u64);
    Ok(())
}

#[test]
fn an_error_or_a_panic_becomes_the_waiting_call_s() -> Result<()> {
    struct Bomb;
    impl Drop for Bomb {
        fn drop(&mut self) {
            panic!("again")
        }
    }
    let cx = Context::new();
    let size = |ty: Result<Type>| cx.size_of(ty?);
    refused(
        size(lazy_struct(&cx, |_, _| Err(Error::new("no such name")))),
        ErrorKind::Callback,
        "no such name",
    );
    refused(
        size(lazy_struct(&cx, |_, _| panic!("{}", 42))),
        ErrorKind::Callback,
        "a callback panicked: 42",
    );
    refused(
        size(lazy_struct(&cx, |_, _| std::panic::panic_any(Bomb))),
        ErrorKind::Callback,
        "panicked",
    );
    let cycle = size(lazy_struct(&cx, |cx, record| cx.size_of(record).map(drop)));
    assert!(!refused(cycle, ErrorKind::Cycle, "Lazy depends on itself").notes().is_empty());
    assert_eq!(size(cx.int(16))?, 2);
    Ok(())
}

#[test]
fn a_callback_cannot_pull_away_what_is_in_use() -> Result<()> {
    let m = module();
    let cx = m.context();
    let b = Arc::new(m.begin(m.function::<fn()>(None)?.erase())?);
    let same = b.clone();
    let meddler = lazy_struct(cx, move |_, _| same.ret_void())?;
    refused(b.local(meddler, None), ErrorKind::State, "uses the builder is waiting");

    let jit = Jit::new(cx)?;
    jit.define_global("point", std::ptr::dangling_mut::<typed::Point>())?;
    let m = module();
    let same = m.clone();
    let meddler = lazy_struct(m.context(), move |_, _| same.variable(None, &1).map(drop))?;
    let import = m.declare_global("point", meddler, GlobalFlags::NONE);
    import.and_then(|import| {
        m.const_global("address", m.const_address(import)?, GlobalFlags::NONE)
    })?;
    refused(jit.add(&m), ErrorKind::State, "uses the module is waiting");
    Ok(())
}

#[test]
fn closures_go_with_their_owners() -> Result<()> {
    let token = Arc::new(());
    let m = module();
    let (first, second) = (token.clone(), token.clone());
    let witnesses: LazyWitnesses =
        Box::new(move |_, _| Err(Error::new(format!("never asked: {first:?}"))));
    m.context().record(
        Kind::Struct,
        "S",
        RecordOptions { lazy_witnesses: Some((m.clone(), witnesses)), ..Default::default() },
    )?;
    Jit::new(m.context())?.define("count", move || Arc::strong_count(&second))?;
    assert_eq!(Arc::strong_count(&token), 2);
    drop(m);
    assert_eq!(Arc::strong_count(&token), 1);
    Ok(())
}

#[test]
fn a_closure_s_panic_stops_its_caller_and_no_more() -> Result<()> {
    let m = module();
    let jit = Jit::new(m.context())?;
    let calls = Arc::new(AtomicUsize::new(0));
    let counted = calls.clone();
    jit.define("even", move |x: i64| {
        counted.fetch_add(1, SeqCst);
        assert!(x % 2 == 0, "{x} is odd");
        x / 2
    })?;
    refused(jit.define("even", || ()), ErrorKind::Symbol, "duplicate symbol 'even");
    let even = m.import::<Unary>("even")?;
    define::<Unary>(&m, "f", |b, (x,)| b.call(even, (b.call(even, (x,))?,)))?;
    let f = jit.add(&m)?.function::<Unary>("f")?;
    drop((jit, m));
    let error = refused(unsafe { f.call(7) }, ErrorKind::Panic, "'even' panicked: 7 is odd");
    assert!(error.to_string().contains("callbacks.rs:"), "{error}");
    assert_eq!(calls.load(SeqCst), 1);
    assert_eq!(unsafe { f.call(12) }?, 3);
    Ok(())
}

#[test]
fn a_closure_compiles_and_calls_again() -> Result<()> {
    static INNER: OnceLock<Compiled<Unary>> = OnceLock::new();
    extern "C" fn twice(x: i64) -> i64 {
        2 * x
    }
    let m = module();
    let jit = Jit::new(m.context())?;
    jit.define_function("twice", twice as extern "C" fn(i64) -> i64)?;
    jit.define("share", |x: i64| {
        let inner =
            INNER.get_or_init(|| compile::<Unary>(|b, (x,)| b.div(b.value(60)?, x)).unwrap());
        unsafe { inner.call(x) }.unwrap_or(-1)
    })?;
    define::<Unary>(&m, "f", |b, (x,)| {
        b.call(m.import::<Unary>("twice")?, (b.call(m.import::<Unary>("share")?, (x,))?,))
    })?;
    let f = jit.add(&m)?.function::<Unary>("f")?;
    assert_eq!(unsafe { (f.call(6)?, f.call(0)?) }, (20, -2));
    Ok(())
}

#[test]
fn a_collector_moves_a_root() -> Result<()> {
    let m = module();
    let cx = m.context();
    let jit = Jit::new(cx)?;
    jit.define("collect", || unsafe {
        refused(visit_roots(|_| panic!("full")), ErrorKind::Callback, "full");
        visit_roots(|root| *root = root.wrapping_byte_add(16)).unwrap()
    })?;
    define::<fn(usize) -> usize>(&m, "f", |b, (address,)| {
        let managed = b.bit_cast(cx.pointer(cx.uint(8)?, PointerFlags::MANAGED)?, address)?;
        let count = b.call(m.import::<fn() -> usize>("collect")?, ())?;
        b.add(b.reinterpret::<usize>(managed)?, count)
    })?;
    assert_eq!(unsafe { jit.add(&m)?.function::<fn(usize) -> usize>("f")?.call(1000) }?, 1017);
    Ok(())
}
