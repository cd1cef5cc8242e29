/* Raising the exceptions of tenon._errors. */
#include "native.h"

PyObject *errors;

PyObject *take_exception(void) {
    PyObject *type, *exception, *traceback;
    PyErr_Fetch(&type, &exception, &traceback);
    if (!type) return NULL;
    PyErr_NormalizeException(&type, &exception, &traceback);
    if (traceback) PyException_SetTraceback(exception, traceback);
    Py_XDECREF(traceback);
    Py_DECREF(type);
    return exception;
}

void restore_exception(PyObject *exception) {
    if (!exception) return;
    PyErr_Restore(Py_NewRef((PyObject *)Py_TYPE(exception)), exception,
                  PyException_GetTraceback(exception));
}

static bool raise_made(PyObject *exception) {
    if (exception) PyErr_SetObject((PyObject *)Py_TYPE(exception), exception);
    Py_XDECREF(exception);
    return false;
}

bool fail(const char *class_name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    PyObject *text = PyUnicode_FromFormatV(format, arguments);
    va_end(arguments);
    return raise_made(text ? PyObject_CallMethod(errors, class_name, "N", text) : NULL);
}

/* The library ignores a builder that has failed, where Python's user must hear of it. */
static void note_failure(Object *builder, const tn_error *error) {
    if (!builder || builder->failure || !tn_builder_failed(builder->pointer)) return;
    builder->failure = PyUnicode_FromFormat("has failed, at %s", error->message);
}

bool check_context(Call *call) {
    const tn_error *held = call->context ? tn_context_error(call->context->pointer) : NULL;
    PyObject *from_callback = call->exception;
    call->exception = NULL;
    restore_exception(from_callback);
    if (!held) return !from_callback;
    tn_error error = *held;
    tn_clear_error(call->context->pointer);
    PyObject *earlier = take_exception();
    note_failure(call->builder, &error);
    if (earlier) return restore_exception(earlier), false;
    PyObject *record = record_from_c(call, error_class, &error);
    return raise_made(record ? PyObject_CallMethod(errors, "from_record", "(N)", record) : NULL);
}

bool check_problem(const tn_problem *problem) {
    if (!problem || problem->status == TN_STATUS_OK) return true;
    return raise_made(
        PyObject_CallMethod(errors, "from_problem", "iy", (int)problem->status, problem->message));
}

PyObject *blame_caller(void) {
    PyObject *exception = take_exception();
    Py_XDECREF(PyObject_CallMethod(errors, "trim", "(O)", exception));
    PyErr_Clear();
    restore_exception(exception);
    return NULL;
}
