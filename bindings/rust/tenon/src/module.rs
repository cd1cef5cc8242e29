//! A module's life, and its symbols.

use crate::explain::Explaining;
use crate::ffi::{Outcome, Raw, text};
use crate::lock::Busy;
use crate::output::KeptOptions;
use crate::typed::Copies;
use crate::{AliasClass, Attributes, Const, Constant, Context, Function, Global, GlobalFlags};
use crate::{Linkage, Location, Name, ParamAttributes, Result, Signature, Symbol, ThreadModel};
use crate::{Type, Typed, Visibility, sys};
use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

/// The priority of a constructor that has none in C.
pub const DEFAULT_PRIORITY: u32 = sys::TN_DEFAULT_PRIORITY;

/// Holds functions, globals and constants. A clone is the same module. It keeps its context alive,
/// and shares its turns among threads.
#[derive(Clone)]
pub struct Module(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    raw: Raw<sys::tn_module>,
    cx: Context,
    pub(crate) busy: Busy,
    pub(crate) dropped_count: AtomicUsize,
    pub(crate) copies: Mutex<Copies>,
    /// What the library's module points to.
    pub(crate) options: Mutex<Vec<KeptOptions>>,
    pub(crate) explainers: Mutex<Vec<Arc<Explaining>>>,
}

impl Module {
    pub fn new(cx: &Context, name: &str) -> Result<Module> {
        call!(cx, tn_module_new(text(name)?)).map(|raw| Module::adopt(cx, raw))
    }

    pub(crate) fn adopt(cx: &Context, raw: Raw<sys::tn_module>) -> Module {
        Module(Arc::new(Shared {
            raw,
            cx: cx.clone(),
            busy: Busy::default(),
            dropped_count: AtomicUsize::new(0),
            copies: Mutex::default(),
            options: Mutex::default(),
            explainers: Mutex::default(),
        }))
    }

    #[inline]
    pub fn context(&self) -> &Context {
        &self.0.cx
    }

    /// As [`Context::as_raw`].
    pub fn as_raw(&self) -> *mut sys::tn_module {
        self.0.raw.get()
    }

    /// Checks that no function is unfinished or failed, and no internal symbol is undefined.
    /// Compiling does this first.
    pub fn check(&self) -> Result<()> {
        call!(self, tn_module_check())
    }

    pub(crate) fn run<R, T: Outcome<R>>(
        &self,
        call: impl FnOnce(*mut sys::tn_module) -> Result<R>,
    ) -> Result<T> {
        self.context().run(|_| self.0.busy.check("module").and_then(|()| call(self.as_raw())))
    }

    /// For a call that works on all of the module, which a type's callback must not change meanwhile.
    pub(crate) fn whole(&self) -> Whole<'_> {
        Whole(self)
    }
}

pub(crate) struct Whole<'a>(&'a Module);

impl Whole<'_> {
    pub(crate) fn run<R, T: Outcome<R>>(
        &self,
        call: impl FnOnce(*mut sys::tn_module) -> Result<R>,
    ) -> Result<T> {
        self.0.run(|m| {
            let _claim = self.0.0.busy.claim("module")?;
            call(m)
        })
    }
}

/// # Functions
impl Module {
    /// It is exported once it is defined, and imported otherwise. Without a name it is internal.
    /// A name that the module already has is an error.
    pub fn declare(&self, name: impl Name, signature: Type) -> Result<Function> {
        call!(self, tn_declare(text(name)?, signature))
    }

    /// The function of that name, if the module has one; then another signature is an error.
    pub fn find_or_declare(&self, name: &str, signature: Type) -> Result<Function> {
        call!(self, tn_find_or_declare(text(name)?, signature))
    }

    /// The typed form of [`declare`](Self::declare).
    pub fn function<F: Signature>(&self, name: impl Name) -> Result<Function<F>> {
        self.declare(name, self.context().signature_of::<F>()?).map(Function::retyped)
    }

    /// The typed form of [`find_or_declare`](Self::find_or_declare).
    pub fn import<F: Signature>(&self, name: &str) -> Result<Function<F>> {
        self.find_or_declare(name, self.context().signature_of::<F>()?).map(Function::retyped)
    }

    pub fn find_func(&self, name: &str) -> Result<Option<Function>> {
        call!(self, tn_find_func(text(name)?))
    }

    /// Makes a function a bare declaration again, whether it is finished, unfinished or failed.
    #[doc(alias = "drop")]
    pub fn drop_function<F>(&self, function: Function<F>) -> Result<()> {
        self.0.dropped_count.fetch_add(1, Relaxed);
        call!(self, tn_drop(function))
    }

    pub fn add_attributes<F>(&self, function: Function<F>, attributes: Attributes) -> Result<()> {
        call!(self, tn_add_attributes(function, attributes))
    }

    pub fn add_param_attributes<F>(
        &self,
        function: Function<F>,
        index: u32,
        attributes: ParamAttributes,
    ) -> Result<()> {
        call!(self, tn_add_param_attributes(function, index, attributes))
    }

    /// Compiles one function with such as "+avx2,+fma", after the context's own features.
    pub fn set_features<F>(&self, function: Function<F>, features: impl Name) -> Result<()> {
        call!(self, tn_set_features(function, text(features)?))
    }

    /// What a failed check calls, in the functions that are built from now on.
    pub fn set_panic_handler<F>(&self, handler: Function<F>) -> Result<()> {
        call!(self, tn_set_panic_handler(handler))
    }

    /// Only a JIT from [`Jit::running_constructors`](crate::Jit::running_constructors) then takes the module.
    pub fn add_constructor<F>(&self, function: Function<F>, priority: u32) -> Result<()> {
        call!(self, tn_add_constructor(function, priority))
    }

    pub fn add_destructor<F>(&self, function: Function<F>, priority: u32) -> Result<()> {
        call!(self, tn_add_destructor(function, priority))
    }
}

/// # Globals
impl Module {
    pub fn declare_global(&self, name: impl Name, ty: Type, flags: GlobalFlags) -> Result<Global> {
        call!(self, tn_declare_global(text(name)?, ty, flags))
    }

    pub fn define_global<T, A>(&self, global: Global<T, A>, value: Constant) -> Result<()> {
        call!(self, tn_define_global(global, value))
    }

    /// Defines a typed global that starts as `value`.
    pub fn variable<T: Typed>(&self, name: impl Name, value: &T) -> Result<Global<T>> {
        self.global_of(name, value, GlobalFlags::NONE).map(Global::retyped)
    }

    /// Defines a typed global that is always `value`.
    pub fn read_only<T: Typed>(&self, name: impl Name, value: &T) -> Result<Global<T, Const>> {
        self.global_of(name, value, GlobalFlags::CONST).map(Global::retyped)
    }

    fn global_of<T: Typed>(
        &self,
        name: impl Name,
        value: &T,
        flags: GlobalFlags,
    ) -> Result<Global> {
        let value = self.constant(value)?;
        let global = self.declare_global(name, self.context().type_of::<T>()?, flags)?;
        self.define_global(global, value).map(|()| global)
    }

    pub fn find_global(&self, name: &str) -> Result<Option<Global>> {
        call!(self, tn_find_global(text(name)?))
    }

    pub fn set_thread_model<T, A>(&self, global: Global<T, A>, model: ThreadModel) -> Result<()> {
        call!(self, tn_set_thread_model(global, model))
    }

    pub fn alias_class_new(&self, parent: Option<AliasClass>) -> Result<AliasClass> {
        call!(self, tn_alias_class_new(parent))
    }
}

/// # Either
impl Module {
    pub fn set_linkage(&self, symbol: impl Into<Symbol>, linkage: Linkage) -> Result<()> {
        let symbol = symbol.into();
        call!(self, tn_set_linkage(symbol, linkage))
    }

    pub fn set_visibility(&self, symbol: impl Into<Symbol>, visibility: Visibility) -> Result<()> {
        let symbol = symbol.into();
        call!(self, tn_set_visibility(symbol, visibility))
    }

    pub fn set_section(&self, symbol: impl Into<Symbol>, section: &str) -> Result<()> {
        let symbol = symbol.into();
        call!(self, tn_set_section(symbol, text(section)?))
    }

    /// It only raises the alignment.
    pub fn set_alignment(&self, symbol: impl Into<Symbol>, alignment: u32) -> Result<()> {
        let symbol = symbol.into();
        call!(self, tn_set_alignment(symbol, alignment))
    }

    /// What a debugger shows: the name in the source, and where it stands.
    pub fn set_source(
        &self,
        symbol: impl Into<Symbol>,
        name: impl Name,
        at: Location,
    ) -> Result<()> {
        let symbol = symbol.into();
        call!(self, tn_set_source(symbol, text(name)?, at))
    }

    /// Puts a definition in a group, which a linker keeps or drops whole.
    pub fn set_group(&self, symbol: impl Into<Symbol>, group: &str) -> Result<()> {
        let symbol = symbol.into();
        call!(self, tn_set_group(symbol, text(group)?))
    }

    /// The definition stays in the program though nothing refers to it.
    pub fn keep(&self, symbol: impl Into<Symbol>) -> Result<()> {
        let symbol = symbol.into();
        call!(self, tn_keep(symbol))
    }

    /// Exports a definition under a further name.
    pub fn export(&self, symbol: impl Into<Symbol>, name: &str) -> Result<Symbol> {
        let symbol = symbol.into();
        call!(self, tn_export(symbol, text(name)?))
    }

    /// Gives a symbol that is not yet defined its full type, as `int a[3]` does after `extern int a[]`.
    pub fn complete(&self, symbol: impl Into<Symbol>, ty: Type) -> Result<()> {
        let symbol = symbol.into();
        call!(self, tn_complete(symbol, ty))
    }

    pub fn is_defined(&self, symbol: impl Into<Symbol>) -> Result<bool> {
        let symbol = symbol.into();
        call!(self, tn_is_defined(symbol))
    }

    /// A function's signature, or the type of a global's value.
    pub fn symbol_type(&self, symbol: impl Into<Symbol>) -> Result<Type> {
        let symbol = symbol.into();
        call!(self, tn_symbol_type(symbol))
    }
}

impl fmt::Debug for Module {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Module").field(&self.as_raw()).finish()
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        let _turn = self.cx.lock();
        unsafe { sys::tn_module_release(self.raw.get()) }
    }
}
