/* The library's results as Python's objects. Nothing that is made here points into the library. */
#include "native.h"

uint64_t load_integer(const void *source, size_t size, bool is_signed) {
    switch (size) {
    case 1: return is_signed ? (uint64_t)*(const int8_t *)source : *(const uint8_t *)source;
    case 2: return is_signed ? (uint64_t)*(const int16_t *)source : *(const uint16_t *)source;
    case 4: return is_signed ? (uint64_t)*(const int32_t *)source : *(const uint32_t *)source;
    default: return *(const uint64_t *)source;
    }
}

static PyObject *text_from_c(const char *text) {
    if (!text) Py_RETURN_NONE;
    return PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "surrogateescape");
}

static PyObject *wide_from_c(const tn_wide *wide) {
    char digits[33];
    snprintf(digits, sizeof digits, "%llx%016llx", (unsigned long long)wide->high,
             (unsigned long long)wide->low);
    return PyLong_FromString(digits, NULL, 16);
}

static PyObject *enum_from_c(const Class *class, uint64_t number) {
    if (number < class->choice_count)
        return Py_XNewRef(PyTuple_GetItem(class->choices, (Py_ssize_t)number));
    return PyObject_CallFunction(class->python, "K", (unsigned long long)number);
}

static PyObject *handle_from_c(const Call *call, int which, tn_type bits) {
    if (!bits.owner) Py_RETURN_NONE;
    bool is_local = which == VALUE || which == PLACE || which == BLOCK;
    return handle_new(which, bits,
                      which == TYPE ? call->context
                      : is_local    ? call->builder
                                    : call->module);
}

PyObject *record_from_c(Call *call, int which, const void *source) {
    if (!source) Py_RETURN_NONE;
    const Member *members = classes[which].members;
    Py_ssize_t count = 0;
    while (members[count].name) count++;
    PyObject *fields = PyTuple_New(count);
    for (Py_ssize_t i = 0; fields && i < count; i++) {
        PyObject *field = member_from_c(call, &members[i], source);
        if (!field || PyTuple_SetItem(fields, i, field)) Py_CLEAR(fields);
    }
    PyObject *record = fields ? PyObject_CallObject(classes[which].python, fields) : NULL;
    Py_XDECREF(fields);
    return record;
}

PyObject *item_from_c(Call *call, const Member *member, Form form, const void *source) {
    switch (form) {
    case FORM_BOOL: return PyBool_FromLong(*(const bool *)source);
    case FORM_SIGNED: return PyLong_FromLongLong((int64_t)load_integer(source, member->size, true));
    case FORM_UNSIGNED:
    case FORM_ADDRESS:
        return PyLong_FromUnsignedLongLong(load_integer(source, member->size, false));
    case FORM_DOUBLE: return PyFloat_FromDouble(*(const double *)source);
    case FORM_WIDE: return wide_from_c(source);
    case FORM_ENUM:
        return enum_from_c(&classes[member->which], load_integer(source, member->size, false));
    case FORM_TEXT:
    case FORM_PATH: return text_from_c(*(const char *const *)source);
    case FORM_CHARS: return text_from_c(source);
    case FORM_FILE:
        return text_from_c(tn_source_path(call->context ? call->context->pointer : NULL,
                                          *(const tn_file *)source));
    case FORM_HANDLE: return handle_from_c(call, member->which, *(const tn_type *)source);
    case FORM_RECORD: return record_from_c(call, member->which, source);
    case FORM_POINTER: return record_from_c(call, member->which, *(const void *const *)source);
    default: Py_RETURN_NONE;
    }
}

PyObject *member_from_c(Call *call, const Member *member, const void *base) {
    const void *source = (const char *)base + member->offset;
    if (member->form != FORM_LIST && member->form != FORM_BYTES)
        return item_from_c(call, member, member->form, source);
    const char *array = *(const char *const *)source;
    Py_ssize_t count =
        (Py_ssize_t)load_integer((const char *)base + member->partner, member->count_size, false);
    if (member->form == FORM_BYTES) return PyBytes_FromStringAndSize(array, count);
    PyObject *items = PyTuple_New(count);
    for (Py_ssize_t i = 0; items && i < count; i++) {
        PyObject *item = item_from_c(call, member, member->item, array + i * member->size);
        if (!item || PyTuple_SetItem(items, i, item)) Py_CLEAR(items);
    }
    return items;
}
