/* Python's objects as the library's arguments. */
#include "native.h"

bool refuse(Call *call, const Member *member, const char *wanted, PyObject *given) {
    PyObject *name = PyType_GetName(Py_TYPE(given));
    if (name)
        fail("TypeMismatch", "%s(): '%s' must be %s, not %U", call->name, member->name, wanted,
             name);
    Py_XDECREF(name);
    return false;
}

/* ---- Numbers ---- */

void store_integer(void *target, size_t size, uint64_t bits) {
    switch (size) {
    case 1: *(uint8_t *)target = (uint8_t)bits; break;
    case 2: *(uint16_t *)target = (uint16_t)bits; break;
    case 4: *(uint32_t *)target = (uint32_t)bits; break;
    default: *(uint64_t *)target = bits;
    }
}

static bool refuse_range(Call *call, const Member *member, PyObject *given) {
    PyErr_Clear();
    return fail("RangeError", "%s(): '%s' cannot be %R", call->name, member->name, given);
}

static bool integer_to_c(Call *call, const Member *member, bool is_signed, PyObject *given,
                         void *target) {
    if (!PyIndex_Check(given)) return refuse(call, member, "int", given);
    PyObject *number = PyLong_Check(given) ? given : call_keep(call, PyNumber_Index(given));
    if (!number) return false;
    uint64_t bits =
        is_signed ? (uint64_t)PyLong_AsLongLong(number) : PyLong_AsUnsignedLongLong(number);
    store_integer(target, member->size, bits);
    call->latest_number = bits;
    bool fits = load_integer(target, member->size, is_signed) == bits &&
                !(bits == UINT64_MAX && PyErr_Occurred());
    return fits || refuse_range(call, member, given);
}

static bool wide_to_c(Call *call, const Member *member, PyObject *given, tn_wide *wide) {
    if (!PyIndex_Check(given)) return refuse(call, member, "int", given);
    PyObject *number = call_keep(call, PyNumber_Index(given));
    PyObject *high =
        number ? call_keep(call, PyObject_CallMethod(number, "__rshift__", "i", 64)) : NULL;
    if (!high) return false;
    int overflow;
    wide->low = PyLong_AsUnsignedLongLongMask(number);
    wide->high = (uint64_t)PyLong_AsLongLongAndOverflow(high, &overflow);
    if (overflow) wide->high = PyLong_AsUnsignedLongLong(high);
    return !PyErr_Occurred() || refuse_range(call, member, given);
}

static bool double_to_c(Call *call, const Member *member, PyObject *given, double *number) {
    *number = PyFloat_AsDouble(given);
    if (*number != -1 || !PyErr_Occurred()) return true;
    if (!PyErr_ExceptionMatches(PyExc_TypeError)) return false;
    PyErr_Clear();
    return refuse(call, member, "float", given);
}

static bool enum_to_c(Call *call, const Member *member, PyObject *given, void *target) {
    const Class *class = &classes[member->which];
    if (PyUnicode_Check(given))
        given = call_keep(call, PyObject_CallMethod(class->python, "named", "(O)", given));
    if (!given) return false;
    if ((PyObject *)Py_TYPE(given) != class->python && !PyLong_CheckExact(given))
        return refuse(call, member, class->name, given);
    if (!integer_to_c(call, member, false, given, target)) return false;
    if (member->offset == SLOT(2)) call->first_choice = call->latest_number;
    return !class->choice_count || call->latest_number < class->choice_count ||
           refuse_range(call, member, given);
}

/* ---- Text and bytes ---- */

static bool text_to_c(Call *call, const Member *member, Form form, PyObject *given, char **text) {
    PyObject *bytes = NULL;
    if (form == FORM_PATH) {
        if (!PyUnicode_Check(given) && !PyObject_HasAttrString(given, "__fspath__"))
            return refuse(call, member, "a path", given);
        if (!PyUnicode_FSConverter(given, &bytes)) return false;
    } else if (PyUnicode_Check(given)) {
        bytes = PyUnicode_AsEncodedString(given, NULL, "surrogateescape");
    } else {
        return refuse(call, member, "str", given);
    }
    if (!call_keep(call, bytes)) return false;
    *text = PyBytes_AsString(bytes);
    return strlen(*text) == (size_t)PyBytes_Size(bytes) ||
           fail("ArgumentError", "%s(): '%s' holds a zero byte", call->name, member->name);
}

/* Any but a `bytes` is copied, for another thread could change it once it has been checked. */
static bool bytes_to_c(Call *call, const Member *member, PyObject *given, char *base) {
    bool is_text = member->flags & TAKES_TEXT && PyUnicode_Check(given);
    if (!is_text && !PyObject_CheckBuffer(given)) return refuse(call, member, "bytes", given);
    PyObject *bytes =
        call_keep(call, is_text ? PyUnicode_AsUTF8String(given) : PyBytes_FromObject(given));
    if (!bytes) return false;
    *(char **)(base + member->offset) = PyBytes_AsString(bytes);
    store_integer(base + member->partner, member->count_size, (uint64_t)PyBytes_Size(bytes));
    return true;
}

/* ---- Handles ---- */

bool check_owner(Call *call, const Handle *handle) {
    int which = handle->which;
    bool is_local = which == VALUE || which == PLACE || which == BLOCK;
    const Object *owner = which == TYPE ? call->context : is_local ? call->builder : call->module;
    const char *word = which == TYPE ? "context" : is_local ? "function" : "module";
    return handle->owner == owner || fail("HandleError", "%s(): the %s belongs to another %s",
                                          call->name, classes[which].name, word);
}

static bool handle_to_c(Call *call, const Member *member, PyObject *given, void *target) {
    int which = member->which;
    if (which == VALUE) return value_to_c(call, given, target);
    Handle *handle = as_handle(given, which);
    if (!handle && which == SYMBOL) handle = as_handle(given, FUNC);
    if (!handle && (which == SYMBOL || which == PLACE)) handle = as_handle(given, GLOBAL);
    if (!handle && which == TYPE && call->context) {
        given = call_keep(
            call, PyObject_CallMethod((PyObject *)call->context, "_foreign_type", "(O)", given));
        if (!given) return false;
        handle = as_handle(given, TYPE);
    }
    if (!handle) return refuse(call, member, classes[which].name, given);
    if (!check_owner(call, handle)) return false;
    if (which == TYPE) call->latest_type = handle->bits;
    if (which == PLACE && handle->which == GLOBAL) {
        tn_global global = {{handle->bits.owner, handle->bits.index}};
        *(tn_place *)target = tn_global_place(call->builder->pointer, global);
    } else {
        *(tn_type *)target = handle->bits;
    }
    return true;
}

/* ---- Structs, lists and callbacks ---- */

static bool record_to_c(Call *call, const Member *member, PyObject *given, void *target) {
    const Class *class = &classes[member->which];
    Py_ssize_t count = 0;
    while (class->members[count].name) count++;
    if (!PyTuple_Check(given)) return refuse(call, member, class->name, given);
    if (PyTuple_Size(given) != count)
        return fail("TypeMismatch", "%s(): a %s has %zd parts, but '%s' gives %zd", call->name,
                    class->name, count, member->name, PyTuple_Size(given));
    for (Py_ssize_t i = 0; i < count; i++)
        if (!member_to_c(call, &class->members[i], PyTuple_GetItem(given, i), target)) return false;
    return true;
}

static PyObject *items_of(Call *call, const Member *member, PyObject *given) {
    if (PyList_Check(given) || PyTuple_Check(given)) return PySequence_Tuple(given);
    if (PyDict_Check(given) && member->item == FORM_RECORD)
        return (given = call_keep(call, PyDict_Items(given))) ? PySequence_Tuple(given) : NULL;
    if (!PyUnicode_Check(given) && !PyObject_TypeCheck(given, handle_type)) {
        PyObject *iterator = call_keep(call, PyObject_GetIter(given));
        if (iterator) return PySequence_Tuple(iterator);
        if (!PyErr_ExceptionMatches(PyExc_TypeError)) return NULL;
        PyErr_Clear();
    }
    return refuse(call, member, "a list", given), NULL;
}

static bool list_to_c(Call *call, const Member *member, PyObject *given, char *base) {
    PyObject *items = call_keep(call, items_of(call, member, given));
    if (!items) return false;
    Py_ssize_t count = PyTuple_Size(items);
    if (member->flags & SHARES_COUNT &&
        load_integer(base + member->partner, member->count_size, false) != (uint64_t)count)
        return fail("ArgumentError", "%s(): '%s' must be as long as '%s'", call->name, member->name,
                    member[-1].name);
    char *array = call_allocate(call, (size_t)count * member->size);
    if (!array) return false;
    for (Py_ssize_t i = 0; i < count; i++) {
        call->position = i;
        if (!item_to_c(call, member, member->item, PyTuple_GetItem(items, i),
                       array + i * member->size))
            return false;
    }
    *(void **)(base + member->offset) = array;
    store_integer(base + member->partner, member->count_size, (uint64_t)count);
    return true;
}

static bool callback_to_c(Call *call, const Member *member, PyObject *given, char *base) {
    const Callback *callback = &callbacks[member->which];
    if (!PyCallable_Check(given)) return refuse(call, member, "callable", given);
    if (!call->callbacks && !(call->callbacks = PyDict_New())) return false;
    *(tn_function_pointer *)(base + member->offset) = callback->address;
    *(void **)(base + member->partner) = call->callbacks;
    return PyDict_SetItemString(call->callbacks, callback->signature.name, given) == 0;
}

bool item_to_c(Call *call, const Member *member, Form form, PyObject *given, void *target) {
    switch (form) {
    case FORM_BOOL:
        *(bool *)target = given == Py_True;
        return PyBool_Check(given) || refuse(call, member, "bool", given);
    case FORM_SIGNED: return integer_to_c(call, member, true, given, target);
    case FORM_UNSIGNED:
    case FORM_ADDRESS: return integer_to_c(call, member, false, given, target);
    case FORM_DOUBLE: return double_to_c(call, member, given, target);
    case FORM_WIDE: return wide_to_c(call, member, given, target);
    case FORM_ENUM: return enum_to_c(call, member, given, target);
    case FORM_TEXT:
    case FORM_PATH: return text_to_c(call, member, form, given, target);
    case FORM_FILE: {
        char *path = NULL;
        if (!text_to_c(call, member, FORM_PATH, given, &path)) return false;
        *(tn_file *)target = tn_source_file(call->context->pointer, path);
        return true;
    }
    case FORM_HANDLE: return handle_to_c(call, member, given, target);
    case FORM_OBJECT: *(void **)target = ((Object *)given)->pointer; return true;
    case FORM_RECORD: return record_to_c(call, member, given, target);
    default: return refuse(call, member, "what only the library makes", given);
    }
}

bool member_to_c(Call *call, const Member *member, PyObject *given, void *base) {
    if (given == Py_None && member->flags & (MAY_BE_NONE | HAS_DEFAULT)) return true;
    switch (member->form) {
    case FORM_LIST: return list_to_c(call, member, given, base);
    case FORM_BYTES: return bytes_to_c(call, member, given, base);
    case FORM_CALLBACK: return callback_to_c(call, member, given, base);
    default: return item_to_c(call, member, member->form, given, (char *)base + member->offset);
    }
}
