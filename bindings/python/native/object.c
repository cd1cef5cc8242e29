/* Objects and handles: who keeps what alive, and whose turn it is to use a context. */
#include "native.h"

#include <structmember.h>

enum { MICROSECONDS_BETWEEN_SIGNALS = 50000 };

/* A module that was collected while its context was in use. */
typedef struct Deferred {
    tn_module *module;
    struct Deferred *next;
} Deferred;

PyTypeObject *object_type, *handle_type;

/* ---- The lock ---- */

static bool await_context(Object *context) {
    if (!context->gate) {
        if (!(context->gate = PyThread_allocate_lock())) return PyErr_NoMemory();
        PyThread_acquire_lock(context->gate, NOWAIT_LOCK);
    }
    context->waiting++;
    PyThreadState *state = PyEval_SaveThread();
    PyLockStatus status =
        PyThread_acquire_lock_timed(context->gate, MICROSECONDS_BETWEEN_SIGNALS, 0);
    PyEval_RestoreThread(state);
    context->waiting--;
    if (status == PY_LOCK_ACQUIRED) context->is_gate_open = false;
    return PyErr_CheckSignals() == 0;
}

bool context_lock(Object *context) {
    unsigned long thread = PyThread_get_thread_ident();
    while (context->depth > 0 && context->thread != thread)
        if (!await_context(context)) return false;
    if (context->forbids_calls)
        return fail("StateError", "a progress callback may not use the context");
    context->thread = thread;
    context->depth++;
    return true;
}

void context_unlock(Object *context) {
    if (--context->depth > 0) return;
    for (Deferred *deferred; (deferred = context->deferred);) {
        context->deferred = deferred->next;
        tn_module_release(deferred->module);
        PyMem_Free(deferred);
    }
    if (context->waiting > 0 && !context->is_gate_open) {
        context->is_gate_open = true;
        PyThread_release_lock(context->gate);
    }
}

/* ---- Releasing ---- */

/* A collection can come at any moment, and so cannot wait for the lock. */
static void release_module(Object *context, tn_module *module) {
    if (context->depth == 0) {
        tn_module_release(module);
        return;
    }
    Deferred *deferred = PyMem_Malloc(sizeof *deferred);
    if (!deferred) return;
    *deferred = (Deferred){module, context->deferred};
    context->deferred = deferred;
}

/* These may wait for other threads, and run destructors that call Python. */
static void release_code(int which, void *pointer, bool is_abandoned) {
    PyObject *exception = take_exception();
    Call *outer = current_call;
    current_call = NULL;
    PyThreadState *state = PyEval_SaveThread();
    switch (which) {
    case JIT: tn_jit_release(pointer); break;
    case CODE: (is_abandoned ? tn_code_keep : tn_code_release)(pointer); break;
    case PIN: tn_pin_release(pointer); break;
    case LIBRARY: tn_library_close(pointer); break;
    default: tn_reloadable_close(pointer);
    }
    PyEval_RestoreThread(state);
    current_call = outer;
    restore_exception(exception);
}

static void release_pointer(int which, void *pointer, Object *context, bool is_abandoned) {
    if (which == CONTEXT)
        tn_context_release(pointer);
    else if (which == MODULE)
        release_module(context, pointer);
    else if (which != BUILDER)
        release_code(which, pointer, is_abandoned);
}

static void release_if_unused(Object *object) {
    void *pointer = object->pointer;
    if (!pointer || !object->is_closed || object->holds > 0) return;
    object->pointer = NULL;
    release_pointer(object->which, pointer, object->context, object->is_abandoned);
    if (object->which == BUILDER) return;
    if (object->parent) object_let_go(object->parent);
    if (object->context) object_let_go(object->context);
}

void object_close(Object *object) {
    object->is_closed = true;
    release_if_unused(object);
}

static bool fail_closed(const Object *object) {
    return fail("StateError", "the %s is closed", classes[object->which].name);
}

bool object_hold(Object *object) {
    if (object->is_closed && object->borrowers == 0) return fail_closed(object);
    object->holds++;
    return true;
}

void object_let_go(Object *object) {
    object->holds--;
    release_if_unused(object);
}

/* ---- Objects ---- */

Object *object_new(PyObject *type, int which, void *pointer, Object *parent, Object *context) {
    Object *object = (Object *)PyType_GenericAlloc((PyTypeObject *)type, 0);
    if (!object) {
        release_pointer(which, pointer, context, false);
        return NULL;
    }
    object->pointer = pointer;
    object->which = which;
    object->parent = (Object *)Py_XNewRef((PyObject *)parent);
    object->context = (Object *)Py_XNewRef((PyObject *)context);
    if (which != BUILDER && parent) parent->holds++;
    if (which != BUILDER && context) context->holds++;
    return object;
}

bool object_keep(Object *object, PyObject *kept) {
    return (object->kept || (object->kept = PyList_New(0))) && !PyList_Append(object->kept, kept);
}

/* Code that is only forgotten stays in its JIT, so that no name depends on the collector. */
static void abandon(Object *object) {
    if (!object->is_closed) object->is_abandoned = true;
    object_close(object);
}

/* Code's destructors may use what is kept, so that code goes before any of a cycle is cleared. The
 * rest waits, and serves the cycle's __del__ methods. */
static void finalize_object(Object *object) {
    const Object *keeper = object->parent && object->parent->which == JIT ? object->parent : object;
    if (object->which >= JIT && (object->kept || keeper->kept)) abandon(object);
}

static int traverse_object(Object *object, visitproc visit, void *arg) {
    Py_VISIT(Py_TYPE((PyObject *)object));
    Py_VISIT(object->parent);
    Py_VISIT(object->context);
    Py_VISIT(object->kept);
    Py_VISIT(object->function);
    return 0;
}

static int clear_object(Object *object) {
    Py_CLEAR(object->kept);
    return 0;
}

static void free_object(Object *object) {
    PyObject_GC_UnTrack(object);
    abandon(object);
    if (object->gate) PyThread_free_lock(object->gate);
    PyObject *owned[] = {
        object->kept,        object->function,           object->failure,
        object->latest_path, (PyObject *)object->parent, (PyObject *)object->context};
    for (size_t i = 0; i < Py_ARRAY_LENGTH(owned); i++) Py_XDECREF(owned[i]);
    free_instance((PyObject *)object);
}

static PyObject *close_object(PyObject *self, PyObject *Py_UNUSED(nothing)) {
    object_close((Object *)self);
    Py_RETURN_NONE;
}

/* Code may outlive its object, in its JIT. */
static PyObject *keep_for_code(PyObject *self, PyObject *kept) {
    Object *object = (Object *)self;
    bool is_in_jit = object->which == CODE || object->which == PIN;
    return object_keep(is_in_jit ? object->parent : object, kept) ? Py_NewRef(Py_None) : NULL;
}

static PyObject *borrow_object(PyObject *self, PyObject *even_if_closed) {
    Object *object = (Object *)self;
    if (!object->pointer || (object->is_closed && even_if_closed != Py_True))
        return fail_closed(object), NULL;
    object->holds++;
    object->borrowers++;
    Py_RETURN_NONE;
}

static PyObject *return_object(PyObject *self, PyObject *Py_UNUSED(nothing)) {
    Object *object = (Object *)self;
    if (object->borrowers > 0) {
        object->borrowers--;
        object_let_go(object);
    }
    Py_RETURN_NONE;
}

PyType_Spec object_spec = {
    "tenon._native.Object", sizeof(Object), 0,
    Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC,
    (PyType_Slot[]){
        {Py_tp_new, construct},
        {Py_tp_finalize, finalize_object},
        {Py_tp_traverse, traverse_object},
        {Py_tp_clear, clear_object},
        {Py_tp_dealloc, free_object},
        {Py_tp_methods, (PyMethodDef[]){{"_close", close_object, METH_NOARGS, NULL},
                                        {"_keep", keep_for_code, METH_O, NULL},
                                        {"_borrow", borrow_object, METH_O, NULL},
                                        {"_return", return_object, METH_NOARGS, NULL},
                                        {0}}},
        {Py_tp_members,
         (PyMemberDef[]){{"_is_closed", T_BOOL, offsetof(Object, is_closed), READONLY, NULL},
                         {"_parent", T_OBJECT, offsetof(Object, parent), READONLY, NULL},
                         {"_context", T_OBJECT, offsetof(Object, context), READONLY, NULL},
                         {"_running", T_PYSSIZET, offsetof(Object, running), READONLY, NULL},
                         {"_version", T_PYSSIZET, offsetof(Object, version), 0, NULL},
                         {"_is_reloading", T_BOOL, offsetof(Object, is_reloading), 0, NULL},
                         {"_function", T_OBJECT, offsetof(Object, function), READONLY, NULL},
                         {"_mode", T_INT, offsetof(Object, mode), 0, NULL},
                         {"_failure", T_OBJECT, offsetof(Object, failure), 0, NULL},
                         {"_call_count", T_PYSSIZET, offsetof(Object, call_count), READONLY, NULL},
                         {0}}},
        {0}}};

/* ---- Handles ---- */

PyObject *handle_new(int which, tn_type bits, Object *owner) {
    Handle *handle = (Handle *)PyType_GenericAlloc((PyTypeObject *)classes[which].python, 0);
    if (!handle) return NULL;
    handle->owner = (Object *)Py_XNewRef((PyObject *)owner);
    handle->bits = bits;
    handle->which = which;
    return (PyObject *)handle;
}

static int traverse_handle(Handle *handle, visitproc visit, void *arg) {
    Py_VISIT(Py_TYPE((PyObject *)handle));
    Py_VISIT(handle->owner);
    return 0;
}

static void free_handle(Handle *handle) {
    PyObject_GC_UnTrack(handle);
    Py_XDECREF((PyObject *)handle->owner);
    free_instance((PyObject *)handle);
}

static Py_hash_t hash_handle(const Handle *handle) {
    return (Py_hash_t)(((size_t)handle->bits.owner * 1000003 + handle->bits.index) &
                       PY_SSIZE_T_MAX);
}

static PyObject *compare_handles(const Handle *handle, PyObject *given, int operation) {
    const Handle *other = as_handle(given, handle->which);
    if (!other || (operation != Py_EQ && operation != Py_NE)) Py_RETURN_NOTIMPLEMENTED;
    bool is_same = handle->owner == other->owner && handle->bits.index == other->bits.index;
    return PyBool_FromLong(is_same == (operation == Py_EQ));
}

PyType_Spec handle_spec = {
    "tenon._native.Handle", sizeof(Handle), 0,
    Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC,
    (PyType_Slot[]){
        {Py_tp_new, construct},
        {Py_tp_traverse, traverse_handle},
        {Py_tp_dealloc, free_handle},
        {Py_tp_hash, hash_handle},
        {Py_tp_richcompare, compare_handles},
        {Py_tp_members,
         (PyMemberDef[]){{"_owner", T_OBJECT, offsetof(Handle, owner), READONLY, NULL}, {0}}},
        {0}}};
