use crate::*;
use std::process::Command;

#[test]
fn an_executable_links_with_c() -> Result<()> {
    let folder = scratch("executable");
    std::fs::write(folder.join("seven.h"), "#define SEVEN 7\n").unwrap();
    std::fs::write(
        folder.join("seven.c"),
        "#include \"seven.h\"\nint seven(void) { return SEVEN + MORE; }\n",
    )
    .unwrap();
    let m = module();
    define::<fn() -> i32>(&m, "main", |b, ()| {
        b.print_line(b.value(typed::Point { x: 1.0, y: 0.5 })?)?;
        b.call(m.import::<fn() -> i32>("seven")?, ())
    })?;
    let link = LinkOptions {
        inputs: vec![folder.join("seven.c")],
        arguments: vec!["-DMORE=1".into()],
        ..Default::default()
    };
    let (program, notes, options) =
        (folder.join("program"), folder.join("notes"), Optimization::O1.into());
    m.emit_with_companion(Format::Executable, &program, &options, &link, &notes, b"made")?;
    let output = Command::new(program).output().unwrap();
    assert_eq!(
        (output.status.code(), &*output.stdout),
        (Some(8), &b"Point{ .x = 1, .y = 0.5 }\n"[..])
    );
    assert_eq!(std::fs::read(notes).unwrap(), b"made");
    assert_eq!(m.list_headers(&options, &link)?, [folder.join("seven.h")]);
    assert!(m.timing(Phase::Link)?.duration > 0.0);
    Ok(())
}

#[test]
fn modules_are_saved_joined_and_emitted() -> Result<()> {
    let saved = adder(&Context::new(), "inner", 1)?.save()?;
    let cx = Context::with(&ContextOptions::of_saved(&saved).unwrap())?;
    refused(Module::load(&cx, &saved[..saved.len() - 1]), ErrorKind::Argument, "");
    let m = module();
    m.compile_ahead(&CompileOptions { debug_folder: Some(".".into()), ..Default::default() })?;
    define::<Unary>(&m, "outer", |b, (x,)| b.call(m.import::<Unary>("inner")?, (x,)))?;
    m.join(&Module::load(&cx, &saved)?)?;
    assert!(m.c_header()?.contains("int64_t inner(int64_t"));
    let object = m.emit_to_memory(Format::Object, &CompileOptions::default())?;
    let code = unsafe { Jit::new(&cx)?.add_object(&cx, &object) }?;
    assert_eq!(unsafe { code.function::<Unary>("outer")?.call(1) }?, 2);
    Ok(())
}

#[test]
fn llvm_is_used_or_its_absence_is_an_error() -> Result<()> {
    let m = module();
    let (sender, progress) = std::sync::mpsc::channel();
    let options =
        CompileOptions { backend: Backend::Llvm, progress: Some(sender), ..Default::default() };
    let text = b"define i64 @five() { ret i64 5 }";
    if m.context().chosen_backend(&Optimization::O2.into())? == Backend::Direct {
        refused(m.import_llvm(text, &ImportOptions::default()), ErrorKind::Backend, "LLVM");
        return Ok(());
    }
    m.import_llvm(text, &ImportOptions::default())?;
    define::<Unary>(&m, "f", |b, (x,)| {
        let place = b.variable(None, b.intrinsic("llvm.bswap", b.value_type(x)?, &[x.erase()])?)?;
        b.asm("", &[AsmOperand::Place("+r", place)], None, AsmFlags::VOLATILE)?;
        b.typed(b.load(place)?)
    })?;
    let code = Jit::new(m.context())?.add_with(&m, &options)?;
    assert_eq!(unsafe { code.function::<Unary>("f")?.call(1) }?, 1 << 56);
    assert!(code.symbol_type("five").is_ok());
    assert_eq!(progress.try_recv().map(|heard| heard.unit_count), Ok(1));
    Ok(())
}
