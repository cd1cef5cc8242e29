/* The library and compiled code, calling Python. No exception crosses C: it waits in the call that
 * is under way, which raises it on its return. */
#include "native.h"

typedef struct Visit {
    PyGILState_STATE gil;
    Call *call;
} Visit;

static Visit arrive(void) {
    Visit visit = {PyGILState_Ensure(), current_call};
    current_call = NULL;
    return visit;
}

static void depart(Visit visit, PyObject *function) {
    if (PyErr_Occurred() && visit.call && !visit.call->exception)
        visit.call->exception = take_exception();
    else if (PyErr_Occurred())
        PyErr_WriteUnraisable(function);
    current_call = visit.call;
    PyGILState_Release(visit.gil);
}

static PyObject *arguments_of(Call *call, const Member *member, const void *slots) {
    PyObject *list = call_keep(call, PyList_New(0));
    for (; list && member->name && member->form != FORM_OUT; member++) {
        PyObject *argument = call_keep(call, member_from_c(call, member, slots));
        if (!argument || PyList_Append(list, argument)) return NULL;
    }
    return list ? call_keep(call, PyList_AsTuple(list)) : NULL;
}

/* A callback that only says whether it succeeded may also return nothing. */
static bool deliver(Call *call, const Signature *signature, PyObject *result, char *slots) {
    Member wanted = signature->result;
    void *target = slots;
    for (const Member *member = signature->members; member->name; member++) {
        if (member->form != FORM_OUT) continue;
        wanted = *member;
        wanted.form = member->item;
        target = *(void **)(slots + member->offset);
    }
    wanted.name = "the callback's result";
    if (wanted.form == FORM_VOID || wanted.form == FORM_BOOL) return result != Py_False;
    return item_to_c(call, &wanted, wanted.form, result, target);
}

void call_back(const Callback *callback, void *data, void *slots) {
    const Signature *signature = &callback->signature;
    if (!Py_IsInitialized()) return;
    Visit visit = arrive();
    Call alone = {.name = signature->name}, *call = visit.call ? visit.call : &alone;
    PyObject *function = PyDict_GetItemString(data, signature->name);
    PyObject *arguments = call->exception ? NULL : arguments_of(call, signature->members, slots);
    Object *sealed = signature->traits & FORBIDS_CALLS ? call->context : NULL;
    if (sealed) sealed->forbids_calls = true;
    PyObject *result =
        function && arguments ? call_keep(call, PyObject_CallObject(function, arguments)) : NULL;
    if (sealed) sealed->forbids_calls = false;
    bool succeeded = result && deliver(call, signature, result, slots);
    if (signature->result.form == FORM_BOOL) *(bool *)slots = succeeded;
    Py_XDECREF(alone.kept);
    depart(visit, function);
}

void receive(void *list, const char *bytes, size_t size) {
    Visit visit = arrive();
    PyObject *copy = PyBytes_FromStringAndSize(bytes, (Py_ssize_t)size);
    if (copy) PyList_Append(list, copy);
    Py_XDECREF(copy);
    depart(visit, NULL);
}

bool call_python(PyObject *function, void *slots) {
    if (!Py_IsInitialized()) return true;
    Visit visit = arrive();
    PyObject *result = PyObject_CallFunction(function, "N", PyLong_FromVoidPtr(slots));
    bool may_go_on = result || !visit.call || !visit.call->is_guarded;
    Py_XDECREF(result);
    depart(visit, function);
    return may_go_on;
}
