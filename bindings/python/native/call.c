/* One call of the library: binding its arguments, taking its objects, running it, and its result.
 */
#include "native.h"

/* What dispatch knows beyond what the conversions need. */
typedef struct Dispatch {
    Call call;
    const Signature *signature;
    PyObject *given[SLOT_COUNT];
    Object *objects[SLOT_COUNT], *held[SLOT_COUNT], *locked[2];
    int object_count, held_count, locked_count;
    const Member *further;
    tn_problem *problem;
    PyObject *received;
    Slots slots;
} Dispatch;

_Thread_local Call *current_call;

PyObject *call_keep(Call *call, PyObject *object) {
    if (!object) return NULL;
    bool is_kept =
        (call->kept || (call->kept = PyList_New(0))) && !PyList_Append(call->kept, object);
    Py_DECREF(object);
    return is_kept ? object : NULL;
}

void *call_allocate(Call *call, size_t size) {
    size_t words = size / sizeof(uint64_t) + 1;
    void *block;
    if (call->scratch && words <= SCRATCH_SIZE - call->scratch_used) {
        block = call->scratch + call->scratch_used;
        call->scratch_used += words;
    } else {
        PyObject *array =
            call_keep(call, PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)size + 1));
        if (!array) return NULL;
        block = PyByteArray_AsString(array);
    }
    return memset(block, 0, size);
}

static void **pointer_slot(Dispatch *d, size_t offset) {
    return (void **)((char *)d->slots + offset);
}

static bool is_given(const Member *member) {
    return member->form < FORM_RECEIVER;
}

/* ---- Binding ---- */

static bool is_named(const Member *member, PyObject *keyword) {
    return PyUnicode_CompareWithASCIIString(keyword, member->name) == 0;
}

/* The field of an options struct that a keyword names, and in `options` the parameter. */
static const Member *find_option(const Signature *signature, PyObject *keyword,
                                 const Member **options) {
    for (*options = signature->members; (*options)->name; ++*options) {
        if ((*options)->form != FORM_OPTIONS) continue;
        for (const Member *field = classes[(*options)->which].members; field->name; field++)
            if (!(field->flags & IS_ALWAYS_SET) && is_named(field, keyword)) return field;
    }
    return NULL;
}

static bool bind_keyword(Dispatch *d, PyObject *keyword, PyObject *value) {
    PyObject **given = d->given;
    for (const Member *member = d->signature->members; member->name; member++) {
        if (!is_given(member)) continue;
        if (is_named(member, keyword)) {
            if (*given)
                return fail("TypeMismatch", "%s() is given %R twice", d->call.name, keyword);
            *given = value;
            return true;
        }
        given++;
    }
    const Member *options;
    return find_option(d->signature, keyword, &options) ||
           fail("TypeMismatch", "%s() has no parameter %R", d->call.name, keyword);
}

static bool bind(Dispatch *d, PyObject *self, PyObject *const *args, Py_ssize_t count,
                 PyObject *keywords) {
    Py_ssize_t first = self != NULL, most = 0;
    for (const Member *member = d->signature->members; member->name; member++)
        most += is_given(member);
    if (first + count > most)
        return fail("TypeMismatch", "%s() takes %zd arguments by position, but is given %zd",
                    d->call.name, most - first, count);
    d->given[0] = self;
    for (Py_ssize_t i = 0; i < count; i++) d->given[first + i] = args[i];
    for (Py_ssize_t i = 0; keywords && i < PyTuple_Size(keywords); i++)
        if (!bind_keyword(d, PyTuple_GetItem(keywords, i), args[count + i])) return false;

    PyObject **given = d->given;
    for (const Member *member = d->signature->members; member->name; member++) {
        if (!is_given(member)) continue;
        Object *object = (Object *)*given++;
        if (!object && !(member->flags & HAS_DEFAULT))
            return fail("TypeMismatch", "%s() lacks its argument '%s'", d->call.name, member->name);
        if (!object || member->form != FORM_OBJECT) continue;
        if (!PyObject_TypeCheck((PyObject *)object, object_type) || object->which != member->which)
            return refuse(&d->call, member, classes[member->which].name, (PyObject *)object);
        d->objects[d->object_count++] = object;
    }
    return true;
}

/* ---- Objects ---- */

static bool hold(Dispatch *d, Object *object) {
    if (object->which == BUILDER) object = object->parent;
    if (!object_hold(object)) return false;
    d->held[d->held_count++] = object;
    return true;
}

static bool lock(Dispatch *d, Object *context) {
    if (!context) return true;
    if (!context_lock(context)) return false;
    d->locked[d->locked_count++] = context;
    return true;
}

/* The context is that of the first context, module or builder, or else that of the first object. */
static bool enter(Dispatch *d) {
    Call *call = &d->call;
    Object *other = NULL;
    for (int i = 0; i < d->object_count; i++) {
        Object *object = d->objects[i];
        if (!hold(d, object)) return false;
        if (object->which > BUILDER) continue;
        if (call->context) {
            other = object->context;
            continue;
        }
        call->context = object->which == CONTEXT ? object : object->context;
        call->builder = object->which == BUILDER ? object : NULL;
        call->module = call->builder ? object->parent : object->which == MODULE ? object : NULL;
    }
    if (!call->context && d->object_count > 0 && !(d->signature->traits & USES_NO_CONTEXT))
        call->context = d->objects[0]->context;
    /* Every thread takes two locks in the same order. */
    if (other && (uintptr_t)other < (uintptr_t)call->context)
        return lock(d, other) && lock(d, call->context);
    return lock(d, call->context) && lock(d, other);
}

static void leave(Dispatch *d) {
    while (d->locked_count > 0) context_unlock(d->locked[--d->locked_count]);
    while (d->held_count > 0) object_let_go(d->held[--d->held_count]);
    Py_XDECREF(d->call.kept);
    Py_XDECREF(d->call.callbacks);
}

static bool check_builder(const Object *builder) {
    return !builder->failure || fail("StateError", "the function %S", builder->failure);
}

static bool prepare_builder(Dispatch *d) {
    Object *builder = d->call.builder;
    if (!builder || d->signature->traits & ONLY_LOOKS) return true;
    if (!check_builder(builder)) return false;
    builder->call_count++;
    if (d->signature->traits & SETS_LOCATION) {
        builder->has_own_location = d->given[1] != Py_None;
        builder->location = (tn_location){0};
        return true;
    }
    return builder->has_own_location || follow_caller(builder);
}

/* ---- Arguments ---- */

/* Options stay null until one is set, for that may mean more than all zeros. */
static bool set_option(Dispatch *d, const Member *options, const Member *field, PyObject *value) {
    void **slot = pointer_slot(d, options->offset);
    if (!*slot) {
        if (!(*slot = call_allocate(&d->call, options->size))) return false;
        *(size_t *)*slot = options->size;
    }
    d->call.parameter = field;
    return member_to_c(&d->call, field, value, *slot);
}

static bool supply_options(Dispatch *d, const Member *options) {
    for (const Member *field = classes[options->which].members; field->name; field++)
        if (field->flags & IS_ALWAYS_SET && !set_option(d, options, field, Py_True)) return false;
    return true;
}

static bool supply(Dispatch *d, const Member *member) {
    void **slot = pointer_slot(d, member->offset);
    if (member->form == FORM_OPTIONS) return supply_options(d, member);
    if (member->form == FORM_RECEIVER) {
        *slot = (void *)receive;
        return (*pointer_slot(d, member->partner) = d->received =
                    call_keep(&d->call, PyList_New(0)));
    }
    if (!(*slot = call_allocate(&d->call, member->size))) return false;
    if (member->form == FORM_PROBLEM)
        d->problem = *slot;
    else
        d->further = member;
    /* An options struct that the library fills in must state its size. */
    if (member->item == FORM_RECORD && classes[member->which].members->offset > 0)
        *(size_t *)*slot = member->size;
    return true;
}

static bool convert_option(Dispatch *d, PyObject *keyword, PyObject *value) {
    const Member *options, *field = find_option(d->signature, keyword, &options);
    return !field || value == Py_None || set_option(d, options, field, value);
}

static bool convert(Dispatch *d, PyObject *const *values, PyObject *keywords) {
    PyObject **given = d->given;
    for (const Member *member = d->signature->members; member->name; member++) {
        d->call.parameter = member;
        if (!is_given(member)) {
            if (!supply(d, member)) return false;
            continue;
        }
        PyObject *argument = *given++;
        if (argument && !member_to_c(&d->call, member, argument, d->slots)) return false;
    }
    for (Py_ssize_t i = 0; keywords && i < PyTuple_Size(keywords); i++)
        if (!convert_option(d, PyTuple_GetItem(keywords, i), values[i])) return false;
    return true;
}

/* ---- Results ---- */

static void run(Dispatch *d, const Function *function) {
    PyThreadState *state = d->signature->traits & DROPS_GIL ? PyEval_SaveThread() : NULL;
    function->run(d->slots);
    if (state) PyEval_RestoreThread(state);
}

static PyObject *made_object(Dispatch *d, PyObject *type) {
    int which = d->signature->result.which;
    Object *first = d->object_count > 0 ? d->objects[0] : NULL;
    void *pointer = *pointer_slot(d, 0);
    if (first && first->parent && first->parent->which == which)
        return Py_NewRef((PyObject *)first->parent);
    if (!pointer) return Py_NewRef(Py_None);
    Object *made =
        object_new(type ? type : classes[which].python, which, pointer, first, d->call.context);
    if (made && which == BUILDER) made->function = Py_NewRef(d->given[1]);
    if (made && which == CONTEXT) d->call.context = made;
    return (PyObject *)made;
}

static PyObject *received_result(const Dispatch *d) {
    if (!(d->signature->traits & GIVES_PATHS)) return Py_XNewRef(PyList_GetItem(d->received, 0));
    for (Py_ssize_t i = 0; i < PyList_Size(d->received); i++) {
        PyObject *path =
            PyUnicode_DecodeFSDefault(PyBytes_AsString(PyList_GetItem(d->received, i)));
        if (!path || PyList_SetItem(d->received, i, path)) return NULL;
    }
    return Py_NewRef(d->received);
}

static PyObject *plain_result(Dispatch *d) {
    if (d->received) return received_result(d);
    PyObject *result = member_from_c(&d->call, &d->signature->result, d->slots);
    if (!result || !d->further) return result;
    if (result == Py_False) return Py_DECREF(result), Py_NewRef(Py_None);
    PyObject *further =
        item_from_c(&d->call, d->further, d->further->item, *pointer_slot(d, d->further->offset));
    if (result == Py_True) return Py_DECREF(result), further;
    return Py_BuildValue("NN", result, further);
}

/* What the library may call later lasts as long as the object that was made, or else the first. */
static bool keep_callbacks(Dispatch *d, PyObject *made) {
    if (!d->call.callbacks || d->signature->traits & FORGETS_CALLBACKS) return true;
    Object *keeper = made && made != Py_None ? (Object *)made : d->objects[0];
    if (object_keep(keeper, d->call.callbacks)) return true;
    d->call.callbacks = NULL; /* it leaks, since the library has its address */
    return false;
}

static PyObject *finish(Dispatch *d, PyObject *type) {
    const Member *wanted = &d->signature->result;
    PyObject *result = wanted->form == FORM_OBJECT ? made_object(d, type) : NULL;
    keep_callbacks(d, result);
    if (!check_context(&d->call) || PyErr_Occurred() || !check_problem(d->problem)) {
        if (result && result != Py_None && wanted->which != BUILDER) object_close((Object *)result);
        Py_XDECREF(result);
        return NULL;
    }
    if (!result) result = plain_result(d);
    bool must_exist = wanted->form == FORM_OBJECT || wanted->form == FORM_HANDLE;
    if (result != Py_None || !must_exist || wanted->flags & MAY_BE_NONE) return result;
    Py_DECREF(result);
    return fail("StateError", "%s() cannot go on from an earlier failure", d->call.name), NULL;
}

static PyObject *close_given(const Dispatch *d, Object *object) {
    if (!object->is_closed) object->is_abandoned = d->signature->traits & ABANDONS;
    object_close(object);
    Py_RETURN_NONE;
}

PyObject *dispatch(const Function *function, PyObject *self, PyObject *const *args,
                   Py_ssize_t count, PyObject *keywords) {
    uint64_t scratch[SCRATCH_SIZE];
    PyObject *type = self && PyType_Check(self) ? self : NULL, *result = NULL;
    Dispatch d = {.signature = &function->signature};
    d.call = (Call){.name = type   ? classes[d.signature->result.which].name
                            : self ? function->method
                                   : d.signature->name,
                    .given = d.given,
                    .scratch = scratch};
    if (!bind(&d, type ? NULL : self, args, count, keywords)) return blame_caller();
    if (d.object_count > 0 && d.signature->traits & (CLOSES | ABANDONS))
        return close_given(&d, d.objects[0]);
    if (enter(&d)) {
        Call *outer = current_call;
        current_call = &d.call;
        if (prepare_builder(&d) && convert(&d, args + count, keywords) && check_context(&d.call)) {
            run(&d, function);
            result = finish(&d, type);
        } else {
            check_context(&d.call);
        }
        current_call = outer;
    }
    leave(&d);
    return result ? result : blame_caller();
}
