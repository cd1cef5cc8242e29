//! Telling descriptors what a front end's own types say beyond their Tenon types.

use crate::ffi::{Argument, Texts, list, optional_path};
use crate::lock::locked;
use crate::record::enumerate;
use crate::{Builder, Error, ErrorKind, Function, Global, Module, Result, Traits, Type, Value};
use crate::{module, sys};
use std::ffi::c_void;
use std::num::NonZeroUsize;
use std::ptr;
use std::sync::{Arc, Mutex, Weak};

/// A number by which the front end knows one of its own types. Tenon only hands it back.
pub type Own = NonZeroUsize;

#[derive(Debug, Clone, Default)]
pub struct Explanation {
    /// In place of the Tenon type's.
    pub name: Option<String>,
    /// None, or the one of `ERROR_SET`, `ERROR_UNION`, `SENTINEL` and `FLOAT_BITS` that suits the type.
    pub traits: Traits,
    pub sentinel: i128,
    pub errors: Vec<(String, i128)>,
}

/// It is asked when a descriptor is made, and cannot use the module meanwhile.
pub trait Explainer: Send + 'static {
    fn explain(&self, own: Own) -> Result<Explanation>;

    /// The own type of a field or a parameter, or with no index that of the child type.
    fn part(&self, own: Own, index: Option<u32>) -> Result<Option<Own>>;
}

pub(crate) struct Explaining {
    module: Weak<module::Shared>,
    explainer: Mutex<Box<dyn Explainer>>,
    /// The library copies an explanation only after it has asked for others.
    given: Mutex<Vec<Given>>,
}

struct Given {
    _names: Texts,
    _errors: Vec<sys::tn_enumerator>,
}

// SAFETY: its pointers are to its own names.
unsafe impl Send for Given {}

fn raw(own: Option<Own>) -> *const c_void {
    ptr::without_provenance(own.map_or(0, Own::get))
}

/// # Safety
/// `data` is that of [`Module::set_explainer`], as it is for the two below.
unsafe fn ask(
    data: *mut c_void,
    own: *const c_void,
    work: impl FnOnce(&Explaining, Own) -> Result<()>,
) -> bool {
    let explaining = unsafe { &*data.cast::<Explaining>() };
    let Some(m) = explaining.module.upgrade().map(Module) else { return false };
    let answer = m.context().answer(|| {
        let _claim = m.0.busy.claim("module"); // unless the waiting call has it already
        work(explaining, Own::new(own.addr()).ok_or_else(Error::earlier)?)
    });
    answer.is_some()
}

unsafe extern "C" fn explain(
    data: *mut c_void,
    own: *const c_void,
    to: *mut sys::tn_explanation,
) -> bool {
    let work = |explaining: &Explaining, own| {
        let said = locked(&explaining.explainer).explain(own)?;
        let mut names = Texts::default();
        let errors = enumerate(&said.errors, &mut names)?;
        let explanation = sys::tn_explanation {
            name: names.keep(optional_path(said.name)?),
            trait_: said.traits.raw(),
            sentinel: said.sentinel.raw(),
            errors: errors.as_ptr(),
            error_count: errors.len(),
        };
        locked(&explaining.given).push(Given { _names: names, _errors: errors });
        unsafe { to.write(explanation) };
        Ok(())
    };
    unsafe { ask(data, own, work) }
}

unsafe extern "C" fn part(
    data: *mut c_void,
    own: *const c_void,
    index: u32,
    to: *mut *const c_void,
) -> bool {
    let work = |explaining: &Explaining, own| {
        let index = (index != sys::TN_PART_CHILD).then_some(index);
        let part = locked(&explaining.explainer).part(own, index)?;
        unsafe { to.write(raw(part)) };
        Ok(())
    };
    unsafe { ask(data, own, work) }
}

/// # Explaining types
impl Module {
    /// Call it before the rest, and before the module makes a descriptor.
    pub fn set_explainer(&self, explainer: impl Explainer) -> Result<()> {
        let explaining = Arc::new(Explaining {
            module: Arc::downgrade(&self.0),
            explainer: Mutex::new(Box::new(explainer)),
            given: Mutex::default(),
        });
        let explainer = sys::tn_explainer {
            size: size_of::<sys::tn_explainer>(),
            explain: Some(explain),
            part: Some(part),
            data: Arc::as_ptr(&explaining).cast_mut().cast(),
        };
        locked(&self.0.explainers).push(explaining);
        call!(self, tn_set_explainer(&raw const explainer))
    }

    /// The own type that `ty` has wherever nothing gives it another.
    pub fn explain_type(&self, ty: Type, own: Own) -> Result<()> {
        call!(self, tn_explain_type(ty, raw(Some(own))))
    }

    pub fn explain_function<F>(&self, function: Function<F>, own: Own) -> Result<()> {
        call!(self, tn_explain_function(function, raw(Some(own))))
    }

    pub fn explain_global<T, A>(&self, global: Global<T, A>, own: Own) -> Result<()> {
        call!(self, tn_explain_global(global, raw(Some(own))))
    }

    pub fn explained_descriptor(&self, ty: Type, own: Option<Own>) -> Result<Global> {
        call!(self, tn_explained_descriptor(ty, raw(own)))
    }

    /// Asks again for the errors of each set that has a descriptor.
    pub fn update_errors(&self) -> Result<()> {
        call!(self, tn_update_errors())
    }
}

/// # Explaining types
impl Builder {
    pub fn explained_metadata(&self, ty: Type, own: Option<Own>) -> Result<Value> {
        call!(self, tn_explained_metadata(ty, raw(own)))
    }

    /// As [`call_generic`](Self::call_generic), with an own type for each type.
    pub fn call_explained(
        &self,
        callee: Function,
        types: &[Type],
        own: &[Option<Own>],
        args: &[Value],
    ) -> Result<Value> {
        if own.len() != types.len() {
            return Err(Error::of(ErrorKind::Argument, "there is not one own type for each type"));
        }
        let own: Vec<_> = own.iter().copied().map(raw).collect();
        let count = types.len();
        call!(
            self,
            tn_call_explained(callee, list(types), own.as_ptr(), count, list(args), args.len())
        )
    }
}
