/* Calling compiled code. tenon/_bridge.py compiles a thunk for each signature, which takes the
 * addresses of the function, the result and each argument. Numbers, and buffers like the last that
 * was accepted, are converted here. Anything else goes to Python, which also words every refusal.
 */
#include "native.h"

#include <math.h>

/* As Way in tenon/_bridge.py. */
typedef enum Way { IN_PYTHON, NOTHING, TRUTH, SIGNED, UNSIGNED, REAL, POINTER, SLICE } Way;

typedef struct Part {
    int way, bits, is_writable;
    Py_ssize_t size, alignment; /* for a pointer or a slice, of an item */
    PyObject *known_type, *known_format;
} Part;

typedef struct Plan {
    PyObject head;
    void (*thunk)(void *slots);
    Py_ssize_t count;
    Part *parts; /* the result, and then the parameters */
} Plan;

typedef struct Callable {
    PyObject head;
    Plan *plan;
    void *address;
    Object *keeper;     /* of the code */
    Py_ssize_t version; /* of the keeper, or -1 if the address serves them all */
} Callable;

typedef struct Argument {
    uint64_t words[2];
    Py_buffer view; /* held if it has an object */
} Argument;

enum { FEW_ARGUMENTS = 8, FIRST_ARGUMENT_SLOT = 2 };

PyTypeObject *plan_type;

/* ---- Plans ---- */

static PyObject *new_plan(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords)) {
    unsigned long long thunk;
    PyObject *parts;
    if (!PyArg_ParseTuple(args, "KO!", &thunk, &PyList_Type, &parts)) return NULL;
    Plan *plan = (Plan *)PyType_GenericAlloc(type, 0);
    if (!plan) return NULL;
    plan->thunk = (void (*)(void *))(uintptr_t)thunk;
    plan->parts = PyMem_Calloc(PyList_Size(parts), sizeof(Part));
    if (!plan->parts) PyErr_NoMemory();
    for (; !PyErr_Occurred() && plan->count < PyList_Size(parts); plan->count++) {
        Part *part = &plan->parts[plan->count];
        PyArg_ParseTuple(PyList_GetItem(parts, plan->count), "iipnn", &part->way, &part->bits,
                         &part->is_writable, &part->size, &part->alignment);
    }
    if (PyErr_Occurred()) Py_CLEAR(plan);
    return (PyObject *)plan;
}

static void free_plan(Plan *plan) {
    for (Py_ssize_t i = 0; i < plan->count; i++) {
        Py_XDECREF(plan->parts[i].known_type);
        Py_XDECREF(plan->parts[i].known_format);
    }
    PyMem_Free(plan->parts);
    free_instance((PyObject *)plan);
}

PyType_Spec plan_spec = {"tenon._native.Plan", sizeof(Plan), 0, Py_TPFLAGS_DEFAULT,
                         (PyType_Slot[]){{Py_tp_new, new_plan}, {Py_tp_dealloc, free_plan}, {0}}};

/* ---- Arguments ---- */

static uint64_t extend(const Part *part, uint64_t bits) {
    int unused = 64 - part->bits;
    return part->way == SIGNED ? (uint64_t)((int64_t)(bits << unused) >> unused)
                               : bits << unused >> unused;
}

static bool take_integer(const Part *part, PyObject *given, Argument *argument) {
    int overflow;
    if (!PyLong_CheckExact(given)) return false;
    long long number = PyLong_AsLongLongAndOverflow(given, &overflow);
    store_integer(argument->words, part->size, number);
    return !overflow && (part->way == SIGNED || number >= 0) &&
           extend(part, number) == (uint64_t)number;
}

static bool take_real(const Part *part, PyObject *given, Argument *argument) {
    if (!PyLong_CheckExact(given) && !PyFloat_Check(given)) return false;
    double number = PyFloat_AsDouble(given);
    if (number == -1 && PyErr_Occurred()) return PyErr_Clear(), false;
    float narrow = (float)number;
    memcpy(argument->words, part->bits == 32 ? (void *)&narrow : &number, part->size);
    return part->bits == 64 || !isinf(narrow);
}

/* Whether it is all that the part asks but for its format. If so the view is held. */
static bool view_buffer(const Part *part, PyObject *given, Argument *argument) {
    Py_buffer *view = &argument->view;
    if (PyObject_GetBuffer(given, view, PyBUF_FULL_RO)) return PyErr_Clear(), false;
    if (view->format && view->len > 0 && view->itemsize == part->size &&
        !(view->readonly && part->is_writable) && (uintptr_t)view->buf % part->alignment == 0 &&
        PyBuffer_IsContiguous(view, 'C')) {
        uintptr_t words[] = {(uintptr_t)view->buf, (uintptr_t)(view->len / view->itemsize)};
        memcpy(argument->words, words, sizeof words);
        return true;
    }
    PyBuffer_Release(view);
    return false;
}

static bool take_buffer(const Part *part, PyObject *given, Argument *argument) {
    if ((PyObject *)Py_TYPE(given) != part->known_type || !view_buffer(part, given, argument))
        return false;
    return part->known_format &&
           strcmp(argument->view.format, PyBytes_AsString(part->known_format)) == 0;
}

/* Remembers what Python has accepted, if the quick way would have given the same. A memoryview's
 * format may not tell its structs apart. */
static void learn_buffer(Part *part, PyObject *given, PyObject *packed) {
    Argument quick = {0};
    if (!PyObject_CheckBuffer(given) || !view_buffer(part, given, &quick)) return;
    bool is_vague = PyMemoryView_Check(given) && part->size > 1 && strchr("BT", *quick.view.format);
    if (!is_vague && memcmp(quick.words, PyBytes_AsString(packed), PyBytes_Size(packed)) == 0) {
        PyObject *type = part->known_type, *format = part->known_format;
        part->known_format = PyBytes_FromString(quick.view.format);
        part->known_type = Py_NewRef((PyObject *)Py_TYPE(given));
        Py_XDECREF(format);
        Py_XDECREF(type);
    }
    PyBuffer_Release(&quick.view);
}

static bool take_quickly(const Part *part, PyObject *given, Argument *argument) {
    switch (part->way) {
    case TRUTH: *(bool *)argument->words = given == Py_True; return PyBool_Check(given);
    case SIGNED:
    case UNSIGNED: return take_integer(part, given, argument);
    case REAL: return take_real(part, given, argument);
    case POINTER:
    case SLICE: return take_buffer(part, given, argument);
    default: return false;
    }
}

/* The address of the argument's bytes, or NULL. */
static void *take(Callable *self, Call *call, Py_ssize_t index, PyObject *given,
                  Argument *argument) {
    Part *part = &self->plan->parts[index + 1];
    if (take_quickly(part, given, argument)) return argument->words;
    if (!call->kept && !(call->kept = PyList_New(0))) return NULL;
    PyObject *packed = call_keep(
        call, PyObject_CallMethod((PyObject *)self, "_pack", "nOO", index, given, call->kept));
    char *bytes = packed ? PyBytes_AsString(packed) : NULL;
    if (bytes && (part->way == POINTER || part->way == SLICE)) learn_buffer(part, given, packed);
    return PyErr_Occurred() ? NULL : bytes;
}

/* ---- The call ---- */

static PyObject *give_result(Callable *self, const Call *call, PyObject *args, const void *bytes) {
    const Part *part = self->plan->parts;
    switch (part->way) {
    case NOTHING: Py_RETURN_NONE;
    case TRUTH: return PyBool_FromLong(*(const uint8_t *)bytes & 1);
    case SIGNED:
        return PyLong_FromLongLong((int64_t)extend(part, load_integer(bytes, part->size, false)));
    case UNSIGNED:
        return PyLong_FromUnsignedLongLong(extend(part, load_integer(bytes, part->size, false)));
    case REAL:
        return PyFloat_FromDouble(part->bits == 32 ? *(const float *)bytes
                                                   : *(const double *)bytes);
    default:
        return PyObject_CallMethod((PyObject *)self, "_unpack", "y#OO", bytes, part->size, args,
                                   call->kept ? call->kept : Py_None);
    }
}

/* The pin is for bodies that other threads replace or release while this one is in them. */
static bool run(Callable *self, Call *call, void **slots) {
    Object *keeper = self->keeper;
    if (keeper->is_reloading) return fail("StateError", "the library is being reloaded");
    if (self->version >= 0 && self->version != keeper->version)
        return fail("StateError", "the library has been reloaded since it gave this function");
    Object *owner = keeper->which == JIT ? keeper : keeper->parent;
    tn_jit *jit = owner && owner->which == JIT ? owner->pointer : NULL;
    tn_problem problem;
    Call *outer = current_call;
    PyThreadState *state = PyEval_SaveThread();
    tn_pin *pin = tn_jit_pin(jit);
    current_call = call;
    tn_status status = tn_call_guarded(self->plan->thunk, slots, &problem);
    current_call = NULL;
    tn_pin_release(pin);
    current_call = outer;
    PyEval_RestoreThread(state);
    if (call->exception) return restore_exception(call->exception), false;
    return status == TN_STATUS_OK || check_problem(&problem);
}

static PyObject *call_with(Callable *self, Call *call, PyObject *args, Argument *arguments,
                           void **slots) {
    Py_ssize_t count = self->plan->count - 1;
    uint64_t small_result[2];
    size_t size = self->plan->parts->size;
    slots[0] = self->address;
    slots[1] = size <= sizeof small_result ? small_result : call_allocate(call, size);
    bool is_ready = slots[1];
    Py_ssize_t taken = 0;
    for (; is_ready && taken < count; taken++) {
        arguments[taken].view.obj = NULL;
        void *bytes = take(self, call, taken, PyTuple_GetItem(args, taken), &arguments[taken]);
        slots[FIRST_ARGUMENT_SLOT + taken] = bytes;
        is_ready = bytes;
    }
    PyObject *result = NULL;
    if (is_ready && object_hold(self->keeper)) {
        self->keeper->running++;
        if (run(self, call, slots)) result = give_result(self, call, args, slots[1]);
        self->keeper->running--;
        object_let_go(self->keeper);
    }
    while (taken-- > 0)
        if (arguments[taken].view.obj) PyBuffer_Release(&arguments[taken].view);
    return result;
}

static PyObject *call_compiled(Callable *self, PyObject *args, PyObject *keywords) {
    Py_ssize_t count = self->plan->count - 1;
    if (keywords && PyDict_Size(keywords) > 0)
        return fail("TypeMismatch", "%R takes no keywords", self), NULL;
    if (PyTuple_Size(args) != count)
        return fail("TypeMismatch", "%R takes %zd argument%s, but is given %zd", self, count,
                    count == 1 ? "" : "s", PyTuple_Size(args)),
               NULL;
    Call call = {.is_guarded = true};
    Argument few_arguments[FEW_ARGUMENTS], *arguments = few_arguments;
    void *few_slots[FIRST_ARGUMENT_SLOT + FEW_ARGUMENTS], **slots = few_slots;
    if (count > FEW_ARGUMENTS) {
        arguments = call_allocate(&call, count * sizeof *arguments);
        slots =
            arguments ? call_allocate(&call, (FIRST_ARGUMENT_SLOT + count) * sizeof *slots) : NULL;
    }
    PyObject *result = slots ? call_with(self, &call, args, arguments, slots) : NULL;
    Py_XDECREF(call.kept);
    return result ? result : blame_caller();
}

static PyObject *new_callable(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords)) {
    PyObject *plan, *keeper;
    unsigned long long address;
    Py_ssize_t version;
    if (!PyArg_ParseTuple(args, "O!KO!n", plan_type, &plan, &address, object_type, &keeper,
                          &version))
        return NULL;
    Callable *self = (Callable *)PyType_GenericAlloc(type, 0);
    if (!self) return NULL;
    self->plan = (Plan *)Py_NewRef(plan);
    self->address = (void *)(uintptr_t)address;
    self->keeper = (Object *)Py_NewRef(keeper);
    self->version = version;
    return (PyObject *)self;
}

static int traverse_callable(Callable *self, visitproc visit, void *arg) {
    Py_VISIT(Py_TYPE((PyObject *)self));
    Py_VISIT(self->keeper);
    return 0;
}

static void free_callable(Callable *self) {
    PyObject_GC_UnTrack(self);
    Py_DECREF(self->plan);
    Py_DECREF(self->keeper);
    free_instance((PyObject *)self);
}

PyType_Spec callable_spec = {"tenon._native.Callable", sizeof(Callable), 0,
                             Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC,
                             (PyType_Slot[]){{Py_tp_new, new_callable},
                                             {Py_tp_call, call_compiled},
                                             {Py_tp_traverse, traverse_callable},
                                             {Py_tp_dealloc, free_callable},
                                             {0}}};
